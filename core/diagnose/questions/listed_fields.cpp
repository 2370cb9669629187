#include "diagnose/questions/listed_fields.h"

#include <map>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace schedscope {
namespace {

constexpr std::string_view kKeptFields =
#include "manifest/kept_fields.txt"
    ;

// Each type's entries, as they are written.
using ListedTypes = std::map<std::string_view, std::vector<std::string_view>>;

ListedTypes parse_listed_types() {
  ListedTypes types;
  std::string_view type;
  for (const std::string_view line : split(kKeptFields, "\n")) {
    if (line.starts_with('#')) continue;
    for (const std::string_view word : split(line, " ")) {
      if (word.ends_with(':')) {
        type = word.substr(0, word.size() - 1);
      } else if (!word.empty()) {
        types[type].push_back(word);
      }
    }
  }
  return types;
}

// Empty if the type does not have the field. A later entry takes the place of an earlier one.
std::string_view entry_for(std::string_view type, std::string_view field) {
  static const ListedTypes types = parse_listed_types();
  const auto listed = types.find(type);
  std::string_view found;
  if (listed == types.end()) return found;
  for (const std::string_view entry : listed->second) {
    const std::string_view name = entry.substr(0, entry.find_first_of(":=~"));
    if (name == field || name == "*") found = entry;
    const std::string_view inherited =
        name.starts_with('+') ? entry_for(name.substr(1), field) : "";
    if (!inherited.empty()) found = inherited;
  }
  return found;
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
    const std::string_view entry = entry_for(type, field);
    if (entry.empty() || member.is_null()) continue;
    if (const std::size_t colon = entry.find(':'); colon != std::string_view::npos) {
      kept[field] = listed_fields(member, entry.substr(colon + 1));
    } else if (entry.find_first_of("=~") != std::string_view::npos) {
      kept[field] = "given";
    } else {
      kept[field] = member;
    }
  }
  return kept;
}

}  // namespace schedscope
