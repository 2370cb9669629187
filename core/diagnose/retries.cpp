#include "diagnose/retries.h"

namespace schedscope {
namespace {

struct Happening {
  ClusterEvent event;
  std::string_view phrase;
  bool is_rare = false;  // Not worth telling that it wakes nobody.
};

std::span<const Happening> happenings() {
  using namespace action;
  using namespace resource;
  static const std::vector<Happening> all{
      {{kNode, kAdd}, "a node is added"},
      {{kNode, kDelete}, "a node is removed"},
      {{kNode, kUpdateNodeTaint}, "a node's taints or cordon change"},
      {{kNode, kUpdateNodeLabel}, "a node's labels change"},
      {{kNode, kUpdateNodeAllocatable}, "a node's allocatable resources change"},
      {{kNode, kUpdateNodeCondition}, "a node's conditions change", true},
      {{kAssignedPod, kDelete}, "a pod leaves a node"},
      {{kAssignedPod, kAdd}, "a pod arrives on a node"},
      {{kAssignedPod, kUpdatePodLabel}, "a pod's labels change"},
      {{kAssignedPod, kUpdatePodScaleDown}, "a pod is resized down", true},
      {{kUnschedulablePod, kUpdatePodToleration}, "the pod gains a toleration", true},
      {{kUnschedulablePod, kUpdatePodSchedulingGatesEliminated},
       "the pod's last gate is removed",
       true},
      {{kUnschedulablePod, kUpdatePodGeneratedResourceClaim},
       "the pod's ResourceClaim is made",
       true},
      {{kPersistentVolumeClaim, kAdd | kUpdate},
       "a PersistentVolumeClaim is added or changes",
       true},
      {{kPersistentVolume, kAdd | kUpdate}, "a PersistentVolume is added or changes", true},
      {{kStorageClass, kAdd | kUpdate}, "a StorageClass is added or changes", true},
      {{kCsiNode, kAdd | kUpdate}, "a CSINode is added or changes", true},
      {{kCsiDriver, kUpdate}, "a CSIDriver changes", true},
      {{kCsiStorageCapacity, kAdd | kUpdate}, "storage capacity is reported", true},
      {{kVolumeAttachment, kDelete}, "a volume is detached", true},
      {{kResourceClaim, kAdd | kUpdate}, "a ResourceClaim is added or changes", true},
      {{kResourceSlice, kAdd | kUpdate}, "a ResourceSlice is added or changes", true},
      {{kDeviceClass, kAdd | kUpdate}, "a DeviceClass is added or changes", true},
  };
  return all;
}

// A happening with several actions stands for each of them alone.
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
  if (!behaviour.queueing_hints) retries.wakes.push_back({"the pod itself is edited"});
  for (const auto& [event, phrase, is_rare] : happenings()) {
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
                               subscription.hint ? in_english(subscription.when) : ""});
    }
    if (retries.wakes.size() == before && !is_rare) retries.ignores.push_back(phrase);
  }
  if (info.gated_by || rejectors.empty()) return retries;
  for (const NodeGroup& group : survey.groups) {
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
