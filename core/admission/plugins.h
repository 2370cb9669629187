#pragma once

// The stages of the admission plugins. Each plugin has a file of its name.

#include "admission/admission.h"
#include "api/pod.h"

namespace schedscope {

void validate_namespace_lifecycle(const FinalRequest& request);
void admit_limit_ranges(const AdmissionRequest& request);
void admit_priority(const AdmissionRequest& request);
void admit_default_tolerations(const AdmissionRequest& request);
void admit_default_storage_class(const AdmissionRequest& request);
void admit_claim_resize(const AdmissionRequest& request);
void admit_runtime_class(const AdmissionRequest& request);
void validate_declared_features(const FinalRequest& request);
void validate_pod_resize(const FinalRequest& request);
void admit_template_reference(const AdmissionRequest& request);
void warn_of_namespace_marks(const AdmissionRequest& request);
void validate_resource_quotas(const FinalRequest& request);

// For a pod or a workload. It is no stage, as it reads metadata, which replicas do not share.
void warn_of_pod_marks(const Field& root);

inline constexpr std::string_view kDefaultTolerationSeconds = "DefaultTolerationSeconds";
// What that plugin adds.
inline constexpr std::string_view kDefaultTolerations =
    R"([{"effect":"NoExecute","key":"node.kubernetes.io/not-ready","operator":"Exists",)"
    R"("tolerationSeconds":300},)"
    R"({"effect":"NoExecute","key":"node.kubernetes.io/unreachable","operator":"Exists",)"
    R"("tolerationSeconds":300}])";

}  // namespace schedscope
