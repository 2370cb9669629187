#include "plugins/default_preemption.h"

#include "framework/diagnosis.h"
#include "plugins/victims.h"

namespace schedscope {
namespace {

class DefaultPreemption : public Plugin {
 public:
  explicit DefaultPreemption(DefaultPreemptionArgs args)
      : Plugin("DefaultPreemption", {Point::PreEnqueue, Point::PostFilter}), args_(args) {}

  Status pre_enqueue(Handle& handle, const Pod& pod) override {
    if (!handle.state.preempting.contains(pod.uid)) return {};
    return Status::unresolvable("waiting for the preemption for this pod to be finished");
  }

  PostFilterResult post_filter(Cycle& cycle, const Diagnosis& diagnosis) override {
    cycle.handle.state.metrics.observe(Metric::PreemptionAttempts, {}, 1);
    if (const char* why = ineligibility(cycle, diagnosis)) {
      return {Status::unschedulable(cat("preemption: not eligible due to ", why))};
    }
    const DryRun found = dry_run(cycle, nodes_worth_trying(cycle, diagnosis));
    if (found.candidates.empty()) return explain_failure(cycle, found);

    const auto [best, decided_by] = choose_candidate(found.candidates);
    if (cycle.detail) {
      auto& account =
          cycle.detail->preemption.emplace(PreemptionAccount{{}, best->node->name, decided_by});
      for (const Candidate& candidate : found.candidates) {
        account.candidates.push_back({candidate.node->name, {}, candidate.budget_violations});
        for (const PodRef& victim : candidate.victims)
          account.candidates.back().victims.push_back(victim->key);
      }
    }
    return {Status(), best->node->name, best->victims};
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    if (!behaviour.async_preemption) return std::vector<Subscription>();
    const auto never = [](const Handle&, const Pod&, const Change&) {
      return Hint::skip("it leaves the answer to the filters that rejected the pod");
    };
    return {{{{resource::kPod, action::kDelete},
              never,
              "never: subscribing only lets deletions reach the filters' hints while it gates the "
              "pod"}}};
  }

 private:
  struct DryRun {
    std::vector<Candidate> candidates;
    std::vector<NodeFailure> obstacles;
    std::size_t without_victims = 0;
    Status error;
  };

  static const char* ineligibility(const Cycle& cycle, const Diagnosis& diagnosis) {
    const Pod& pod = cycle.pod;
    if (!pod.spec->may_preempt) return "preemptionPolicy=Never.";
    const NodeInfo* nominated = cycle.handle.cache().find_node(pod.nominated_node);
    if (!nominated) return nullptr;
    const auto failure = std::ranges::find(diagnosis.failures, nominated, &NodeFailure::node);
    const Code code = failure == diagnosis.failures.end() ? diagnosis.of_other_nodes.code
                                                          : failure->outcome.verdict.code();
    // While its victims are still leaving a node that could work, it takes no more.
    const bool waits = code != Code::UnschedulableAndUnresolvable &&
                       std::ranges::any_of(nominated->pods, [&](const PodRef& other) {
                         return other->priority() < pod.priority() && other->is_being_preempted();
                       });
    return waits ? "a terminating pod on the nominated node." : nullptr;
  }

  static std::vector<const NodeInfo*> nodes_worth_trying(const Cycle& cycle,
                                                         const Diagnosis& diagnosis) {
    const NodeSpan all = cycle.handle.cache().nodes();
    if (diagnosis.of_other_nodes.code == Code::Unschedulable) return {all.begin(), all.end()};
    std::vector<const NodeInfo*> nodes;
    nodes.reserve(diagnosis.failures.size());
    for (const auto& [node, outcome] : diagnosis.failures) {
      if (outcome.verdict.code() == Code::Unschedulable) nodes.push_back(node);
    }
    return nodes;
  }

  DryRun dry_run(Cycle& cycle, std::vector<const NodeInfo*> nodes) const {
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
      Candidate candidate = select_victims(cycle, *node);
      if (is_rejection(candidate.obstacle.verdict.code())) {
        run.obstacles.push_back({node, candidate.obstacle});
      } else if (!candidate.obstacle.verdict.passes()) {
        run.error = cycle.status_of(candidate.obstacle);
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

  static PostFilterResult explain_failure(const Cycle& cycle, const DryRun& run) {
    if (!run.error.is_success()) return {Status::error(cat("preemption: ", run.error.message()))};
    const std::size_t all = cycle.handle.cache().nodes().size();
    ReasonCounts counts;
    counts.add(cycle, run.obstacles);
    counts.add("No preemption victims found for incoming pod", run.without_victims);
    counts.add("Preemption is not helpful for scheduling",
               all - run.obstacles.size() - run.without_victims);
    return {Status::unschedulable(cat("preemption: ", fit_error(all, counts.text()))), Symbol()};
  }

  DefaultPreemptionArgs args_;
};

}  // namespace

std::unique_ptr<Plugin> make_default_preemption(DefaultPreemptionArgs args) {
  return std::make_unique<DefaultPreemption>(args);
}

}  // namespace schedscope
