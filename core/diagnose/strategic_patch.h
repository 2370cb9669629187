#pragma once

#include "manifest/json_slices.h"

namespace schedscope {

// A strategic merge patch, for the lists of a pod's spec that have a merge key.
void apply_strategic_patch(Json& target, const Json& patch);
// Makes `patch` do what `more` does, too.
void extend_strategic_patch(Json& patch, const Json& more);
// As a list of a patch, it replaces the list and is not merged into it.
Json whole_list_patch(Json items);
// Null if the list has no item with that value at `key`.
const Json& find_item(const Json& list, std::string_view key, const Json& value);
// Whether two specs hold the same in every place that the patch would change.
bool agree_where_patched(const Json& patch, const Json& a, const Json& b);
// The patch that gives some items of a list in `owner` other fields. Where the list repeats a merge
// key, no patch can single out an item, so the list is restated.
using ItemEdits = std::vector<std::pair<const Json*, Json>>;
Json item_patch(const Json& owner, const char* list, const ItemEdits& edits);

}  // namespace schedscope
