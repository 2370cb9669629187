#include "diagnose/owners/owner_fixes.h"

#include "controllers/pod_actions.h"
#include "diagnose/fixes/one_workload_controller.h"
#include "diagnose/fixes/plan.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/owners/owner_changes.h"
#include "diagnose/remedies/readmission.h"

namespace schedscope {
namespace {

struct NewPods {
  std::int64_t made = 0;
  std::int64_t placed = 0;
};

// From where the sandbox stands. A change to the owner makes its controller look at it.
NewPods play_controller(Sandbox& sandbox, const Workload& owner) {
  constexpr std::int64_t kMostTicks = 5000;
  std::int64_t ticks = 0;
  sandbox.play(
      Json::array(
          {patch_step(owner, parse_json(R"({"metadata":{"annotations":{"touched":"yes"}}})"))}),
      [&] { return ++ticks == kMostTicks; },
      runs_workload_controllers(sandbox.start()) ? nullptr : &one_workload_controller());
  NewPods pods;
  for (const ObjectRef& object : made_by(owner, Pod::kKind, sandbox.now().objects())) {
    const Pod& pod = *as<Pod>(object.get());
    const PodRef before = sandbox.start().objects().find<Pod>(pod.key);
    if (!is_active(pod) || (before && before->uid == pod.uid)) continue;
    ++pods.made;
    pods.placed += pod.is_assigned() ? 1 : 0;
  }
  return pods;
}

// Plays the plan, and extends it by the quotas that are then too small.
void play_with_room(Sandbox& sandbox, const Shortage& shortage, Plan& plan) {
  sandbox.reset();
  if (!plan.remedies.empty()) sandbox.play(in_one_go(plan.steps_beside_pod()));
  const ObjectRef changed = sandbox.now().objects().find(shortage.owner.kind, shortage.owner.key);
  const Workload& owner = *as_workload(changed.get());
  const bool is_same_pod = owner.template_hash == shortage.maker.template_hash;
  // What controllers that run have made by now is counted by the quotas already.
  const std::int64_t made = std::ssize(made_by(owner, Pod::kKind, sandbox.now().objects())) -
                            std::ssize(made_by(owner, Pod::kKind, sandbox.start().objects()));
  const Shortage left{owner, owner, shortage.missing - made,
                      is_same_pod ? shortage.sibling : nullptr,
                      is_same_pod ? shortage.reported : ""};
  const Plan raises{raise_quotas(
      quota_shortfalls(left, *next_pod_of(owner, sandbox.now()), sandbox.now().objects()))};
  if (!raises.remedies.empty()) sandbox.play(in_one_go(raises.steps_beside_pod()));
  std::ranges::copy(raises.remedies, std::back_inserter(plan.remedies));
}

void attempt(LoadedCluster& cluster, const Shortage& shortage, Plan plan, Finding& finding) {
  Sandbox& sandbox = cluster.sandbox();
  play_with_room(sandbox, shortage, plan);
  if (plan.remedies.empty()) return;
  const bool can_be_played = has_classes_of(pod_spec_of(shortage.owner), sandbox.now().objects());
  const NewPods pods = play_controller(sandbox, shortage.owner);

  Json steps = in_one_go(plan.steps_beside_pod());
  // The owner's next try may be many minutes away.
  steps.back().erase("wait");
  OwnerFix fix{plan.summary(), {}, json_text(steps)};
  for (const Remedy& remedy : plan.remedies) {
    std::ranges::copy(remedy.commands, std::back_inserter(fix.commands));
    for (const Reason& effect : remedy.side_effects) {
      if (std::ranges::count(fix.side_effects, effect) == 0) fix.side_effects.push_back(effect);
    }
  }
  if (pods.made > 0) {
    fix.outcome =
        pods.placed == pods.made
            ? Reason("OwnerFix.AllPlaced").with("count", pods.made)
            : Reason("OwnerFix.SomePlaced").with("count", pods.made).with("placed", pods.placed);
    finding.fixes.push_back(std::move(fix));
  } else if (!can_be_played) {
    finding.details.push_back(Reason("OwnerFix.NotProved").with("change", fix.summary));
    std::ranges::copy(fix.commands, std::back_inserter(finding.commands));
  }
}

}  // namespace

void add_owner_fixes(LoadedCluster& cluster, const Shortage& shortage, Finding& finding) {
  // The API server refuses the change, or the pod that follows it.
  const auto unless_refused = [](const auto& work) {
    try {
      work();
    } catch (const InputError&) {
      return;
    }
  };
  Remedies changes;
  unless_refused([&] { changes = changes_for(finding.cause, shortage.owner, cluster.world()); });
  for (const Remedy& change : changes)
    unless_refused([&] { attempt(cluster, shortage, {{change}}, finding); });
  if (changes.empty() && finding.cause == "quota")
    unless_refused([&] { attempt(cluster, shortage, {}, finding); });
}

}  // namespace schedscope
