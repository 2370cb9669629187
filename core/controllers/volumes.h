#pragma once

#include "api/storage.h"
#include "controllers/controller.h"

namespace schedscope {

const Controller& volume_binder();
// The part of `volume-binder` that lets a deleted claim or volume go once it is not in use.
const Controller& storage_protection_controller();
const Controller& volume_provisioner();
// The part of `claims` that makes and deletes the claims of ephemeral volumes.
const Controller& ephemeral_volume_controller();

// As a volume's claimRef.
Json claim_reference(const PersistentVolumeClaim& claim);

}  // namespace schedscope
