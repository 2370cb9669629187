#include "diagnose/sizing/spare_nodes.h"

#include "diagnose/blockers/taints.h"
#include "diagnose/platform/node_marks.h"
#include "diagnose/questions/drain_outcome.h"
#include "diagnose/sizing/size_trial.h"

namespace schedscope {
namespace {

// Empty if the drain is clean.
Reason harm_in(const DrainOutcome& drain, const ObjectStore& before) {
  if (!drain.stranded.empty()) {
    const auto& [pod, why] = *drain.stranded.begin();
    const Reason message =
        why.code().empty() ? Reason::verbatim(without_preemption(in_english(why))) : why;
    return Reason("Spare.Stranded").with("pod", pod).with("message", message);
  }
  if (!drain.blocked.empty()) {
    const auto& [pod, budgets] = *drain.blocked.begin();
    return Reason("Spare.Blocked").with("pod", pod).with("budgets", budgets);
  }
  if (!drain.lost.empty()) return Reason("Spare.Lost").with("pod", drain.lost.front());
  if (!drain.stuck.empty()) return Reason("Spare.Stuck").with("pod", drain.stuck.front());
  if (!drain.victims.empty()) return Reason("Spare.Victim").with("pod", drain.victims.front());
  if (!drain.unjudged.empty()) return Reason("Spare.Unjudged").with("pod", drain.unjudged.front());
  if (!drain.returned.empty())
    return Reason("Spare.Returned").with("pod", drain.returned.begin()->first);
  for (const auto& [pod, node] : drain.moved) {
    if (!before.find<Node>(node.view())) return Reason("Spare.NeedsNewNode").with("pod", pod);
  }
  return {};
}

Reason why_never_spare(const Node& node) {
  if (is_serverless(node)) return Reason("Spare.Serverless");
  const bool is_control_plane = std::ranges::any_of(node.labels,
                                                    [](const Labels::Entry& label) {
                                                      return marks_control_plane(label.first);
                                                    }) ||
                                std::ranges::any_of(node.taints, marks_control_plane, &Taint::key);
  return is_control_plane ? Reason("Spare.ControlPlane") : Reason();
}

}  // namespace

SpareNodes spare_nodes(LoadedCluster& cluster) {
  // Each try copies the cluster and drains all that are spare so far.
  constexpr std::size_t kMostPodsCopied = 1'000'000;
  const World& world = cluster.with_controllers();
  SpareNodes answer;
  std::vector<Symbol> candidates;
  for (const NodeInfo* node : emptiest_first(world)) {
    if (!cluster.objects().find<Node>(node->name.view())) continue;  // The autoscaler added it.
    if (Reason never = why_never_spare(*node->node); never.empty()) {
      candidates.push_back(node->name);
    } else {
      answer.needed.emplace_back(node->name, std::move(never));
    }
  }

  std::span<const Symbol> untried(candidates);
  std::size_t tries = kMostPodsCopied / (world.objects().all(Pod::kKind).size() + 1) + 1;
  // Several at a time while that goes well.
  for (std::size_t batch = 1; !untried.empty() && tries > 0; --tries) {
    batch = std::min(batch, untried.size());
    std::vector<Symbol> drained = answer.spare;
    std::ranges::copy(untried.first(batch), std::back_inserter(drained));
    DrainOutcome drain = drain_outcome(cluster, drained, {});
    Reason harm = harm_in(drain, world.objects());
    if (harm.empty() || !drain.unjudged.empty() || answer.gaps.empty()) answer.gaps = drain.gaps;
    if (harm.empty()) {
      answer.spare = std::move(drained);
      answer.moved = drain.moved.size();
      answer.caveats = std::move(drain.caveats);
      untried = untried.subspan(std::exchange(batch, 2 * batch));
    } else if (batch == 1) {
      answer.needed.emplace_back(untried.front(), std::move(harm));
      untried = untried.subspan(1);
    } else {
      batch = 1;
    }
  }

  const std::size_t count = cluster.objects().all(Node::kKind).size();
  answer.summary = answer.spare.empty() ? Reason("Spare.None")
                                        : Reason("Spare.Some")
                                              .with("spare", answer.spare.size())
                                              .with("nodes", count)
                                              .with("count", answer.moved);
  if (!untried.empty())
    answer.caveats.push_back(Reason("Spare.Untried").with("count", untried.size()));
  if (const std::size_t waiting = waiting_pods(world.objects()).size();
      waiting > 0 && !answer.spare.empty())
    answer.caveats.push_back(Reason("Spare.SomeWait").with("count", waiting));
  if (!answer.spare.empty()) answer.caveats.push_back(Reason("Spare.NoHeadroom"));
  return answer;
}

}  // namespace schedscope
