#include "api/cluster_event.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace schedscope {
namespace {

// By bit.
constexpr std::array<std::string_view, 14> kActionNames{"Add",
                                                        "Delete",
                                                        "UpdateNodeAllocatable",
                                                        "UpdateNodeLabel",
                                                        "UpdateNodeTaint",
                                                        "UpdateNodeCondition",
                                                        "UpdateNodeAnnotation",
                                                        "UpdateNodeDeclaredFeature",
                                                        "UpdatePodLabel",
                                                        "UpdatePodScaleDown",
                                                        "UpdatePodToleration",
                                                        "UpdatePodSchedulingGatesEliminated",
                                                        "UpdatePodGeneratedResourceClaim",
                                                        "Update"};

}  // namespace

bool ClusterEvent::matches(const ClusterEvent& event, const Behaviour& behaviour) const {
  if (is_wildcard()) return true;
  if ((actions & event.actions) == 0) return false;
  // 1.34 compares the masks as numbers, not as sets.
  if (behaviour.strict_event_masks && event.actions > actions) return false;
  return resource == resource::kAny || resource == event.resource ||
         (resource == resource::kPod && (event.resource == resource::kAssignedPod ||
                                         event.resource == resource::kUnschedulablePod ||
                                         event.resource == resource::kTargetPod));
}

Symbol ClusterEvent::label(const Behaviour& behaviour) const {
  if (!own_label.empty()) return own_label;
  static const Symbol kUnscheduledPod{"UnscheduledPod"};
  const bool is_renamed = behaviour.target_pod_events && resource == resource::kUnschedulablePod;
  const Symbol subject = is_renamed ? kUnscheduledPod : resource;
  // Every event is counted under its label, and there are few of them.
  thread_local std::vector<std::pair<ClusterEvent, bool>> spelt;
  for (const auto& [event, singular] : spelt) {
    if (event.resource == subject && event.actions == actions &&
        singular == behaviour.toleration_event_is_singular) {
      return event.own_label;
    }
  }
  const Symbol label(cat(subject, join(action_names(actions, behaviour), "|")));
  spelt.push_back({{subject, actions, label}, behaviour.toleration_event_is_singular});
  return label;
}

std::vector<std::string_view> action_names(Actions actions, const Behaviour& behaviour) {
  if ((actions & action::kUpdate) == action::kUpdate) {
    actions = (actions & ~action::kUpdate) | action::kUpdatePodOther;
  }
  std::vector<std::string_view> names;
  for (std::size_t bit = 0; bit < kActionNames.size(); ++bit) {
    const Actions one = 1U << bit;
    if ((actions & one) == 0) continue;
    const bool plural =
        one == action::kUpdatePodToleration && !behaviour.toleration_event_is_singular;
    names.push_back(plural ? "UpdatePodTolerations" : kActionNames.at(bit));
  }
  return names;
}

Actions action_named(std::string_view name) {
  if (name == "All") return action::kAll;
  if (name == "Update") return action::kUpdate;
  if (name == "UpdatePodTolerations") return action::kUpdatePodToleration;
  for (std::size_t bit = 0; bit < kActionNames.size(); ++bit) {
    if (kActionNames.at(bit) == name) return 1U << bit;
  }
  return 0;
}

std::vector<Symbol> wildcard_resources() {
  return {resource::kPod,
          resource::kNode,
          resource::kPersistentVolume,
          resource::kPersistentVolumeClaim,
          resource::kCsiNode,
          resource::kCsiDriver,
          resource::kCsiStorageCapacity,
          resource::kStorageClass,
          resource::kResourceClaim,
          resource::kDeviceClass};
}

bool is_event_resource(Symbol name) {
  std::vector<Symbol> built_in = wildcard_resources();
  built_in.insert(built_in.end(), {resource::kVolumeAttachment, resource::kResourceSlice,
                                   resource::kPodGroup, resource::kAny});
  if (std::ranges::find(built_in, name) != built_in.end()) return true;
  const auto parts = split(name.view(), ".");
  return parts.size() >= 3 && name.view().find('/') == std::string_view::npos &&
         std::ranges::none_of(parts, [](std::string_view part) { return part.empty(); });
}

}  // namespace schedscope
