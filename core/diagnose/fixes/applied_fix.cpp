#include "diagnose/fixes/applied_fix.h"

#include "diagnose/owner.h"

namespace schedscope {
namespace {

// The replicas give something up, and the wait only moves on to another. A daemon's nodes are each
// on their own, and other owners than a Deployment may leave a waiting pod as it is.
bool is_in_vain(const Plan& plan, const Workload& workload, const RolloutResult& end) {
  const auto concedes = [](const Remedy& each) {
    return each.edits_pod() && each.cost >= cost::kTweak;
  };
  if (workload.kind == DaemonSet::kKind || std::ranges::none_of(plan.remedies, concedes))
    return false;
  return workload.kind == Deployment::kKind || end.left_waiting > end.untouched;
}

// The way that finishes the rollout; or else the first that gets further than the owner is now.
std::optional<Delivery> choose_delivery(const FixAttempt& attempt, Proof& proof) {
  const auto& [cluster, origin, plan, thorough] = attempt;
  const SpecChange change = plan.change_of(origin.pod());
  const Json before = plan.steps_beside_pod();
  std::optional<std::pair<Delivery, RolloutResult>> best;
  const ReplicaCount replicas = origin.owner()
                                    ? count_replicas(origin.pod(), origin.workload(),
                                                     cluster.objects(), cluster.sandbox().notes())
                                    : ReplicaCount();
  for (Delivery& way : deliveries_of(change, origin, replicas, cluster.objects())) {
    if (!way.rolls_out) return std::move(way);
    RolloutResult end =
        try_rollout(cluster.sandbox(), {origin, before, change.patch, proof.node, thorough}, way);
    if (end.is_unknown) {
      if (best) break;
      way.side_effects.push_back(Reason("SideEffect.RolloutNotProved"));
      return std::move(way);
    }
    const bool is_whole = end.left_waiting == 0;
    if (!end.places_pod || (best && !is_whole)) continue;
    best = {std::move(way), std::move(end)};
    if (is_whole) break;
  }
  if (!best) return std::nullopt;
  auto& [way, end] = *best;
  if (end.left_waiting > 0) {
    if (is_in_vain(plan, *origin.workload(), end)) return std::nullopt;
    way.side_effects.push_back(Reason("SideEffect.LeavesOthersWaiting")
                                   .with("count", end.left_waiting)
                                   .with("owner", origin.workload()->name()));
  }
  if (end.victims.size() > proof.effects.victims.size()) proof.effects.victims = end.victims;
  return std::move(way);
}

// A deleted pod's substitute that finds no place only takes over the wait.
bool strands_substitute(Sandbox& sandbox, const Plan& plan, const Proof& proof) {
  for (const Remedy& remedy : plan.remedies) {
    if (remedy.displaced.empty()) continue;
    sandbox.reset();
    sandbox.play(proof.steps);
    const PodRef substitute = sandbox.now().objects().find<Pod>(remedy.displaced);
    if (!substitute || !substitute->is_assigned()) return true;
  }
  return false;
}

}  // namespace

std::optional<Fix> fix_as_applied(const FixAttempt& attempt, Proof proof) {
  const Plan& plan = attempt.plan;
  const Pod& pod = attempt.origin.pod();
  const ObjectStore& objects = attempt.cluster.objects();
  const std::size_t own_victims = std::erase_if(proof.effects.victims, [&](const std::string& key) {
    return share_owner(pod, *objects.find<Pod>(key), objects);
  });
  if (own_victims > 0 && !plan.has(kRollOut)) return std::nullopt;
  if (strands_substitute(attempt.cluster.sandbox(), plan, proof)) return std::nullopt;
  const auto way = plan.edits_pod() ? choose_delivery(attempt, proof) : Delivery();
  if (!way) return std::nullopt;
  return plan.as_fix(attempt.cluster, pod, proof, *way, attempt.thorough);
}

}  // namespace schedscope
