#include "autoscaler/scale_down.h"

#include <cmath>

#include "api/workloads.h"
#include "autoscaler/drainability.h"
#include "autoscaler/upgrade.h"
#include "base/sort.h"
#include "controllers/drain.h"
#include "controllers/ownership.h"
#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

using StandingState = NodeStanding::State;

constexpr std::string_view kScaleDownDisabled =
    "cluster-autoscaler.kubernetes.io/scale-down-disabled";

class NodeSurveyor {
 public:
  NodeSurveyor(const Situation& situation, std::optional<ClusterSnapshot>& snapshot,
               TrustsMemory trusts_memory)
      : situation_(situation), snapshot_(snapshot), trusts_memory_(trusts_memory) {}

  NodeSurvey survey() {
    for (const auto& [node, removal] : situation_.memory.removals) leaving_.insert(node);
    for (const auto& [node, since] : situation_.fleet.retiring) leaving_.insert(node);
    for (const Symbol node : leaving_) hold_room_for_pods_of(node);
    for (const Roster& roster : situation_.rosters) {
      spare_[&roster] = roster.size - roster.group->min;
      for (const NodeRef& node : roster.nodes) survey_.nodes.push_back(first_look(roster, node));
    }
    std::vector<NodeStanding*> candidates;
    for (NodeStanding& standing : survey_.nodes) {
      if (standing.state == StandingState::Unneeded) candidates.push_back(&standing);
    }
    sort_stably(candidates, std::greater<>(), [&](const NodeStanding* standing) {
      return std::tuple(readiness_of(*standing->node) != kTrue, standing->is_empty,
                        situation_.memory.unneeded_since.contains(standing->node->id));
    });
    for (NodeStanding* candidate : candidates) examine(*candidate);
    return std::move(survey_);
  }

 private:
  // A node that is being drained still has pods that will need another.
  void hold_room_for_pods_of(Symbol node) {
    const NodeInfo* info = situation_.scheduler.state().cache.find_node(node);
    if (!info) return;
    for (const PodRef& pod : info->pods) {
      if (!must_be_moved(situation_, *pod)) continue;
      if (pod->is_terminating() && !awaits_replacement(*pod)) continue;
      if (!snapshot_) snapshot_.emplace(situation_);
      const std::size_t mark = snapshot_->mark();
      const PodRef loose = snapshot_->take_off(pod);
      const Symbol place = snapshot_->first_fit(*loose, destinations(node), next_place_);
      if (place.empty()) {
        snapshot_->undo(mark);
        continue;
      }
      snapshot_->put(*loose, place);
      moved_.insert(pod->uid);
    }
  }

  // Whether its owner is still short of pods that have a node. Each call counts as one more.
  bool awaits_replacement(const Pod& evicted) {
    const Workload* owner = as_workload(find_owner(situation_.objects, evicted).get());
    if (!owner) return false;
    const auto [placed, is_new] = placed_by_owner_.try_emplace(owner);
    const auto count = [&](const NodeInfo& node) {
      placed->second += std::ranges::count_if(node.pods, [&](const PodRef& pod) {
        return are_siblings(*pod, evicted) && !pod->is_terminating();
      });
    };
    if (is_new) {
      for (const NodeInfo* node : situation_.scheduler.state().cache.nodes()) count(*node);
    }
    return placed->second++ < owner->replicas;
  }

  // A pod may tolerate the taint of a node that is leaving, but cannot stay there.
  std::vector<Symbol> destinations(Symbol from) const {
    std::vector<Symbol> nodes = snapshot_->nodes();
    std::erase_if(nodes, [&](Symbol node) { return node == from || leaving_.contains(node); });
    return nodes;
  }

  // Unneeded stands here for "perhaps".
  NodeStanding first_look(const Roster& roster, const NodeRef& node) {
    NodeStanding standing{node, &roster};
    measure(standing);
    const auto decide = [&](StandingState state, Reason why = {}) {
      standing.state = state;
      standing.why = std::move(why);
      return std::move(standing);
    };
    if (leaving_.contains(node->id) || node->is_terminating()) {
      --spare_[&roster];
      return decide(StandingState::Leaving, Reason("ScaleDown.Leaving"));
    }
    if (std::ranges::count(situation_.fleet.booting, node->id, &Machine::name) > 0)
      return decide(StandingState::Booting, Reason("ScaleDown.Booting"));
    if (roster.size <= roster.group->min) return decide(StandingState::AtMin);
    if (!situation_.settings.scales_down)
      return decide(StandingState::Exempt, Reason("ScaleDown.TurnedOff"));
    if (upgrade_of(situation_.state, roster.group->id))
      return decide(StandingState::Exempt, Reason("ScaleDown.GroupIsUpgraded"));
    if (node->annotation(kScaleDownDisabled) == "true")
      return decide(StandingState::Exempt, Reason("ScaleDown.NodeOptsOut"));
    const double threshold = static_cast<double>(situation_.settings.threshold_per_mille) / 1000;
    return decide(standing.utilization.share > threshold ? StandingState::Busy
                                                         : StandingState::Unneeded);
  }

  void measure(NodeStanding& standing) {
    const Symbol name = standing.node->id;
    const NodeInfo* info = situation_.scheduler.state().cache.find_node(name);
    if (!info) return;
    if (snapshot_) info = &snapshot_->info(name);
    Resources used;
    Resources offered = info->allocatable;
    for (const PodRef& pod : info->pods) {
      const std::optional<Millis> gone_at = when_written_off(situation_, *pod);
      if (situation_.is_expendable(*pod) || (gone_at && *gone_at <= situation_.now)) continue;
      note_time(gone_at);
      standing.is_empty = standing.is_empty && stays_through_drain(*pod);
      if (situation_.settings.ignores_daemon_sets && pod->controller &&
          pod->controller->kind == DaemonSet::kKind) {
        offered.add(pod->request().total, -1);
      } else {
        used.add(pod->request().total, 1);
      }
    }
    const auto weigh = [&](Symbol resource) {
      const double share = static_cast<double>(used.get(resource)) /
                           static_cast<double>(std::max<std::int64_t>(1, offered.get(resource)));
      if (share >= standing.utilization.share) standing.utilization = {resource, share};
    };
    if (offered.scalar(kGpu) > 0) {
      weigh(kGpu);
    } else {
      weigh(kMemory);
      weigh(kCpu);
    }
  }

  void examine(NodeStanding& standing) {
    std::int32_t& spare = spare_[standing.roster];
    const auto kept = situation_.memory.kept.find(standing.node->id);
    if (spare <= 0) {
      standing.state = StandingState::AtMin;
    } else if (trusts_memory_ == TrustsMemory::Yes && kept != situation_.memory.kept.end() &&
               kept->second.until > situation_.now) {
      block(standing, kept->second.pod, kept->second.why);
      note_time(kept->second.until);
    } else if (try_removal(standing)) {
      standing.why = standing.is_empty ? Reason("ScaleDown.Empty")
                                       : Reason("ScaleDown.PodsFitElsewhere")
                                             .with("percent", standing.utilization.percent())
                                             .with("resource", standing.utilization.resource);
      --spare;
    }
  }

  // If it works, the pods stay on their new nodes, so that no room is counted twice.
  bool try_removal(NodeStanding& standing) {
    if (!snapshot_) snapshot_.emplace(situation_);
    ClusterSnapshot& snapshot = *snapshot_;
    const Symbol node = standing.node->id;
    std::vector<PodRef> pods = snapshot.info(node).pods;
    std::erase_if(pods, [&](const PodRef& pod) { return !must_be_moved(situation_, *pod); });
    sort_stably(pods, {}, [](const PodRef& pod) { return pod->uid; });
    // A pod that has come from another unneeded node has passed these rules, and paid its budget.
    std::vector<PodRef> own = pods;
    std::erase_if(own, [&](const PodRef& pod) { return moved_.contains(pod->uid); });
    for (const PodRef& pod : own) {
      if (auto found = block_by(situation_, *pod, *standing.roster->group, taken_)) {
        note_time(found->until);
        return block(standing, pod->key, std::move(found->why));
      }
    }
    const std::size_t mark = snapshot.mark();
    for (PodRef& pod : pods) pod = snapshot.take_off(pod);
    // It still counts as a domain for spreading, as it will while it is drained.
    if (!pods.empty()) snapshot.taint(node, {kToBeDeletedTaint});
    const std::vector<Symbol> others = destinations(node);
    for (const PodRef& pod : pods) {
      const Symbol place = snapshot.first_fit(*pod, others, next_place_);
      if (place.empty()) {
        snapshot.undo(mark);
        return block(standing, pod->key, why_no_place(*pod).with("pod", pod->key));
      }
      snapshot.put(*pod, place);
    }
    snapshot.remove_node(node);
    has_unneeded_ = true;
    for (const PodRef& pod : own) {
      moved_.insert(pod->uid);
      for (const auto* budget : budgets_over(*pod, situation_.objects)) ++taken_[budget->key];
    }
    return true;
  }

  Reason why_no_place(const Pod& pod) const {
    if (moved_.contains(pod.uid)) return Reason("ScaleDown.HoldsRoomForPod");
    return has_unneeded_ ? Reason("ScaleDown.NoPlaceOnceOthersGo")
                         : Reason("ScaleDown.NoPlaceForPod");
  }

  static bool block(NodeStanding& standing, std::string pod, Reason why) {
    standing.state = StandingState::Blocked;
    standing.pod = std::move(pod);
    standing.why = std::move(why);
    return false;
  }

  void note_time(std::optional<Millis> time) {
    survey_.outdated_at = earlier(survey_.outdated_at, time);
  }

  const Situation& situation_;
  std::optional<ClusterSnapshot>& snapshot_;
  TrustsMemory trusts_memory_;
  NodeSurvey survey_;
  std::map<const Roster*, std::int32_t> spare_;  // How many nodes each group may yet lose.
  DisruptionsTaken taken_;
  std::set<Symbol> leaving_;
  std::map<const Workload*, std::int64_t> placed_by_owner_;
  std::set<Uid> moved_;
  bool has_unneeded_ = false;
  std::size_t next_place_ = 0;
};

}  // namespace

std::int64_t Utilization::percent() const {
  constexpr double kNoise = 1e-9;
  return static_cast<std::int64_t>(std::ceil(std::min(share, 1e6) * 100 - kNoise));
}

std::string_view name_of(NodeStanding::State state) {
  constexpr std::array kNames{"booting", "leaving", "exempt",  "atMin",
                              "busy",    "blocked", "unneeded"};
  return kNames.at(static_cast<std::size_t>(state));
}

// Most nodes are in one of these two states at every loop, and nobody asks.
Reason why_of(const Situation& situation, const NodeStanding& standing) {
  if (standing.state == StandingState::AtMin)
    return Reason("ScaleDown.AtMin").with("min", standing.roster->group->min);
  if (standing.state != StandingState::Busy) return standing.why;
  return Reason("ScaleDown.Busy")
      .with("percent", standing.utilization.percent())
      .with("resource", standing.utilization.resource)
      .with("threshold", situation.settings.threshold_per_mille / 10);
}

NodeSurvey survey_nodes(const Situation& situation, std::optional<ClusterSnapshot>& snapshot,
                        TrustsMemory trusts_memory) {
  return NodeSurveyor(situation, snapshot, trusts_memory).survey();
}

Millis removal_time(const Situation& situation, const Node& node) {
  const ScaleDownMemory& memory = situation.memory;
  Millis since = situation.loop_at(situation.now + 1);
  if (const auto kept = memory.kept.find(node.id); kept != memory.kept.end())
    since = std::max(since, situation.loop_at(kept->second.until));
  if (const auto noted = memory.unneeded_since.find(node.id); noted != memory.unneeded_since.end())
    since = noted->second;
  const Millis wait = readiness_of(node) == kTrue ? situation.settings.unneeded_time
                                                  : situation.settings.unready_time;
  // It must have been unneeded for longer than that.
  return situation.loop_at(std::max(since + wait + (wait > 0 ? 1 : 0), memory.paused_until));
}

}  // namespace schedscope
