#include "diagnose/blockers/retries.h"

namespace schedscope {
namespace {

struct NamedEvent {
  ClusterEvent event;
  ReasonCode name;
  bool is_rare = false;  // Not worth telling that it wakes nobody.
};

std::span<const NamedEvent> named_events() {
  using namespace action;
  using namespace resource;
  static const std::vector<NamedEvent> all{
      {{kNode, kAdd}, "WakingEvent.NodeAdded"},
      {{kNode, kDelete}, "WakingEvent.NodeRemoved"},
      {{kNode, kUpdateNodeTaint}, "WakingEvent.NodeTaintsChange"},
      {{kNode, kUpdateNodeLabel}, "WakingEvent.NodeLabelsChange"},
      {{kNode, kUpdateNodeAllocatable}, "WakingEvent.NodeAllocatableChanges"},
      {{kNode, kUpdateNodeCondition}, "WakingEvent.NodeConditionsChange", true},
      {{kNode, kUpdateNodeDeclaredFeature}, "WakingEvent.NodeFeaturesChange", true},
      {{kAssignedPod, kDelete}, "WakingEvent.PodLeaves"},
      {{kAssignedPod, kAdd}, "WakingEvent.PodArrives"},
      {{kAssignedPod, kUpdatePodLabel}, "WakingEvent.PodLabelsChange"},
      {{kAssignedPod, kUpdatePodScaleDown}, "WakingEvent.PodShrinks", true},
      {{kUnschedulablePod, kUpdatePodToleration}, "WakingEvent.TolerationAdded", true},
      {{kUnschedulablePod, kUpdatePodSchedulingGatesEliminated},
       "WakingEvent.LastGateRemoved",
       true},
      {{kUnschedulablePod, kUpdatePodGeneratedResourceClaim},
       "WakingEvent.OwnResourceClaimMade",
       true},
      {{kPersistentVolumeClaim, kAdd | kUpdate}, "WakingEvent.ClaimChanges", true},
      {{kPersistentVolume, kAdd | kUpdate}, "WakingEvent.VolumeChanges", true},
      {{kStorageClass, kAdd | kUpdate}, "WakingEvent.StorageClassChanges", true},
      {{kCsiNode, kAdd | kUpdate}, "WakingEvent.CsiNodeChanges", true},
      {{kCsiDriver, kUpdate}, "WakingEvent.CsiDriverChanges", true},
      {{kCsiStorageCapacity, kAdd | kUpdate}, "WakingEvent.StorageCapacityReported", true},
      {{kVolumeAttachment, kDelete}, "WakingEvent.VolumeDetached", true},
      {{kResourceClaim, kAdd | kUpdate}, "WakingEvent.ResourceClaimChanges", true},
      {{kResourceSlice, kAdd | kUpdate}, "WakingEvent.ResourceSliceChanges", true},
      {{kDeviceClass, kAdd | kUpdate}, "WakingEvent.DeviceClassChanges", true},
  };
  return all;
}

// An event with several actions stands for each of them alone.
bool concerns(const ClusterEvent& pattern, const ClusterEvent& event, const Behaviour& behaviour) {
  for (const Actions part : {event.actions & action::kAdd, event.actions & ~action::kAdd}) {
    if (part != 0 && pattern.matches({event.resource, part}, behaviour)) return true;
  }
  return false;
}

}  // namespace

Retries retries_of(const World& world, const QueuedPodInfo& info, const Survey& survey) {
  const Behaviour& behaviour = world.scenario().behaviour;
  const Profile& profile = *info.profile;
  const PluginSet rejectors = info.rejectors.all();
  Retries retries{profile.names(rejectors)};
  retries.flush = gate_admits(info, kUnschedulableTimeout, behaviour);
  if (!behaviour.queueing_hints) retries.wakes.push_back({Reason("WakingEvent.PodEdited")});
  for (const auto& [event, name, is_rare] : named_events()) {
    const Reason phrase(name);
    if (event.actions == action::kUpdateNodeDeclaredFeature && !behaviour.node_declared_features)
      continue;
    if (!behaviour.queueing_hints && event.resource == resource::kUnschedulablePod) continue;
    const std::size_t before = retries.wakes.size();
    for (const auto& [plugin, subscription] : profile.registrations) {
      // With nobody to blame, whatever any plugin subscribes to wakes the pod.
      if (!concerns(subscription.event, event, behaviour)) continue;
      if (rejectors.empty() && retries.wakes.size() == before) retries.wakes.push_back({phrase});
      if (!rejectors.has(plugin) || subscription.never_queues) continue;
      if (event.resource != resource::kUnschedulablePod && !gate_admits(info, event, behaviour))
        continue;
      retries.wakes.push_back({phrase, profile.plugin(plugin).name(),
                               subscription.hint ? subscription.when : Reason()});
    }
    if (retries.wakes.size() == before && !is_rare) retries.ignores.push_back(phrase);
  }
  if (info.gated_by || rejectors.empty()) return retries;
  for (const LikeNodes& group : survey.groups) {
    for (const Blocker& blocker : group.nearest().blockers) {
      const Symbol plugin = blocker.rejection.plugin;
      if (std::ranges::count(retries.rejected_by, plugin) +
              std::ranges::count(retries.unheard, plugin) ==
          0)
        retries.unheard.push_back(plugin);
    }
  }
  return retries;
}

}  // namespace schedscope
