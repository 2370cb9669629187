#include "diagnose/manifests.h"

#include <nlohmann/json.hpp>

#include "diagnose/listed_fields.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

Json target_of(const Object& object) {
  Json target{{"kind", object.kind.view()}, {"name", object.name()}};
  if (!object.ns.empty()) target["namespace"] = object.ns.view();
  return target;
}

}  // namespace

Json json_field(std::string_view key, Json value) {
  Json object;
  object[std::string(key)] = std::move(value);
  return object;
}

Json only_fields(const Json& object, std::string_view keys) {
  Json kept = Json::object();
  for (const std::string_view key : split(keys, " ")) {
    if (const Json& value = json_at(object, {key}); !value.is_null())
      kept[std::string(key)] = value;
  }
  return kept;
}

Json plain_manifest(const Object& object) {
  Json manifest = listed_fields(render(object), object.kind.view());
  Json& metadata = manifest["metadata"];
  metadata = only_fields(metadata, "name namespace uid labels annotations ownerReferences");
  if (json_at(metadata, {"annotations"}).empty()) metadata.erase("annotations");
  return manifest;
}

Json replica_of(const Pod& pod) {
  Json whole = plain_manifest(pod);
  Json& spec = whole["spec"];
  Json replica = only_fields(whole, "apiVersion kind metadata");
  Json& kept = replica["spec"] = only_fields(
      spec,
      "activeDeadlineSeconds affinity hostNetwork hostUsers nodeSelector overhead preemptionPolicy "
      "priority "
      "priorityClassName resourceClaims resources restartPolicy schedulerName schedulingGates "
      "schedulingGroup "
      "terminationGracePeriodSeconds tolerations topologySpreadConstraints");
  for (const char* list : {"initContainers", "containers"}) {
    for (const Json& container : spec[list])
      kept[list].push_back(
          only_fields(container, "name image ports resources restartPolicy restartPolicyRules"));
  }
  for (const PodVolume& volume : pod.spec->volumes)
    kept["volumes"].push_back(spec["volumes"][volume.position]);
  for (const auto& [name, claim] : pod.generated_claims) {
    Json& entry = replica["status"]["resourceClaimStatuses"].emplace_back();
    entry["name"] = name.view();
    if (!claim.empty()) entry["resourceClaimName"] = claim;
  }
  return replica;
}

Json affinity_patch(const char* side, Json rules) {
  return json_field("affinity", json_field(side, std::move(rules)));
}

Json container_patch(const Container& container, Json fields) {
  fields["name"] = container.name.view();
  return json_field(container.role == Container::Role::Regular ? "containers" : "initContainers",
                    Json::array({std::move(fields)}));
}

Json resources_patch(Symbol resource, const Json& amount) {
  Json resources = json_field("requests", json_field(resource.view(), amount));
  if (is_extended_resource(resource) || is_huge_pages(resource))
    resources["limits"] = resources["requests"];
  return json_field("resources", std::move(resources));
}

Json taints_without(const Node& node, const std::function<bool(const Taint&)>& drops) {
  Json kept = Json::array();
  for (const Taint& taint : node.taints) {
    if (drops(taint)) continue;
    Json& entry =
        kept.emplace_back(Json{{"key", taint.key.view()}, {"effect", name_of(taint.effect)}});
    if (!taint.value.empty()) entry["value"] = taint.value.view();
  }
  return kept;
}

Json apply_step(Json objects) {
  Json step;
  step["apply"] = std::move(objects);
  return step;
}

Json patch_step(const Object& object, Json merge) {
  Json step;
  (step["patch"] = target_of(object))["merge"] = std::move(merge);
  return step;
}

Json label_step(const Node& node, Json labels) {
  return patch_step(node, json_field("metadata", json_field("labels", std::move(labels))));
}

void add_removal(Json& steps, const Object& object) {
  if (object.has_finalizers) {
    steps.push_back(patch_step(object, parse_json(R"({"metadata":{"finalizers":null}})")));
    if (object.grace_is_over) return;
  }
  steps.emplace_back()["delete"] = target_of(object);
}

void add_all(Json& list, const Json& more) {
  for (const Json& item : more) list.push_back(item);
}

Json in_one_go(Json steps) {
  if (steps.empty()) steps.push_back(Json::object());
  for (Json& step : steps) step["wait"] = &step == &steps.back() ? kSettlingTime : "0s";
  return steps;
}

}  // namespace schedscope
