#include "diagnose/listed_fields.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "manifest/kept_fields.h"

namespace schedscope {
namespace {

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
    const KeptField* entry = kept_field(type, field);
    if (!entry || member.is_null() || entry->is_for_checks || entry->rule.starts_with('<'))
      continue;
    if (entry->name != field && entry->name != "*") continue;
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
