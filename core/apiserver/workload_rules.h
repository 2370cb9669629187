#pragma once

// What pods and workloads need beyond `rule_table.h`. See KindRules for each hook.

#include "api/pod.h"
#include "apiserver/kinds.h"

namespace schedscope {

void check_pod(const Field& root);
// For a new pod. It is no hook, since replicas share the verdict of `check`, and not their
// metadata.
void check_pod_with_metadata(const Field& metadata, const PodSpec& spec);
void check_workload(const Field& root);
void check_job(const Field& root);
void check_job_update(const Json& before, const Field& after);
void default_controller_selector(const AdmissionRequest& request);

}  // namespace schedscope
