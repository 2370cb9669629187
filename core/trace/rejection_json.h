#pragma once

#include "base/json_writer.h"
#include "trace/trace.h"

namespace schedscope {

void write_rejection_fields(JsonWriter& out, const Rejection& rejection);

}  // namespace schedscope
