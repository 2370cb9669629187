#include "apiserver/discovery.h"

#include "apiserver/kinds.h"
#include "base/sort.h"

namespace schedscope {
namespace {

constexpr ResourceTraits kResourceTraits[] = {
    {.kind = "Pod",
     .short_name = "po",
     .subresources = "resize",
     .selectable_fields = "spec.nodeName spec.restartPolicy spec.schedulerName status.phase "
                          "status.nominatedNodeName status.podIP spec.hostNetwork=false "
                          "spec.serviceAccountName",
     .is_replaced_to_change = true},
    {.kind = "Node", .short_name = "no", .selectable_fields = "spec.unschedulable=false"},
    {.kind = "NodeGroup", .short_name = "ng"},
    {.kind = "Namespace",
     .short_name = "ns",
     .selectable_fields = "status.phase=Active",
     .undeletable_names = "default kube-system kube-public"},
    {.kind = "Event",
     .short_name = "ev",
     .selectable_fields =
         "involvedObject.kind involvedObject.name involvedObject.namespace reason type"},
    {.kind = "Service", .short_name = "svc"},
    {.kind = "LimitRange", .short_name = "limits"},
    {.kind = "ResourceQuota", .short_name = "quota"},
    {.kind = "ReplicationController", .short_name = "rc", .subresources = "scale"},
    {.kind = "PersistentVolume", .short_name = "pv"},
    {.kind = "PersistentVolumeClaim", .short_name = "pvc", .is_replaced_to_change = true},
    {.kind = "Deployment", .short_name = "deploy", .subresources = "scale"},
    {.kind = "ReplicaSet", .short_name = "rs", .subresources = "scale"},
    {.kind = "StatefulSet", .short_name = "sts", .subresources = "scale"},
    {.kind = "DaemonSet", .short_name = "ds"},
    {.kind = "PodDisruptionBudget", .short_name = "pdb"},
    {.kind = "PodGroup", .is_replaced_to_change = true},
    {.kind = "PriorityClass", .short_name = "pc", .is_replaced_to_change = true},
    {.kind = "StorageClass", .short_name = "sc", .is_replaced_to_change = true},
    {.kind = "CustomResourceDefinition", .short_name = "crd"},
};

// Not modelled, but kubectl can generate them, so they are listed before the first one exists.
struct FamiliarKind {
  std::string_view api_version;
  ResourceTraits traits;
};
constexpr FamiliarKind kFamiliarKinds[] = {
    {"v1", {.kind = "ConfigMap", .short_name = "cm"}},
    {"v1", {.kind = "Secret"}},
    {"v1", {.kind = "ServiceAccount", .short_name = "sa"}},
    {"batch/v1", {.kind = "CronJob", .short_name = "cj"}},
};

const FamiliarKind* find_familiar(std::string_view kind, std::string_view api_version) {
  for (const FamiliarKind& each : kFamiliarKinds) {
    if (each.traits.kind == kind && each.api_version == api_version) return &each;
  }
  return nullptr;
}

// Events are made from the trace and never stored, so kinds.cpp has no rules for them.
std::vector<KindRules> modelled_kinds() {
  std::vector<KindRules> kinds = built_in_kinds();
  kinds.push_back({.kind = Symbol("Event"), .api_versions = "v1"});
  return kinds;
}

ApiResource modelled_resource(const KindRules& rules, const ObjectStore& objects) {
  const std::string_view kind = rules.kind.view();
  const std::string_view api_version = split(rules.api_versions, " ").front();
  const auto* traits = std::ranges::find(kResourceTraits, kind, &ResourceTraits::kind);
  return {.kind = std::string(kind),
          .api_version = std::string(api_version),
          .plural = plural_of(kind, group_of(api_version), objects),
          .is_namespaced = rules.scope == KindRules::Scope::Namespaced,
          .is_modelled = true,
          .traits = traits == std::end(kResourceTraits) ? ResourceTraits() : *traits};
}

}  // namespace

std::vector<ApiResource> api_resources(const ObjectStore& objects, const Behaviour& behaviour) {
  std::vector<ApiResource> resources;
  for (KindRules& rules : modelled_kinds()) {
    if (rules.served_versions) rules.api_versions = rules.served_versions(behaviour);
    if (!rules.api_versions.empty()) resources.push_back(modelled_resource(rules, objects));
  }
  for (const FamiliarKind& each : kFamiliarKinds)
    resources.push_back(api_resource(each.traits.kind, each.api_version, true, objects));
  sort_stably(resources, std::less<>(), [](const ApiResource& resource) {
    return cat(group_of(resource.api_version), ' ', resource.plural);
  });
  for (const Symbol kind : objects.kinds()) {
    const Object* sample = nullptr;
    for (const auto& [key, object] : objects.all(kind)) {
      sample = object.get();
      if (!sample->ns.empty()) break;
    }
    if (!sample) continue;
    // Someone else's kind with a familiar name is stored with its group: Service.knative.dev.
    const ApiResource other = api_resource(
        split(kind.view(), ".").front(), sample->api_version.view(), !sample->ns.empty(), objects);
    if (!other.is_modelled && !find_familiar(other.kind, other.api_version))
      resources.push_back(other);
  }
  return resources;
}

ApiResource api_resource(std::string_view kind, std::string_view api_version, bool has_namespace,
                         const ObjectStore& objects) {
  const std::string_view group = group_of(api_version);
  for (KindRules& rules : modelled_kinds()) {
    if (rules.kind != kind || group_of(rules.api_versions) != group) continue;
    if (rules.served_versions) rules.api_versions = api_version;
    return modelled_resource(rules, objects);
  }
  const FamiliarKind* familiar = find_familiar(kind, api_version);
  return {.kind = std::string(kind),
          .api_version = std::string(api_version),
          .plural = plural_of(kind, group, objects),
          .is_namespaced = has_namespace || familiar != nullptr,
          .traits = familiar ? familiar->traits : ResourceTraits()};
}

}  // namespace schedscope
