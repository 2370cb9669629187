#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "api/devices.h"
#include "base/derived.h"
#include "cluster/object_store.h"

namespace schedscope {

// The newest generation of a pool, among the slices that one node reaches.
struct DevicePool {
  std::vector<const ResourceSlice*> slices;  // By name; never empty.
  Symbol repeated_device;                    // A name in two slices makes the pool invalid.

  Symbol name() const { return slices[0]->pool; }
  std::string id() const { return cat(slices[0]->driver, '/', name()); }
  bool is_complete() const { return std::ssize(slices) == slices[0]->slices_in_pool; }
};

// The scheduler's books on devices: which a node reaches, and which are taken.
class DeviceInventory {
 public:
  // Brings the books up to date. What they return lasts until the objects next change.
  void refresh(const ObjectStore& objects);
  // Saves a recount after one claim was allocated, if the books were right at `version_before`.
  void note_allocated(const Allocation& allocation, std::uint64_t version_before,
                      const ObjectStore& objects);

  // By driver and name. Kubernetes leaves their order to chance.
  std::vector<DevicePool> pools_for(const Node& node) const;
  bool is_taken(const DeviceId& device) const;

  // Allocations that Reserve has made and PreBind has yet to write, by claim.
  struct Promise {
    Uid pod = 0;
    Allocation allocation;
  };
  std::map<Uid, Promise> pending;

 private:
  struct Index {
    std::optional<std::uint64_t> slices_version;
    std::unordered_map<Symbol, std::vector<const ResourceSlice*>> local_slices;  // By node.
    std::vector<const ResourceSlice*> shared_slices;
    std::optional<std::uint64_t> claims_version;
    std::unordered_set<DeviceId, SymbolsHash> allocated;
    std::unordered_set<DeviceId, SymbolsHash> promised;
  };

  Derived<Index> index_;
};

}  // namespace schedscope
