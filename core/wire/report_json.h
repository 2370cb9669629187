#pragma once

#include "base/json_writer.h"
#include "sim/world.h"

namespace schedscope {

// `with_trace` adds the trace and the Kubernetes Events.
void write_report(JsonWriter& out, const World& world, const Trace& trace, bool with_trace);
void write_release(JsonWriter& out, const Release& release, const ReleaseChoice& choice);
void write_release(JsonWriter& out, const Scenario& scenario);
void write_expectations(JsonWriter& out, const World& world);
void write_warnings(JsonWriter& out, const World& world, const Trace& trace,
                    std::span<const Reason> more = {});
// Only the end of a run can tell whether the figure's pod exists, since controllers name most pods.
std::vector<Reason> figure_warnings(const World& world);

}  // namespace schedscope
