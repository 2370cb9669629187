#pragma once

// A strategic merge patch is a JSON merge patch, except that some lists are merged item by item
// instead of being replaced. A field, the list's merge key, tells which items are the same one.

#include <cstdint>

#include "manifest/json_slices.h"

namespace schedscope {

enum class ItemOrder : std::uint8_t {
  Kept,       // Items stay where they are, and new ones come last.
  AsPatched,  // The patch's items come in the patch's order, as the API server has it.
};

void apply_strategic_patch(Json& target, const Json& patch, ItemOrder order = ItemOrder::Kept);
// Makes `patch` do what `more` does, too.
void extend_strategic_patch(Json& patch, const Json& more);
// The patch of `kubectl apply`: it sets what `wanted` has, and removes what only `last_applied`
// had.
Json with_removals(const Json& last_applied, const Json& wanted, std::string_view field = {});
// Rewrites a JSON merge patch that gives containers so that each is merged into the one of its
// name, as the resize subresource does, instead of replacing the list.
void merge_containers_by_name(const Json& pod, Json& patch);

// Null if a patch replaces `list`, which is the value of `field`, as a whole.
const char* merge_key_of(std::string_view field, const Json& list);
// As a list of a patch, it replaces the list and is not merged into it.
Json whole_list_patch(Json items);
bool is_whole_list_patch(const Json& items);
// Null if the list has no item with that value at `key`.
const Json& find_item(const Json& list, std::string_view key, const Json& value);

}  // namespace schedscope
