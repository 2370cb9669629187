#include "manifest/field.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/short_text.h"
#include "manifest/damaged_value.h"
#include "manifest/stand_in.h"

namespace schedscope {
namespace {

bool find_path(const Json& within, const Json* target, FieldPath& path) {
  if (&within == target) return true;
  std::size_t index = 0;
  for (auto child = within.begin(); within.is_structured() && child != within.end(); ++child) {
    if (within.is_object()) {
      path.emplace_back(child.key());
    } else {
      path.emplace_back(index++);
    }
    if (find_path(*child, target, path)) return true;
    path.pop_back();
  }
  return false;
}

// Where a scheduling field belongs, for one that is indented wrongly.
std::string usual_place(std::string_view key) {
  constexpr std::pair<std::string_view, std::string_view> kPlaces[] = {
      {"nodeSelector nodeName affinity tolerations topologySpreadConstraints priorityClassName "
       "schedulerName schedulingGates containers initContainers volumes hostNetwork",
       "a pod's spec (in a workload, spec.template.spec)"},
      {"nodeAffinity podAffinity podAntiAffinity", "spec.affinity"},
      {"requests limits", "a container's resources"},
      {"cpu memory", "resources.requests or resources.limits"},
      {"labels annotations namespace", "metadata"},
      {"taints unschedulable", "a node's spec"},
      {"allocatable capacity", "a node's status"},
      {"matchLabels matchExpressions", "a selector or a selector term"},
  };
  for (const auto& [keys, place] : kPlaces) {
    if (has_word(keys, key)) return cat(" It belongs in ", place, '.');
  }
  return {};
}

std::string quantity_remedy(std::string_view written) {
  std::string mended;
  for (const char letter : written) {
    if (letter != ' ') mended += letter == ',' ? '.' : letter;
  }
  const std::size_t split_at = std::min(mended.find_first_not_of("0123456789."), mended.size());
  const std::string number = mended.substr(0, split_at);
  const std::string unit = lower_case(mended.substr(split_at));
  if (!number.empty() && Quantity::parse(mended)) return cat("write ", mended);
  const std::size_t scale = unit.empty() ? std::string::npos : std::string("kmgtpe").find(unit[0]);
  if (!number.empty() && scale != std::string::npos &&
      (unit.size() == 1 || has_word("b i ib", unit.substr(1)))) {
    return cat("write ", number, "kMGTPE"[scale], " or ", number, "KMGTPE"[scale], 'i');
  }
  return "write a number with an optional suffix, such as 2, 500m or 1Gi";
}

}  // namespace

Field Field::operator[](std::string_view key) const {
  if (!*this) return {document_, value_, missing_.empty() ? key : missing_};
  if (!value_->is_object()) wrong_type("a map of fields");
  auto& members = value_->get_ref<Json::object_t&>();
  // Among a few keys, passing over those of another length is quicker than the tree's search.
  constexpr std::size_t kFewKeys = 12;
  const auto found = members.size() > kFewKeys
                         ? members.find(key)
                         : std::ranges::find_if(members, [&](const auto& member) {
                             return is_same_text(member.first, key);
                           });
  return found == members.end() ? Field(document_, value_, key) : Field(document_, &found->second);
}

Field::operator bool() const { return missing_.empty() && !value_->is_null(); }

const Field& Field::required() const {
  if (*this && !(is_text() && text().empty())) return *this;
  fail("this field is required; add it");
}

const Field& Field::only(std::string_view known) const {
  if (!*this) return *this;
  if (!value_->is_object()) wrong_type("a map of fields");
  for (auto& [key, value] : value_->get_ref<Json::object_t&>()) {
    if (has_word(known, key) || document_->is_copy) continue;
    const Field unknown(document_, &value);
    if (document_->from_cluster) {
      unknown.warn(cat("unknown field ", quote(key)), Remark::Kind::UnknownField);
      continue;
    }
    const auto names = split(known, " ");
    std::string help = usual_place(key);
    if (help.empty()) help = suggestion(key, names);
    if (help.empty()) {
      help = names.size() > 12 ? " Remove it." : cat(" Known here: ", join(names, ", "), '.');
    }
    unknown.fail(cat("unknown field ", quote(key), '.', help));
  }
  return *this;
}

std::vector<Field> Field::items() const {
  std::vector<Field> fields;
  if (!*this) return fields;
  if (!value_->is_array()) wrong_type("a list (start each item with \"- \")");
  fields.reserve(value_->size());
  for (Json& item : value_->get_ref<Json::array_t&>()) fields.push_back({document_, &item});
  return fields;
}

std::vector<std::pair<std::string_view, Field>> Field::entries() const {
  std::vector<std::pair<std::string_view, Field>> fields;
  if (!*this) return fields;
  if (!value_->is_object()) wrong_type("a map (key: value)");
  fields.reserve(value_->size());
  for (auto& [key, value] : value_->get_ref<Json::object_t&>()) {
    fields.emplace_back(key, Field(document_, &value));
  }
  return fields;
}

bool Field::is_text() const { return *this && value_->is_string(); }

std::string_view Field::text() const {
  if (!*this) return {};
  if (!value_->is_string())
    wrong_type(value_->is_structured() ? "text" : "text (put it in quotes)");
  const std::string_view text = value_->get_ref<const std::string&>();
  if (stands_for_number(text)) wrong_type("text (put it in quotes)");
  return text;
}

std::vector<Symbol> Field::symbols() const {
  std::vector<Symbol> all;
  for (const Field& item : items()) all.push_back(item.symbol());
  return all;
}

bool Field::flag() const {
  if (!*this) return false;
  if (!value_->is_boolean()) wrong_type("true or false, without quotes");
  return value_->get<bool>();
}

std::int64_t Field::integer() const {
  if (!*this) return 0;
  const double number = value_->is_number() ? value_->get<double>() : NAN;
  if (number != std::floor(number)) wrong_type("a whole number, without quotes");
  const bool too_large = value_->is_number_float() ? std::abs(number) >= 0x1p63
                                                   : value_->is_number_unsigned() &&
                                                         value_->get<std::uint64_t>() > INT64_MAX;
  if (too_large) fail(cat(value_->dump(), " is too large for a 64-bit integer; use a smaller one"));
  return value_->get<std::int64_t>();
}

std::int32_t Field::int32(std::int32_t absent, std::int32_t least, std::int32_t most) const {
  if (!*this) return absent;
  const std::int64_t number = integer();
  if (number < least || number > most) {
    fail(cat(number, " is out of range; use a number from ", least, " to ", most));
  }
  return static_cast<std::int32_t>(number);
}

Quantity Field::quantity() const {
  if (!*this) return {};
  if (!value_->is_string() && !value_->is_number()) wrong_type("a quantity, such as 500m or 1Gi");
  const std::string number = value_->is_number() ? value_->dump() : std::string();
  std::string_view written = value_->is_number() ? number : text();
  while (written.starts_with(' ')) written.remove_prefix(1);
  while (written.ends_with(' ')) written.remove_suffix(1);
  const auto parsed = Quantity::parse(written);
  if (!parsed) {
    throw DamagedValue(cat(quote(written), " is not a quantity; ", quantity_remedy(written)),
                       path());
  }
  return *parsed;
}

std::optional<UnixSeconds> Field::timestamp() const {
  if (!*this) return std::nullopt;
  const auto parsed = parse_timestamp(text());
  if (!parsed) fail(cat(quote(text()), " is not a time; write it like 2024-01-31T09:00:00Z"));
  return parsed;
}

std::optional<Millis> Field::duration() const {
  if (!*this) return std::nullopt;
  const auto parsed = is_text() ? parse_duration(text()) : std::nullopt;
  if (!parsed) {
    fail(cat(utf8_prefix(value_->dump(), 100),
             " is not a duration; write a number and a unit, such as 500ms, 10s, 6m or 1h"));
  }
  return parsed;
}

std::size_t Field::choice(std::initializer_list<std::string_view> choices) const {
  if (text().empty()) return 0;
  const auto* const found = std::ranges::find(choices, text());
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  fail(cat(quote(text()), " is not supported; use one of ", join(choices, ", "), '.',
           suggestion(text(), choices)));
}

void Field::refuse(const std::string& why) const {
  if (!document_->from_cluster) fail(why);
  warn(why, Remark::Kind::BrokenRule);
}

void Field::fail(const std::string& why) const { throw InputError(why, path()); }

void Field::warn(const std::string& what, Remark::Kind kind) const {
  document_->remarks.push_back({kind, path(), what});
  document_->warnings.add(document_->subject, document_->remarks.back().warning());
}

Field Field::ensure(std::string_view key) const {
  if (!(*this)[key]) (*value_)[std::string(key)] = Json::object();
  const Field child = (*this)[key];
  if (!child.value_->is_object()) child.wrong_type("a map of fields");
  return child;
}

void Field::wrong_type(std::string_view expected) const {
  std::string found = value_->is_object() ? "a map" : "a list";
  if (is_text()) {
    const std::string_view text = value_->get_ref<const std::string&>();
    found = stands_for_number(text) ? "a number" : is_stand_in(text) ? "text" : quote(text);
  } else if (!value_->is_structured()) {
    found = value_->dump();
  }
  fail(cat("expected ", expected, ", but found ", found));
}

FieldPath Field::path() const {
  FieldPath steps;
  find_path(document_->root, value_, steps);
  if (!missing_.empty()) steps.emplace_back(std::string(missing_));
  return steps;
}

std::string Remark::warning() const {
  return cat(path_text(path), path.empty() ? "" : ": ",
             kind == Kind::UnknownField ? "this field is not known, and is ignored" : what.c_str());
}

std::string path_text(const FieldPath& path) {
  std::string text;
  for (const auto& step : path) {
    const auto* key = std::get_if<std::string>(&step);
    text += key ? cat(text.empty() ? "" : ".", *key) : cat('[', std::get<std::size_t>(step), ']');
  }
  return text;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  const auto closest = closest_word(word, known);
  return closest ? cat(" Did you mean \"", *closest, "\"?") : std::string();
}

}  // namespace schedscope
