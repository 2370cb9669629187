#include "diagnose/upgrade/guided_run.h"

#include "framework/cycle.h"
#include "scheduler/node_choice.h"

namespace schedscope {
namespace {

constexpr std::string_view kGuideName = "(guide)";
constexpr Score kOverwhelmingWeight = 1'000'000;

Symbol node_in(const Outcome& outcome, const PodIdentity& pod) {
  const PodFate* fate = outcome.find(pod);
  return fate ? fate->node : Symbol();
}

}  // namespace

// It comes last, so it sees what the other plugins would have decided.
class GuidedRun::Guide : public Plugin {
 public:
  explicit Guide(GuidedRun& run)
      : Plugin(kGuideName, {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}),
        run_(run) {}

  Events events_to_register(const Behaviour&) const override {
    return std::vector<ClusterEventWithHint>();
  }

  bool allows_batching() const override { return true; }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    const PodIdentity* pod = run_.outcome.identity_of(cycle.pod.key);
    return {pod && (must_wait(*pod) || cycle.profile.sign_pod) ? Status::success()
                                                               : Status::skip()};
  }

  // A node that batching proposes wins unscored, so only a filter can turn the pod away from it.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    const PodIdentity& pod = *run_.outcome.identity_of(cycle.pod.key);
    const Symbol wanted = node_in(run_.guide_, pod);
    if (must_wait(pod)) {
      run_.held_back_.insert(pod);
    } else if (!cycle.batch_hint.empty() && !wanted.empty() && node.name != wanted) {
      run_.refused_hints_[pod] = node.name;
    } else {
      return Status::success();
    }
    return Status::unresolvable(cat(kGuideName));
  }

  Status pre_score(Cycle& cycle, NodeSpan nodes) const override {
    run_.wanted_node_ = {};
    const PodIdentity* pod = run_.outcome.identity_of(cycle.pod.key);
    // Only batching scores a single node, and its hint must be the release's own.
    if (!pod || nodes.size() == 1) return Status::skip();
    const Symbol wanted = node_in(run_.guide_, *pod);
    if (wanted != node_in(run_.unguided_, *pod)) {
      std::set<Symbol>& best = run_.best_nodes_[*pod];
      best.clear();
      const BestNodes highest = highest_scoring_nodes(cycle, nodes);
      for (const std::uint32_t position : highest.positions) best.insert(nodes[position]->name);
    }
    run_.wanted_node_ = wanted;
    return Status::success();
  }

  ScoreResult score(const Cycle&, const NodeInfo& node) const override {
    return {node.name == run_.wanted_node_ ? kMaxNodeScore : 0};
  }

 private:
  bool must_wait(const PodIdentity& pod) const {
    return run_.guide_.find(pod) && node_in(run_.guide_, pod).empty() &&
           !node_in(run_.unguided_, pod).empty();
  }

  GuidedRun& run_;
};

PluginKind GuidedRun::plugin() {
  return {Symbol(kGuideName), [this](const Field&) { return std::make_unique<Guide>(*this); },
          kOverwhelmingWeight};
}

GuidedRun::Verdict GuidedRun::verdict_on(const PodIdentity& pod) const {
  const Symbol wanted = node_in(guide_, pod);
  if ((outcome.find(pod) == nullptr) != (guide_.find(pod) == nullptr)) return Verdict::Objects;
  if (node_in(outcome, pod) != wanted || held_back_.contains(pod)) return Verdict::Objects;
  const auto best = best_nodes_.find(pod);
  if (best == best_nodes_.end()) return Verdict::Agrees;  // No more than one node could take it.
  if (!best->second.contains(wanted)) return Verdict::Objects;
  if (const auto hint = refused_hints_.find(pod); hint != refused_hints_.end()) {
    return best->second.contains(hint->second) ? Verdict::Tied : Verdict::Objects;
  }
  return best->second.contains(node_in(unguided_, pod)) ? Verdict::Tied : Verdict::Agrees;
}

}  // namespace schedscope
