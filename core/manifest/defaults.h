#pragma once

// The values that a field has when it is left out. `holder` is the field that holds `map` (or the
// list that `map` is in), and `key` is one of its fields.

#include "manifest/json_slices.h"

namespace schedscope {

// An API server stores the same with and without this field.
bool repeats_default(const Json& map, std::string_view holder, std::string_view key);
// It is stored, or only a pod gets it, but the object has the same effect without it.
bool says_what_absence_implies(const Json& map, std::string_view holder, std::string_view key);
// What a field that `map` lacks is taken to be, for either reason. Null if nothing.
Json implied_value(const Json& map, std::string_view kind, std::string_view holder,
                   std::string_view key);

}  // namespace schedscope
