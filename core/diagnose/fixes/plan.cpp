#include "diagnose/fixes/plan.h"

#include "api/policies.h"
#include "diagnose/manifests.h"
#include "diagnose/platform/node_marks.h"
#include "diagnose/remedies/strategic_patch.h"

namespace schedscope {
namespace {

constexpr int kForGuard = 1000;

void add_replacement(Json& steps, const Pod& pod, const Pod& successor, const SpecChange& change) {
  add_removal(steps, pod);
  Json replicas = Json::array({replica_of(successor)});
  for (const PodRef& sibling : change.siblings) {
    add_removal(steps, *sibling);
    apply_strategic_patch(replicas.emplace_back(replica_of(*sibling))["spec"], change.patch);
  }
  steps.push_back(apply_step(std::move(replicas)));
  steps.back()["note"] = "The pod is made again, with the change.";
}

void tell_of_victims(Fix& fix, const ObjectStore& objects) {
  if (fix.victims.empty()) return;
  fix.side_effects.push_back(Reason("SideEffect.Evicts").with("pods", first_few(fix.victims)));
  objects.each<PodDisruptionBudget>([&](const PodDisruptionBudget& budget) {
    const auto is_covered = [&](const std::string& key) {
      const PodRef pod = objects.find<Pod>(key);
      return pod->ns == budget.ns && budget.selector.matches(pod->labels);
    };
    if (std::ranges::count_if(fix.victims, is_covered) <= budget.disruptions_allowed) return;
    if (fix.guard.empty()) fix.guard = Reason("Guard.ExceedsBudget").with("budget", budget.key);
  });
  for (const std::string& key : fix.victims) {
    if (fix.guard.empty() && !objects.find<Pod>(key)->controller)
      fix.guard = Reason("Guard.VictimHasNoController").with("pod", key);
  }
}

}  // namespace

void list_also_placed(Fix& fix, const PlacedPods& placed, const Pod& pod, bool thorough) {
  fix.also_placed.clear();
  for (const auto& [key, node] : placed.by_pod) {
    if (!thorough && fix.also_placed.size() == kPodsListedAbridged) break;
    if (key != pod.key) fix.also_placed.push_back(key);
  }
  fix.also_placed_left_out =
      placed.by_pod.size() - placed.by_pod.count(pod.key) - fix.also_placed.size();
}

int Plan::cost() const {
  constexpr int kForEachMore = 15;
  int sum = is_guarded() ? kForGuard : 0;
  for (const Remedy& remedy : remedies) sum += remedy.cost + kForEachMore;
  return sum;
}

Reason Plan::summary() const {
  std::vector<Reason> changes;
  changes.reserve(remedies.size());
  for (const Remedy& remedy : remedies) changes.push_back(remedy.summary);
  return Reason("Fix.Summary").with("change", together(changes));
}

std::vector<std::string_view> Plan::kinds() const {
  std::vector<std::string_view> all;
  all.reserve(remedies.size());
  for (const Remedy& remedy : remedies) all.push_back(remedy.kind);
  return all;
}

bool Plan::has(std::string_view kind) const {
  return std::ranges::count(remedies, kind, &Remedy::kind) > 0;
}

bool Plan::is_guarded() const {
  return std::ranges::any_of(remedies, [](const Remedy& each) { return !each.guard.empty(); });
}

bool Plan::edits_pod() const { return std::ranges::any_of(remedies, &Remedy::edits_pod); }

bool Plan::is_cheap_to_replay() const {
  return std::ranges::all_of(remedies, [](const Remedy& each) {
    return each.steps.empty() && each.siblings.empty() && each.kind != "raise-priority";
  });
}

SpecChange Plan::change_of(const Pod& pod) const {
  SpecChange change{.in_place = true};
  for (const Remedy& remedy : remedies) {
    if (!remedy.edits_pod()) continue;
    if (!remedy.pod_patch.is_null()) extend_strategic_patch(change.patch, remedy.pod_patch);
    // A gate is lifted from the pod itself; all else lasts only if the owner has it.
    change.in_place &= remedy.in_place && (!pod.controller || remedy.kind == "remove-gate");
    std::ranges::copy(remedy.siblings, std::back_inserter(change.siblings));
  }
  return change;
}

Json Plan::steps_beside_pod() const {
  Json all = Json::array();
  for (const Remedy& remedy : remedies) {
    if (remedy.kind != kRollOut) add_all(all, remedy.steps);
  }
  return all;
}

Json Plan::steps(const PodOrigin& origin) const {
  Json all = Json::array();
  for (const Remedy& remedy : remedies) add_all(all, remedy.steps);
  if (!edits_pod()) return all;
  const SpecChange change = change_of(origin.pod());
  if (change.in_place) {
    all.push_back(patch_step(origin.pod(), json_field("spec", change.patch)));
  } else if (const PodRef successor = origin.successor(change.patch)) {
    add_replacement(all, origin.pod(), *successor, change);
  } else {
    return nullptr;
  }
  return all;
}

Fix Plan::as_fix(const LoadedCluster& cluster, const Pod& pod, const Proof& proof,
                 const Delivery& way, bool thorough) const {
  Fix fix{summary(), kinds(), json_text(proof.steps), proof.node};
  fix.prelude = cluster.prelude();
  ShellScript script;
  for (const Remedy& remedy : remedies) {
    std::ranges::copy(remedy.commands, std::back_inserter(fix.commands));
    std::ranges::copy(remedy.side_effects, std::back_inserter(fix.side_effects));
    script.append(remedy.script);
    if (fix.guard.empty()) fix.guard = remedy.guard;
  }
  script.append(way.script);
  std::ranges::copy(way.side_effects, std::back_inserter(fix.side_effects));
  if (fix.guard.empty()) fix.guard = way.guard;
  if (std::string text = script.text(); !text.empty()) fix.commands.push_back(std::move(text));

  fix.victims = proof.effects.victims;
  tell_of_victims(fix, cluster.objects());
  list_also_placed(fix, *proof.effects.placed, pod, thorough);
  if (!fix.also_placed.empty())
    fix.side_effects.push_back(
        Reason("SideEffect.AlsoPlaces")
            .with("pods", first_few(fix.also_placed, fix.also_placed_left_out)));
  if (script.has_checks()) fix.side_effects.push_back(Reason("SideEffect.SavesAndChecks"));
  fix.waits_for_flush = proof.waits_for_flush;
  fix.cost =
      cost() + way.cost + 3 * static_cast<int>(fix.victims.size()) + (fix.waits_for_flush ? 5 : 0);
  if (const NodeRef node = cluster.objects().find<Node>(proof.node.view());
      node && has_unasked_windows(node->labels, pod)) {
    fix.side_effects.push_back(Reason("SideEffect.RunsOnWindows").with("node", node->id));
    fix.cost += cost::kEviction;
  }
  if (!fix.guard.empty() && !is_guarded()) fix.cost += kForGuard;
  return fix;
}

}  // namespace schedscope
