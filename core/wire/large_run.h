#pragma once

#include "base/json_writer.h"
#include "manifest/field.h"
#include "sim/history.h"

namespace schedscope {

// The operations of web/src/engine/large-protocol.ts, on a run that keeps no trace. An engine holds
// one such run, which only "largeLoad" replaces, with the scenario that `decode` returns.
void answer_for_large_run(JsonWriter& out, const Field& request, std::shared_ptr<History>& run,
                          const std::function<std::shared_ptr<const Scenario>()>& decode);

}  // namespace schedscope
