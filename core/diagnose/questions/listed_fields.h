#pragma once

#include "manifest/json_slices.h"

namespace schedscope {

// What scheduling reads of `value`, by manifest/kept_fields.txt. `type` is one of that list's, such
// as a kind. No stand-in is left, and nothing that only validation reads.
Json listed_fields(const Json& value, std::string_view type);

}  // namespace schedscope
