#include "diagnose/listed_fields.h"

#include <map>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace schedscope {
namespace {

constexpr std::string_view kKeptFields =
#include "manifest/kept_fields.txt"
    ;

struct ListedField {
  std::string_view name;
  // What follows the name, such as ":Type" or "=pattern". Empty if the value is kept as it is.
  std::string_view rule;
};

using ListedTypes = std::map<std::string_view, std::vector<ListedField>>;

ListedTypes parse_listed_types() {
  ListedTypes types;
  std::string_view type;
  for (const std::string_view line : split(kKeptFields, "\n")) {
    if (line.starts_with('#')) continue;
    for (const std::string_view word : split(line, " ")) {
      if (word.ends_with(':')) {
        type = word.substr(0, word.size() - 1);
      } else if (!word.empty()) {
        const std::string_view name = word.substr(0, word.find_first_of(":<=~"));
        types[type].push_back({name, word.substr(name.size())});
      }
    }
  }
  return types;
}

// Null if the type does not have the field. A later entry takes the place of an earlier one.
const ListedField* entry_for(std::string_view type, std::string_view field) {
  static const ListedTypes types = parse_listed_types();
  const auto listed = types.find(type);
  if (listed == types.end()) return nullptr;
  const ListedField* found = nullptr;
  for (const ListedField& entry : listed->second) {
    if (entry.name.starts_with('+')) {
      if (const ListedField* inherited = entry_for(entry.name.substr(1), field)) found = inherited;
    } else if (entry.name == field || entry.name == "*") {
      found = &entry;
    }
  }
  return found;
}

// The core has no regular expressions, so a value stays only if the pattern spells it out.
Json spelt_out_or_given(const Json& value, std::string_view rule) {
  if (value.is_array()) {
    Json items = Json::array();
    for (const Json& item : value) items.push_back(spelt_out_or_given(item, rule));
    return items;
  }
  if (rule.starts_with('=')) {
    for (const std::string_view word : split(rule.substr(1, rule.find('~') - 1), "|")) {
      if (value == std::string(word)) return value;
    }
  }
  return "given";
}

}  // namespace

Json listed_fields(const Json& value, std::string_view type) {
  if (value.is_array()) {
    Json items = Json::array();
    for (const Json& item : value) items.push_back(listed_fields(item, type));
    return items;
  }
  Json kept = Json::object();
  if (!value.is_object()) return kept;
  for (const auto& [field, member] : value.items()) {
    const ListedField* entry = entry_for(type, field);
    if (!entry || member.is_null() || entry->rule.starts_with('<')) continue;
    if (entry->rule.empty()) {
      kept[field] = member;
    } else if (entry->rule.starts_with(':')) {
      kept[field] = listed_fields(member, entry->rule.substr(1));
    } else {
      kept[field] = spelt_out_or_given(member, entry->rule);
    }
  }
  return kept;
}

}  // namespace schedscope
