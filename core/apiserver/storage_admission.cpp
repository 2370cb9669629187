#include "apiserver/storage_admission.h"

#include <nlohmann/json.hpp>

#include "apiserver/field_rules.h"
#include "apiserver/limit_ranges.h"
#include "cluster/storage_classes.h"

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

void admit_claim_resize(const Field& size, const PersistentVolumeClaim& old, const Review& review) {
  if (!size || size.quantity().rounded_to_millis() == old.size) return;
  if (old.phase != PersistentVolumeClaim::Phase::Bound) {
    size.fail("only a bound claim can be resized; delete the claim and create it again");
  }
  apply_claim_limits(size, old.ns, review.objects);
  if (size.quantity() < old.size) {
    // A request to grow can be taken back in part, while the volume has not grown.
    const Field actual = review.root["status"]["capacity"]["storage"];
    if (actual && size.quantity() > actual.quantity()) return;
    size.fail("a claim cannot shrink; keep its size, or create another");
  }
  const StorageClass* storage_class = class_of(old, review.objects);
  if (!storage_class || !storage_class->allows_expansion) {
    size.fail("the claim's StorageClass does not let it grow; set allowVolumeExpansion there");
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

void prepare_volume(const Review& review) {
  const Field spec = review.root["spec"].required();
  default_field(spec, "persistentVolumeReclaimPolicy", "Retain");
  default_field(spec, "volumeMode", "Filesystem");
  default_field(review.root.ensure("status"), "phase", "Pending");
}

void carry_over_volume(const Json& before, const Field& after) {
  carry_over_binding(before, after, {"claimRef"});
}

void check_volume_update(const Json& before, const Field& after) {
  const Json& affinity = json_at(before, {"spec", "nodeAffinity"});
  const Field now = after["spec"]["nodeAffinity"];
  if (affinity.is_null() || (now && means_the_same(with_stable_labels(affinity), now.json(), "")))
    return;
  refuse_change(before, after, {"spec", "nodeAffinity"});
}

void prepare_volume_claim(const Review& review) {
  const Field spec = review.root["spec"].required();
  default_field(spec, "volumeMode", "Filesystem");
  default_field(review.root.ensure("status"), "phase", "Pending");
  const Field size = spec["resources"]["requests"]["storage"];
  if (review.old) admit_claim_resize(size, *as<PersistentVolumeClaim>(review.old), review);
  if (review.old || !review.admits) return;
  apply_claim_limits(size, review.metadata.ns, review.objects);
  const StorageClass* usual = default_storage_class(review.objects);
  if (usual && !review.metadata.annotation(kClassAnnotation))
    default_field(spec, "storageClassName", usual->key);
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
  for (const Json& old : json_at(before, {"spec", "drivers"})) {
    for (const Field& driver : after["spec"]["drivers"].items()) {
      if (json_at(old, {"name"}) != driver["name"].text()) continue;
      if (means_the_same(old, driver.json(), "drivers")) continue;
      driver.fail("a driver's entry is immutable; delete the CSINode and create it again");
    }
  }
}

}  // namespace schedscope
