#include "wire/availability_json.h"

#include "api/policies.h"
#include "controllers/revisions.h"

namespace schedscope {
namespace {

// "minAvailable 2", "maxSurge 25%".
std::string share_text(std::string_view field, const Share& share) {
  return cat(field, ' ', share.amount, share.is_percentage ? "%" : "");
}

std::string rule_of(const PodDisruptionBudget& budget) {
  if (budget.min_available) return share_text("minAvailable", *budget.min_available);
  return budget.max_unavailable ? share_text("maxUnavailable", *budget.max_unavailable) : "";
}

// `otherwise` is the strategy that has no rolling update.
std::vector<std::string> limits_of(const std::optional<RolloutLimits>& rolling,
                                   const char* otherwise) {
  if (!rolling) return {otherwise};
  return {share_text("maxSurge", rolling->max_surge),
          share_text("maxUnavailable", rolling->max_unavailable)};
}

// In the words of its spec.
std::vector<std::string> limits_of(const Object& workload) {
  if (const auto* deployment = as<Deployment>(&workload)) {
    if (deployment->paused) return {"paused"};
    return limits_of(deployment->rolling, "Recreate");
  }
  if (const auto* daemons = as<DaemonSet>(&workload))
    return limits_of(daemons->rolling, "OnDelete");
  const auto partition = as<StatefulSet>(&workload)->partition;
  if (partition == 0) return {};
  return {partition ? cat("partition ", *partition) : "OnDelete"};
}

PodRevision revision_in(const World& world, const Pod& pod) {
  if (pod.is_finished()) return {};
  return pod_revision(world.controller_state(), pod, world.objects());
}

}  // namespace

void write_budgets(JsonWriter& out, const ObjectStore& objects) {
  out.objects(objects.all(PodDisruptionBudget::kKind), [&](const auto& stored) {
    const auto& budget = *as<PodDisruptionBudget>(stored.second.get());
    out.field("name", budget.name());
    out.field("namespace", budget.ns);
    out.field("rule", rule_of(budget));
    out.field("healthy", budget.health.healthy);
    out.field("needed", budget.health.desired);
    out.field("allowed", budget.disruptions_allowed);
    out.key("pods").array(objects.all(Pod::kKind), [&](const auto& entry) {
      const Object& pod = *entry.second;
      if (pod.ns == budget.ns && budget.selector.matches(pod.labels)) out.value(pod.key);
    });
  });
}

Rollouts::Rollouts(const World& world) : world_(world) {
  world.objects().each<Pod>([&](const Pod& pod) {
    const auto [workload, is_outdated, follows_another] = revision_in(world, pod);
    if ((is_outdated || (follows_another && !pod.is_assigned())) && !includes(workload))
      workloads_.push_back(workload);
  });
}

void Rollouts::write(JsonWriter& out) const {
  out.objects(workloads_, [&](const Object* workload) {
    out.field("workload", cat(workload->kind, '/', workload->name()));
    out.field("namespace", workload->ns);
    out.key("limits").array(limits_of(*workload));
  });
}

void Rollouts::write_revision(JsonWriter& out, const Pod& pod) const {
  if (workloads_.empty()) return;
  const PodRevision revision = revision_in(world_, pod);
  if (includes(revision.workload)) out.field("revision", revision.is_outdated ? "old" : "new");
}

}  // namespace schedscope
