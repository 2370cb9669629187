#pragma once

#include "base/json_writer.h"
#include "sim/world.h"

namespace schedscope {

// The nodes, and where each pod is.
void write_view(JsonWriter& out, const World& world);
// A view of only these nodes, their pods, those nominated to them, and `waiting` with the
// other waiting members of its group.
void write_view_of(JsonWriter& out, const World& world, NodeSpan nodes, const Pod& waiting);
// The fields of one pod in a view.
void write_pod_view(JsonWriter& out, const Pod& pod, const World& world);
// "Deployment/web", or nothing for a pod with no controller.
std::string top_owner(const Pod& pod, const ObjectStore& objects);

}  // namespace schedscope
