#include "plugins/devices/inventory.h"

#include <tuple>

#include "base/sort.h"

namespace schedscope {
namespace {

// Admin access leaves a device free for others.
void mark_taken(const Allocation& allocation, std::unordered_set<DeviceId, SymbolsHash>& taken) {
  for (const Allocation::Result& result : allocation.results) {
    if (!result.admin_access) taken.insert(result.device);
  }
}

Symbol first_repeated_device(const DevicePool& pool) {
  if (pool.slices.size() == 1) return {};
  std::unordered_set<Symbol> seen;
  for (const ResourceSlice* slice : pool.slices) {
    for (const Device& device : slice->devices) {
      if (!seen.insert(device.name).second) return device.name;
    }
  }
  return {};
}

}  // namespace

void DeviceInventory::refresh(const ObjectStore& objects) {
  Index& index = *index_;
  if (const auto version = objects.version_of(ResourceSlice::kKind);
      index.slices_version != version) {
    index.slices_version = version;
    index.local_slices.clear();
    index.shared_slices.clear();
    objects.each<ResourceSlice>([&](const ResourceSlice& slice) {
      (slice.node_name.empty() ? index.shared_slices : index.local_slices[slice.node_name])
          .push_back(&slice);
    });
  }
  if (const auto version = objects.version_of(ResourceClaim::kKind);
      index.claims_version != version) {
    index.claims_version = version;
    index.allocated.clear();
    objects.each<ResourceClaim>([&](const ResourceClaim& claim) {
      if (claim.status.allocation) mark_taken(*claim.status.allocation, index.allocated);
    });
  }
  index.promised.clear();
  for (const auto& [claim, promise] : pending) mark_taken(promise.allocation, index.promised);
}

void DeviceInventory::note_allocated(const Allocation& allocation, std::uint64_t version_before,
                                     const ObjectStore& objects) {
  if (index_->claims_version != version_before) return;
  index_->claims_version = objects.version_of(ResourceClaim::kKind);
  mark_taken(allocation, index_->allocated);
}

std::vector<DevicePool> DeviceInventory::pools_for(const Node& node) const {
  std::vector<const ResourceSlice*> slices;
  if (const auto local = index_->local_slices.find(node.id); local != index_->local_slices.end()) {
    slices = local->second;
  }
  for (const ResourceSlice* slice : index_->shared_slices) {
    if (slice->all_nodes ||
        (slice->node_selector && slice->node_selector->matches(node.id, node.labels))) {
      slices.push_back(slice);
    }
  }
  sort_stably(slices, [](const ResourceSlice* a, const ResourceSlice* b) {
    return std::tie(a->driver, a->pool, b->generation, a->key) <
           std::tie(b->driver, b->pool, a->generation, b->key);
  });

  std::vector<DevicePool> pools;
  for (const ResourceSlice* slice : slices) {
    const ResourceSlice* newest = pools.empty() ? nullptr : pools.back().slices[0];
    if (!newest || newest->driver != slice->driver || newest->pool != slice->pool) {
      pools.push_back({{slice}});
    } else if (newest->generation == slice->generation) {
      pools.back().slices.push_back(slice);
    }
  }
  for (DevicePool& pool : pools) pool.repeated_device = first_repeated_device(pool);
  return pools;
}

bool DeviceInventory::is_taken(const DeviceId& device) const {
  return index_->allocated.contains(device) || index_->promised.contains(device);
}

}  // namespace schedscope
