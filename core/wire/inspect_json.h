#pragma once

// Close looks at one thing.

#include "base/json_writer.h"
#include "sim/world.h"

namespace schedscope {

// These two write null for what does not exist.
void write_node_info(JsonWriter& out, const World& world, Symbol node);
void write_pod_detail(JsonWriter& out, const World& world, std::string_view key);

void write_profiles(JsonWriter& out, const Scenario& scenario);

}  // namespace schedscope
