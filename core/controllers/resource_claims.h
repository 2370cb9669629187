#pragma once

#include "controllers/controller.h"

namespace schedscope {

// Makes a pod's claims from their templates, and reserves claims for a pod that skipped the
// scheduler.
const Controller& claim_template_controller();
// Takes a claim's reservations, its devices and, if it was made for a pod, the claim itself away
// once the pods are done.
const Controller& claim_release_controller();
// Deletes the pods whose devices have a NoExecute taint.
const Controller& device_eviction_controller();

}  // namespace schedscope
