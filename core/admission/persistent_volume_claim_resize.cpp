// PersistentVolumeClaimResize: a claim may grow if it is bound and its StorageClass allows that.

#include "admission/plugins.h"
#include "cluster/storage_classes.h"

namespace schedscope {

void admit_claim_resize(const AdmissionRequest& request) {
  const auto* old = as<PersistentVolumeClaim>(request.old);
  if (!old) return;
  const Field size = request.root["spec"]["resources"]["requests"]["storage"];
  if (!size || size.quantity().rounded_to_millis() == old->size) return;
  if (old->phase != PersistentVolumeClaim::Phase::Bound) size.fail("ClaimResize.NotBound");
  if (size.quantity() < old->size) {
    // A request to grow can be taken back in part, while the volume has not grown.
    const Field actual = request.root["status"]["capacity"]["storage"];
    if (actual && size.quantity() > actual.quantity()) return;
    size.fail("ClaimResize.Shrinks");
  }
  const StorageClass* storage_class = class_of(*old, request.objects);
  if (!storage_class || !storage_class->allows_expansion) size.fail("ClaimResize.NotAllowed");
}

}  // namespace schedscope
