#pragma once

#include "manifest/json_slices.h"

namespace schedscope {

// A strategic merge patch, for the lists of a pod's spec that have a merge key.
void apply_strategic_patch(Json& target, const Json& patch);
// Makes `patch` do what `more` does, too.
void extend_strategic_patch(Json& patch, const Json& more);
// The patch that gives some items of a list in `owner` other fields. Where the list repeats a merge
// key, no patch can single out an item, so the list is restated.
using ItemEdits = std::vector<std::pair<const Json*, Json>>;
Json item_patch(const Json& owner, const char* list, const ItemEdits& edits);

}  // namespace schedscope
