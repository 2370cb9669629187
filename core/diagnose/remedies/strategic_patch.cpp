#include "diagnose/remedies/strategic_patch.h"

#include <nlohmann/json.hpp>
#include <set>

#include "diagnose/manifests.h"

namespace schedscope {
namespace {

// "1" and "1000m" are the same amount.
bool mean_the_same(const Json& a, const Json& b) {
  if (a == b || (a.empty() && b.empty())) return true;
  const auto amount = [](const Json& value) {
    return Quantity::parse(value.is_string() ? value.get<std::string>() : json_text(value));
  };
  return amount(a) && amount(a) == amount(b);
}

}  // namespace

bool agree_where_patched(const Json& patch, const Json& a, const Json& b) {
  for (const auto& [key, value] : patch.items()) {
    if (key == "$patch") continue;
    const Json& first = json_at(a, {key});
    const Json& second = json_at(b, {key});
    const char* merge_key = value.is_array() ? merge_key_of(key, value) : nullptr;
    if (value.is_object()) {
      if (!agree_where_patched(value, first, second)) return false;
    } else if (!merge_key || value.empty() || is_whole_list_patch(value)) {
      if (!mean_the_same(first, second)) return false;
    } else {
      for (const Json& item : value) {
        const Json& name = item.at(merge_key);
        if (!agree_where_patched(item, find_item(first, merge_key, name),
                                 find_item(second, merge_key, name)))
          return false;
      }
    }
  }
  return true;
}

Json item_patch(const Json& owner, const char* list, const ItemEdits& edits) {
  const Json& items = json_at(owner, {list});
  const char* merge_key = merge_key_of(list, items);
  std::set<std::string> keys;
  for (const Json& item : items) keys.insert(json_text(json_at(item, {merge_key})));
  Json patch;
  Json& patched = patch[list];
  if (keys.size() == items.size()) {
    for (const auto& [item, fields] : edits)
      patched.emplace_back(fields)[merge_key] = json_at(*item, {merge_key});
    return patch;
  }
  for (const Json& item : items) {
    Json& restated = patched.emplace_back(item);
    for (const auto& [edited, fields] : edits) {
      if (edited == &item) apply_strategic_patch(restated, fields);
    }
  }
  patched = whole_list_patch(std::move(patched));
  return patch;
}

}  // namespace schedscope
