#pragma once

#include "manifest/json_slices.h"

namespace schedscope {

// Equal for two values that an API server would store as the same one, however they are spelt.
// `name` is that of the field that holds the value.
Json stored_form(Json value, std::string_view name);

}  // namespace schedscope
