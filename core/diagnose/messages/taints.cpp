#include "diagnose/messages/taints.h"

namespace schedscope {

Reason advice_on_taint(std::string_view key) {
  if (key == "node-role.kubernetes.io/control-plane" || key == "node-role.kubernetes.io/master")
    return Reason("Try.LeaveControlPlane");
  if (key == "node.kubernetes.io/unschedulable") return Reason("Try.Uncordon");
  if (key.starts_with("node.kubernetes.io/")) return Reason("Try.RepairTaintedNode");
  if (key.ends_with("/agent-not-ready") || key.starts_with("readiness.k8s.io/") ||
      has_word("node.cloudprovider.kubernetes.io/uninitialized karpenter.sh/unregistered", key))
    return Reason("Try.WaitForStart");
  if (has_word("ToBeDeletedByClusterAutoscaler karpenter.sh/disrupted karpenter.sh/disruption",
               key))
    return Reason("Try.LetNodeLeave");
  if (has_word("eks.amazonaws.com/compute-type virtual-kubelet.io/provider", key))
    return Reason("Try.IgnoreServerless");
  return Reason("Try.TolerateIfMeant");
}

}  // namespace schedscope
