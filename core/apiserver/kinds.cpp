#include "apiserver/kinds.h"

#include <nlohmann/json.hpp>

#include "api/cluster_event.h"
#include "apiserver/device_rules.h"
#include "apiserver/node_group_rules.h"
#include "apiserver/pod_defaults.h"
#include "apiserver/pod_group_rules.h"
#include "apiserver/pod_update.h"
#include "apiserver/storage_rules.h"
#include "apiserver/workload_rules.h"
#include "manifest/devices.h"
#include "manifest/node_groups.h"
#include "manifest/objects.h"
#include "manifest/pod_groups.h"
#include "manifest/storage.h"

namespace schedscope {
namespace {

constexpr auto kClusterWide = KindRules::Scope::Cluster;

// Built-in kinds that cannot change a scheduling decision. Their content is never kept.
constexpr std::string_view kIrrelevantKinds =
    "ConfigMap Secret ServiceAccount Endpoints EndpointSlice Event Role RoleBinding ClusterRole "
    "ClusterRoleBinding Ingress IngressClass NetworkPolicy Lease ControllerRevision PodTemplate "
    "APIService CertificateSigningRequest ComponentStatus FlowSchema PriorityLevelConfiguration "
    "IPAddress ServiceCIDR";
// Built-in kinds that can, and are not modelled.
constexpr std::string_view kUnmodelledKinds =
    "CronJob HorizontalPodAutoscaler MutatingWebhookConfiguration "
    "ValidatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding "
    "Binding VolumeAttributesClass";

template <class T>
std::shared_ptr<Object> decode_as(const Field& root, const Object& metadata) {
  require_engine_for<T>();
  auto object = std::make_shared<T>();
  static_cast<Object&>(*object) = metadata;
  decode(root, *object);
  return object;
}

template <class T>
KindRules rules_of(std::string_view api_versions, KindRules rules = {}) {
  rules.kind = T::kKind;
  rules.api_versions = api_versions;
  rules.decode = decode_as<T>;
  return rules;
}

void default_allocatable(const AdmissionRequest& request) {
  const Field status = request.root["status"];
  if (!status["allocatable"] && status["capacity"]) {
    status.json()["allocatable"] = status["capacity"].json();
  }
}

void label_with_own_name(const AdmissionRequest& request) {
  request.root["metadata"].ensure("labels").json()["kubernetes.io/metadata.name"] =
      request.metadata.name();
}

// What a controller or a cloud has set once.
void carry_over_node(const Json& before, const Field& after) {
  for (const char* key : {"podCIDR", "podCIDRs", "providerID"}) {
    const Json& value = json_at(before, {"spec", key});
    if (!value.is_null()) after.ensure("spec").json().emplace(key, value);
  }
}

}  // namespace

const std::vector<KindRules>& built_in_kinds() {
  static const std::vector<KindRules> kinds{
      {.kind = Pod::kKind,
       .api_versions = "v1",
       .set_defaults = set_pod_defaults,
       .prepare_for_create = prepare_new_pod,
       .carry_over = carry_over_pod,
       .check = check_pod,
       .check_update = check_pod_update},
      rules_of<Node>("v1", {.scope = kClusterWide,
                            .set_defaults = default_allocatable,
                            .carry_over = carry_over_node}),
      rules_of<NodeGroup>("schedscope/v1", {.scope = kClusterWide,
                                            .set_defaults = check_node_group_size,
                                            .check = check_node_template}),
      rules_of<Namespace>(
          "v1", {.scope = kClusterWide, .set_defaults = label_with_own_name, .comes_first = true}),
      rules_of<PriorityClass>("scheduling.k8s.io/v1", {.scope = kClusterWide, .comes_first = true}),
      rules_of<RuntimeClass>("node.k8s.io/v1", {.scope = kClusterWide, .comes_first = true}),
      rules_of<LimitRange>("v1", {.comes_first = true}),
      rules_of<ResourceQuota>("v1", {.comes_first = true}),
      rules_of<PodDisruptionBudget>("policy/v1"),
      rules_of<CustomResourceDefinition>("apiextensions.k8s.io/v1",
                                         {.scope = kClusterWide, .keeps_content = false}),
      rules_of<PersistentVolume>("v1", {.scope = kClusterWide,
                                        .set_defaults = set_volume_defaults,
                                        .carry_over = carry_over_volume,
                                        .check_update = check_volume_update,
                                        .event_resource = resource::kPersistentVolume}),
      rules_of<PersistentVolumeClaim>("v1", {.set_defaults = set_volume_claim_defaults,
                                             .carry_over = carry_over_volume_claim,
                                             .check_update = check_volume_claim_update,
                                             .event_resource = resource::kPersistentVolumeClaim}),
      rules_of<StorageClass>(
          "storage.k8s.io/v1",
          {.scope = kClusterWide, .event_resource = resource::kStorageClass, .comes_first = true}),
      rules_of<CsiNode>("storage.k8s.io/v1", {.scope = kClusterWide,
                                              .check_update = check_csi_node_update,
                                              .event_resource = resource::kCsiNode}),
      rules_of<CsiDriver>("storage.k8s.io/v1",
                          {.scope = kClusterWide, .event_resource = resource::kCsiDriver}),
      rules_of<CsiStorageCapacity>("storage.k8s.io/v1",
                                   {.event_resource = resource::kCsiStorageCapacity}),
      rules_of<VolumeAttachment>(
          "storage.k8s.io/v1",
          {.scope = kClusterWide, .event_resource = resource::kVolumeAttachment}),
      rules_of<DeviceClass>(kDeviceApiVersions, {.scope = kClusterWide,
                                                 .set_defaults = set_device_class_defaults,
                                                 .event_resource = resource::kDeviceClass}),
      rules_of<ResourceSlice>(kDeviceApiVersions, {.scope = kClusterWide,
                                                   .set_defaults = set_slice_defaults,
                                                   .event_resource = resource::kResourceSlice}),
      rules_of<DeviceTaintRule>(
          kTaintRuleVersions,
          {.scope = kClusterWide, .served_versions = served_taint_rule_versions}),
      rules_of<ResourceClaim>(kDeviceApiVersions, {.set_defaults = set_device_claim_defaults,
                                                   .prepare_for_create = check_admin_access,
                                                   .carry_over = carry_over_device_claim,
                                                   .event_resource = resource::kResourceClaim}),
      rules_of<ResourceClaimTemplate>(
          kDeviceApiVersions,
          {.set_defaults = set_device_claim_defaults, .prepare_for_create = check_admin_access}),
      rules_of<PodGroup>(kBetaGroupVersions, {.set_defaults = set_pod_group_defaults,
                                              .served_versions = served_group_versions,
                                              .check_is_served = check_group_is_served,
                                              .event_resource = resource::kPodGroup}),
      rules_of<GroupWorkload>(kBetaGroupVersions, {.set_defaults = set_workload_defaults,
                                                   .served_versions = served_group_versions,
                                                   .check_is_served = check_group_is_served,
                                                   .comes_first = true}),
      rules_of<Service>("v1"),
      rules_of<Deployment>("apps/v1", {.check = check_workload}),
      rules_of<ReplicaSet>("apps/v1", {.check = check_workload}),
      rules_of<StatefulSet>("apps/v1", {.check = check_workload}),
      rules_of<DaemonSet>("apps/v1", {.check = check_workload}),
      rules_of<Job>("batch/v1", {.check = check_job, .check_update = check_job_update}),
      rules_of<ReplicationController>(
          "v1", {.set_defaults = default_controller_selector, .check = check_workload}),
  };
  return kinds;
}

namespace {

[[noreturn]] void refuse_kind(const Field& kind) {
  std::vector<std::string_view> known = split(kIrrelevantKinds, " ");
  std::ranges::copy(split(kUnmodelledKinds, " "), std::back_inserter(known));
  for (const KindRules& rules : built_in_kinds()) known.push_back(rules.kind.view());
  kind.fail(Reason("Kind.Unknown")
                .with("kind", kind.text())
                .with("suggestion", did_you_mean(kind.text(), known)));
}

}  // namespace

KindRules rules_for(const Field& root) {
  const Field kind = root["kind"].required();
  const Field version = root["apiVersion"].required();
  KindRules rules = rules_for(kind.symbol());
  if (rules.check_is_served && group_of(version.text()) == group_of(rules.api_versions)) {
    return rules.check_is_served(root) ? rules : rules_for_foreign(root);
  }
  if (version.text() == rules.api_versions || has_word(rules.api_versions, version.text())) {
    return rules;
  }
  const std::string_view group = group_of(version.text());
  const std::string_view preferred = split(rules.api_versions, " ").front();
  // Only the groups of Kubernetes itself have no dot.
  const bool is_native = group.find('.') == std::string_view::npos;
  const bool is_stored = root.document().from_cluster;
  if (preferred.empty()) {
    if (is_native && !is_stored && rules.could_matter && !has_word(kUnmodelledKinds, kind.text()))
      refuse_kind(kind);
    return rules;
  }
  if (is_native || group == group_of(preferred)) {
    if (!is_stored) {
      version.fail(Reason("Kind.NotServed")
                       .with("kind", kind.text())
                       .with("version", version.text())
                       .with("preferred", preferred));
    }
    version.warn(Reason("Kind.ReadAsPreferred")
                     .with("version", version.text())
                     .with("preferred", preferred));
    return rules;
  }
  // Someone else's kind with a familiar name, such as Knative's Service.
  return rules_for_foreign(root);
}

KindRules rules_for_foreign(const Field& root) {
  const std::string_view group = group_of(root["apiVersion"].text());
  return rules_for(Symbol(cat(root["kind"].text(), '.', group.empty() ? "core" : group)));
}

KindRules rules_for(Symbol kind) {
  const auto found = std::ranges::find(built_in_kinds(), kind, &KindRules::kind);
  if (found != built_in_kinds().end()) return *found;
  const bool irrelevant = has_word(kIrrelevantKinds, kind.view());
  return {.kind = kind,
          .scope = KindRules::Scope::AsWritten,
          .keeps_content = !irrelevant,
          .could_matter = !irrelevant};
}

Symbol event_resource_of(const Object& object, const ObjectStore& objects) {
  const KindRules rules = rules_for(object.kind);
  if (!rules.could_matter) return rules.event_resource;
  const std::string_view group = group_of(object.api_version.view());
  const std::string_view kind = split(object.kind.view(), ".").front();
  return Symbol(cat(plural_of(kind, group, objects), '.',
                    split(object.api_version.view(), "/").back(), '.', group));
}

}  // namespace schedscope
