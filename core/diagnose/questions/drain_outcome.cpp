#include "diagnose/questions/drain_outcome.h"

#include <nlohmann/json.hpp>

#include "api/devices.h"
#include "api/policies.h"
#include "api/storage.h"
#include "api/workloads.h"
#include "base/sort.h"
#include "controllers/drain.h"
#include "controllers/ownership.h"
#include "diagnose/blockers/gaps.h"
#include "diagnose/manifests.h"
#include "diagnose/questions/stand_in_owner.h"

namespace schedscope {
namespace {

// Adds the nodes that have that name, or are in that zone.
void choose_nodes(const ObjectStore& objects, Symbol asked, bool is_zone,
                  std::vector<Symbol>& chosen) {
  std::set<std::string_view> known;
  objects.each<Node>([&](const Node& node) {
    const Symbol own = is_zone ? node.zone() : node.id;
    if (own.empty()) return;
    known.insert(own.view());
    if (own == asked && std::ranges::count(chosen, node.id) == 0) chosen.push_back(node.id);
  });
  if (known.contains(asked.view())) return;
  throw InputError(
      (is_zone ? Reason("DrainOutcome.NoSuchZone") : Reason("DrainOutcome.NoSuchNode"))
          .with("name", asked)
          .with("suggestion", did_you_mean(asked.view(), std::vector(known.begin(), known.end()))));
}

// Pods of one family can stand for each other. In a rollout, that crosses ReplicaSets.
OwnerId family_of(const Pod& pod, const ObjectStore& objects) {
  const ObjectRef owner = find_owner(objects, pod);
  return id_of_owner(as<ReplicaSet>(owner.get()) && owner->controller ? *owner : pod);
}

// The kinds that making the pod again needs, and of which the input has none.
std::vector<std::string_view> kinds_lacking_to_remake(const Pod& pod, const ObjectStore& objects) {
  std::vector<std::string_view> kinds;
  const auto need = [&](bool is_needed, Symbol kind, std::string_view plural) {
    if (is_needed && objects.all(kind).empty()) kinds.push_back(plural);
  };
  const auto template_names = [&](std::string_view field) {
    const std::string name = text_at(pod.spec->source, {field});
    return !name.empty() && !name.starts_with("system-") && !has_unseen_owner(pod, objects);
  };
  need(template_names("priorityClassName"), PriorityClass::kKind, "priorityclasses");
  need(template_names("runtimeClassName"), RuntimeClass::kKind, "runtimeclasses");
  need(std::ranges::count(pod.spec->volumes, PodVolume::Source::Ephemeral, &PodVolume::source) > 0,
       StorageClass::kKind, "storageclasses");
  need(!pod.generated_claims.empty(), ResourceClaimTemplate::kKind, "resourceclaimtemplates");
  return kinds;
}

class DrainTrial {
 public:
  DrainTrial(LoadedCluster& cluster, DrainOutcome& outcome)
      : cluster_(cluster),
        before_(cluster.with_controllers().objects()),
        world_(cluster.with_controllers()),
        outcome_(outcome),
        drained_(outcome.nodes.begin(), outcome.nodes.end()) {}

  void run() {
    play_drains();
    evict_unstarted_pods();
    outcome_.steps = json_text(steps_);
    gather_newcomers();
    std::vector<const Pod*> held;
    before_.each<Pod>([&](const Pod& pod) {
      if (!pod.is_assigned()) return;
      const PodRef now = survivor_of(pod);
      const bool has_left = !now || now->is_terminating();
      const bool is_elsewhere = !drained_.contains(pod.node_name);
      if (is_elsewhere && !(has_left && is_active(pod))) return;
      listed_titles_.insert(pod.title());
      if (is_elsewhere) {
        outcome_.victims.push_back(pod.key);
      } else if (stays_through_drain(pod)) {
        if (!pod.is_finished()) outcome_.staying.push_back(pod.key);
      } else if (!has_left) {
        held.push_back(&pod);
      } else {
        if (now) outcome_.stuck.push_back(pod.key);
        if (is_active(pod)) follow(pod);
      }
    });
    for (const Pod* pod : held) blame_budgets(*pod);
    sort_stably(outcome_.unjudged);
    add_caveats();
    add_budget_gap(cluster_, outcome_.gaps);
  }

 private:
  void play(const Json& steps) {
    const auto sequel = sequel_to(world_.scenario(), steps);
    add_stand_in_owner(*sequel);
    world_.continue_with(sequel);
    run_untraced(world_);
    add_all(steps_, steps);
  }

  // As with kubectl, every node is cordoned before any pod is evicted.
  void play_drains() {
    Json steps = Json::array();
    for (const Symbol node : outcome_.nodes) {
      if (!steps.empty()) steps.back()["wait"] = "0s";
      steps.push_back(json_field("drain", json_field("node", node.view())));
    }
    play(steps);
  }

  // No budget protects a Pending pod. The kubelet here has started those that the input shows so.
  void evict_unstarted_pods() {
    if (cluster_.is_run()) return;
    Json steps = Json::array();
    cluster_.objects().each<Pod>([&](const Pod& given) {
      if (given.phase != PodPhase::Pending || !drained_.contains(given.spec->initial_node) ||
          stays_through_drain(given) || text_at(*given.source, {"status", "phase"}) != "Pending")
        return;
      const PodRef pod = before_.find<Pod>(given.key);
      const PodRef now = pod ? survivor_of(*pod) : nullptr;
      if (!now || !is_active(*now)) return;
      if (!steps.empty()) steps.back()["wait"] = "0s";
      steps.emplace_back()["delete"] = {{"kind", "Pod"},
                                        {"name", now->name()},
                                        {"namespace", now->ns.view()},
                                        {"graceful", true}};
    });
    if (!steps.empty()) play(steps);
  }

  PodRef survivor_of(const Pod& pod) const {
    const PodRef now = world_.objects().find<Pod>(pod.key);
    return now && now->uid == pod.uid ? now : nullptr;
  }

  bool is_newcomer(const Pod& pod) const {
    const PodRef namesake = before_.find<Pod>(pod.key);
    return pod.controller && !(namesake && namesake->uid == pod.uid) && !pod.is_terminating() &&
           pod.phase != PodPhase::Failed;
  }

  void gather_newcomers() {
    world_.objects().each<Pod>([&](const Pod& pod) {
      if (!before_.find<Pod>(pod.key) && is_newcomer(pod))
        newcomers_[family_of(pod, world_.objects())].push_back(&pod);
    });
    for (auto& [family, pods] : newcomers_) sort_stably(pods, std::greater<>(), &Pod::uid);
  }

  // The new pod of the same name, or else the oldest of the family that stands for no other yet.
  const Pod* take_replacement(const Pod& pod) {
    if (const PodRef namesake = world_.objects().find<Pod>(pod.key);
        namesake && is_newcomer(*namesake))
      return namesake.get();
    std::vector<const Pod*>& family = newcomers_[family_of(pod, before_)];
    if (family.empty() || pod.controller->kind == StatefulSet::kKind) return nullptr;
    const Pod* const oldest = family.back();
    family.pop_back();
    return oldest;
  }

  // Tells what became of a pod that was evicted.
  void follow(const Pod& pod) {
    if (!pod.controller) {
      outcome_.lost.push_back(pod.key);
      return;
    }
    if (has_unseen_owner(pod, before_)) copied_.push_back(pod.key);
    const Pod* const replacement = take_replacement(pod);
    const bool is_placed = replacement && replacement->is_assigned();
    if (!can_judge(pod, is_placed)) {
      outcome_.unjudged.push_back(pod.key);
      for (const PodDisruptionBudget* budget : budgets_over(pod, before_))
        doubtful_budgets_.insert(budget->key);
    } else if (is_placed) {
      const Symbol node = replacement->node_name;
      (drained_.contains(node) ? outcome_.returned : outcome_.moved)[pod.key] = node;
      if (requests_more(pod, *replacement)) shrunk_.push_back(pod.key);
    } else if (replacement) {
      outcome_.stranded[pod.key] = Reason::verbatim(why_waiting(world_, *replacement));
    } else if (pod.controller->kind == Job::kKind) {
      outcome_.lost.push_back(pod.key);  // The eviction has failed the Job.
    } else {
      outcome_.stranded[pod.key] = Reason("DrainOutcome.NotMadeAgain")
                                       .with("kind", pod.controller->kind)
                                       .with("owner", pod.controller->name);
    }
  }

  static bool requests_more(const Pod& pod, const Pod& other) {
    return std::ranges::any_of(pod.spec->request.exact, [&](const auto& entry) {
      return pod.spec->request.total.get(entry.first) > other.spec->request.total.get(entry.first);
    });
  }

  bool can_judge(const Pod& pod, bool is_placed) {
    std::vector<Gap> gaps = gaps_of(cluster_, pod);
    if (cluster_.is_dumped(pod) && !is_placed) {
      if (const auto kinds = kinds_lacking_to_remake(pod, before_); !kinds.empty()) {
        gaps.push_back({"workloads",
                        Reason("Gap.KindsToMakePod").with("kinds", all_of_these(kinds)),
                        fetch_command(join(kinds, ",")), true});
      }
    }
    for (const Gap& gap : gaps) {
      const auto is_alike = [&](const Gap& told) {
        return told.command == gap.command && told.decisive == gap.decisive;
      };
      if (std::ranges::any_of(outcome_.gaps, is_alike)) continue;
      outcome_.gaps.emplace_back(gap).message =
          Reason("About.Object").with("subject", pod.key).with("what", gap.message);
    }
    return !decisive_gap(gaps) && (is_placed || world_.scheduler().config().profile_for(pod));
  }

  void blame_budgets(const Pod& pod) {
    std::vector<std::string> budgets;
    for (const PodDisruptionBudget* budget : budgets_over(pod, world_.objects()))
      budgets.push_back(budget->key);
    // That budget would recover if the pod that cannot be judged found a place.
    if (budgets.size() == 1 && doubtful_budgets_.contains(budgets.front())) {
      outcome_.unjudged.push_back(pod.key);
    } else {
      outcome_.blocked[pod.key] = std::move(budgets);
    }
  }

  void add_caveats() {
    if (!copied_.empty()) {
      outcome_.gaps.push_back({"workloads",
                               Reason("Gap.OwnersOfEvictedPods").with("pods", first_few(copied_)),
                               fetch_command("deployments,replicasets,statefulsets,jobs")});
    }
    if (!shrunk_.empty()) {
      outcome_.caveats.push_back(
          Reason("DrainOutcome.TemplateRequestsLess").with("pods", first_few(shrunk_)));
    }
    if (const auto gone = gone_before_the_drain(); !gone.empty()) {
      outcome_.caveats.push_back(
          Reason("DrainOutcome.GoneBeforeDrain").with("pods", first_few(gone)));
    }
    // The outcome tells more of the pods that it lists than a warning about them would.
    for (Reason& warning : cluster_.warnings_added_by(world_)) {
      if (!listed_titles_.contains(warning["subject"]))
        outcome_.caveats.push_back(std::move(warning));
    }
  }

  std::vector<std::string> gone_before_the_drain() const {
    std::vector<std::string> gone;
    cluster_.objects().each<Pod>([&](const Pod& given) {
      if (!drained_.contains(given.spec->initial_node) || !cluster_.is_given(given)) return;
      const PodRef pod = before_.find<Pod>(given.key);
      if (is_active(given) && !(pod && is_active(*pod) && pod->node_name == given.node_name))
        gone.push_back(given.key);
    });
    return gone;
  }

  LoadedCluster& cluster_;
  const ObjectStore& before_;
  World world_;
  DrainOutcome& outcome_;
  std::set<Symbol, std::less<>> drained_;
  Json steps_ = Json::array();
  std::map<OwnerId, std::vector<const Pod*>> newcomers_;  // Those with new names, oldest last.
  std::set<std::string> doubtful_budgets_;
  std::set<std::string, std::less<>> listed_titles_;
  std::vector<std::string> copied_;
  std::vector<std::string> shrunk_;
};

}  // namespace

DrainOutcome drain_outcome(LoadedCluster& cluster, const std::vector<Symbol>& nodes,
                           const std::vector<Symbol>& zones) {
  DrainOutcome outcome;
  for (const Symbol node : nodes) choose_nodes(cluster.objects(), node, false, outcome.nodes);
  for (const Symbol zone : zones) choose_nodes(cluster.objects(), zone, true, outcome.nodes);
  DrainTrial(cluster, outcome).run();
  return outcome;
}

}  // namespace schedscope
