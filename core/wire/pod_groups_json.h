#pragma once

#include "base/json_writer.h"
#include "sim/world.h"

namespace schedscope {

// The fields of a GroupCycle, in an object that the caller has opened.
void write_group_cycle(JsonWriter& out, const GroupCycleRecord& record);
// Each writes the field `podGroups`, unless there are none.
void write_group_outcomes(JsonWriter& out, const World& world);
void write_group_views(JsonWriter& out, const World& world);

}  // namespace schedscope
