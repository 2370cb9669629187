#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "base/json_writer.h"
#include "trace/trace.h"

namespace schedscope {

// How far each cycle's binding got.
using LastStages = std::unordered_map<std::int64_t, BindingRecord>;
void note_stages(LastStages& stages, std::span<const TraceRecord> records);

// Kubernetes Events, with repeats counted as the API server would.
class EventTally {
 public:
  void add(std::span<const KubernetesEvent> events);
  void write(JsonWriter& out) const;

 private:
  struct Series {
    KubernetesEvent first;
    Millis last_time = 0;
    int count = 0;
  };

  std::vector<Series> all_;
  std::map<std::string, std::size_t> positions_;
};

// An array. An attempt gets `node`, or a late failure's message, from a binding among `records`.
// An attempt with more than `most_verdicts` is written without its detail, but for the
// node that preemption chose.
void write_trace(JsonWriter& out, std::span<const TraceRecord> records,
                 std::size_t most_verdicts = SIZE_MAX);
// The same for a part of a trace, whose bindings may end in a later part.
void write_trace(JsonWriter& out, std::span<const TraceRecord> records, const LastStages& stages,
                 std::size_t most_verdicts = SIZE_MAX);
// An array, as `EventTally` writes it.
void write_events(JsonWriter& out, std::span<const KubernetesEvent> events);
// The field `verdicts`.
void write_verdicts(JsonWriter& out, std::span<const NodeVerdict> verdicts);

}  // namespace schedscope
