// Turns a cordon and a node's conditions into taints, which is how the scheduler learns of them.
// Upstream: pkg/controller/nodelifecycle.

#include <nlohmann/json.hpp>

#include "controllers/node_lifecycle.h"
#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

struct FailedNodes {
  std::set<std::string> names;
};

struct TaintRule {
  Taint taint;
  bool wanted = false;
  const Condition* condition = nullptr;  // Null for the cordon.
};

// A node that does not state a condition keeps whatever taint it was given for it.
std::vector<TaintRule> taint_rules(const Node& node, bool may_evict) {
  std::vector<TaintRule> rules{{{kUnschedulableTaint}, node.unschedulable}};
  for (const Condition& condition : node.conditions) {
    if (condition.type == kReady) {
      for (const auto& [key, status] :
           {std::pair{kNotReadyTaint, "False"}, {kUnreachableTaint, "Unknown"}}) {
        rules.push_back({{key}, condition.status == status, &condition});
        rules.push_back({{key, {}, TaintEffect::NoExecute},
                         condition.status == status && may_evict,
                         &condition});
      }
    }
    for (const auto& [type, key] : {std::pair{"MemoryPressure", "memory-pressure"},
                                    {"DiskPressure", "disk-pressure"},
                                    {"PIDPressure", "pid-pressure"},
                                    {"NetworkUnavailable", "network-unavailable"}}) {
      if (condition.type == type)
        rules.push_back(
            {{Symbol(cat("node.kubernetes.io/", key))}, condition.status == kTrue, &condition});
    }
  }
  return rules;
}

Reason why_changed(const TaintRule& rule) {
  if (!rule.condition) {
    return (rule.wanted ? Reason("NodeLifecycle.Cordoned") : Reason("NodeLifecycle.Uncordoned"))
        .with("taint", rule.taint.key);
  }
  return (rule.wanted ? Reason("NodeLifecycle.AddsTaint") : Reason("NodeLifecycle.RemovesTaint"))
      .with("condition", rule.condition->type)
      .with("status", rule.condition->status)
      .with("taint", rule.taint.key);
}

class NodeTaintController : public Controller {
 public:
  NodeTaintController() : Controller("node-lifecycle", "taints") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (change.subject().kind != Node::kKind) return;
    const std::string& name = change.subject().key;
    auto& failed = context.state.get<FailedNodes>().names;
    const Node* node = change.new_as<Node>();
    const bool is_healthy = node && readiness_of(*node) == kTrue;
    const bool was_healthy = change.before && readiness_of(*change.old_as<Node>()) == kTrue;
    if (node && !is_healthy) {
      failed.insert(name);
    } else {
      failed.erase(name);
    }
    // At once, or the scheduler could place a pod on a node that is given as not ready.
    context.enqueue(name, 0);
    // The first healthy node, or the loss of the last, changes what the others should have.
    const std::size_t others =
        context.objects().all(Node::kKind).size() - failed.size() - (is_healthy ? 1 : 0);
    if (others > 0 || is_healthy == was_healthy) return;
    for (const std::string& other : failed) context.enqueue(other);
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const NodeRef node = context.objects().find<Node>(key);
    if (!node) return;
    const std::size_t failed = context.state.get<FailedNodes>().names.size();
    const bool may_evict = failed < context.objects().all(Node::kKind).size();
    if (!may_evict) {
      context.warnings.add({}, Reason("NodeLifecycle.NoNodeReady"));
    } else if (failed > 2) {
      context.warnings.add({}, Reason("NodeLifecycle.RateLimitNotModelled"));
    }

    std::vector<TaintRule> unmet = taint_rules(*node, may_evict);
    std::erase_if(unmet, [&](const TaintRule& rule) {
      return rule.wanted == std::ranges::any_of(node->taints, [&](const Taint& taint) {
               return taint.key == rule.taint.key && taint.effect == rule.taint.effect;
             });
    });
    if (unmet.empty()) return;
    Json taints = std::move(parse_json(*node->source)["spec"]["taints"]);
    for (const TaintRule& rule : unmet) apply_rule(taints, rule);
    Json merge;
    merge["spec"]["taints"] = taints.empty() ? Json() : taints;
    context.api.patch(context.because(why_changed(unmet.front())), *node, std::move(merge));
  }

 private:
  static void apply_rule(Json& taints, const TaintRule& rule) {
    Json entry;
    entry["key"] = rule.taint.key.view();
    entry["effect"] = name_of(rule.taint.effect);
    const auto found = std::find_if(taints.begin(), taints.end(), [&](Json& taint) {
      return taint["key"] == entry["key"] && taint["effect"] == entry["effect"];
    });
    if (rule.wanted && found == taints.end())
      taints.push_back(std::move(entry));
    else if (!rule.wanted && found != taints.end())
      taints.erase(found);
  }
};

}  // namespace

const Controller& node_taint_controller() {
  static const NodeTaintController controller;
  return controller;
}

}  // namespace schedscope
