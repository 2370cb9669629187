#include "apiserver/storage_admission.h"

#include <nlohmann/json.hpp>

#include "apiserver/pod_update.h"
#include "cluster/storage_classes.h"
#include "manifest/disks.h"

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

void admit_claim_resize(const Field& size, const PersistentVolumeClaim& old,
                        const ObjectStore& objects) {
  if (!size || size.quantity().rounded_to_millis() == old.size) return;
  if (old.phase != PersistentVolumeClaim::Phase::Bound) {
    size.fail("only a bound claim can be resized; delete the claim and create it again");
  }
  if (size.quantity() < old.size)
    size.fail("a claim cannot shrink; keep its size, or create another");
  const StorageClass* storage_class = class_of(old, objects);
  if (!storage_class || !storage_class->allows_expansion) {
    size.fail("the claim's StorageClass does not let it grow; set allowVolumeExpansion there");
  }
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
  for (const std::string_view source : split(kDiskSources, " "))
    refuse_change(before, after, {"spec", source});
  for (const char* key : {"local", "volumeMode"}) refuse_change(before, after, {"spec", key});
  if (!json_at(before, {"spec", "nodeAffinity"}).is_null()) {
    refuse_change(before, after, {"spec", "nodeAffinity"});
  }
}

void prepare_volume_claim(const Review& review) {
  const Field spec = review.root["spec"].required();
  default_field(spec, "volumeMode", "Filesystem");
  default_field(review.root.ensure("status"), "phase", "Pending");
  if (const auto old = review.objects.find<PersistentVolumeClaim>(review.metadata.key)) {
    admit_claim_resize(spec["resources"]["requests"]["storage"], *old, review.objects);
  } else if (review.admits && !review.metadata.annotation(kClassAnnotation)) {
    if (const StorageClass* chosen = default_storage_class(review.objects)) {
      default_field(spec, "storageClassName", chosen->key);
    }
  }
}

void carry_over_volume_claim(const Json& before, const Field& after) {
  carry_over_binding(before, after, {"volumeName", "storageClassName"});
}

void check_volume_claim_update(const Json& before, const Field& after) {
  for (const char* key : {"accessModes", "selector", "volumeMode", "dataSource", "dataSourceRef"}) {
    refuse_change(before, after, {"spec", key});
  }
  refuse_change(before, after, {"metadata", "annotations", kClassAnnotation});
  // Each of these may be given once.
  if (!is_equivalent(json_at(before, {"spec", "volumeName"}), Json())) {
    refuse_change(before, after, {"spec", "volumeName"});
  }
  if (!json_at(before, {"spec", "storageClassName"}).is_null()) {
    refuse_change(before, after, {"spec", "storageClassName"});
  }
  if (after["status"]["phase"].text() != "Bound" && after.behaviour().volume_attributes_classes) {
    refuse_change(before, after, {"spec", "volumeAttributesClassName"});
  }
}

void prepare_storage_class(const Review& review) {
  default_field(review.root, "reclaimPolicy", "Delete");
  default_field(review.root, "volumeBindingMode", "Immediate");
}

void check_storage_class_update(const Json& before, const Field& after) {
  for (const char* key : {"provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"}) {
    refuse_change(before, after, {key});
  }
}

void prepare_csi_driver(const Review& review) {
  const Field spec = review.root.ensure("spec");
  default_field(spec, "attachRequired", true);
  default_field(spec, "storageCapacity", false);
  default_field(spec, "volumeLifecycleModes", Json::array({"Persistent"}));
}

void check_csi_driver_update(const Json& before, const Field& after) {
  for (const char* key : {"attachRequired", "volumeLifecycleModes"})
    refuse_change(before, after, {"spec", key});
}

void check_csi_node_update(const Json& before, const Field& after) {
  for (const Json& old : json_at(before, {"spec", "drivers"})) {
    for (const Field& driver : after["spec"]["drivers"].items()) {
      if (old["name"] != driver["name"].text()) continue;
      if (is_equivalent(old, driver.json())) continue;
      driver.fail("a driver's entry is immutable; delete the CSINode and create it again");
    }
  }
}

void check_storage_capacity_update(const Json& before, const Field& after) {
  for (const char* key : {"storageClassName", "nodeTopology"}) refuse_change(before, after, {key});
}

void check_attachment_update(const Json& before, const Field& after) {
  refuse_change(before, after, {"spec"});
}

}  // namespace schedscope
