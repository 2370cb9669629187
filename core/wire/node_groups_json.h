#pragma once

#include "base/json_writer.h"

namespace schedscope {

void write_instance_shapes(JsonWriter& out);

}  // namespace schedscope
