#pragma once

#include "base/json_writer.h"
#include "diagnose/loaded_cluster.h"
#include "wire/request.h"

namespace schedscope {

// The one that the argument `case` names.
LoadedCluster& case_asked(const Request& request);
// The field `gaps`.
void write_gaps(JsonWriter& out, const std::vector<Gap>& gaps);

}  // namespace schedscope
