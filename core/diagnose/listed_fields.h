#pragma once

#include "manifest/json_slices.h"

namespace schedscope {

// What scheduling reads of `value`, by manifest/kept_fields.txt. `type` is one of that list's, such
// as a kind. No stand-in of the reader's is left, nothing that only validation reads, and nothing
// that only a prefix admits, since the rest of such a name is the user's own word.
Json listed_fields(const Json& value, std::string_view type);

}  // namespace schedscope
