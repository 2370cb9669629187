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
  std::string why;
};

// A node that does not state a condition keeps whatever taint it was given for it.
std::vector<TaintRule> taint_rules(const Node& node, bool may_evict) {
  std::vector<TaintRule> rules{{{kUnschedulableTaint},
                                node.unschedulable,
                                node.unschedulable ? "it is cordoned" : "it is not cordoned"}};
  for (const Condition& condition : node.conditions) {
    const std::string why = cat("its ", condition.type, " condition is ", condition.status);
    if (condition.type == kReady) {
      for (const auto& [key, status] :
           {std::pair{kNotReadyTaint, "False"}, {kUnreachableTaint, "Unknown"}}) {
        rules.push_back({{key}, condition.status == status, why});
        rules.push_back(
            {{key, {}, TaintEffect::NoExecute}, condition.status == status && may_evict, why});
      }
    }
    for (const auto& [type, key] : {std::pair{"MemoryPressure", "memory-pressure"},
                                    {"DiskPressure", "disk-pressure"},
                                    {"PIDPressure", "pid-pressure"},
                                    {"NetworkUnavailable", "network-unavailable"}}) {
      if (condition.type == type)
        rules.push_back(
            {{Symbol(cat("node.kubernetes.io/", key))}, condition.status == kTrue, why});
    }
  }
  return rules;
}

class NodeTaintController : public Controller {
 public:
  NodeTaintController() : Controller("node-lifecycle", "taints") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (change.subject().kind != Node::kKind) return;
    const std::string& name = change.subject().key;
    auto& failed = context.memory.get<FailedNodes>().names;
    const Node* node = change.new_as<Node>();
    const bool is_healthy = node && readiness_of(*node) == kTrue;
    const bool was_healthy = change.before && readiness_of(*change.old_as<Node>()) == kTrue;
    if (node && !is_healthy) {
      failed.insert(name);
    } else {
      failed.erase(name);
    }
    // At once, or the scheduler could place a pod on a node that is given as not ready.
    context.wake(name, 0);
    // The first healthy node, or the loss of the last, changes what the others should have.
    const std::size_t others =
        context.objects().all(Node::kKind).size() - failed.size() - (is_healthy ? 1 : 0);
    if (others > 0 || is_healthy == was_healthy) return;
    for (const std::string& other : failed) context.wake(other);
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const NodeRef node = context.objects().find<Node>(key);
    if (!node) return;
    const std::size_t failed = context.memory.get<FailedNodes>().names.size();
    const bool may_evict = failed < context.objects().all(Node::kKind).size();
    if (!may_evict) {
      context.warnings.add(
          {},
          "No node is ready. Kubernetes takes that for a fault of its own, and evicts nothing.");
    } else if (failed > 2) {
      context.warnings.add({},
                           "Several nodes are not ready. Kubernetes may then slow or stop "
                           "evictions; that is not modelled.");
    }

    std::vector<TaintRule> broken = taint_rules(*node, may_evict);
    std::erase_if(broken, [&](const TaintRule& rule) {
      return rule.wanted == std::ranges::any_of(node->taints, [&](const Taint& taint) {
               return taint.key == rule.taint.key && taint.effect == rule.taint.effect;
             });
    });
    if (broken.empty()) return;
    Json taints = std::move(parse_json(*node->source)["spec"]["taints"]);
    for (const TaintRule& rule : broken) mend(taints, rule);
    Json merge;
    merge["spec"]["taints"] = taints.empty() ? Json() : taints;
    const TaintRule& first = broken.front();
    context.api.patch(
        context.because(cat(first.why,
                            first.wanted ? ", so it gets the taint " : ", so it loses the taint ",
                            first.taint.key)),
        *node, std::move(merge));
  }

 private:
  static void mend(Json& taints, const TaintRule& rule) {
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
