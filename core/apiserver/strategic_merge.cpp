#include "apiserver/strategic_merge.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.h"

namespace schedscope {
namespace {

// Each merge key, and the lists that have it. Kubernetes has these as `patchMergeKey` tags.
constexpr std::pair<const char*, std::string_view> kMergeKeys[] = {
    {"name",
     "containers initContainers env volumes imagePullSecrets schedulingGates resourceClaims"},
    {"type", "conditions addresses"},
    {"mountPath", "volumeMounts"},
    {"topologyKey", "topologySpreadConstraints"},
    {"uid", "ownerReferences"},
    {"containerPort", "ports"},
    {"port", "ports"},  // A Service's.
};

constexpr const char* kDirective = "$patch";

bool has_directive(const Json& value, const char* directive) {
  return json_at(value, {kDirective}) == directive;
}

bool is_replace_marker(const Json& item) {
  return item.size() == 1 && has_directive(item, "replace");
}

// `patched` has the positions of the patch's items; those from `old_size` on are new. An item that
// the patch does not name stays before every old one that it was before.
Json in_patch_order(const Json& list, const std::vector<std::size_t>& patched,
                    std::size_t old_size) {
  Json ordered = Json::array();
  std::size_t next = 0;
  const auto keep_others_before = [&](std::size_t end) {
    for (; next < end; ++next) {
      if (std::ranges::count(patched, next) == 0) ordered.push_back(list[next]);
    }
  };
  for (const std::size_t position : patched) {
    if (position < old_size) keep_others_before(position);
    ordered.push_back(list[position]);
  }
  keep_others_before(old_size);
  return ordered;
}

void erase_items(Json& list, bool (*goes)(const Json&)) {
  list.erase(std::remove_if(list.begin(), list.end(), goes), list.end());
}

struct StrategicMerge {
  ItemOrder order = ItemOrder::Kept;
  // The target is a patch too, so directives and nulls are kept, to be obeyed later.
  bool into_patch = false;

  void merge(Json& target, const Json& patch, std::string_view field = {}) const {
    if (removes(patch)) {
      target = nullptr;
    } else if (patch.is_object()) {
      merge_map(target, patch);
    } else if (patch.is_array()) {
      merge_list(target, patch, field);
    } else {
      target = patch;
    }
  }

  bool removes(const Json& patch) const {
    return !into_patch && (patch.is_null() || has_directive(patch, "delete"));
  }

  void merge_map(Json& target, const Json& patch) const {
    if (!target.is_object() || has_directive(patch, "replace")) target = Json::object();
    for (const auto& [field, value] : patch.items()) {
      if (field == kDirective && !into_patch) continue;
      if (field != kDirective && field.starts_with('$'))
        throw InputError(Reason("Patch.DirectiveNotSupported").with("directive", field));
      merge(target[field], value, field);
      if (removes(value)) target.erase(field);
    }
  }

  void merge_list(Json& target, const Json& patch, std::string_view field) const {
    if (!target.is_array()) target = Json::array();
    const char* key = merge_key_of(field, target.empty() ? patch : target);
    if (field == "finalizers") {
      merge_values(target, patch);
    } else if (key && !is_whole_list_patch(patch)) {
      merge_items(target, patch, key);
    } else {
      target = patch;
      if (!into_patch) erase_items(target, is_replace_marker);
    }
  }

  static void merge_values(Json& list, const Json& patch) {
    Json all = Json::array();
    for (const Json* values : {&patch, &std::as_const(list)}) {
      for (const Json& value : *values) {
        if (std::find(all.begin(), all.end(), value) == all.end()) all.push_back(value);
      }
    }
    list = std::move(all);
  }

  void merge_items(Json& list, const Json& patch, const char* key) const {
    const std::size_t old_size = list.size();
    std::vector<std::size_t> patched;
    for (const Json& item : patch) {
      if (!item.contains(key)) {
        throw InputError(Reason::verbatim(
            cat("map: ", json_text(item), " does not contain declared merge key: ", key)));
      }
      // Items that share a key, as the ports 53/TCP and 53/UDP do, are matched in their order.
      const auto is_match = [&](std::size_t at) {
        return json_at(list[at], {key}) == item[key] && std::ranges::count(patched, at) == 0;
      };
      std::size_t position = 0;
      while (position < list.size() && !is_match(position)) ++position;
      merge(list[position], item);  // Past the end, this adds an item.
      patched.push_back(position);
    }
    if (order == ItemOrder::AsPatched) list = in_patch_order(list, patched, old_size);
    erase_items(list, [](const Json& item) { return item.is_null(); });
  }
};

}  // namespace

void apply_strategic_patch(Json& target, const Json& patch, ItemOrder order) {
  if (!patch.is_null()) StrategicMerge{.order = order}.merge(target, patch);
}

void extend_strategic_patch(Json& patch, const Json& more) {
  if (!more.is_null()) StrategicMerge{.into_patch = true}.merge(patch, more);
}

Json with_removals(const Json& last_applied, const Json& wanted, std::string_view field) {
  Json patch = wanted;
  if (last_applied.is_object() && wanted.is_object()) {
    for (const auto& [name, old] : last_applied.items())
      patch[name] = with_removals(old, json_at(wanted, {name}), name);
  }
  const char* key = merge_key_of(field, last_applied);
  if (!key || !last_applied.is_array() || !wanted.is_array()) return patch;
  for (Json& item : patch)
    item = with_removals(find_item(last_applied, key, json_at(item, {key})), item);
  for (const Json& old : last_applied) {
    const Json& name = json_at(old, {key});
    if (find_item(wanted, key, name).is_null())
      patch.push_back({{key, name}, {kDirective, "delete"}});
  }
  return patch;
}

void merge_containers_by_name(const Json& pod, Json& patch) {
  for (const char* list : {"containers", "initContainers"}) {
    const Json& given = json_at(patch, {"spec", list});
    if (!given.is_array() || given.empty()) continue;
    const char* key = merge_key_of(list, given);
    Json merged = json_at(pod, {"spec", list});
    for (const Json& container : given) {
      const auto found = std::find_if(merged.begin(), merged.end(), [&](const Json& old) {
        return json_at(old, {key}) == json_at(container, {key});
      });
      (found == merged.end() ? merged.emplace_back() : *found).merge_patch(container);
    }
    patch["spec"][list] = std::move(merged);
  }
}

const char* merge_key_of(std::string_view field, const Json& list) {
  const char* found = nullptr;
  for (const auto& [key, lists] : kMergeKeys) {
    if (!has_word(lists, field)) continue;
    // Two lists are named "ports". Their items tell them apart.
    const auto has_key = [name = key](const Json& item) { return item.contains(name); };
    if (!found || std::any_of(list.begin(), list.end(), has_key)) found = key;
  }
  return found;
}

Json whole_list_patch(Json items) {
  items.push_back({{kDirective, "replace"}});
  return items;
}

bool is_whole_list_patch(const Json& items) {
  return std::any_of(items.begin(), items.end(), is_replace_marker);
}

const Json& find_item(const Json& list, std::string_view key, const Json& value) {
  static const Json none;
  for (const Json& item : list) {
    if (json_at(item, {key}) == value) return item;
  }
  return none;
}

}  // namespace schedscope
