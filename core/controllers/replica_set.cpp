// Keeps the number of a ReplicaSet's or ReplicationController's active pods at its `replicas`.
// Upstream: pkg/controller/replicaset, which serves both kinds too.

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
    for (const auto& [uid, member] : pods_owned_by(context, id_as_owner(*sibling)).members()) {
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
std::vector<Uid> rank_for_deletion(const ControllerContext& context, const OwnedPods& owned,
                                   PodsPerNode pods_per_node) {
  const UnixSeconds today = context.api.wall_clock(context.now);
  const auto rank = [&](const OwnedPods::Member& member) {
    const Pod& pod = *member.pod;
    const int progress =
        pod.phase == PodPhase::Running ? 2 : static_cast<int>(pod.phase == PodPhase::Unknown);
    const std::int64_t age = today - pod.created;
    const int time_ready =
        member.ready_since ? age_class(std::min(age, (context.now - *member.ready_since) / kSecond))
                           : -1;
    // Kubernetes settles ties by uid, which is as good as chance.
    return std::tuple(pod.is_assigned(), progress, member.ready_since.has_value(),
                      pod.script.deletion_cost, -pods_per_node[pod.node_name], time_ready,
                      age_class(age), stable_hash(pod.key), pod.uid);
  };
  std::vector<decltype(rank({}))> ranked;
  for (const auto& [uid, member] : owned.members()) {
    if (is_active(*member.pod)) ranked.push_back(rank(member));
  }
  sort_stably(ranked, std::greater<>());
  std::vector<Uid> order;
  order.reserve(ranked.size());
  for (const auto& entry : ranked) order.push_back(std::get<8>(entry));
  return order;
}

// It keeps its first message for as long as it lasts.
Condition replica_failure(const Workload& set, std::string_view message) {
  require_full_engine();
  const Condition* held =
      set.reported ? find_condition(set.reported->conditions, kReplicaFailure) : nullptr;
  if (held) return *held;
  return {kReplicaFailure, kTrue, Symbol("FailedCreate"), cat(message)};
}

class ReplicaSetController : public PodOwner {
 public:
  using PodOwner::PodOwner;

 private:
  void manage(const ControllerContext& context, const Workload& set,
              OwnedPods& owned) const override {
    const std::int64_t missing = set.replicas - owned.active();
    if (missing != 0) {
      const Reason why = wants_replicas(set);
      if (missing > 0) scale_up(context, set, std::min(missing, kBurstReplicas), why);
      if (missing < 0) scale_down(context, set, owned, -missing, why);
    }
    ReportedStatus status{{{"replicas", owned.active()},
                           {"fullyLabeledReplicas", owned.active()},
                           {"readyReplicas", owned.ready()},
                           {"availableReplicas", owned.available(context.now, set.min_ready)}}};
    if (const std::string_view refusal = missing > 0 ? last_refusal(context, set) : "";
        !refusal.empty())
      status.conditions.push_back(replica_failure(set, refusal));
    if (const auto* replica_set = as<ReplicaSet>(&set)) {
      report_status(context, *replica_set, std::move(status));
    } else {
      report_status(context, *as<ReplicationController>(&set), std::move(status));
    }
  }

  void scale_up(const ControllerContext& context, const Workload& set, std::int64_t count,
                const Reason& why) const {
    const std::string manifest = json_text(pod_from_template(set));
    SlowStart batches;
    while (count > 0 && batches.goes_on_after(create_pod(context, set, manifest, why))) --count;
  }

  static void scale_down(const ControllerContext& context, const Workload& set, OwnedPods& owned,
                         std::int64_t count, const Reason& why) {
    // Ranking afresh for each pod of a slow rollout would be quadratic, so a large one does not.
    bool is_large = true;
    if (owned.ranking.empty()) {
      PodsPerNode pods_per_node = related_pods_per_node(context, set);
      std::int64_t related = 0;
      for (const auto& [node, pods] : pods_per_node) related += pods;
      is_large = std::max(related, owned.active()) > kBurstReplicas;
      owned.ranking = rank_for_deletion(context, owned, std::move(pods_per_node));
    }
    for (count = std::min(count, kBurstReplicas); count > 0 && !owned.ranking.empty();
         owned.ranking.pop_back()) {
      const auto found = owned.members().find(owned.ranking.back());
      if (found == owned.members().end() || !is_active(*found->second.pod)) continue;
      delete_pod(context, *found->second.pod, why);
      --count;
    }
    if (!is_large) owned.ranking.clear();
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
