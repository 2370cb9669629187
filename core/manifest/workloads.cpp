#include "manifest/metadata.h"
#include "manifest/objects.h"
#include "manifest/pod_spec.h"
#include "manifest/selectors.h"

namespace schedscope {
namespace {

// `workload.selector` must be set.
void decode_template(const Field& spec, Workload& workload) {
  workload.replicas = spec["replicas"].int32(1, 0);
  const Field pod = spec["template"].required().only("metadata spec");
  Object metadata;
  decode_metadata(pod["metadata"], metadata);
  decode_pod_spec(pod["spec"], workload.ns);
  if (workload.selector.requirements().empty()) {
    spec["selector"].refuse("a selector with at least one label is needed; add matchLabels");
  } else if (!workload.selector.matches(metadata.labels)) {
    pod["metadata"]["labels"].refuse(cat("the selector ", workload.selector.id(),
                                         " does not match these labels; make them agree"));
  }
}

void decode_workload(const Field& root, std::string_view spec_fields, Workload& workload) {
  const Field spec = root.only(kUsualFields)["spec"].required().only(spec_fields);
  workload.selector = decode_selector(spec["selector"]);
  decode_template(spec, workload);
}

}  // namespace

void decode(const Field& root, Service& service) {
  service.selector = decode_labels(root.only(kUsualFields)["spec"]["selector"]);
}

void decode(const Field& root, Deployment& deployment) {
  decode_workload(root,
                  "replicas selector template strategy minReadySeconds revisionHistoryLimit paused "
                  "progressDeadlineSeconds",
                  deployment);
}

void decode(const Field& root, ReplicaSet& replica_set) {
  decode_workload(root, "replicas selector template minReadySeconds", replica_set);
}

void decode(const Field& root, StatefulSet& stateful_set) {
  decode_workload(root,
                  "replicas selector template volumeClaimTemplates serviceName podManagementPolicy "
                  "updateStrategy revisionHistoryLimit minReadySeconds ordinals "
                  "persistentVolumeClaimRetentionPolicy",
                  stateful_set);
}

void decode(const Field& root, ReplicationController& controller) {
  const Field spec =
      root.only(kUsualFields)["spec"].required().only("replicas selector template minReadySeconds");
  Labels labels = decode_labels(spec["selector"]);
  if (labels.empty()) labels = decode_labels(spec["template"]["metadata"]["labels"]);
  controller.selector = Selector(equality_requirements(labels));
  decode_template(spec, controller);
}

}  // namespace schedscope
