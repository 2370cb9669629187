#pragma once

#include "api/disk.h"
#include "api/node_selector.h"
#include "api/object.h"
#include "api/quantity.h"

namespace schedscope {

inline constexpr std::string_view kBindCompleted = "pv.kubernetes.io/bind-completed";
inline constexpr std::string_view kBoundByController = "pv.kubernetes.io/bound-by-controller";
inline constexpr std::string_view kProvisionedBy = "pv.kubernetes.io/provisioned-by";
inline constexpr std::string_view kSelectedNode = "volume.kubernetes.io/selected-node";
inline constexpr std::string_view kStorageProvisioner = "volume.kubernetes.io/storage-provisioner";
// Older than storageClassName, and wins over it.
inline constexpr std::string_view kClassAnnotation = "volume.beta.kubernetes.io/storage-class";

// A bit each for ReadWriteOnce, ReadOnlyMany, ReadWriteMany and ReadWriteOncePod, from the lowest.
using AccessModes = std::uint8_t;
inline constexpr AccessModes kReadWriteOncePod = 8;

// What a volume offers, or a claim asks for.
struct VolumeTraits {
  Symbol storage_class;
  Quantity size;
  AccessModes access_modes = 0;
  bool is_block = false;
  Symbol attributes_class;
};

struct PersistentVolumeClaim : RareObject, VolumeTraits {
  static inline const Symbol kKind{"PersistentVolumeClaim"};
  enum class Phase : std::uint8_t { Pending, Bound, Lost };

  bool names_class = false;  // "" names one: it asks for volumes that have none.
  Selector selector;
  std::string volume_name;
  Phase phase = Phase::Pending;

  // The scheduler goes by these two, not by the phase.
  bool is_bound() const { return !volume_name.empty() && annotation(kBindCompleted); }
  bool is_owned_by(const Object& pod) const {
    return controller && controller->uid == pod.uid_text();
  }
};

struct ClaimReference {
  std::string key;
  std::string uid;  // Empty where a person, not Kubernetes, set the volume aside.

  bool names(const PersistentVolumeClaim& claim) const {
    return key == claim.key && (uid.empty() || uid == claim.uid_text());
  }
};

struct PersistentVolume : RareObject, VolumeTraits {
  static inline const Symbol kKind{"PersistentVolume"};
  enum class Phase : std::uint8_t { Pending, Available, Bound, Released, Failed };

  Disk disk;
  std::optional<NodeSelector> node_affinity;
  std::optional<ClaimReference> claim_ref;
  bool deleted_on_release = false;
  Phase phase = Phase::Pending;

  // What holds even for a volume that was set aside for the claim.
  bool could_hold(const PersistentVolumeClaim& claim) const;
  // What a volume that nobody has claimed must satisfy as well.
  bool is_offered_to(const PersistentVolumeClaim& claim) const;
  bool has_modes_of(const PersistentVolumeClaim& claim) const {
    return (claim.access_modes & ~access_modes) == 0;
  }
};

struct StorageClass : RareObject {
  static inline const Symbol kKind{"StorageClass"};

  Symbol provisioner;
  bool waits_for_consumer = false;
  bool is_default = false;
  bool retains_volumes = false;
  bool allows_expansion = false;
  NodeSelector allowed_topologies;  // With no terms, everywhere.

  bool can_provision() const { return provisioner != "kubernetes.io/no-provisioner"; }
  bool allows(const Labels& node_labels) const {
    return allowed_topologies.terms.empty() || allowed_topologies.matches({}, node_labels);
  }
};

struct CsiNode : RareObject {
  static inline const Symbol kKind{"CSINode"};

  std::vector<Symbol> drivers;
  std::vector<std::pair<Symbol, std::int32_t>> attach_limits;  // Only drivers that state one.
  std::vector<Symbol> migrated_plugins;

  std::optional<std::int32_t> attach_limit(Symbol driver) const;
  bool has_migrated(Symbol plugin) const {
    return std::ranges::count(migrated_plugins, plugin) > 0;
  }
};

struct CsiDriver : RareObject {
  static inline const Symbol kKind{"CSIDriver"};

  bool reports_capacity = false;
  bool must_be_installed = false;  // On a node, before a pod with its volumes may go there.
};

struct CsiStorageCapacity : RareObject {
  static inline const Symbol kKind{"CSIStorageCapacity"};

  Symbol storage_class;
  Selector topology;
  std::int64_t capacity = 0;
  std::optional<std::int64_t> largest_volume;  // maximumVolumeSize, or else capacity.
};

struct VolumeAttachment : RareObject {
  static inline const Symbol kKind{"VolumeAttachment"};

  Symbol attacher;
  Symbol node_name;
  std::string volume_name;  // Empty for an inline volume.
};

using VolumeClaimRef = std::shared_ptr<const PersistentVolumeClaim>;
using VolumeRef = std::shared_ptr<const PersistentVolume>;

// Only the node's labels are looked at, so matchFields always holds.
bool volume_reaches(const std::optional<NodeSelector>& affinity, const Labels& node_labels);
// A volume's zone label lists its zones as "a__b".
std::vector<Symbol> split_zones(Symbol label);

}  // namespace schedscope
