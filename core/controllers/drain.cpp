// Cordons a node and evicts its pods, as their disruption budgets allow. Upstream: kubectl's
// pkg/drain, and the API server's pkg/registry/core/pod/storage/eviction.go.

#include "controllers/drain.h"

#include <nlohmann/json.hpp>

#include "api/workloads.h"
#include "cluster/selector_index.h"
#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

constexpr Millis kDrainRetry = 5 * kSecond;

struct EvictionRefusal {
  Reason cause;
  // The API server answers 500 instead of 429, and kubectl does not ask again.
  bool is_final = false;
};

struct Drain {
  struct PodToEvict {
    std::string key;
    Reason refusal;  // The latest, while a budget holds the pod.
    bool is_given_up = false;
  };

  Millis began = 0;
  std::map<Uid, PodToEvict> pods;  // Those that have not gone yet.
};

struct Drains {
  std::map<std::string, Drain> by_node;
  // Any other drain holds no pod, or has its next try enqueued already.
  std::set<std::string> may_need_retry;
};

// Takes one disruption from the pod's budget, or tells why it cannot.
std::optional<EvictionRefusal> take_from_budget(const ControllerContext& context, const Pod& pod) {
  const bool ready = is_ready(context, pod);
  if (!is_active(pod) || (pod.phase == PodPhase::Pending && !ready)) return std::nullopt;
  const auto budgets = budgets_over(pod, context.objects());
  if (budgets.empty()) return std::nullopt;
  if (budgets.size() > 1) return EvictionRefusal{Reason("Eviction.SeveralBudgets"), true};

  const PodDisruptionBudget& budget = *budgets.front();
  const auto& health = budget.health;
  const bool is_met = health.desired > 0 && health.healthy >= health.desired;
  if (!ready && (budget.always_evicts_unhealthy || is_met)) return std::nullopt;
  if (budget.disruptions_allowed == 0) {
    return EvictionRefusal{Reason("Eviction.BudgetAllowsNone").with("budget", budget.name())};
  }
  auto charged = std::make_shared<PodDisruptionBudget>(budget);
  charged->is_reported = true;
  --charged->disruptions_allowed;
  context.api.replace_status(std::move(charged));
  return std::nullopt;
}

std::optional<EvictionRefusal> try_eviction(const ControllerContext& context, const Pod& pod,
                                            const Reason& why) {
  if (auto refusal = take_from_budget(context, pod)) return refusal;
  mark_disrupted(context, pod, Symbol("EvictionByEvictionAPI"), "Eviction API: evicting");
  context.api.remove(context.because(why), pod, std::nullopt);
  return std::nullopt;
}

class DrainController : public Controller {
 public:
  DrainController() : Controller("user", "drain") {}

  // kubectl asks every five seconds. Only the tries that could get a new answer are made here, so
  // that a drain which is blocked for good lets the run settle.
  void observe(const ControllerContext& context, const Change& change) const override {
    auto& drains = context.state.get<Drains>().by_node;
    if (drains.empty()) return;
    auto& may_need_retry = context.state.get<Drains>().may_need_retry;
    const auto retry = [&](const std::string& node, const Drain& drain) {
      const auto is_held = [](const auto& entry) {
        return !entry.second.refusal.empty() && !entry.second.is_given_up;
      };
      if (std::ranges::none_of(drain.pods, is_held)) return;
      context.enqueue(node, kDrainRetry - (context.now - drain.began) % kDrainRetry);
    };
    const Object& object = change.subject();
    if (object.kind == PodDisruptionBudget::kKind) {
      for (const std::string& node : std::exchange(may_need_retry, {})) {
        if (const auto found = drains.find(node); found != drains.end()) retry(node, found->second);
      }
    } else if (object.kind == Node::kKind) {
      if (change.after && change.new_as<Node>()->unschedulable) return;
      if (drains.erase(object.key) > 0) context.enqueue(object.key);
    } else if (const Pod* pod = as<Pod>(&object)) {
      const auto found = drains.find(pod->node_name.str());
      if (found == drains.end() || !found->second.pods.contains(pod->uid)) return;
      if (!change.after) found->second.pods.erase(pod->uid);
      found->second.pods.empty() ? context.enqueue(found->first)
                                 : retry(found->first, found->second);
    }
  }

  void sync(const ControllerContext& context, const std::string& node) const override {
    auto& drains = context.state.get<Drains>().by_node;
    const auto found = drains.find(node);
    if (found == drains.end()) return;
    if (found->second.pods.empty()) {
      context.trace.add(NoticeRecord{Reason("Drain.Done").with("node", node)});
      drains.erase(found);
      return;
    }
    context.state.get<Drains>().may_need_retry.insert(node);
    for (auto& [uid, entry] : found->second.pods) {
      if (entry.is_given_up) continue;
      const PodRef pod = context.objects().find<Pod>(entry.key);
      const Reason former = std::exchange(entry.refusal, {});
      if (pod->is_terminating()) continue;
      const auto refusal = try_eviction(context, *pod, Reason("Drain.Evicts").with("node", node));
      if (!refusal) continue;
      entry.refusal = refusal->cause;
      entry.is_given_up = refusal->is_final;
      if (entry.refusal == former) continue;
      Reason notice = refusal->is_final ? Reason("Drain.GivesUp") : Reason("Drain.KeepsTrying");
      context.trace.add(NoticeRecord{std::move(notice)
                                         .with("node", node)
                                         .with("pod", pod->name())
                                         .with("cause", entry.refusal),
                                     pod->key});
    }
  }

  void at_end(const ControllerContext& context) const override {
    for (const auto& [node, drain] : context.state.get<Drains>().by_node) {
      for (const auto& [uid, entry] : drain.pods) {
        const Reason cause =
            entry.refusal.empty() ? Reason("Drain.StaysTerminating") : entry.refusal;
        context.warnings.add(cat("Pod ", entry.key),
                             Reason("Drain.BlockedByPod").with("node", node).with("cause", cause));
      }
    }
  }
};

}  // namespace

const Controller& drain_controller() {
  static const DrainController controller;
  return controller;
}

bool stays_through_drain(const Pod& pod) {
  if (!pod.controller) return false;
  return pod.controller->kind == Node::kKind ||
         (pod.controller->kind == DaemonSet::kKind && !pod.is_finished());
}

std::vector<const PodDisruptionBudget*> budgets_over(const Pod& pod, const ObjectStore& objects) {
  std::vector<const PodDisruptionBudget*> budgets;
  each_that_may_select<PodDisruptionBudget>(pod, objects, [&](const PodDisruptionBudget& budget) {
    if (budget.selector.matches(pod.labels)) budgets.push_back(&budget);
  });
  return budgets;
}

const PodDisruptionBudget* budget_against_drain(const StateByType& state, const Pod& pod,
                                                const ObjectStore& objects) {
  const auto* drains = state.find<Drains>();
  if (!drains || pod.is_terminating()) return nullptr;
  for (const auto& [node, drain] : drains->by_node) {
    const auto entry = drain.pods.find(pod.uid);
    if (entry == drain.pods.end() || entry->second.refusal.empty()) continue;
    const auto budgets = budgets_over(pod, objects);
    if (!budgets.empty()) return budgets.front();
  }
  return nullptr;
}

std::pair<std::string, Reason> pod_holding_drain(const StateByType& state, Symbol node) {
  const auto* drains = state.find<Drains>();
  if (!drains || !drains->by_node.contains(node.str())) return {};
  std::pair<std::string, Reason> holder;
  for (const auto& [uid, entry] : drains->by_node.at(node.str()).pods) {
    if (holder.second.empty()) holder = {entry.key, entry.refusal};
  }
  return holder;
}

void start_drain(const ControllerContext& context, const Node& node) {
  const std::string name = node.key;
  Drain drain{context.now};
  context.objects().each<Pod>([&](const Pod& pod) {
    if (pod.node_name == node.id && !stays_through_drain(pod)) drain.pods[pod.uid] = {pod.key};
  });
  context.state.get<Drains>().by_node[name] = std::move(drain);
  Json cordon;
  cordon["spec"]["unschedulable"] = true;
  context.api.patch(context.because(Reason("Drain.Cordons")), node, std::move(cordon));
  context.enqueue(name, 2);
}

Reason evict_once(const ControllerContext& context, const Pod& pod, const Reason& why) {
  const auto refusal = try_eviction(context, pod, why);
  return refusal ? refusal->cause : Reason();
}

}  // namespace schedscope
