#include "plugins/default_preemption.h"

#include "api/pod_group.h"
#include "framework/diagnosis.h"
#include "plugins/victims.h"

namespace schedscope {
namespace {

class DefaultPreemption : public Plugin {
 public:
  explicit DefaultPreemption(DefaultPreemptionArgs args)
      : Plugin("DefaultPreemption",
               {Point::PreEnqueue, Point::PostFilter, Point::PodGroupPostFilter}),
        args_(args) {}

  // The rule: if evicting pods of lower priority would make room on some node, choose the node
  // where that costs least. The pod is only nominated to it, and must win it in a later cycle.
  PostFilterResult post_filter(Cycle& cycle, const Diagnosis& diagnosis) const override {
    cycle.handle.state.metrics.observe(Metric::PreemptionAttempts, {}, 1);
    if (const char* why = ban_on_member(cycle)) {
      return {Status::unschedulable(cat("preemption: ", why))};
    }
    if (const char* why = ineligibility(cycle, diagnosis)) {
      return {Status::unschedulable(cat("preemption: not eligible due to ", why))};
    }
    const DryRun run = dry_run_preemption(cycle, nodes_worth_trying(cycle, diagnosis));
    if (run.candidates.empty()) return no_candidate(cycle, run);

    const CandidateChoice choice = pick_one_node_for_preemption(run.candidates);
    if (cycle.detail) cycle.detail->preemption = account_of(run, choice);
    const Candidate& best = *choice.best;
    PostFilterResult result{Status::success(), best.node->name, best.victims};
    if (cycle.handle.behaviour().preemption_message_names_node) {
      result.status.reasons.push_back(
          cat("preemption: found a potential placement for pod on node ", best.node->name,
              ", preempting ", best.victims.size(), " victims"));
    }
    return result;
  }

  // While its victims are evicted in the background, the pod waits (KEP-4832).
  Status pre_enqueue(Handle& handle, const Pod& pod) const override {
    if (!pod.spec->pod_group.empty() && handle.behaviour().workload_aware_preemption) {
      const PodGroupRef group = handle.objects.find<PodGroup>(pod.spec->pod_group.view());
      if (!group || !handle.state.preempting.contains(group->uid)) return Status::success();
      return Status::unresolvable("waiting for the preemption for this pod group to be finished");
    }
    if (!handle.state.preempting.contains(pod.uid)) return Status::success();
    return Status::unresolvable("waiting for the preemption for this pod to be finished");
  }

  // From 1.34 a gated pod hears only the events of the plugin that gates it. So this must name
  // deletions, although it is for the filters to judge them.
  Events events_to_register(const Behaviour& behaviour) const override {
    if (!behaviour.async_preemption || !behaviour.gate_filters_events) {
      return std::vector<ClusterEventWithHint>();
    }
    const auto never = [](const Handle&, const Pod&, const Change&) {
      return Hint::skip("DefaultPreemption.LeftToFilters");
    };
    return {{{.event = {resource::kPod, action::kDelete},
              .hint = never,
              .when = Reason("DefaultPreemption.Never"),
              .never_queues = true}}};
  }

 private:
  struct DryRun {
    std::vector<Candidate> candidates;
    NodeToStatus obstacles;
    std::size_t without_victims = 0;
    Status error;
  };

  // Null if the pod may preempt for itself. Its group's preemption is scheduler/group_preemption.h.
  static const char* ban_on_member(const Cycle& cycle) {
    const Symbol key = cycle.pod.spec->pod_group;
    if (key.empty()) return nullptr;
    const PodGroupRef group = cycle.handle.objects.find<PodGroup>(key.view());
    const Behaviour& behaviour = cycle.handle.behaviour();
    if (behaviour.group_placements && !group) return "pod group for pod not found";
    if (behaviour.group_placements && group->has_constraints) {
      return "not eligible due to placement-based pod group scheduling limitation";
    }
    return behaviour.workload_aware_preemption
               ? "not eligible due to workload aware preemption enabled"
               : nullptr;
  }

  static const char* ineligibility(const Cycle& cycle, const Diagnosis& diagnosis) {
    const Pod& pod = cycle.pod;
    if (!pod.spec->may_preempt) return "preemptionPolicy=Never.";
    const NodeInfo* nominated = cycle.handle.cache().find_node(pod.nominated_node);
    if (!nominated) return nullptr;
    const FilterResult* rejection = diagnosis.rejected.find(*nominated);
    const Code code = (rejection ? rejection->status : diagnosis.absent_nodes_status).code;
    // While its victims are still leaving a node that could work, it takes no more.
    const bool waits = code != Code::UnschedulableAndUnresolvable &&
                       std::ranges::any_of(nominated->pods, [&](const PodRef& other) {
                         return other->priority() < pod.priority() && other->is_being_preempted();
                       });
    return waits ? "a terminating pod on the nominated node." : nullptr;
  }

  // This is what UnschedulableAndUnresolvable is for: such a node is not tried.
  static std::vector<const NodeInfo*> nodes_worth_trying(const Cycle& cycle,
                                                         const Diagnosis& diagnosis) {
    const NodeSpan all = cycle.handle.cache().nodes();
    if (diagnosis.absent_nodes_status.code == Code::Unschedulable) return {all.begin(), all.end()};
    const NodeToStatus& rejected = diagnosis.rejected;
    std::vector<const NodeInfo*> nodes;
    nodes.reserve(rejected.entries.size());
    for (const NodeToStatus::Entry& entry : rejected.entries) {
      if (rejected.result_of(entry).status.code == Code::Unschedulable) nodes.push_back(entry.node);
    }
    return nodes;
  }

  // In a large cluster it stops at enough candidates, so it starts at a random node.
  DryRun dry_run_preemption(const Cycle& cycle, std::vector<const NodeInfo*> nodes) const {
    DryRun run;
    if (nodes.empty()) return run;
    const std::size_t share = nodes.size() * args_.min_candidate_percentage / 100;
    const std::size_t wanted = std::max<std::size_t>(share, args_.min_candidates);
    std::ranges::rotate(nodes, nodes.begin() + cycle.handle.state.rng.below(nodes.size()));
    std::size_t overdrawing = 0;  // Candidates that violate a budget.
    for (const NodeInfo* node : nodes) {
      if (node->lowest_priority >= cycle.pod.priority()) {
        ++run.without_victims;
        continue;
      }
      Candidate candidate = select_victims_on_node(cycle, *node);
      if (candidate.obstacle.status.is_rejection()) {
        run.obstacles.add(*node, std::move(candidate.obstacle));
      } else if (candidate.obstacle.status.is_error()) {
        run.error = std::move(candidate.obstacle.status);
      } else if (candidate.victims.empty()) {
        run.error =
            Status::error(cat("expected at least one victim pod on node \"", node->name, '"'));
      } else {
        // The search goes on until it has one that violates none, but keeps no more than it wants.
        const bool overdraws = candidate.budget_violations > 0;
        if (overdraws && overdrawing == wanted) continue;
        if (overdraws) ++overdrawing;
        run.candidates.push_back(std::move(candidate));
        if (run.candidates.size() > overdrawing && run.candidates.size() >= wanted) break;
      }
    }
    return run;
  }

  static PostFilterResult no_candidate(const Cycle& cycle, const DryRun& run) {
    if (!run.error.is_success()) return {Status::error(cat("preemption: ", run.error.message()))};
    const std::size_t all = cycle.handle.cache().nodes().size();
    ReasonCounts counts;
    counts.add(run.obstacles);
    counts.add("No preemption victims found for incoming pod", run.without_victims);
    counts.add("Preemption is not helpful for scheduling",
               all - run.obstacles.entries.size() - run.without_victims);
    return {Status::unschedulable(cat("preemption: ", fit_error(all, counts.text()))), Symbol()};
  }

  static PreemptionAccount account_of(const DryRun& run, const CandidateChoice& choice) {
    PreemptionAccount account{{}, choice.best->node->name, Reason(choice.decided_by)};
    for (const Candidate& candidate : run.candidates) {
      std::vector<std::string> victims;
      victims.reserve(candidate.victims.size());
      for (const PodRef& victim : candidate.victims) victims.push_back(victim->key);
      account.candidates.push_back({candidate.node->name, victims, candidate.budget_violations});
    }
    return account;
  }

  DefaultPreemptionArgs args_;
};

}  // namespace

std::unique_ptr<Plugin> make_default_preemption(DefaultPreemptionArgs args) {
  return std::make_unique<DefaultPreemption>(args);
}

}  // namespace schedscope
