#include "apiserver/storage_rules.h"

#include <nlohmann/json.hpp>

#include "api/storage.h"
#include "apiserver/field_rules.h"

namespace schedscope {
namespace {

void default_field(const Field& map, const char* key, const Json& value) {
  if (!map[key]) map.json()[key] = value;
}

void carry_over_binding(const Json& before, const Field& after,
                        std::initializer_list<const char*> spec_fields) {
  for (const char* key : spec_fields) {
    const Json& value = json_at(before, {"spec", key});
    if (!value.is_null()) default_field(after["spec"].required(), key, value);
  }
  const Json& annotations = json_at(before, {"metadata", "annotations"});
  for (const std::string_view key :
       {kBindCompleted, kBoundByController, kProvisionedBy, kSelectedNode, kStorageProvisioner}) {
    if (!annotations.contains(key)) continue;
    after["metadata"].ensure("annotations").json().emplace(key, annotations[key]);
  }
}

// The one change that a volume's node affinity allows: a beta label may take its final name.
Json with_stable_labels(const Json& affinity) {
  std::string text = json_text(affinity);
  for (const auto& [beta, stable] :
       {std::pair{"failure-domain.beta.kubernetes.io/", "topology.kubernetes.io/"},
        {"beta.kubernetes.io/instance-type", "node.kubernetes.io/instance-type"},
        {"\"beta.kubernetes.io/", "\"kubernetes.io/"}})
    text = join(split(text, beta), stable);
  return parse_json(text);
}

}  // namespace

void set_volume_defaults(const AdmissionRequest& request) {
  const Field spec = request.root["spec"].required();
  default_field(spec, "persistentVolumeReclaimPolicy", "Retain");
  default_field(spec, "volumeMode", "Filesystem");
  default_field(request.root.ensure("status"), "phase", "Pending");
}

void carry_over_volume(const Json& before, const Field& after) {
  carry_over_binding(before, after, {"claimRef"});
}

void check_volume_update(const Json& before, const Field& after) {
  if (after.behaviour().volume_affinity_is_mutable) return;
  const Json& affinity = json_at(before, {"spec", "nodeAffinity"});
  const Field now = after["spec"]["nodeAffinity"];
  if (affinity.is_null() || (now && means_the_same(with_stable_labels(affinity), now.json(), "")))
    return;
  refuse_change(before, after, {"spec", "nodeAffinity"});
}

void set_volume_claim_defaults(const AdmissionRequest& request) {
  const Field spec = request.root["spec"].required();
  default_field(spec, "volumeMode", "Filesystem");
  default_field(request.root.ensure("status"), "phase", "Pending");
}

void carry_over_volume_claim(const Json& before, const Field& after) {
  carry_over_binding(before, after, {"volumeName", "storageClassName"});
}

void check_volume_claim_update(const Json& before, const Field& after) {
  // The class may be given once. If the older annotation names it, the field may take that over.
  const Json& annotated = json_at(before, {"metadata", "annotations", kClassAnnotation});
  const bool was_named = !json_at(before, {"spec", "storageClassName"}).is_null();
  const bool takes_over = !was_named && !annotated.is_null() &&
                          json_at(after.json(), {"spec", "storageClassName"}) == annotated;
  if (!takes_over || after["metadata"]["annotations"][kClassAnnotation])
    refuse_change(before, after, {"metadata", "annotations", kClassAnnotation});
  if (!takes_over && (was_named || !annotated.is_null()))
    refuse_change(before, after, {"spec", "storageClassName"});
}

void check_csi_node_update(const Json& before, const Field& after) {
  const auto fixed_part = [&](Json driver) {
    if (after.behaviour().attach_limits_are_mutable) driver.erase("allocatable");
    return driver;
  };
  for (const Json& old : json_at(before, {"spec", "drivers"})) {
    for (const Field& driver : after["spec"]["drivers"].items()) {
      if (json_at(old, {"name"}) != driver["name"].text()) continue;
      if (means_the_same(fixed_part(old), fixed_part(driver.json()), "drivers")) continue;
      driver.fail("CsiNode.DriverIsImmutable");
    }
  }
}

}  // namespace schedscope
