#include "cluster/device_pool.h"

#include <unordered_set>

namespace schedscope {
namespace {

Slices of_generation(Slices slices, std::int64_t generation) {
  std::erase_if(slices,
                [&](const ResourceSlice* slice) { return slice->generation != generation; });
  return slices;
}

std::int64_t newest_generation(const Slices& slices) {
  return std::ranges::max(slices, {}, &ResourceSlice::generation)->generation;
}

Symbol first_repeated_device(const Slices& slices) {
  if (slices.size() == 1) return {};
  std::unordered_set<Symbol> seen;
  for (const ResourceSlice* slice : slices) {
    for (const Device& device : slice->devices) {
      if (!seen.insert(device.name).second) return device.name;
    }
  }
  return {};
}

Reason missing_counter(const Device& device, const std::vector<const CounterSet*>& sets) {
  for (const CounterSet& taken : device.consumes) {
    const auto set = std::ranges::find(sets, taken.name, &CounterSet::name);
    for (const auto& [counter, amount] : taken.counters) {
      if (set != sets.end() && (*set)->counters.find(counter)) continue;
      return Reason("DevicePool.NoSuchCounter")
          .with("device", device.name)
          .with("counter", counter)
          .with("set", taken.name);
    }
  }
  return {};
}

Reason fault_in_counters(const Slices& slices) {
  std::vector<const CounterSet*> sets;
  for (const ResourceSlice* slice : slices) {
    for (const CounterSet& set : slice->shared_counters) {
      if (std::ranges::count(sets, set.name, &CounterSet::name) > 0)
        return Reason("DevicePool.RepeatedCounterSet").with("set", set.name);
      sets.push_back(&set);
    }
  }
  for (const ResourceSlice* slice : slices) {
    for (const Device& device : slice->devices) {
      if (Reason fault = missing_counter(device, sets); !fault.empty()) return fault;
    }
  }
  return {};
}

}  // namespace

bool DevicePool::has_binding_conditions() const {
  return std::ranges::any_of(slices, [](const ResourceSlice* slice) {
    return std::ranges::any_of(slice->devices,
                               [](const Device& device) { return !device.binding.ready.empty(); });
  });
}

std::optional<DevicePool> view_pool(const Slices& published, const Slices& reached,
                                    const Behaviour& behaviour) {
  Slices seen = published;
  std::erase_if(seen, [&](const ResourceSlice* slice) {
    const bool serves_all = behaviour.counters_span_the_pool && !slice->shared_counters.empty();
    return !serves_all && std::ranges::count(reached, slice) == 0;
  });
  if (seen.empty()) return std::nullopt;
  const std::int64_t generation = newest_generation(seen);
  DevicePool pool;
  pool.whole_pool = pool.slices = of_generation(std::move(seen), generation);
  if (behaviour.incomplete_pools_passed_over && !pool.is_complete()) {
    if (newest_generation(published) > generation) return std::nullopt;
    pool.whole_pool = of_generation(published, generation);
    if (!pool.is_complete()) return pool;
  }
  pool.repeated_device = first_repeated_device(pool.slices);
  if (!pool.repeated_device.empty()) {
    pool.fault = Reason("DevicePool.RepeatedDevice").with("device", pool.repeated_device);
  } else if (behaviour.counters_span_the_pool) {
    pool.fault = fault_in_counters(pool.whole_pool);
  }
  return pool;
}

}  // namespace schedscope
