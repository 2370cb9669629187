// Remedies that change a node, or get past its taints.

#include "diagnose/blockers/taints.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

Remedy tolerate(const RemedyContext& context, const std::vector<Taint>& taints) {
  Remedy remedy{"add-toleration", cost::kTypo};
  Json tolerations = json_at(context.spec, {"tolerations"});
  std::vector<std::string> names;
  for (const Taint& taint : taints) {
    Json& added = tolerations.emplace_back(
        Json{{"key", taint.key.view()}, {"effect", name_of(taint.effect)}});
    added["operator"] = taint.value.empty() ? "Exists" : "Equal";
    if (!taint.value.empty()) added["value"] = taint.value.view();
    names.push_back(taint.text());
    // A toleration that only misses the value or the effect shows that the node was meant.
    const bool was_meant =
        !marks_control_plane(taint.key) &&
        std::ranges::any_of(context.pod.spec->tolerations, [&](const Toleration& own) {
          const std::string_view value = taint.value.view();
          // A range that leaves the taint out was drawn on purpose.
          return own.key == taint.key && !own.is_numeric() &&
                 (!own.value || closest_word(own.value->view(), {&value, 1}));
        });
    if (remedy.guard.empty() && !was_meant) remedy.guard = guard_of(taint, context.pod);
    if (purpose_of(taint) == TaintPurpose::Spot) {
      remedy.side_effects = {Reason("SideEffect.SpotNode")};
      if (!was_meant && !context.pod.spec->node_selector.has(taint.key))
        remedy.cost = cost::kPurchase + 10;
    }
  }
  remedy.summary = Reason("Remedy.Tolerate").with("taints", all_of_these(names));
  remedy.pod_patch = json_field("tolerations", std::move(tolerations));
  remedy.in_place = true;
  return remedy;
}

Remedy repair(const Node& node, const std::vector<Taint>& taints, bool is_starting) {
  std::vector<Symbol> keys;
  for (const Taint& taint : taints) {
    if (std::ranges::count(keys, taint.key) == 0) keys.push_back(taint.key);
  }
  Remedy remedy{"repair-node", is_starting ? cost::kTypo : cost::kEviction,
                (is_starting ? Reason("Remedy.WaitForStartUp") : Reason("Remedy.RepairNode"))
                    .with("node", node.id)
                    .with("taints", all_of_these(keys))};
  remedy.commands = {
      shell_comment("Fix the cause. The taint goes by itself, so do not remove it by hand."),
      cat("kubectl describe ", kubectl_target("node", {}, node.key))};
  if (is_starting) {
    remedy.commands.push_back(cat("kubectl get pods -A -o wide --field-selector ",
                                  shell_word(cat("spec.nodeName=", node.key))));
  }
  const auto is_gone = [&](const Taint& taint) { return std::ranges::count(keys, taint.key) > 0; };
  remedy.steps.push_back(
      patch_step(node, json_field("spec", json_field("taints", taints_without(node, is_gone)))));
  return remedy;
}

}  // namespace

void uncordon(const RemedyContext& context, const Rejection&, Remedies& out) {
  const Node& node = *context.node.node;
  Remedy remedy{"uncordon", cost::kOperation, Reason("Remedy.Uncordon").with("node", node.id)};
  remedy.side_effects = {Reason("SideEffect.CordonedOnPurpose")};
  remedy.commands = {
      cat("kubectl uncordon ", node.key.starts_with('-') ? "-- " : "", shell_word(node.key))};
  Json spec = json_field("unschedulable", false);
  const auto mirrors_cordon = [](const Taint& taint) { return taint.key == kUnschedulableTaint; };
  if (std::ranges::any_of(node.taints, mirrors_cordon))
    spec["taints"] = taints_without(node, mirrors_cordon);
  remedy.steps.push_back(patch_step(node, json_field("spec", std::move(spec))));
  if (std::ranges::all_of(barring_taints(context.pod, node), mirrors_cordon))
    remedy.also_clears = {Symbol("TaintToleration")};
  out.push_back(std::move(remedy));
}

void get_past_taints(const RemedyContext& context, const Rejection&, Remedies& out) {
  const Node& node = *context.node.node;
  std::vector<Taint> taints = barring_taints(context.pod, node);
  // Uncordoning takes this one away.
  if (node.unschedulable)
    std::erase_if(taints, [](const Taint& taint) { return taint.key == kUnschedulableTaint; });
  const auto purpose = [&](const Taint& taint) {
    return context.cluster.surroundings().purpose_of(taint);
  };
  const bool is_starting = std::ranges::count(taints, TaintPurpose::StartUp, purpose) > 0;
  // A taint that tells of the node's state is never tolerated. Any other is left for the next
  // remedy.
  std::vector<Taint> of_state;
  std::ranges::copy_if(taints, std::back_inserter(of_state), [&](const Taint& taint) {
    return tells_of_state(taint) || purpose(taint) == TaintPurpose::StartUp;
  });
  if (!of_state.empty()) {
    if (!node.unschedulable) out.push_back(repair(node, of_state, is_starting));
  } else if (!taints.empty()) {
    out.push_back(tolerate(context, taints));
  }
}

}  // namespace schedscope
