// DefaultStorageClass: a new claim that names no StorageClass gets the default one.

#include <nlohmann/json.hpp>

#include "admission/plugins.h"
#include "cluster/storage_classes.h"

namespace schedscope {

void admit_default_storage_class(const AdmissionRequest& request) {
  if (!request.is_for<PersistentVolumeClaim>() || request.old || !request.admits) return;
  const Field spec = request.root["spec"];
  if (spec["storageClassName"] || request.metadata.annotation(kClassAnnotation)) return;
  if (const StorageClass* usual = default_storage_class(request.objects))
    spec.json()["storageClassName"] = usual->key;
}

}  // namespace schedscope
