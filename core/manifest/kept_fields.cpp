#include "manifest/kept_fields.h"

#include <map>

#include "base/text.h"

namespace schedscope {
namespace {

constexpr std::string_view kKeptFields =
#include "manifest/kept_fields.txt"
    ;

using KeptTypes = std::map<std::string_view, std::vector<KeptField>>;

KeptTypes parse_kept_types() {
  KeptTypes types;
  std::string_view type;
  for (const std::string_view line : split(kKeptFields, "\n")) {
    if (line.starts_with('#')) continue;
    for (std::string_view word : split(line, " ")) {
      if (word.ends_with(':')) {
        type = word.substr(0, word.size() - 1);
      } else if (!word.empty()) {
        const bool is_for_checks = word.starts_with('?');
        if (is_for_checks) word.remove_prefix(1);
        const std::string_view name = word.substr(0, word.find_first_of(":<=~"));
        types[type].push_back({name, word.substr(name.size()), is_for_checks});
      }
    }
  }
  return types;
}

void add_kept_fields(const KeptTypes& written, std::string_view type, std::vector<KeptField>& all) {
  for (const KeptField& entry : written.at(type)) {
    if (entry.name.starts_with('+')) {
      add_kept_fields(written, entry.name.substr(1), all);
    } else {
      all.push_back(entry);
    }
  }
}

}  // namespace

const std::vector<KeptField>& kept_fields_of(std::string_view type) {
  static const std::vector<KeptField> kNone;
  static const KeptTypes kTypes = [] {
    const KeptTypes written = parse_kept_types();
    KeptTypes whole;
    for (const auto& [name, entries] : written) add_kept_fields(written, name, whole[name]);
    return whole;
  }();
  const auto found = kTypes.find(type);
  return found == kTypes.end() ? kNone : found->second;
}

// A later entry takes the place of an earlier one, and a whole name that of a prefix.
const KeptField* kept_field(std::string_view type, std::string_view field) {
  const KeptField* found = nullptr;
  for (const KeptField& entry : kept_fields_of(type)) {
    const bool is_prefix =
        entry.name.ends_with('*') && field.starts_with(entry.name.substr(0, entry.name.size() - 1));
    if (entry.name == field || (is_prefix && !found)) found = &entry;
  }
  return found;
}

}  // namespace schedscope
