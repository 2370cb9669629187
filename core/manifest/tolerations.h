#pragma once

#include "api/taint.h"
#include "manifest/field.h"

namespace schedscope {

std::vector<Toleration> decode_tolerations(const Field& list);

}  // namespace schedscope
