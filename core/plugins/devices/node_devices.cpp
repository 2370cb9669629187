#include "plugins/devices/node_devices.h"

namespace schedscope {

NodeDevices::NodeDevices(const DeviceInventory& inventory, const Node& node,
                         const Behaviour& behaviour)
    : pools(inventory.pools_for(node)), counters_span_the_pool_(behaviour.counters_span_the_pool) {
  for (const DevicePool& pool : pools) {
    if (behaviour.incomplete_pools_passed_over && !pool.is_sound()) continue;
    count_down(pool, inventory);
    for (const ResourceSlice* slice : pool.slices) {
      for (const Device& device : slice->devices) {
        candidates.push_back({&pool, slice, &device,
                              !slice->reach_is_per_device || device.reach.includes(node),
                              inventory.use_of(slice->id_of(device)),
                              inventory.taints_of(*slice, device), draws_of(pool, *slice, device)});
      }
    }
  }
}

// Adds the pool's counters, less what its devices in use take, whichever nodes they serve.
void NodeDevices::count_down(const DevicePool& pool, const DeviceInventory& inventory) {
  const std::size_t before = counters.size();
  for (const ResourceSlice* slice : pool.slices) {
    for (const CounterSet& set : slice->shared_counters) {
      for (const auto& [name, total] : set.counters)
        counters.push_back({&pool, slice, set.name, name, total, total});
    }
  }
  if (counters.size() == before) return;
  for (const ResourceSlice* slice : pool.whole_pool) {
    for (const Device& device : slice->devices) {
      if (inventory.use_of(slice->id_of(device)).is_in_use()) draw(draws_of(pool, *slice, device));
    }
  }
}

bool NodeDevices::serves(const Counter& counter, const DevicePool& pool,
                         const ResourceSlice& slice) const {
  return counters_span_the_pool_ ? counter.pool == &pool : counter.slice == &slice;
}

std::vector<NodeDevices::Draw> NodeDevices::draws_of(const DevicePool& pool,
                                                     const ResourceSlice& slice,
                                                     const Device& device) const {
  std::vector<Draw> draws;
  for (const CounterSet& taken : device.consumes) {
    for (std::size_t i = 0; i < counters.size(); ++i) {
      if (counters[i].set != taken.name || !serves(counters[i], pool, slice)) continue;
      if (const auto amount = taken.counters.find(counters[i].name)) draws.push_back({i, *amount});
    }
  }
  return draws;
}

// Kubernetes looks at all of the pool's counters, and not only at those of the device.
const NodeDevices::Counter* NodeDevices::overdrawn_with(const Candidate& candidate) const {
  if (candidate.draws.empty()) return nullptr;
  for (std::size_t i = 0; i < counters.size(); ++i) {
    if (serves(counters[i], *candidate.pool, *candidate.slice) &&
        amount_of(candidate.draws, i) > counters[i].left) {
      return &counters[i];
    }
  }
  return nullptr;
}

Quantity NodeDevices::amount_of(std::span<const Draw> draws, std::size_t counter) {
  const auto found = std::ranges::find(draws, counter, &Draw::counter);
  return found == draws.end() ? Quantity() : found->amount;
}

void NodeDevices::draw(std::span<const Draw> draws) {
  for (const auto& [counter, amount] : draws)
    counters[counter].left = counters[counter].left - amount;
}

void NodeDevices::give_back(std::span<const Draw> draws) {
  for (const auto& [counter, amount] : draws)
    counters[counter].left = counters[counter].left + amount;
}

}  // namespace schedscope
