#pragma once

#include "base/json_writer.h"
#include "diagnose/loaded_cluster.h"

namespace schedscope {

// These write fields of an object that is open.
void write_notes(JsonWriter& out, const std::vector<Note>& notes);
// The platform, its autoscalers, and what is wrong where no pod waits.
void write_surroundings(JsonWriter& out, LoadedCluster& cluster, Symbol ns);

}  // namespace schedscope
