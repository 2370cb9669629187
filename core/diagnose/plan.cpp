#include "diagnose/plan.h"

#include "api/policies.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/strategic_patch.h"
#include "diagnose/wording.h"

namespace schedscope {
namespace {

void add_replacement(Json& steps, const std::vector<const Pod*>& pods, const Json& patch) {
  Json replicas = Json::array();
  for (const Pod* pod : pods) {
    add_removal(steps, *pod);
    apply_strategic_patch(replicas.emplace_back(replica_of(*pod))["spec"], patch);
  }
  steps.push_back(apply_step(std::move(replicas)));
  steps.back()["note"] = "The pod is made again, with the change.";
}

void tell_of_victims(Fix& fix, const ObjectStore& objects) {
  if (fix.victims.empty()) return;
  fix.side_effects.push_back(cat("It evicts ", some_of(fix.victims), '.'));
  objects.each<PodDisruptionBudget>([&](const PodDisruptionBudget& budget) {
    const auto is_covered = [&](const std::string& key) {
      const PodRef pod = objects.find<Pod>(key);
      return pod->ns == budget.ns && budget.selector.matches(pod->labels);
    };
    if (std::ranges::count_if(fix.victims, is_covered) <= budget.disruptions_allowed) return;
    if (fix.guard.empty())
      fix.guard = cat("It evicts more than the PodDisruptionBudget ", budget.key, " allows.");
  });
}

}  // namespace

int Plan::cost() const {
  constexpr int kForEachMore = 15;
  constexpr int kForGuard = 1000;
  int sum = is_guarded() ? kForGuard : 0;
  for (const Remedy& remedy : remedies) sum += remedy.cost + kForEachMore;
  return sum;
}

std::string Plan::summary() const {
  std::vector<std::string_view> parts;
  parts.reserve(remedies.size());
  for (const Remedy& remedy : remedies) parts.emplace_back(remedy.summary);
  return capitalized(join(parts, ", and "));
}

std::vector<std::string_view> Plan::kinds() const {
  std::vector<std::string_view> all;
  all.reserve(remedies.size());
  for (const Remedy& remedy : remedies) all.push_back(remedy.kind);
  return all;
}

bool Plan::is_guarded() const {
  return std::ranges::any_of(remedies, [](const Remedy& each) { return !each.guard.empty(); });
}

bool Plan::edits_pod() const {
  return std::ranges::any_of(remedies,
                             [](const Remedy& each) { return !each.pod_patch.is_null(); });
}

bool Plan::is_private() const {
  return std::ranges::all_of(remedies, [](const Remedy& each) {
    return each.steps.empty() && each.siblings.empty() && each.kind != "raise-priority";
  });
}

Json Plan::steps(const Pod& pod) const {
  Json all = Json::array();
  Json patch;
  std::vector<const Pod*> replaced{&pod};
  bool in_place = true;
  for (const Remedy& remedy : remedies) {
    add_all(all, remedy.steps);
    if (remedy.pod_patch.is_null()) continue;
    extend_strategic_patch(patch, remedy.pod_patch);
    // A gate is lifted from the pod itself; all else lasts only if the owner has it.
    in_place &= remedy.in_place && (!pod.controller || remedy.kind == "remove-gate");
    for (const PodRef& sibling : remedy.siblings) replaced.push_back(sibling.get());
  }
  if (patch.is_null()) return all;
  if (in_place) {
    all.push_back(patch_step(pod, json_field("spec", std::move(patch))));
  } else {
    add_replacement(all, replaced, patch);
  }
  return all;
}

Fix Plan::as_fix(const Case& subject, const Pod& pod, const Proof& proof) const {
  Json steps = parse_json(subject.prelude());
  add_all(steps, proof.steps);
  Fix fix{summary(), kinds(), json_text(steps), proof.node};
  Json patch;
  SpecChange change{patch, true};
  std::vector<std::string> last_commands;
  for (const Remedy& remedy : remedies) {
    const bool is_gate = remedy.kind == "remove-gate";
    std::ranges::copy(remedy.commands, std::back_inserter(is_gate ? last_commands : fix.commands));
    std::ranges::copy(remedy.side_effects, std::back_inserter(fix.side_effects));
    if (fix.guard.empty()) fix.guard = remedy.guard;
    if (remedy.pod_patch.is_null() || is_gate) continue;
    extend_strategic_patch(patch, remedy.pod_patch);
    change.in_place &= remedy.in_place;
    std::ranges::copy(remedy.siblings, std::back_inserter(change.siblings));
  }
  if (!patch.is_null()) add_commands(fix, pod, subject.objects(), change);
  if (!patch.is_null() && pod.controller && !last_commands.empty())
    fix.commands.push_back(
        shell_comment("The new pod may be gated too. If so, put its name here:"));
  std::ranges::move(last_commands, std::back_inserter(fix.commands));

  fix.victims = proof.effects.victims;
  tell_of_victims(fix, subject.objects());
  for (const auto& [key, node] : proof.effects.placed) {
    if (key != pod.key) fix.also_placed.push_back(key);
  }
  if (!fix.also_placed.empty())
    fix.side_effects.push_back(cat("It also lets in ", some_of(fix.also_placed), '.'));
  fix.waits_for_flush = proof.waits_for_flush;
  fix.cost = cost() + 3 * static_cast<int>(fix.victims.size()) + (fix.waits_for_flush ? 5 : 0);
  return fix;
}

}  // namespace schedscope
