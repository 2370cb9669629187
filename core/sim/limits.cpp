#include "sim/limits.h"

#include "api/workloads.h"

namespace schedscope {
namespace {

constexpr std::int64_t kTicksForEachPod = 100;

std::int64_t count_of(const ObjectStore& objects, Symbol kind) {
  return std::ssize(objects.all(kind));
}

std::int64_t nodes_suiting(const DaemonSet& set, const ObjectStore& objects) {
  std::int64_t nodes = 0;
  objects.each<Node>([&](const Node& node) {
    if (set.pod->accepts(node) && !first_barring_taint(node.taints, set.pod->tolerations)) ++nodes;
  });
  return nodes;
}

struct Demand {
  std::int64_t pods = 0;
  const Workload* greatest = nullptr;
  std::int64_t greatest_share = 0;
};

// Unless `exact`, it errs on the high side, and looks at no node or pod.
Demand demand_in(const ObjectStore& objects, bool exact) {
  Demand demand;
  const auto add = [&](const Workload& workload, std::int64_t pods) {
    demand.pods += pods;
    if (pods > demand.greatest_share) demand = {demand.pods, &workload, pods};
  };
  const auto add_replicas = [&](const Workload& workload) { add(workload, workload.replicas); };
  objects.each<Deployment>(add_replicas);
  objects.each<StatefulSet>(add_replicas);
  objects.each<ReplicationController>(add_replicas);
  objects.each<ReplicaSet>([&](const ReplicaSet& set) {
    if (!set.controller) add_replicas(set);
  });
  objects.each<Job>([&](const Job& job) {
    if (job.suspended || job.is_managed_elsewhere || job.stated.outcome) return;
    add(job, std::max(0, job.completions.value_or(job.replicas) - job.stated.succeeded));
  });
  objects.each<DaemonSet>([&](const DaemonSet& set) {
    const bool counts = exact && demand.pods <= kMostReplicas;
    add(set, counts ? nodes_suiting(set, objects) : count_of(objects, Node::kKind));
  });
  if (!exact) return {demand.pods + count_of(objects, Pod::kKind)};
  objects.each<Pod>([&](const Pod& pod) { demand.pods += pod.controller ? 0 : 1; });
  return demand;
}

[[noreturn]] void refuse_extra_ticks() {
  throw InputError(Reason("Run.TooManyTicks").with("limit", kMostExtraTicks));
}

}  // namespace

void check_room(const ObjectStore& objects, Symbol kind) {
  const std::size_t limit = kind == Node::kKind ? kMostNodes : kMostPods;
  if (objects.all(kind).size() <= limit) return;
  throw InputError(Reason("Run.TooManyObjects").with("limit", limit).with("kind", kind));
}

void check_demand(const ObjectStore& objects, const Scenario& scenario) {
  static const Symbol kWorkloads{"workloads"};
  if (std::ranges::count(scenario.controllers, kWorkloads, &Controller::name) == 0) return;
  if (demand_in(objects, false).pods <= kMostReplicas) return;
  const Demand demand = demand_in(objects, true);
  if (demand.pods <= kMostReplicas || !demand.greatest) return;
  throw InputError(Reason("Run.TooManyReplicas")
                       .with("limit", kMostReplicas)
                       .with("workload", demand.greatest->title())
                       .with("pods", demand.greatest_share));
}

void check_clock(Millis time) {
  if (time <= kLongestRun) return;
  throw InputError(Reason("Run.TooLong"));
}

void TickBudget::spend(const ObjectStore& objects) {
  constexpr std::int64_t kBatch = 1024;  // Counting the cluster at every tick would show.
  if (++uncounted_ < kBatch) return;
  const std::int64_t before = std::exchange(extra_ticks_, extra_ticks_after(kBatch, objects));
  ticks_in_step_ += std::exchange(uncounted_, 0);
  is_spent_ = extra_ticks_ > std::max(before, kMostExtraTicks);
}

void TickBudget::check() const {
  if (is_spent_) refuse_extra_ticks();
}

void TickBudget::check_ahead(std::int64_t ticks, const ObjectStore& objects) const {
  if (extra_ticks_after(ticks, objects) > std::max(extra_ticks_, kMostExtraTicks))
    refuse_extra_ticks();
}

std::int64_t TickBudget::extra_ticks_after(std::int64_t ticks, const ObjectStore& objects) const {
  constexpr std::int64_t kNodesWorthATick = 250;  // An attempt takes longer among more nodes.
  const std::int64_t nodes = count_of(objects, Node::kKind);
  const std::int64_t allowance = kTicksForEachPod * (count_of(objects, Pod::kKind) + nodes);
  const std::int64_t beyond =
      std::clamp<std::int64_t>(ticks_in_step_ + ticks - allowance, 0, ticks);
  return extra_ticks_ + beyond * (1 + nodes / kNodesWorthATick);
}

}  // namespace schedscope
