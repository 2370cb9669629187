#pragma once

#include "api/pod_volume.h"
#include "manifest/field.h"

namespace schedscope {

std::vector<PodVolume> decode_pod_volumes(const Field& list);

}  // namespace schedscope
