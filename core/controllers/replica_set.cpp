#include <bit>
#include <nlohmann/json.hpp>

#include "base/sort.h"
#include "controllers/pod_owner.h"
#include "controllers/workloads.h"

namespace schedscope {
namespace {

using PodsPerNode = std::unordered_map<Symbol, std::int32_t>;

// Counts the pods of the other ReplicaSets of the same Deployment too.
PodsPerNode related_pods_per_node(const ControllerContext& context, const Workload& set) {
  PodsPerNode counts;
  if (!set.controller) return counts;
  for (const ObjectRef& sibling : dependents_of(context, id_of_owner(set))) {
    for (const auto& [uid, member] : brood_of(context, id_as_owner(*sibling)).members()) {
      if (is_active(*member.pod)) ++counts[member.pod->node_name];
    }
  }
  return counts;
}

// Ages within the same power of two of nanoseconds count as equal.
int age_class(std::int64_t seconds) {
  constexpr std::int64_t kBillion = 1'000'000'000;
  return std::bit_width(
      static_cast<std::uint64_t>(std::clamp<std::int64_t>(seconds, 0, kBillion) * kBillion));
}

// The active pods, the first to be deleted last.
std::vector<Uid> rank_for_deletion(const ControllerContext& context, const Brood& brood,
                                   PodsPerNode crowding) {
  const UnixSeconds today = context.api.wall_clock(context.now);
  const auto worth = [&](const Brood::Member& member) {
    const Pod& pod = *member.pod;
    const int progress =
        pod.phase == PodPhase::Running ? 2 : static_cast<int>(pod.phase == PodPhase::Unknown);
    const std::int64_t age = today - pod.created;
    const int time_ready =
        member.ready_since ? age_class(std::min(age, (context.now - *member.ready_since) / kSecond))
                           : -1;
    // Kubernetes settles ties by uid, which is as good as chance.
    return std::tuple(pod.is_assigned(), progress, member.ready_since.has_value(),
                      pod.script.deletion_cost, -crowding[pod.node_name], time_ready,
                      age_class(age), stable_hash(pod.key), pod.uid);
  };
  std::vector<decltype(worth({}))> ranked;
  for (const auto& [uid, member] : brood.members()) {
    if (is_active(*member.pod)) ranked.push_back(worth(member));
  }
  sort_stably(ranked, std::greater<>());
  std::vector<Uid> order;
  order.reserve(ranked.size());
  for (const auto& entry : ranked) order.push_back(std::get<8>(entry));
  return order;
}

class ReplicaSetController : public PodOwner {
 public:
  using PodOwner::PodOwner;

 private:
  void manage(const ControllerContext& context, const Workload& set, Brood& brood) const override {
    const std::int64_t missing = set.replicas - brood.active();
    if (missing != 0) {
      const std::string why =
          cat(set.kind, ' ', set.name(), " wants ", count_of_pods(set.replicas));
      if (missing > 0) grow(context, set, std::min(missing, kBurst), why);
      if (missing < 0) shrink(context, set, brood, -missing, why);
    }
    ReportedStatus status{{{"replicas", brood.active()},
                           {"fullyLabeledReplicas", brood.active()},
                           {"readyReplicas", brood.ready()},
                           {"availableReplicas", brood.available(context.now, set.min_ready)}}};
    if (const auto* replica_set = as<ReplicaSet>(&set)) {
      report_status(context, *replica_set, std::move(status));
    } else {
      report_status(context, *as<ReplicationController>(&set), std::move(status));
    }
  }

  void grow(const ControllerContext& context, const Workload& set, std::int64_t count,
            const std::string& why) const {
    const std::string manifest = json_text(pod_from_template(set));
    while (count > 0 && create_pod(context, set, manifest, why)) --count;
  }

  static void shrink(const ControllerContext& context, const Workload& set, Brood& brood,
                     std::int64_t count, const std::string& why) {
    // Ranking afresh for each pod of a slow rollout would be quadratic, so a large one does not.
    bool is_large = true;
    if (brood.ranking.empty()) {
      PodsPerNode crowding = related_pods_per_node(context, set);
      std::int64_t related = 0;
      for (const auto& [node, pods] : crowding) related += pods;
      is_large = std::max(related, brood.active()) > kBurst;
      brood.ranking = rank_for_deletion(context, brood, std::move(crowding));
    }
    for (count = std::min(count, kBurst); count > 0 && !brood.ranking.empty();
         brood.ranking.pop_back()) {
      const auto found = brood.members().find(brood.ranking.back());
      if (found == brood.members().end() || !is_active(*found->second.pod)) continue;
      delete_pod(context, *found->second.pod, why);
      --count;
    }
    if (!is_large) brood.ranking.clear();
  }
};

}  // namespace

const Controller& replica_set_controller() {
  static const ReplicaSetController controller(ReplicaSet::kKind);
  return controller;
}

const Controller& replication_controller() {
  static const ReplicaSetController controller(ReplicationController::kKind);
  return controller;
}

}  // namespace schedscope
