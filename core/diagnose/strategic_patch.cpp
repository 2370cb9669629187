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

}  // namespace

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
  patched.push_back(replace_directive());
  return patch;
}

}  // namespace schedscope
