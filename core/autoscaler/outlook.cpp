#include "autoscaler/outlook.h"

namespace schedscope {
namespace {

using PodProspect = PodOutlook::State;

PodOutlook outlook_from_verdicts(PodSet pods, std::vector<GroupVerdict> verdicts,
                                 const Reason& why_halted) {
  std::vector<Symbol> groups;
  for (const GroupVerdict& verdict : verdicts) {
    if (verdict.fits()) groups.push_back(verdict.group->id);
  }
  PodOutlook outlook{.pods = std::move(pods), .why = why_halted};
  if (why_halted.empty() && !groups.empty()) {
    outlook.state = PodProspect::WillScaleUp;
    outlook.why = Reason("ScaleUp.WillGrow").with("groups", groups);
  } else if (why_halted.empty()) {
    outlook.why = why_no_scale_up(verdicts);
  }
  outlook.verdicts = std::move(verdicts);
  return outlook;
}

std::vector<PodOutlook> pod_outlooks(const Situation& situation, ClusterSnapshot& snapshot,
                                     std::vector<PodRef> pending) {
  Triage triage = triage_pods(situation, snapshot, std::move(pending));
  std::vector<PodOutlook> outlooks;
  const Reason why_halted = situation.why_halted();
  for (PodSet& set : triage.needing_nodes) {
    std::vector<GroupVerdict> verdicts = verdicts_for(situation, snapshot, *set.front());
    outlooks.push_back(outlook_from_verdicts(std::move(set), std::move(verdicts), why_halted));
  }
  std::map<Symbol, PodSet> by_node;
  for (const auto& [pod, node] : triage.provided_for) by_node[node].push_back(pod);
  for (auto& [node, pods] : by_node) {
    const bool boots = std::ranges::count(situation.fleet.booting, node, &Machine::name) > 0;
    outlooks.push_back(
        {std::move(pods), boots ? PodProspect::AwaitsNode : PodProspect::NoScaleUp,
         (boots ? Reason("ScaleUp.NodeIsBooting") : Reason("ScaleUp.FitsPresentNode"))
             .with("node", node),
         node});
  }
  if (!triage.expendable.empty())
    outlooks.push_back({.pods = std::move(triage.expendable), .why = why_expendable(situation)});
  return outlooks;
}

}  // namespace

std::string_view name_of(PodOutlook::State state) {
  constexpr std::array kNames{"willScaleUp", "awaitsNode", "noScaleUp"};
  return kNames.at(static_cast<std::size_t>(state));
}

Outlook outlook_of(const Situation& situation, const PodRef& extra) {
  std::vector<PodRef> pending = unschedulable_pods(situation);
  const SharedState& scheduler = situation.scheduler.state();
  if (extra && !extra->is_assigned() && !scheduler.cache.find_pod(extra->uid) &&
      scheduler.nominator.node_of(extra->uid).empty() && std::ranges::count(pending, extra) == 0) {
    pending.push_back(extra);
  }
  Outlook outlook;
  std::optional<ClusterSnapshot> snapshot;
  if (!pending.empty())
    outlook.pods = pod_outlooks(situation, snapshot.emplace(situation), std::move(pending));
  outlook.nodes = survey_nodes(situation, snapshot, TrustsMemory::No).nodes;
  return outlook;
}

Reason why_expendable(const Situation& situation) {
  return Reason("ScaleUp.Expendable").with("cutoff", situation.settings.expendable_below);
}

}  // namespace schedscope
