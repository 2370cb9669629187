#pragma once

#include "plugins/volumes/by_node.h"
#include "plugins/volumes/offer_index.h"
#include "plugins/volumes/volume_reservations.h"

namespace schedscope {

// Whether a node can use a volume that is, or is about to be, bound. On a node that has migrated an
// in-tree plugin, the volume's zone is looked for under the CSI driver's own label.
class BoundVolumeReach {
 public:
  explicit BoundVolumeReach(const PersistentVolume& volume);

  const std::optional<NodeSelector>& affinity_on(const CsiNode* node) const;
  // Why the volume cannot be put in the driver's terms there, or "".
  std::string_view error_on(const CsiNode* node) const;
  bool depends_on_migration() const { return !plugin_.empty(); }

 private:
  const PersistentVolume* volume_;
  Symbol plugin_;
  std::optional<NodeSelector> migrated_;
  std::string migration_error_;
};

// Finds volumes for one pod's claims, node by node. What does not depend on the node is worked out
// once, as each claim is added. It is VolumeBinding's cycle state.
class VolumeSearch {
 public:
  enum Obstacle : std::uint8_t { kOutOfReach = 1, kNoVolume = 2, kNoSpace = 4, kVolumeMissing = 8 };
  struct Result {
    unsigned obstacles = 0;  // A set of Obstacle: why the node will not do.
    std::string_view error;
  };

  // A claim that waits, and what it could get.
  struct Unbound {
    const PodVolume* mount;
    VolumeClaimRef claim;
    const StorageClass* storage_class;
    std::optional<std::string_view> selected_node;
    std::vector<const PersistentVolume*> set_aside;  // Those whose claimRef names it.
    std::vector<const PersistentVolume*> offers;     // Smallest first, with nulls between.
    std::shared_ptr<const OfferIndex> offer_index;
    bool needs_space = false;
    std::vector<const CsiStorageCapacity*> pools;  // Those that are large enough.
    ReachIndex pool_index;

    void find_offers(const ObjectStore& objects, const VolumeReservations& reservations,
                     std::shared_ptr<const OfferIndex>& latest);
    void find_pools(const ObjectStore& objects);
    const PersistentVolume* best_on(const Node& node,
                                    std::span<const PersistentVolume* const> taken) const;
    // Null if there is none, or the driver reports no capacity. Kubernetes takes any of several;
    // here it is the first by name.
    const CsiStorageCapacity* pool_on(const Node& node) const;
    unsigned provisioning_obstacle(const Node& node, Detail* detail) const;
  };

  explicit VolumeSearch(const Handle& handle)
      : objects_(&handle.objects),
        latest_offers_(&handle.state.plugin_state.get<std::shared_ptr<const OfferIndex>>()),
        csi_nodes_(ByNode<CsiNode>::current(handle)) {}

  void add_bound(const PodVolume& mount, const VolumeClaimRef& claim);
  // For a claim that waits for its first consumer.
  void add_unbound(const PodVolume& mount, const VolumeClaimRef& claim,
                   const VolumeReservations& reservations);
  std::span<const Unbound> unbound() const { return unbound_; }
  bool has_unbound() const { return !unbound_.empty(); }

  // Fills `plan` if there is no obstacle, and `detail` if there is one.
  Result find_pod_volumes(const Node& node, VolumePlan* plan = nullptr,
                          Detail* detail = nullptr) const;

 private:
  struct Bound {
    const PodVolume* mount;
    VolumeClaimRef claim;
    std::optional<BoundVolumeReach> reach;  // Absent if the volume is missing.
  };

  Result check_bound(const Node& node, Detail* detail) const;
  unsigned check_unbound(const Node& node, VolumePlan* plan, Detail* detail) const;

  const ObjectStore* objects_;
  std::shared_ptr<const OfferIndex>* latest_offers_;
  std::vector<Bound> bound_;
  std::vector<Unbound> unbound_;  // In the pod's order.
  std::vector<std::size_t> smallest_first_;
  ByNode<CsiNode> csi_nodes_;
};

}  // namespace schedscope
