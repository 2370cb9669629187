#include "diagnose/strategic_patch.h"

#include <nlohmann/json.hpp>
#include <set>

#include "diagnose/manifests.h"

namespace schedscope {
namespace {

const char* merge_key_of(std::string_view list) {
  if (list == "containers" || list == "initContainers" || list == "volumes") return "name";
  if (list == "topologySpreadConstraints") return "topologyKey";
  return list == "ports" ? "containerPort" : nullptr;
}

// As an item of a list in a patch, it makes the other items replace the list.
Json replace_directive() { return {{"$patch", "replace"}}; }

void merge_strategically(Json& target, const Json& patch, bool is_patch) {
  if (!target.is_object()) target = Json::object();
  for (const auto& [key, value] : patch.items()) {
    const char* merge_key = value.is_array() ? merge_key_of(key) : nullptr;
    if (value.is_null() && !is_patch) {
      target.erase(key);
    } else if (value.is_object()) {
      merge_strategically(target[key], value, is_patch);
    } else if (!merge_key) {
      target[key] = value;
    } else if (!value.empty() && value.back() == replace_directive()) {
      target[key] = value;
      if (!is_patch) target[key].erase(value.size() - 1);
    } else {
      Json& list = target[key];
      for (const Json& item : value) {
        const auto same = std::find_if(list.begin(), list.end(), [&](const Json& old) {
          return json_at(old, {merge_key}) == item.at(merge_key);
        });
        if (same == list.end()) {
          list.push_back(item);
        } else if (item.contains("$patch") && !is_patch) {
          list.erase(same);
        } else {
          merge_strategically(*same, item, is_patch);
        }
      }
    }
  }
}

// "1" and "1000m" are the same amount.
bool mean_the_same(const Json& a, const Json& b) {
  if (a == b || (a.empty() && b.empty())) return true;
  const auto amount = [](const Json& value) {
    return Quantity::parse(value.is_string() ? value.get<std::string>() : json_text(value));
  };
  return amount(a) && amount(a) == amount(b);
}

}  // namespace

Json whole_list_patch(Json items) {
  items.push_back(replace_directive());
  return items;
}

const Json& find_item(const Json& list, std::string_view key, const Json& value) {
  static const Json none;
  for (const Json& item : list) {
    if (json_at(item, {key}) == value) return item;
  }
  return none;
}

bool agree_where_patched(const Json& patch, const Json& a, const Json& b) {
  for (const auto& [key, value] : patch.items()) {
    if (key == "$patch") continue;
    const Json& first = json_at(a, {key});
    const Json& second = json_at(b, {key});
    const char* merge_key = value.is_array() ? merge_key_of(key) : nullptr;
    if (value.is_object()) {
      if (!agree_where_patched(value, first, second)) return false;
    } else if (!merge_key || value.empty() || value.back() == replace_directive()) {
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

void apply_strategic_patch(Json& target, const Json& patch) {
  merge_strategically(target, patch, false);
}

void extend_strategic_patch(Json& patch, const Json& more) {
  merge_strategically(patch, more, true);
}

Json item_patch(const Json& owner, const char* list, const ItemEdits& edits) {
  const Json& items = json_at(owner, {list});
  const char* merge_key = merge_key_of(list);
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
