#include "admission/admission.h"

#include "admission/plugins.h"
#include "api/policies.h"

namespace schedscope {

// Upstream's names and order, from pkg/kubeapiserver/options/plugins.go.
AdmissionChain default_admission_chain() {
  static const AdmissionPlugin chain[] = {
      {.name = "NamespaceLifecycle", .validate = validate_namespace_lifecycle},
      {.name = "LimitRanger", .admit = admit_limit_ranges, .reads = LimitRange::kKind},
      {.name = "Priority", .admit = admit_priority, .reads = PriorityClass::kKind},
      {.name = kDefaultTolerationSeconds, .admit = admit_default_tolerations},
      {.name = "DefaultStorageClass", .admit = admit_default_storage_class},
      {.name = "PersistentVolumeClaimResize", .admit = admit_claim_resize},
      {.name = "RuntimeClass", .admit = admit_runtime_class, .reads = RuntimeClass::kKind},
      // PodTopologyLabels comes here. It needs each replica's node, so ApiServer calls it.
      {.name = "NodeDeclaredFeatureValidator", .validate = validate_declared_features},
      {.name = "PodResizeValidator", .validate = validate_pod_resize},
      {.name = "PodGroupWorkloadExists", .admit = admit_template_reference},
      // In place of PodSecurity, PodNodeSelector, PodTolerationRestriction and webhooks.
      {.name = "NotModelled",
       .admit = warn_of_namespace_marks,
       .reads = Namespace::kKind,
       .only_warns = true},
      // Owners learn of no change to a quota, and try again in their own time.
      {.name = "ResourceQuota", .validate = validate_resource_quotas},
  };
  return chain;
}

bool may_lift_refusal(AdmissionChain chain, Symbol changed_kind) {
  return std::ranges::any_of(chain, [&](const AdmissionPlugin& plugin) {
    return plugin.reads == changed_kind && !plugin.only_warns;
  });
}

}  // namespace schedscope
