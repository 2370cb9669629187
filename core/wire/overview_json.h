#pragma once

#include "base/json_writer.h"
#include "sim/history.h"

namespace schedscope {

// A few numbers for each node, and the queues by group.
void write_overview(JsonWriter& out, const History::Position& position);

}  // namespace schedscope
