#pragma once

#include "apiserver/strategic_merge.h"

namespace schedscope {

// Whether two specs hold the same in every place that the patch would change.
bool agree_where_patched(const Json& patch, const Json& a, const Json& b);
// The patch that gives some items of a list in `owner` other fields. Where the list repeats a merge
// key, no patch can single out an item, so the list is restated.
using ItemEdits = std::vector<std::pair<const Json*, Json>>;
Json item_patch(const Json& owner, const char* list, const ItemEdits& edits);

}  // namespace schedscope
