#include "autoscaler/pending_pods.h"

#include "api/workloads.h"
#include "base/sort.h"

namespace schedscope {
namespace {

bool has_same_needs(const Pod& a, const Pod& b) {
  const auto has_own_claim = [](const PodVolume& volume) {
    return volume.source == PodVolume::Source::Ephemeral;
  };
  return a.labels == b.labels && (a.spec == b.spec || a.spec->source == b.spec->source) &&
         a.generated_claims == b.generated_claims &&
         std::ranges::none_of(a.spec->volumes, has_own_claim);
}

// Only the pods of one controller are compared, and only with its first few sets.
std::vector<PodSet> sets_of_like_pods(const std::vector<PodRef>& pods) {
  constexpr std::size_t kMostSetsToCompare = 10;
  std::vector<PodSet> sets;
  std::map<std::string, std::vector<std::size_t>> by_owner;
  for (const PodRef& pod : pods) {
    if (pod->controller) {
      std::vector<std::size_t>& own = by_owner[object_key(pod->ns, pod->controller->name)];
      const auto like = std::ranges::find_if(
          own, [&](std::size_t set) { return has_same_needs(*sets[set].front(), *pod); });
      if (like != own.end()) {
        sets[*like].push_back(pod);
        continue;
      }
      if (own.size() < kMostSetsToCompare) own.push_back(sets.size());
    }
    sets.push_back({pod});
  }
  return sets;
}

}  // namespace

bool is_marked_unschedulable(const Pod& pod) {
  if (pod.is_assigned() || pod.is_terminating() || pod.is_finished()) return false;
  const Condition* scheduled = find_condition(pod.conditions, kPodScheduled);
  return scheduled && scheduled->status == kFalse && scheduled->reason == "Unschedulable" &&
         pod.nominated_node.empty();
}

std::vector<PodRef> unschedulable_pods(const Situation& situation) {
  const SharedState& scheduler = situation.scheduler.state();
  std::vector<PodRef> pods;
  for (const auto& [key, object] : situation.objects.all(Pod::kKind)) {
    const Pod& pod = *as<Pod>(object.get());
    if (is_marked_unschedulable(pod) && !scheduler.cache.find_pod(pod.uid) &&
        scheduler.nominator.node_of(pod.uid).empty()) {
      pods.push_back(as<Pod>(object));
    }
  }
  return pods;
}

Triage triage_pods(const Situation& situation, ClusterSnapshot& snapshot,
                   std::vector<PodRef> pods) {
  Triage triage;
  std::erase_if(pods, [&](const PodRef& pod) {
    if (pod->controller && pod->controller->kind == DaemonSet::kKind) return true;
    if (situation.is_expendable(*pod)) triage.expendable.push_back(pod);
    return situation.is_expendable(*pod);
  });
  // Large pods first among equals, as they were when the nodes that boot were counted.
  sort_stably(pods, std::greater<>(), [](const PodRef& pod) {
    const Resources& request = pod->request().total;
    return std::tuple(pod->priority(), request.milli_cpu, request.memory);
  });
  std::size_t start = 0;
  for (PodSet& set : sets_of_like_pods(pods)) {
    auto rest = set.begin();
    for (; rest != set.end(); ++rest) {
      const Symbol node = snapshot.first_fit(**rest, snapshot.nodes(), start);
      if (node.empty()) break;
      snapshot.put(**rest, node);
      triage.provided_for.emplace_back(*rest, node);
    }
    if (rest != set.end()) triage.needing_nodes.emplace_back(rest, set.end());
  }
  return triage;
}

Millis when_old_enough(const Situation& situation, std::span<const PodSet> sets) {
  constexpr Millis kUsualWait = 2 * kSecond;
  constexpr Millis kGpuWait = 30 * kSecond;
  std::optional<Millis> oldest;
  std::optional<Millis> oldest_with_gpu;
  for (const PodSet& set : sets) {
    for (const PodRef& pod : set) {
      const Millis created = situation.time_of(pod->created);
      oldest = earlier(oldest, created);
      if (pod->request().total.scalar(kGpu) > 0)
        oldest_with_gpu = earlier(oldest_with_gpu, created);
    }
  }
  return std::max(oldest.value_or(0) + kUsualWait,
                  oldest_with_gpu ? *oldest_with_gpu + kGpuWait : INT64_MIN);
}

}  // namespace schedscope
