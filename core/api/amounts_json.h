#pragma once

#include "api/pod.h"
#include "base/json_writer.h"

namespace schedscope {

// By resource: cpu in millicores, the rest in whole units. Only a node's have a number of pods.
void write_amounts(JsonWriter& out, const Resources& amounts, bool with_pods = false);
void write_non_zero(JsonWriter& out, const CpuAndMemory& amounts);
// The field `request`: how the pod's request follows from its parts.
void write_breakdown(JsonWriter& out, const Pod& pod);

}  // namespace schedscope
