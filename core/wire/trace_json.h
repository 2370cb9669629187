#pragma once

#include <span>

#include "base/json_writer.h"
#include "trace/trace.h"

namespace schedscope {

// An array. An attempt gets `node`, or a late failure's message, from a binding among `records`.
// An attempt with more than `most_verdicts` is written without its detail, but for the
// node that preemption chose.
void write_trace(JsonWriter& out, std::span<const TraceRecord> records,
                 std::size_t most_verdicts = SIZE_MAX);
// An array, with repeats counted as the API server would.
void write_events(JsonWriter& out, std::span<const KubernetesEvent> events);
// The field `verdicts`.
void write_verdicts(JsonWriter& out, std::span<const NodeVerdict> verdicts);

}  // namespace schedscope
