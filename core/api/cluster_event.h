#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "api/behaviour.h"
#include "base/symbol.h"

namespace schedscope {

using Actions = std::uint32_t;

namespace action {
inline constexpr Actions kAdd = 1;
inline constexpr Actions kDelete = 2;
inline constexpr Actions kUpdateNodeAllocatable = 4;
inline constexpr Actions kUpdateNodeLabel = 8;
inline constexpr Actions kUpdateNodeTaint = 16;
inline constexpr Actions kUpdateNodeCondition = 32;
inline constexpr Actions kUpdateNodeAnnotation = 64;
inline constexpr Actions kUpdateNodeDeclaredFeature = 128;
inline constexpr Actions kUpdatePodLabel = 256;
inline constexpr Actions kUpdatePodScaleDown = 512;
inline constexpr Actions kUpdatePodToleration = 1024;
inline constexpr Actions kUpdatePodSchedulingGatesEliminated = 2048;
inline constexpr Actions kUpdatePodGeneratedResourceClaim = 4096;
// Only releases before 1.34 send this bit alone. Having it in the masks below changes no match in
// the others.
inline constexpr Actions kUpdatePodOther = 8192;
inline constexpr Actions kUpdate = 16380;
inline constexpr Actions kAll = 16383;
}  // namespace action

namespace resource {
// Only for subscribing: it stands for the next three.
inline const Symbol kPod{"Pod"};
inline const Symbol kAssignedPod{"AssignedPod"};
inline const Symbol kUnschedulablePod{"UnschedulablePod"};
inline const Symbol kTargetPod{"TargetPod"};  // From 1.37: the waiting pod itself.
inline const Symbol kNode{"Node"};
inline const Symbol kPersistentVolume{"PersistentVolume"};
inline const Symbol kPersistentVolumeClaim{"PersistentVolumeClaim"};
inline const Symbol kCsiNode{"storage.k8s.io/CSINode"};
inline const Symbol kCsiDriver{"storage.k8s.io/CSIDriver"};
inline const Symbol kCsiStorageCapacity{"storage.k8s.io/CSIStorageCapacity"};
inline const Symbol kStorageClass{"storage.k8s.io/StorageClass"};
inline const Symbol kVolumeAttachment{"storage.k8s.io/VolumeAttachment"};
inline const Symbol kResourceClaim{"resource.k8s.io/ResourceClaim"};
inline const Symbol kResourceSlice{"resource.k8s.io/ResourceSlice"};
inline const Symbol kDeviceClass{"resource.k8s.io/DeviceClass"};
inline const Symbol kPodGroup{"scheduling.k8s.io/PodGroup"};
inline const Symbol kAny{"*"};
}  // namespace resource

// Either something that happened, or the pattern that a plugin subscribes to.
struct ClusterEvent {
  Symbol resource;
  Actions actions = 0;
  Symbol own_label;  // For wildcards.

  bool is_wildcard() const { return resource == resource::kAny && actions == action::kAll; }
  // Whether this pattern takes in `event`.
  bool matches(const ClusterEvent& event, const Behaviour& behaviour) const;
  // As in the real scheduler's logs and metrics: "NodeUpdateNodeTaint".
  Symbol label(const Behaviour& behaviour) const;
};

inline const ClusterEvent kUnschedulableTimeout{resource::kAny, action::kAll,
                                                Symbol("UnschedulableTimeout")};
inline const ClusterEvent kForceActivate{resource::kAny, action::kAll, Symbol("ForceActivate")};
inline const ClusterEvent kAssignedPodDelete{resource::kAssignedPod, action::kDelete};

std::vector<std::string_view> action_names(Actions actions, const Behaviour& behaviour);
// Zero for an unknown name.
Actions action_named(std::string_view name);

// What "*" stands for, where a plugin names no events.
std::vector<Symbol> wildcard_resources();
// A built-in resource, "*", or a custom one written plural.version.group.
bool is_event_resource(Symbol name);

}  // namespace schedscope
