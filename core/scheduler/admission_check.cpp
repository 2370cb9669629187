#include "scheduler/admission_check.h"

#include "api/basic_fit.h"

namespace schedscope {
namespace {

std::vector<AdmissionFailure> lacking_resources(const Pod& pod, const NodeInfo& node) {
  std::vector<AdmissionFailure> failures;
  for_each_requested(pod.spec->request.total, [&](Symbol resource, std::int64_t requested) {
    const std::int64_t used = node.requested.get(resource);
    const std::int64_t capacity = node.allocatable.get(resource);
    if (!exceeds_room(requested, capacity, used)) return;
    failures.push_back({Symbol("NodeResourcesFit"), shortage_reason(resource), resource, requested,
                        used, capacity});
  });
  return failures;
}

}  // namespace

std::vector<AdmissionFailure> admission_check(const Pod& pod, const NodeInfo& node,
                                              FailuresWanted wanted) {
  std::vector<AdmissionFailure> failures = lacking_resources(pod, node);
  const auto check = [&](bool passes, std::string_view plugin, const char* reason) {
    if (passes || (wanted == FailuresWanted::First && !failures.empty())) return;
    failures.push_back({Symbol(plugin), reason});
  };
  check(pod.spec->accepts(*node.node), "NodeAffinity", kNodeAffinityReason);
  check(!pod.is_assigned() || pod.node_name == node.name, "NodeName", kNodeNameReason);
  check(!first_clash(pod.spec->host_ports, node.used_ports), "NodePorts", kNodePortsReason);
  return failures;
}

Reason pre_check(const Pod& pod, const NodeInfo& node) {
  const auto failures = admission_check(pod, node, FailuresWanted::First);
  if (!failures.empty()) return Reason::verbatim(failures.front().reason);
  for (const Taint& taint : node.node->taints) {
    if (taint.effect == TaintEffect::NoSchedule && !tolerates(pod.spec->tolerations, taint)) {
      return Reason("PreCheck.NotTolerated").with("taint", taint.text());
    }
  }
  return {};
}

}  // namespace schedscope
