#pragma once

#include "api/devices.h"
#include "manifest/field.h"

namespace schedscope {

// The requestPolicy of a capacity of `total`.
RequestPolicy decode_request_policy(const Field& policy, Quantity total);

}  // namespace schedscope
