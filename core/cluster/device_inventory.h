#pragma once

#include <map>
#include <unordered_map>

#include "base/derived.h"
#include "cluster/device_pool.h"
#include "cluster/object_store.h"

namespace schedscope {

// What claims hold of one device.
struct DeviceUse {
  bool is_taken = false;   // As a whole.
  bool is_shared = false;  // In shares, which add up to `consumed`.
  ResourceList consumed;

  bool is_in_use() const { return is_taken || is_shared; }
};

// The scheduler's books on devices: which a node reaches, and which are taken.
class DeviceInventory {
 public:
  // Brings the books up to date. What they return lasts until the objects next change.
  void refresh(const ObjectStore& objects, const Behaviour& behaviour);
  // Saves a recount after one claim was allocated, if the books were right at `version_before`.
  void note_allocated(const Allocation& allocation, std::uint64_t version_before,
                      const ObjectStore& objects);

  // In the order of the search: by driver and name, but those with binding conditions last.
  std::vector<DevicePool> pools_for(const Node& node) const;
  DeviceUse use_of(const DeviceId& device) const;
  // Its own, and those of rules.
  std::vector<Taint> taints_of(const ResourceSlice& slice, const Device& device) const;

  struct Count {
    std::int64_t devices = 0;
    std::int64_t in_use = 0;
  };
  // For scoring, which takes every slice that the node reaches, whatever the state of its pool.
  Count count_on(const Node& node, const DeviceClass& device_class) const;

  // Allocations that Reserve has made and PreBind has yet to write. They are kept by claim; or by
  // pod, if PreBind must also make the claim.
  struct Promise {
    Uid pod = 0;
    Allocation allocation;
    ResourceClaimRef claim;
  };
  std::map<Uid, Promise> pending;
  // Pods that count on such a promise to another member of their group, each with the claim.
  std::vector<std::pair<Uid, Uid>> borrowers;
  // The pods whose claims are written, and that wait for binding conditions.
  std::vector<Uid> awaiting_drivers;

 private:
  using PoolId = std::array<Symbol, 2>;
  using Uses = std::unordered_map<DeviceId, DeviceUse, SymbolsHash>;
  struct Index {
    Behaviour behaviour;
    std::optional<std::uint64_t> slices_version;
    std::unordered_map<Symbol, Slices> local_slices;  // By node.
    Slices shared_slices;
    std::unordered_map<PoolId, Slices, SymbolsHash> pools;
    // Every node sees a pool that has counters, but only a broken one can matter to them all.
    std::vector<PoolId> broken_pools;
    std::vector<const DeviceTaintRule*> rules;
    const ObjectStore* objects = nullptr;  // For the classes that rules name.
    std::optional<std::uint64_t> claims_version;
    Uses allocated;
    Uses promised;
  };

  static void mark_used(const Allocation& allocation, Uses& uses);
  void index_slices(const ObjectStore& objects);
  Slices slices_reaching(const Node& node) const;

  Derived<Index> index_;
};

}  // namespace schedscope
