#include "autoscaler/drainability.h"

#include "controllers/drain.h"

namespace schedscope {
namespace {

constexpr std::string_view kSafeToEvict = "cluster-autoscaler.kubernetes.io/safe-to-evict";
constexpr std::string_view kSafeVolumes =
    "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes";

std::string pod_annotation(const Pod& pod, std::string_view key) {
  return text_at(*pod.source, {"metadata", "annotations", key});
}

// The name of a volume whose content would be lost with the node, or "".
std::string first_local_volume(const Pod& pod) {
  const std::string_view volumes = json_member(pod.spec->source, "volumes");
  if (!volumes.starts_with('[')) return {};
  const std::string safe = pod_annotation(pod, kSafeVolumes);
  for (const std::string_view volume : json_elements(volumes)) {
    const bool is_on_disk = json_member(volume, "emptyDir").starts_with('{') &&
                            text_at(volume, {"emptyDir", "medium"}) != "Memory";
    if (!is_on_disk && !json_member(volume, "hostPath").starts_with('{')) continue;
    std::string name = text_at(volume, {"name"});
    if (std::ranges::count(split(safe, ","), name) == 0) return name;
  }
  return {};
}

// GKE and AKS turn the flag off.
bool minds_local_storage(const Situation& situation, const NodeGroup& group) {
  return situation.settings.skips_local_storage.value_or(!group.shape ||
                                                         group.shape->cloud == Cloud::Eks);
}

}  // namespace

std::optional<Millis> when_written_off(const Situation& situation, const Pod& pod) {
  constexpr Millis kExtraWait = 30 * kSecond;
  if (!pod.deletion_deadline) return std::nullopt;
  const std::int64_t grace = std::min<std::int64_t>(pod.spec->grace_period_seconds, INT32_MAX);
  return situation.time_of(*pod.deletion_deadline + grace) + kExtraWait;
}

bool must_be_moved(const Situation& situation, const Pod& pod) {
  return !stays_through_drain(pod) && !situation.is_expendable(pod) &&
         when_written_off(situation, pod).value_or(INT64_MAX) > situation.now;
}

std::optional<DrainBlock> block_by(const Situation& situation, const Pod& pod,
                                   const NodeGroup& group, const DisruptionsTaken& taken) {
  const auto block = [&](Reason why, std::optional<Millis> until = {}) {
    return DrainBlock{std::move(why), earlier(until, when_written_off(situation, pod))};
  };
  const std::string safe_to_evict = pod_annotation(pod, kSafeToEvict);
  if (safe_to_evict == "true") return std::nullopt;
  if (safe_to_evict == "on-completion")
    return block(Reason("ScaleDown.PodRunsToCompletion").with("pod", pod.key));
  if (!pod.controller) return block(Reason("ScaleDown.PodNotReplicated").with("pod", pod.key));
  if (!has_word("ReplicaSet ReplicationController StatefulSet Job", pod.controller->kind.view()))
    return block(Reason("ScaleDown.PodOfCustomController")
                     .with("pod", pod.key)
                     .with("kind", pod.controller->kind));

  const auto budgets = budgets_over(pod, situation.objects);
  if (situation.settings.skips_system_pods && pod.ns == "kube-system" && budgets.empty()) {
    const Millis protected_until = situation.time_of(pod.created) + kHour;
    if (situation.now > protected_until) return std::nullopt;
    return block(Reason("ScaleDown.SystemPod").with("pod", pod.key), protected_until + 1);
  }
  if (safe_to_evict == "false")
    return block(Reason("ScaleDown.PodNotSafeToEvict").with("pod", pod.key));
  if (minds_local_storage(situation, group)) {
    if (const std::string volume = first_local_volume(pod); !volume.empty())
      return block(
          Reason("ScaleDown.PodHasLocalStorage").with("pod", pod.key).with("volume", volume));
  }
  for (const PodDisruptionBudget* budget : budgets) {
    const auto used = taken.find(budget->key);
    if (budget->disruptions_allowed > (used == taken.end() ? 0 : used->second)) continue;
    return block((budget->disruptions_allowed > 0 ? Reason("ScaleDown.BudgetIsTaken")
                                                  : Reason("ScaleDown.BudgetAllowsNone"))
                     .with("pod", pod.key)
                     .with("budget", budget->name()));
  }
  return std::nullopt;
}

}  // namespace schedscope
