#pragma once

#include "api/devices.h"
#include "manifest/field.h"

namespace schedscope {

void decode(const Field& root, DeviceClass& device_class);
void decode(const Field& root, ResourceSlice& slice);
void decode(const Field& root, DeviceTaintRule& rule);
void decode(const Field& root, ResourceClaim& claim);
void decode(const Field& root, ResourceClaimTemplate& claim_template);
// From a pod's spec.
std::vector<PodResourceClaim> decode_pod_claims(const Field& spec);

// The places in a claim's spec that name a device class, whichever version it is written in.
std::vector<Field> demands_of(const Field& claim_spec);

}  // namespace schedscope
