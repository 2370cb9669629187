#pragma once

#include "api/resources.h"
#include "base/json_writer.h"

namespace schedscope {

// By resource: cpu in millicores, the rest in whole units. Only a node's have a number of pods.
void write_amounts(JsonWriter& out, const Resources& amounts, bool with_pods = false);

}  // namespace schedscope
