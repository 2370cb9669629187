#pragma once

#include <span>

#include "base/json_writer.h"
#include "framework/trace.h"

namespace schedscope {

// An array. An attempt gets `node`, or a late failure's message, from a binding among `records`.
void write_trace(JsonWriter& out, std::span<const TraceRecord> records);
// An array, with repeats counted as the API server would.
void write_events(JsonWriter& out, std::span<const KubernetesEvent> events);

}  // namespace schedscope
