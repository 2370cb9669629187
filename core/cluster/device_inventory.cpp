#include "cluster/device_inventory.h"

#include "base/sort.h"
#include "cluster/device_selection.h"

namespace schedscope {

void DeviceInventory::refresh(const ObjectStore& objects, const Behaviour& behaviour) {
  Index& index = *index_;
  index.behaviour = behaviour;
  if (const auto version = objects.version_of(ResourceSlice::kKind);
      index.slices_version != version) {
    index.slices_version = version;
    index_slices(objects);
  }
  index.objects = &objects;
  index.rules.clear();
  objects.each<DeviceTaintRule>([&](const DeviceTaintRule& rule) {
    if (behaviour.device_taint_rules && rule.taint) index.rules.push_back(&rule);
  });
  if (const auto version = objects.version_of(ResourceClaim::kKind);
      index.claims_version != version) {
    index.claims_version = version;
    index.allocated.clear();
    objects.each<ResourceClaim>([&](const ResourceClaim& claim) {
      if (claim.status.allocation) mark_used(*claim.status.allocation, index.allocated);
    });
  }
  index.promised.clear();
  for (const auto& [claim, promise] : pending) mark_used(promise.allocation, index.promised);
}

void DeviceInventory::index_slices(const ObjectStore& objects) {
  Index& index = *index_;
  index.local_slices.clear();
  index.shared_slices.clear();
  index.pools.clear();
  index.broken_pools.clear();
  objects.each<ResourceSlice>([&](const ResourceSlice& slice) {
    const Symbol node = slice.reach.node_name;
    (node.empty() ? index.shared_slices : index.local_slices[node]).push_back(&slice);
    index.pools[{slice.driver, slice.pool}].push_back(&slice);
  });
  for (const auto& [id, slices] : index.pools) {
    const auto from_afar = view_pool(slices, {}, index.behaviour);
    if (from_afar && !from_afar->is_sound()) index.broken_pools.push_back(id);
  }
}

// Admin access leaves a device free for others.
void DeviceInventory::mark_used(const Allocation& allocation, Uses& uses) {
  for (const Allocation::Result& result : allocation.results) {
    if (result.admin_access) continue;
    DeviceUse& use = uses[result.device];
    (result.share_id.empty() ? use.is_taken : use.is_shared) = true;
    use.consumed.add(result.consumed);
  }
}

void DeviceInventory::note_allocated(const Allocation& allocation, std::uint64_t version_before,
                                     const ObjectStore& objects) {
  if (index_->claims_version != version_before) return;
  index_->claims_version = objects.version_of(ResourceClaim::kKind);
  mark_used(allocation, index_->allocated);
}

Slices DeviceInventory::slices_reaching(const Node& node) const {
  Slices slices;
  if (const auto local = index_->local_slices.find(node.id); local != index_->local_slices.end()) {
    slices = local->second;
  }
  const auto is_within_reach = [&](const Device& device) { return device.reach.includes(node); };
  for (const ResourceSlice* slice : index_->shared_slices) {
    if (slice->reach_is_per_device ? std::ranges::any_of(slice->devices, is_within_reach)
                                   : slice->reach.includes(node)) {
      slices.push_back(slice);
    }
  }
  return slices;
}

std::vector<DevicePool> DeviceInventory::pools_for(const Node& node) const {
  const Slices reached = slices_reaching(node);
  std::vector<PoolId> ids = index_->broken_pools;
  for (const ResourceSlice* slice : reached) ids.push_back({slice->driver, slice->pool});
  sort_stably(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());

  std::vector<DevicePool> pools;
  for (const PoolId& id : ids) {
    auto pool = view_pool(index_->pools.at(id), reached, index_->behaviour);
    if (pool) pools.push_back(std::move(*pool));
  }
  sort_stably(pools, {}, [](const DevicePool& pool) {
    return pool.is_sound() && pool.has_binding_conditions();
  });
  return pools;
}

DeviceUse DeviceInventory::use_of(const DeviceId& device) const {
  DeviceUse all;
  for (const Uses* uses : {&index_->allocated, &index_->promised}) {
    const auto found = uses->find(device);
    if (found == uses->end()) continue;
    all.is_taken |= found->second.is_taken;
    all.is_shared |= found->second.is_shared;
    all.consumed.add(found->second.consumed);
  }
  return all;
}

std::vector<Taint> DeviceInventory::taints_of(const ResourceSlice& slice,
                                              const Device& device) const {
  std::vector<Taint> taints(device.taints.begin(), device.taints.end());
  for (const DeviceTaintRule* rule : index_->rules) {
    if (rule_selects(*rule, slice, device, *index_->objects)) taints.push_back(*rule->taint);
  }
  return taints;
}

DeviceInventory::Count DeviceInventory::count_on(const Node& node,
                                                 const DeviceClass& device_class) const {
  Count count;
  for (const ResourceSlice* slice : slices_reaching(node)) {
    for (const Device& device : slice->devices) {
      bool is_of_class = slice->reach_of(device).includes(node);
      for (const DeviceSelector& selector : device_class.selectors) {
        if (!is_of_class) break;
        const SelectorAnswer answer = ask_selector(selector, slice->driver, device);
        if (!answer.error.empty()) return {};
        is_of_class = answer.matches;
      }
      if (!is_of_class) continue;
      ++count.devices;
      if (use_of(slice->id_of(device)).is_in_use()) ++count.in_use;
    }
  }
  return count;
}

}  // namespace schedscope
