#pragma once

#include "api/node_group.h"
#include "manifest/field.h"

namespace schedscope {

void decode(const Field& root, NodeGroup& group);

}  // namespace schedscope
