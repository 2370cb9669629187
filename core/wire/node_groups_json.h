#pragma once

#include "base/json_writer.h"
#include "sim/world.h"

namespace schedscope {

void write_instance_shapes(JsonWriter& out);
// Every group, and what the autoscaler makes of their nodes and of the Pending pods. `focus` is the
// key of a pod to judge even before the scheduler has marked it as unschedulable, or "".
void write_node_groups(JsonWriter& out, const World& world, std::string_view focus = {});

}  // namespace schedscope
