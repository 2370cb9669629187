#include "apiserver/older_gates.h"

#include "base/parts.h"

namespace schedscope {
namespace {

void drop_unless(bool is_on, const Field& owner, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (!is_on) owner.drop(key, Reason("Pod.FieldOfGateThatIsOff"));
  }
}

}  // namespace

void drop_fields_of_older_gates(const Field& pod_spec) {
  const Behaviour& has = pod_spec.behaviour();
  if (has.sidecars && has.node_inclusion_policies && has.spread_label_keys &&
      has.affinity_label_keys) {
    return;
  }
  require_full_engine();
  for (const Field& container : pod_spec["initContainers"].items()) {
    drop_unless(has.sidecars, container, {"restartPolicy"});
  }
  for (const Field& constraint : pod_spec["topologySpreadConstraints"].items()) {
    drop_unless(has.node_inclusion_policies, constraint,
                {"nodeAffinityPolicy", "nodeTaintsPolicy"});
    drop_unless(has.spread_label_keys, constraint, {"matchLabelKeys"});
  }
  for (const char* side : {"podAffinity", "podAntiAffinity"}) {
    const Field rules = pod_spec["affinity"][side];
    std::vector<Field> terms = rules["requiredDuringSchedulingIgnoredDuringExecution"].items();
    for (const Field& item : rules["preferredDuringSchedulingIgnoredDuringExecution"].items()) {
      terms.push_back(item["podAffinityTerm"]);
    }
    for (const Field& term : terms) {
      drop_unless(has.affinity_label_keys, term, {"matchLabelKeys", "mismatchLabelKeys"});
    }
  }
}

}  // namespace schedscope
