#pragma once

#include "base/json_writer.h"
#include "sim/world.h"

namespace schedscope {

// The nodes, and where each pod is: `View` in web/src/engine/protocol.ts.
void write_view(JsonWriter& out, const World& world);
void write_amounts(JsonWriter& out, const Resources& amounts, bool with_pods = false);

}  // namespace schedscope
