#include "diagnose/blockers/taints.h"

#include "diagnose/platform/node_marks.h"

namespace schedscope {
namespace {

// It requests the resource that the taint is named for, or selects nodes by the taint's own words.
bool is_meant_for(const Taint& taint, const Pod& pod) {
  for (const auto& [name, amount] : pod.spec->request.total.scalars) {
    const bool both_gpu =
        name.view().ends_with("/gpu") && lower_case(taint.text()).find("gpu") != std::string::npos;
    if (amount > 0 && (name == taint.key || both_gpu)) return true;
  }
  if (purpose_of(taint) == TaintPurpose::Serverless)
    return pod.spec->node_selector.has(Symbol("type"));
  std::vector<Requirement> wanted = equality_requirements(pod.spec->node_selector);
  if (const auto& required = pod.spec->node_affinity.required) {
    for (const NodeSelectorTerm& term : required->terms)
      wanted.insert(wanted.end(), term.labels.begin(), term.labels.end());
  }
  return std::ranges::any_of(wanted, [&](const Requirement& each) {
    const bool names_value =
        each.op == Operator::In && std::ranges::count(each.values, taint.value) > 0;
    return each.key == taint.key && (names_value || taint.value.empty());
  });
}

}  // namespace

std::vector<Taint> barring_taints(const Pod& pod, const Node& node) {
  std::vector<Taint> found;
  for (const Taint& taint : node.taints) {
    if (first_barring_taint({&taint, 1}, pod.spec->tolerations)) found.push_back(taint);
  }
  return found;
}

bool tells_of_state(const Taint& taint) {
  const TaintPurpose purpose = purpose_of(taint);
  return purpose == TaintPurpose::Unfit || purpose == TaintPurpose::StartUp ||
         purpose == TaintPurpose::Leaving;
}

bool is_out_of_bounds(const Node& node, const Pod& pod) {
  const auto asks_for_virtual_node = [&] {
    return !is_fargate(node) &&
           pod.spec->node_selector.find(Symbol("type")) == Symbol("virtual-kubelet");
  };
  return is_leaving(node) || (is_serverless(node) && !asks_for_virtual_node());
}

bool marks_control_plane(Symbol key) {
  return key == "node-role.kubernetes.io/control-plane" || key == "node-role.kubernetes.io/master";
}

Reason guard_of(const Taint& taint, const Pod& pod) {
  if (marks_control_plane(taint.key))
    return Reason("Guard.ControlPlaneTaint").with("taint", taint.key);
  if (tells_of_state(taint)) return Reason("Guard.UnfitNodeTaint").with("taint", taint.key);
  if (const Toleration* range = range_for(taint, pod.spec->tolerations))
    return Reason("Guard.TaintOutOfRange").with("toleration", range->text());
  const TaintPurpose purpose = purpose_of(taint);
  if (purpose == TaintPurpose::Spot || is_meant_for(taint, pod)) return {};
  if (purpose == TaintPurpose::Hardware)
    return Reason("Guard.HardwareTaint").with("taint", taint.text());
  if (purpose == TaintPurpose::Reserved)
    return Reason("Guard.ReservedTaint").with("taint", taint.text());
  return Reason("Guard.DedicatedNodeTaint").with("taint", taint.text());
}

}  // namespace schedscope
