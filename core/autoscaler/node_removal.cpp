#include "autoscaler/node_removal.h"

#include <nlohmann/json.hpp>

#include "autoscaler/cloud.h"
#include "autoscaler/drainability.h"
#include "controllers/drain.h"
#include "controllers/refusal.h"

namespace schedscope {
namespace {

constexpr Millis kDelayAfterTaint = 5 * kSecond;
constexpr Millis kEvictionRetry = 10 * kSecond;
constexpr Millis kLongestEviction = 2 * kMinute;
constexpr Millis kDelayAfterFailure = 3 * kMinute;
constexpr std::int64_t kLongestGraceSeconds = 600;

// A merge patch that takes off the node's taints of this key and, if `effect` is given, adds one.
Json taint_patch(const ControllerContext& context, const Node& node, Symbol key,
                 std::optional<TaintEffect> effect) {
  const Json manifest = parse_json(*node.source);
  Json taints;
  for (const Json& taint : json_at(manifest, {"spec", "taints"})) {
    if (json_at(taint, {"key"}) != key.str()) taints.push_back(taint);
  }
  if (effect) {
    Json& taint = taints.emplace_back();
    taint["key"] = key.view();
    taint["value"] = cat(context.api.wall_clock(context.now));
    taint["effect"] = name_of(*effect);
  }
  Json merge;
  merge["spec"]["taints"] = std::move(taints);
  return merge;
}

void add_node_event(const ControllerContext& context, const Node& node, std::string message) {
  context.trace.add(
      KubernetesEvent{"Normal", "ScaleDown", {}, std::move(message), object_name(node)});
}

class NodeRemovalController : public Controller {
 public:
  NodeRemovalController() : Controller(kAutoscaler.view(), "removal") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const auto* memory = context.state.find<ScaleDownMemory>();
    if (!memory || memory->removals.empty() || change.after) return;
    const Pod* pod = change.old_as<Pod>();
    const Node* node = change.old_as<Node>();
    const Symbol name = pod ? pod->node_name : node ? node->id : Symbol();
    if (memory->removals.contains(name)) context.enqueue(name.str());
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    require_full_engine();
    auto& removals = context.state.get<ScaleDownMemory>().removals;
    const auto found = removals.find(Symbol(key));
    if (found == removals.end()) return;
    const NodeRef node = context.objects().find<Node>(key);
    const Millis evicts_at = found->second.began + kDelayAfterTaint;
    if (node && context.now < evicts_at) {
      context.enqueue(key, evicts_at - context.now);
    } else if (!node || proceed(context, *node, found->second)) {
      removals.erase(found);
    }
  }

 private:
  // Whether the removal is over, one way or the other.
  static bool proceed(const ControllerContext& context, const Node& node,
                      const ScaleDownMemory::Removal& removal) {
    const Situation situation(context);
    std::vector<PodRef> pods = pods_to_drain(context, node.id);
    std::erase_if(pods, [&](const PodRef& pod) { return !must_be_moved(situation, *pod); });
    if (pods.empty()) {
      add_node_event(context, node, "nodes removed by cluster autoscaler");
      context.api.remove(context.because(Reason("ScaleDown.NodeRemoved")), node, 0);
      return true;
    }
    const Millis evicting_for = context.now - removal.began - kDelayAfterTaint;
    for (const PodRef& pod : pods) {
      if (const auto gone_at = when_written_off(situation, *pod)) {
        context.enqueue(node.key, *gone_at - context.now);
        continue;
      }
      const Reason refusal = evict(context, *pod);
      if (!refusal.empty() && evicting_for >= kLongestEviction) {
        give_up(context, node, removal, *pod, refusal);
        return true;
      }
      context.enqueue(node.key, kEvictionRetry - evicting_for % kEvictionRetry);
    }
    return false;
  }

  static Reason evict(const ControllerContext& context, const Pod& pod) {
    const Reason why = Reason("ScaleDown.EvictsPod").with("node", pod.node_name);
    if (Reason refusal = evict_once(context, pod, why); !refusal.empty()) return refusal;
    context.trace.add(
        KubernetesEvent{"Normal", "ScaleDown", pod.key, "deleting pod for node scale down"});
    if (pod.spec->grace_period_seconds > kLongestGraceSeconds &&
        context.objects().find<Pod>(pod.key)) {
      context.api.remove(context.because(Reason("ScaleDown.ShortensGrace")), pod,
                         kLongestGraceSeconds);
    }
    return {};
  }

  static void give_up(const ControllerContext& context, const Node& node,
                      const ScaleDownMemory::Removal& removal, const Pod& pod,
                      const Reason& refusal) {
    context.trace.add(KubernetesEvent{"Warning", "ScaleDownFailed", pod.key,
                                      "failed to delete pod for ScaleDown"});
    context.trace.add(NodeGroupRecord{"scaleDownFailed",
                                      Reason("ScaleDown.GivesUp")
                                          .with("node", node.id)
                                          .with("pod", pod.key)
                                          .with("cause", refusal),
                                      node_group_of(node),
                                      {node.id},
                                      {pod.key}});
    Json merge = taint_patch(context, node, kToBeDeletedTaint, std::nullopt);
    if (removal.cordoned) merge["spec"]["unschedulable"] = nullptr;
    context.api.patch(context.because({}), node, std::move(merge));
    Millis& paused_until = context.state.get<ScaleDownMemory>().paused_until;
    paused_until = std::max(paused_until, context.now + kDelayAfterFailure);
  }
};

}  // namespace

const Controller& node_removal_controller() {
  static const NodeRemovalController controller;
  return controller;
}

void start_removal(const ControllerContext& context, const NodeStanding& standing) {
  const Node& node = *standing.node;
  auto& memory = context.state.get<ScaleDownMemory>();
  const bool cordons = context.behaviour.autoscaler_cordons && !node.unschedulable;
  context.trace.add(NodeGroupRecord{
      "scaleDown",
      Reason("ScaleDown.Starts")
          .with("node", node.id)
          .with("duration", format_duration(context.now - memory.unneeded_since.at(node.id)))
          .with("why", standing.why),
      node_group_of(node),
      {node.id}});
  memory.unneeded_since.erase(node.id);
  memory.removals[node.id] = {context.now, !standing.is_empty, cordons};
  Json merge = taint_patch(context, node, kToBeDeletedTaint, TaintEffect::NoSchedule);
  if (cordons) merge["spec"]["unschedulable"] = true;
  context.api.patch(context.because({}), node, std::move(merge));
  add_node_event(context, node, "marked the node as toBeDeleted/unschedulable");
  context.work.add(node_removal_controller(), node.key, context.now + kDelayAfterTaint);
}

void mark_deletion_candidate(const ControllerContext& context, const Node& node,
                             bool is_candidate) {
  const auto effect = is_candidate ? std::optional(TaintEffect::PreferNoSchedule) : std::nullopt;
  context.api.patch(context.because({}), node,
                    taint_patch(context, node, kDeletionCandidateTaint, effect));
}

}  // namespace schedscope
