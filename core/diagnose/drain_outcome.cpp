#include "diagnose/drain_outcome.h"

#include "api/policies.h"
#include "controllers/drain.h"
#include "diagnose/gaps.h"
#include "diagnose/manifests.h"
#include "diagnose/remedy.h"

namespace schedscope {
namespace {

std::vector<Symbol> nodes_to_drain(const ObjectStore& objects, Symbol name, Symbol zone) {
  std::vector<Symbol> chosen;
  std::set<std::string_view> known;
  objects.each<Node>([&](const Node& node) {
    const Symbol own = name.empty() ? node.zone() : node.id;
    if (own.empty()) return;
    known.insert(own.view());
    if (own == (name.empty() ? zone : name)) chosen.push_back(node.id);
  });
  if (!chosen.empty()) return chosen;
  const std::string_view asked = (name.empty() ? zone : name).view();
  throw InputError(cat("the input has no ", name.empty() ? "zone " : "node ", quote(asked), '.',
                       suggestion(asked, std::vector(known.begin(), known.end()))));
}

class DrainTrial {
 public:
  DrainTrial(Case& subject, DrainOutcome& outcome)
      : subject_(subject), sandbox_(subject.sandbox()), outcome_(outcome) {}

  void run() {
    sandbox_.reset();
    for (Json steps = opening(); !steps.empty(); steps = next_round()) {
      sandbox_.play_alone(in_one_go(std::move(steps)));
      while (!sandbox_.now().scheduler().queue().queues().active().empty())
        sandbox_.play_alone(in_one_go(Json::array()));
    }
    for (const PodRef& pod : leavers_) {
      for (const PodDisruptionBudget* budget : budgets_over(*pod, objects()))
        outcome_.blocked[pod->key].push_back(budget->key);
      outcome_.blocked.try_emplace(pod->key);
    }
    for (const std::string& key : replaced_) {
      const PodRef pod = objects().find<Pod>(key);
      if (!pod) continue;
      outcome_.moved.erase(key);
      const auto* attempt = sandbox_.now().scheduler().attempt_of(pod->uid);
      const QueuedPodInfo* info = sandbox_.now().scheduler().info_of(pod->uid);
      if (pod->is_assigned() || (attempt && attempt->assumed)) {
        outcome_.moved[key] = pod->is_assigned() ? pod->node_name : attempt->assumed->node_name;
      } else {
        outcome_.stranded[key] = info->gated_by ? info->gate_message : info->last_failure;
      }
    }
    for (const std::string& key : sandbox_.effects().victims) {
      if (!drained_.contains(subject_.objects().find<Pod>(key)->node_name))
        outcome_.victims.push_back(key);
    }
    add_budget_gap(subject_, outcome_.gaps);
  }

 private:
  const ObjectStore& objects() const { return sandbox_.now().objects(); }

  Json opening() {
    Json steps = Json::array();
    for (const Symbol name : outcome_.nodes) {
      drained_.insert(name);
      const NodeInfo& node = *subject_.world().scheduler().state().cache.find_node(name);
      for (const PodRef& pod : node.pods) {
        // An assumed pod stays in the cache until its binding ends, even if it is deleted.
        const PodRef stored = subject_.objects().find<Pod>(pod->key);
        if (!stored || stored->uid != pod->uid) continue;
        if (stays_through_drain(*pod)) {
          outcome_.staying.push_back(pod->key);
        } else if (stored->is_assigned()) {
          leavers_.push_back(pod);
        }
      }
      // The node controller mirrors a cordon in a taint, which a spread constraint may honour.
      Json taints = json_at(without_annotations(*node.node), {"spec", "taints"});
      if (std::ranges::count(node.node->taints, kUnschedulableTaint, &Taint::key) == 0) {
        taints.push_back({{"key", kUnschedulableTaint.view()}, {"effect", "NoSchedule"}});
        steps.push_back(
            patch_step(*node.node, json_field("spec", json_field("taints", std::move(taints)))));
      }
      steps.push_back(json_field("drain", json_field("node", name.view())));
    }
    return steps;
  }

  // What kubelets and controllers would do next.
  Json next_round() {
    Json steps = Json::array();
    Json replicas = Json::array();
    std::map<const PodDisruptionBudget*, std::int64_t> recovered;
    std::set<std::string> going;
    for (const std::string& key : replaced_) {
      const PodRef pod = objects().find<Pod>(key);
      if (!pod) continue;
      if (pod->is_assigned() && outcome_.moved.try_emplace(key, pod->node_name).second) {
        for (const PodDisruptionBudget* budget : budgets_over(*pod, objects())) ++recovered[budget];
      } else if (const NodeInfo* node =
                     sandbox_.now().scheduler().state().cache.find_node(pod->nominated_node);
                 node && !pod->is_assigned()) {
        for (const PodRef& other : node->pods) {
          if (other->is_terminating() && going.insert(other->key).second)
            add_removal(steps, *other);
        }
      }
    }
    objects().each<PodDisruptionBudget>([&](const PodDisruptionBudget& budget) {
      if (!recovered.contains(&budget)) return;
      const std::int64_t most =
          subject_.objects().find<PodDisruptionBudget>(budget.key)->disruptions_allowed;
      const std::int64_t allowed = std::min(most, budget.disruptions_allowed + recovered[&budget]);
      steps.push_back(
          patch_step(budget, json_field("status", json_field("disruptionsAllowed", allowed))));
    });
    std::erase_if(leavers_, [&](const PodRef& pod) {
      const PodRef now = objects().find<Pod>(pod->key);
      if (now && !now->is_terminating()) return false;
      if (now && going.insert(now->key).second) add_removal(steps, *now);
      if (!pod->is_terminating() && is_replaced(*pod)) replicas.push_back(replica_of(*pod));
      return true;
    });
    if (!replicas.empty()) steps.push_back(apply_step(std::move(replicas)));
    return steps;
  }

  bool is_replaced(const Pod& pod) {
    const std::vector<Gap> gaps = gaps_of(subject_, pod);
    const Gap* gap = decisive_gap(gaps);
    if (!pod.controller) {
      outcome_.lost.push_back(pod.key);
      return false;
    }
    if (gap || !sandbox_.now().scheduler().config().profile_for(pod)) {
      outcome_.unjudged.push_back(pod.key);
      if (gap && std::ranges::count(outcome_.gaps, gap->topic, &Gap::topic) == 0)
        outcome_.gaps.push_back({gap->topic, cat(pod.key, ": ", gap->message), gap->command, true});
      return false;
    }
    replaced_.push_back(pod.key);
    return true;
  }

  Case& subject_;
  Sandbox& sandbox_;
  DrainOutcome& outcome_;
  std::set<Symbol, std::less<>> drained_;
  std::vector<PodRef> leavers_;  // Those that are still to be evicted.
  std::vector<std::string> replaced_;
};

}  // namespace

DrainOutcome drain_outcome(Case& subject, Symbol node, Symbol zone) {
  DrainOutcome outcome{nodes_to_drain(subject.objects(), node, zone)};
  DrainTrial(subject, outcome).run();
  return outcome;
}

}  // namespace schedscope
