#pragma once

#include "api/storage.h"
#include "controllers/controller.h"

namespace schedscope {

const Controller& volume_binder();
const Controller& volume_provisioner();
// The part of `claims` that makes and deletes the claims of ephemeral volumes.
const Controller& ephemeral_volume_controller();

// As a volume's claimRef.
Json claim_reference(const PersistentVolumeClaim& claim);

}  // namespace schedscope
