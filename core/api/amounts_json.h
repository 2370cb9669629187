#pragma once

#include "api/resources.h"
#include "base/json_writer.h"

namespace schedscope {

// `Amounts` in web/src/engine/protocol.ts. Only a node's have a number of pods.
void write_amounts(JsonWriter& out, const Resources& amounts, bool with_pods = false);

}  // namespace schedscope
