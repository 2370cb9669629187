// Deletes the pods that do not tolerate a NoExecute taint, and those of a node that is gone or out
// of service. Upstream: pkg/controller/tainteviction and pkg/controller/podgc. Marking the pods of
// an unreachable node as not ready is a part of pkg/controller/nodelifecycle.

#include <unordered_map>

#include "base/sort.h"
#include "controllers/node_lifecycle.h"
#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

// How long Kubernetes waits for a deleted node to come back.
constexpr Millis kNodeQuarantine = 40 * kSecond;

struct TrackedPod {
  PodRef pod;
  std::optional<Millis> evict_at;
  // Its owner put it on a node that was already tainted, and will do so again after each eviction.
  bool may_recur = false;

  // A countdown that has begun is not restarted by further taints.
  Millis deadline(Millis now, Millis tolerated) const {
    return evict_at && tolerated > 0 ? *evict_at : now + tolerated;
  }
};

struct TrackedNode {
  NodeRef node;
  // A node that was never in the input has not been deleted, and its pods are left alone.
  std::optional<Millis> deleted_at;
  std::vector<Uid> pods;  // Oldest first.

  bool may_lose_pods() const {
    if (!node) return deleted_at.has_value();
    return readiness_of(*node) != kTrue ||
           std::ranges::count(node->taints, TaintEffect::NoExecute, &Taint::effect) > 0;
  }
};

struct EvictionState {
  std::unordered_map<Symbol, TrackedNode> by_node;
  PagedMap<Uid, TrackedPod> pods;
};

struct TolerationTime {
  const Taint* taint = nullptr;
  Millis time = 0;
};

// How long the pod may stay; absent if for ever. Only the first toleration of a taint counts.
std::optional<TolerationTime> min_toleration_time(const Pod& pod, const Node& node) {
  std::optional<TolerationTime> least;
  for (const Taint& taint : node.taints) {
    if (taint.effect != TaintEffect::NoExecute) continue;
    const auto& tolerations = pod.spec->tolerations;
    const auto found = std::ranges::find_if(
        tolerations, [&](const Toleration& each) { return each.covers(taint); });
    if (found != tolerations.end() && !found->seconds) continue;
    const Millis time = found == tolerations.end()
                            ? 0
                            : std::clamp<std::int64_t>(*found->seconds, 0, INT32_MAX) * kSecond;
    if (!least || time < least->time) least = {&taint, time};
  }
  return least;
}

class NodeEvictionController : public Controller {
 public:
  NodeEvictionController() : Controller("node-lifecycle", "eviction") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    auto& [nodes, pods] = context.state.get<EvictionState>();
    if (const Node* node = as<Node>(&change.subject())) {
      TrackedNode& tracked_node = nodes[node->id];
      const bool could_lose_pods = tracked_node.may_lose_pods();
      tracked_node.node = as<Node>(change.after);
      tracked_node.deleted_at = change.after ? std::nullopt : std::optional(context.now);
      if (!could_lose_pods && !tracked_node.may_lose_pods()) return;
      for (const Uid uid : tracked_node.pods) context.enqueue(pods.at(uid).pod->key);
    } else if (const Pod* pod = as<Pod>(&change.subject()); pod && pod->is_assigned()) {
      TrackedNode& tracked_node = nodes[pod->node_name];
      if (tracked_node.may_lose_pods()) context.enqueue(pod->key);
      if (!change.after) {
        std::erase(tracked_node.pods, pod->uid);
        pods.erase(pod->uid);
        return;
      }
      TrackedPod& tracked = pods[pod->uid];
      if (!tracked.pod) {
        insert_in_order(tracked_node.pods, pod->uid);
        tracked.may_recur = pod->controller && context.now > 0 && tracked_node.node &&
                            min_toleration_time(*pod, *tracked_node.node);
      }
      tracked.pod = as<Pod>(change.after);
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const PodRef pod = context.objects().find<Pod>(key);
    if (!pod || !pod->is_assigned()) return;
    auto& [nodes, pods] = context.state.get<EvictionState>();
    const TrackedNode& tracked_node = nodes[pod->node_name];
    if (tracked_node.deleted_at)
      delete_orphan(context, *pod, *tracked_node.deleted_at + kNodeQuarantine);
    if (!tracked_node.node) return;
    const Node& node = *tracked_node.node;
    if (pod->is_terminating()) {
      if (readiness_of(node) != kTrue) delete_if_out_of_service(context, *pod, node);
      return;
    }
    // A kubelet that reports False still speaks for its pods. With no kubelet at all, nothing would
    // ever make the pod ready again.
    if (readiness_of(node) == "Unknown" && context.runs(kKubelet) && is_ready(context, *pod)) {
      change_pod(context, *pod, Reason("NodeLifecycle.Unreachable").with("node", node.id),
                 [](Pod& stored) { set_condition(stored.conditions, {kReady, kFalse}); });
    }
    evict_when_due(context, pods[pod->uid], node);
  }

 private:
  static void delete_orphan(const ControllerContext& context, const Pod& pod, Millis due) {
    if (context.now < due) {
      context.enqueue(pod.key, due - context.now);
    } else if (!pod.grace_is_over) {
      context.api.remove(
          context.because(Reason("NodeLifecycle.NodeGone").with("node", pod.node_name)), pod, 0);
    }
  }

  static void delete_if_out_of_service(const ControllerContext& context, const Pod& pod,
                                       const Node& node) {
    static const Symbol kOutOfService{"node.kubernetes.io/out-of-service"};
    if (pod.grace_is_over || std::ranges::count(node.taints, kOutOfService, &Taint::key) == 0)
      return;
    context.api.remove(context.because(Reason("NodeLifecycle.OutOfService").with("node", node.id)),
                       pod, 0);
  }

  static void evict_when_due(const ControllerContext& context, TrackedPod& tracked,
                             const Node& node) {
    const Pod& pod = *tracked.pod;
    const auto tolerated = min_toleration_time(pod, node);
    if (!tolerated) {
      tracked.evict_at.reset();
      tracked.may_recur = false;
      return;
    }
    tracked.evict_at = tracked.deadline(context.now, tolerated->time);
    if (const Millis left = *tracked.evict_at - context.now; left > 0) {
      tracked.may_recur ? context.enqueue_deadline(pod.key, left) : context.enqueue(pod.key, left);
      return;
    }
    context.trace.add(KubernetesEvent{"Normal", "TaintManagerEviction", pod.key,
                                      cat("Marking for deletion Pod ", pod.key)});
    mark_disrupted(context, pod, Symbol("DeletionByTaintManager"),
                   "Taint manager: deleting due to NoExecute taint");
    const std::string taint = tolerated->taint->text();
    delete_pod(
        context, pod,
        tolerated->time == 0
            ? Reason("NodeLifecycle.TaintNotTolerated").with("taint", taint).with("node", node.id)
            : Reason("NodeLifecycle.TolerationOver")
                  .with("taint", taint)
                  .with("duration", format_duration(tolerated->time)));
  }
};

}  // namespace

const Controller& node_eviction_controller() {
  static const NodeEvictionController controller;
  return controller;
}

std::optional<TaintEviction> coming_eviction(const StateByType& state, const Pod& pod, Millis now) {
  const auto* known = state.find<EvictionState>();
  if (!known || !pod.is_assigned() || pod.is_terminating()) return std::nullopt;
  const auto tracked = known->pods.find(pod.uid);
  if (tracked == known->pods.end()) return std::nullopt;
  const NodeRef& node = known->by_node.at(pod.node_name).node;
  const auto tolerated = node ? min_toleration_time(pod, *node) : std::nullopt;
  if (!tolerated) return std::nullopt;
  // The controller may have yet to see the taint, which it does in the next millisecond.
  return TaintEviction{tolerated->taint, tracked->second.deadline(now + 1, tolerated->time)};
}

bool outlasts_taints(const StateByType& state, const Pod& pod) {
  const auto* known = state.find<EvictionState>();
  if (!known || !pod.is_assigned() || pod.is_terminating() || pod.is_finished()) return false;
  const auto tracked = known->by_node.find(pod.node_name);
  const Node* node = tracked == known->by_node.end() ? nullptr : tracked->second.node.get();
  return node && std::ranges::count(node->taints, TaintEffect::NoExecute, &Taint::effect) > 0 &&
         !min_toleration_time(pod, *node);
}

}  // namespace schedscope
