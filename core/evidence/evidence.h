#pragma once

#include "base/json_writer.h"
#include "evidence/supposition.h"
#include "sim/world.h"

namespace schedscope {

// What the built-in plugins look at when they judge the pod of that key, and what they find on each
// node: the `Evidence` of web/src/engine/evidence.ts. A pod that has a node is judged as if taken
// off it. Writes null if there is no such pod, or no profile for it. The world does not change.
void write_evidence(JsonWriter& out, const World& world, std::string_view pod_key,
                    std::span<const SupposedPod> supposed);

// Whether the taint only repeats that its node is cordoned.
bool mirrors_cordon(const Node& node, const Taint& taint);

class Examination;
void write_evidence(JsonWriter& out, const Examination& exam);

}  // namespace schedscope
