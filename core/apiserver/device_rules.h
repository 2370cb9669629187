#pragma once

// What the kinds of resource.k8s.io need beyond `rule_table.h`. See KindRules for each hook.

#include "apiserver/kinds.h"

namespace schedscope {

// The beta versions are read only in objects that came from a cluster.
inline constexpr std::string_view kDeviceApiVersions =
    "resource.k8s.io/v1 resource.k8s.io/v1beta2 resource.k8s.io/v1beta1";

inline constexpr std::string_view kTaintRuleVersions =
    "resource.k8s.io/v1 resource.k8s.io/v1beta2 resource.k8s.io/v1alpha3";
inline std::string_view served_taint_rule_versions(const Behaviour& behaviour) {
  return behaviour.device_taint_rules ? kTaintRuleVersions : "";
}

// The defaults also drop the fields whose feature gates are off.
void set_device_class_defaults(const AdmissionRequest& request);
void set_slice_defaults(const AdmissionRequest& request);
// These two are for a claim or a template.
void set_device_claim_defaults(const AdmissionRequest& request);
void check_admin_access(const AdmissionRequest& request);
// A claim that is applied again keeps the scheduler's finalizer.
void carry_over_device_claim(const Json& before, const Field& after);

}  // namespace schedscope
