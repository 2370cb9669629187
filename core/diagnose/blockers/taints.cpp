#include "diagnose/blockers/taints.h"

namespace schedscope {
namespace {

// It requests the resource that the taint is named for, or selects nodes by the taint's own words.
bool is_meant_for(const Taint& taint, const Pod& pod) {
  for (const auto& [name, amount] : pod.spec->request.total.scalars) {
    const bool both_gpu =
        name.view().ends_with("/gpu") && lower_case(taint.text()).find("gpu") != std::string::npos;
    if (amount > 0 && (name == taint.key || both_gpu)) return true;
  }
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
  const std::string_view key = taint.key.view();
  return key.starts_with("node.kubernetes.io/") || key.starts_with("node.cloudprovider.") ||
         key.ends_with("not-ready") || key.ends_with("ClusterAutoscaler") ||
         key.starts_with("karpenter.sh/");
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
  if (is_meant_for(taint, pod)) return {};
  return Reason("Guard.DedicatedNodeTaint").with("taint", taint.text());
}

}  // namespace schedscope
