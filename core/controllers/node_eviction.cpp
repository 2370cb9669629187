#include <unordered_map>

#include "base/sort.h"
#include "controllers/node_lifecycle.h"
#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

// How long Kubernetes waits for a deleted node to come back.
constexpr Millis kNodeQuarantine = 40 * kSecond;

struct Tenant {
  PodRef pod;
  std::optional<Millis> evict_at;
  // Its owner put it on a node that was already tainted, and will do so again after each eviction.
  bool may_recur = false;
};

struct Tenancy {
  NodeRef node;
  // A node that was never in the input has not been deleted, and its pods are left alone.
  std::optional<Millis> deleted_at;
  std::vector<Uid> tenants;  // Oldest first.

  bool is_troubled() const {
    if (!node) return deleted_at.has_value();
    return readiness_of(*node) != kTrue ||
           std::ranges::count(node->taints, TaintEffect::NoExecute, &Taint::effect) > 0;
  }
};

struct Tenancies {
  std::unordered_map<Symbol, Tenancy> by_node;
  PagedMap<Uid, Tenant> tenants;
};

struct Patience {
  const Taint* taint = nullptr;
  Millis time = 0;
};

// How long the pod may stay; absent if for ever. Only the first toleration of a taint counts.
std::optional<Patience> patience_of(const Pod& pod, const Node& node) {
  std::optional<Patience> least;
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
    auto& [tenancies, tenants] = context.memory.get<Tenancies>();
    if (const Node* node = as<Node>(&change.subject())) {
      Tenancy& tenancy = tenancies[node->id];
      const bool was_troubled = tenancy.is_troubled();
      tenancy.node = as<Node>(change.after);
      tenancy.deleted_at = change.after ? std::nullopt : std::optional(context.now);
      if (!was_troubled && !tenancy.is_troubled()) return;
      for (const Uid tenant : tenancy.tenants) context.wake(tenants.at(tenant).pod->key);
    } else if (const Pod* pod = as<Pod>(&change.subject()); pod && pod->is_assigned()) {
      Tenancy& tenancy = tenancies[pod->node_name];
      if (tenancy.is_troubled()) context.wake(pod->key);
      if (!change.after) {
        std::erase(tenancy.tenants, pod->uid);
        tenants.erase(pod->uid);
        return;
      }
      Tenant& tenant = tenants[pod->uid];
      if (!tenant.pod) {
        insert_in_order(tenancy.tenants, pod->uid);
        tenant.may_recur =
            pod->controller && context.now > 0 && tenancy.node && patience_of(*pod, *tenancy.node);
      }
      tenant.pod = as<Pod>(change.after);
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const PodRef pod = context.objects().find<Pod>(key);
    if (!pod || !pod->is_assigned()) return;
    auto& [tenancies, tenants] = context.memory.get<Tenancies>();
    const Tenancy& tenancy = tenancies[pod->node_name];
    if (tenancy.deleted_at) collect(context, *pod, *tenancy.deleted_at + kNodeQuarantine);
    if (!tenancy.node) return;
    const Node& node = *tenancy.node;
    if (pod->is_terminating()) {
      if (readiness_of(node) != kTrue) free_if_out_of_service(context, *pod, node);
      return;
    }
    // A kubelet that reports False still speaks for its pods. With no kubelet at all, nothing would
    // ever make the pod ready again.
    if (readiness_of(node) == "Unknown" && context.runs(kKubelet) && is_ready(context, *pod)) {
      change_pod(context, *pod, cat(node.id, " is unreachable, so the pod counts as not ready"),
                 [](Pod& stored) { set_condition(stored.conditions, {kReady, kFalse}); });
    }
    evict_when_due(context, tenants[pod->uid], node);
  }

 private:
  static void collect(const ControllerContext& context, const Pod& pod, Millis due) {
    if (context.now < due) {
      context.wake(pod.key, due - context.now);
    } else if (!pod.grace_is_over) {
      context.api.remove(context.because(cat("its node ", pod.node_name, " no longer exists")), pod,
                         0);
    }
  }

  static void free_if_out_of_service(const ControllerContext& context, const Pod& pod,
                                     const Node& node) {
    static const Symbol kOutOfService{"node.kubernetes.io/out-of-service"};
    if (pod.grace_is_over || std::ranges::count(node.taints, kOutOfService, &Taint::key) == 0)
      return;
    context.api.remove(context.because(cat(node.id, " is marked as out of service")), pod, 0);
  }

  static void evict_when_due(const ControllerContext& context, Tenant& tenant, const Node& node) {
    const Pod& pod = *tenant.pod;
    const auto patience = patience_of(pod, node);
    if (!patience) {
      tenant.evict_at.reset();
      tenant.may_recur = false;
      return;
    }
    // A countdown that has begun is not restarted by further taints.
    if (!tenant.evict_at || patience->time == 0) tenant.evict_at = context.now + patience->time;
    if (const Millis left = *tenant.evict_at - context.now; left > 0) {
      tenant.may_recur ? context.remind(pod.key, left) : context.wake(pod.key, left);
      return;
    }
    context.trace.add(KubernetesEvent{"Normal", "TaintManagerEviction", pod.key,
                                      cat("Marking for deletion Pod ", pod.key)});
    mark_disrupted(context, pod, Symbol("DeletionByTaintManager"),
                   "Taint manager: deleting due to NoExecute taint");
    const std::string taint = patience->taint->text();
    delete_pod(context, pod,
               patience->time == 0
                   ? cat("it does not tolerate ", taint, " on ", node.id)
                   : cat("it tolerates ", taint, " for only ", format_duration(patience->time)));
  }
};

}  // namespace

const Controller& node_eviction_controller() {
  static const NodeEvictionController controller;
  return controller;
}

}  // namespace schedscope
