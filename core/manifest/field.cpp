#include "manifest/field.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/short_text.h"
#include "manifest/damaged_value.h"
#include "manifest/stand_in.h"

namespace schedscope {
namespace {

// Orders keys by their first byte alone. An empty key's is 0.
struct Initial {
  char letter;

  friend bool operator<(const std::string& key, Initial initial) {
    return std::char_traits<char>::lt(key[0], initial.letter);
  }
};

// Null if there is none. Most keys that are asked for are absent, which one byte usually shows.
Json* find_member(Json::object_t& members, std::string_view key) {
  constexpr std::size_t kFewKeys = 32;
  if (members.size() > kFewKeys || key.empty()) {
    const auto found = members.find(key);
    return found == members.end() ? nullptr : &found->second;
  }
  for (auto at = members.lower_bound(Initial{key[0]}); at != members.end(); ++at) {
    if (at->first[0] != key[0]) break;
    if (is_same_text(at->first, key)) return &at->second;
  }
  return nullptr;
}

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
Reason usual_place(std::string_view key) {
  struct Place {
    std::string_view keys;
    ReasonCode advice;
  };
  constexpr Place kPlaces[] = {
      {"nodeSelector nodeName affinity tolerations topologySpreadConstraints priorityClassName "
       "schedulerName schedulingGates containers initContainers volumes hostNetwork",
       "Field.BelongsInPodSpec"},
      {"nodeAffinity podAffinity podAntiAffinity", "Field.BelongsInAffinity"},
      {"requests limits", "Field.BelongsInResources"},
      {"cpu memory", "Field.BelongsInRequests"},
      {"labels annotations namespace", "Field.BelongsInMetadata"},
      {"taints unschedulable", "Field.BelongsInNodeSpec"},
      {"allocatable capacity", "Field.BelongsInNodeStatus"},
      {"matchLabels matchExpressions", "Field.BelongsInSelector"},
  };
  for (const auto& [keys, advice] : kPlaces) {
    if (has_word(keys, key)) return Reason(advice);
  }
  return {};
}

Reason unknown_field_remedy(std::string_view key, std::string_view known) {
  constexpr std::size_t kMostListed = 12;
  const auto names = split(known, " ");
  if (Reason place = usual_place(key); !place.empty()) return place;
  if (Reason typo = did_you_mean(key, names); !typo.empty()) return typo;
  if (names.size() > kMostListed) return Reason("Field.RemoveIt");
  return Reason("Field.KnownHere").with("names", names);
}

Reason quantity_remedy(std::string_view written) {
  std::string fixed;
  for (const char letter : written) {
    if (letter != ' ') fixed += letter == ',' ? '.' : letter;
  }
  const std::size_t split_at = std::min(fixed.find_first_not_of("0123456789."), fixed.size());
  const std::string number = fixed.substr(0, split_at);
  const std::string unit = lower_case(fixed.substr(split_at));
  if (!number.empty() && Quantity::parse(fixed))
    return Reason("Quantity.WriteThis").with("quantity", fixed);
  const std::size_t scale = unit.empty() ? std::string::npos : std::string("kmgtpe").find(unit[0]);
  if (!number.empty() && scale != std::string::npos &&
      (unit.size() == 1 || has_word("b i ib", unit.substr(1)))) {
    return Reason("Quantity.WriteEither")
        .with("decimal", cat(number, "kMGTPE"[scale]))
        .with("binary", cat(number, "KMGTPE"[scale], 'i'));
  }
  return Reason("Quantity.WriteNumberAndSuffix");
}

Reason describe(const Json& value) {
  if (value.is_object()) return Reason("Found.Map");
  if (value.is_array()) return Reason("Found.List");
  if (!value.is_string()) return Reason::verbatim(value.dump());
  const std::string_view text = value.get_ref<const std::string&>();
  if (stands_for_number(text)) return Reason("Found.Number");
  return is_stand_in(text) ? Reason("Found.Text") : Reason::verbatim(quote(text));
}

}  // namespace

Field Field::operator[](std::string_view key) const {
  if (!*this) return {document_, value_, missing_.empty() ? key : missing_};
  if (!value_->is_object()) wrong_type("Expected.Fields");
  Json* const member = find_member(value_->get_ref<Json::object_t&>(), key);
  return member ? Field(document_, member) : Field(document_, value_, key);
}

Field Field::operator[](const char* key) const { return (*this)[std::string_view(key)]; }

Field::operator bool() const { return missing_.empty() && !value_->is_null(); }

const Field& Field::required() const {
  if (*this && !(is_text() && text().empty())) return *this;
  fail("Field.Required");
}

const Field& Field::only(std::string_view known) const {
  if (!*this) return *this;
  if (!value_->is_object()) wrong_type("Expected.Fields");
  for (auto& [key, value] : value_->get_ref<Json::object_t&>()) {
    if (has_word(known, key) || document_->is_copy) continue;
    const Field unknown(document_, &value);
    if (!document_->from_cluster) {
      unknown.fail(Reason("Field.UnknownWithRemedy")
                       .with("key", key)
                       .with("remedy", unknown_field_remedy(key, known)));
    }
    unknown.warn(Reason("Field.Unknown").with("key", key), Remark::Kind::UnknownField);
  }
  return *this;
}

const Field& Field::only(const char* known) const { return only(std::string_view(known)); }

std::vector<Field> Field::items() const {
  std::vector<Field> fields;
  if (!*this) return fields;
  if (!value_->is_array()) wrong_type("Expected.List");
  fields.reserve(value_->size());
  for (Json& item : value_->get_ref<Json::array_t&>()) fields.push_back({document_, &item});
  return fields;
}

std::vector<std::pair<std::string_view, Field>> Field::entries() const {
  std::vector<std::pair<std::string_view, Field>> fields;
  if (!*this) return fields;
  if (!value_->is_object()) wrong_type("Expected.Map");
  fields.reserve(value_->size());
  for (auto& [key, value] : value_->get_ref<Json::object_t&>()) {
    fields.emplace_back(key, Field(document_, &value));
  }
  return fields;
}

bool Field::is_text() const { return *this && value_->is_string(); }

std::string_view Field::text() const {
  if (!*this) return {};
  if (value_->is_structured()) wrong_type("Expected.Text");
  if (!value_->is_string()) wrong_type("Expected.QuotedText");
  const std::string_view text = value_->get_ref<const std::string&>();
  if (stands_for_number(text)) wrong_type("Expected.QuotedText");
  return text;
}

std::vector<Symbol> Field::symbols() const {
  std::vector<Symbol> all;
  for (const Field& item : items()) all.push_back(item.symbol());
  return all;
}

bool Field::flag() const {
  if (!*this) return false;
  if (!value_->is_boolean()) wrong_type("Expected.Flag");
  return value_->get<bool>();
}

std::int64_t Field::integer() const {
  if (!*this) return 0;
  const double number = value_->is_number() ? value_->get<double>() : NAN;
  if (number != std::floor(number)) wrong_type("Expected.Integer");
  const bool too_large = value_->is_number_float() ? std::abs(number) >= 0x1p63
                                                   : value_->is_number_unsigned() &&
                                                         value_->get<std::uint64_t>() > INT64_MAX;
  if (too_large) fail(Reason("Field.TooLarge").with("number", value_->dump()));
  return value_->get<std::int64_t>();
}

std::int32_t Field::int32(std::int32_t absent, std::int32_t least, std::int32_t most) const {
  if (!*this) return absent;
  const std::int64_t number = integer();
  if (number < least || number > most) {
    fail(Reason("Field.OutOfRange").with("number", number).with("least", least).with("most", most));
  }
  return static_cast<std::int32_t>(number);
}

Quantity Field::quantity() const {
  if (!*this) return {};
  if (!value_->is_string() && !value_->is_number()) wrong_type("Expected.Quantity");
  const std::string number = value_->is_number() ? value_->dump() : std::string();
  std::string_view written = value_->is_number() ? number : text();
  while (written.starts_with(' ')) written.remove_prefix(1);
  while (written.ends_with(' ')) written.remove_suffix(1);
  const auto parsed = Quantity::parse(written);
  if (!parsed) {
    throw DamagedValue(
        Reason("Field.NotAQuantity").with("text", written).with("remedy", quantity_remedy(written)),
        path());
  }
  return *parsed;
}

std::optional<UnixSeconds> Field::timestamp() const {
  if (!*this) return std::nullopt;
  const auto parsed = parse_timestamp(text());
  if (!parsed) fail(Reason("Field.NotATime").with("text", text()));
  return parsed;
}

std::optional<Millis> Field::duration() const {
  if (!*this) return std::nullopt;
  const auto parsed = is_text() ? parse_duration(text()) : std::nullopt;
  if (!parsed) {
    fail(Reason("Field.NotADuration").with("text", utf8_prefix(value_->dump(), 100)));
  }
  return parsed;
}

std::size_t Field::choice(std::initializer_list<std::string_view> choices) const {
  if (text().empty()) return 0;
  const auto* const found = std::ranges::find(choices, text());
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  fail(Reason("Field.NotAChoice")
           .with("text", text())
           .with("choices", choices)
           .with("suggestion", did_you_mean(text(), choices)));
}

void Field::refuse(const Reason& why) const {
  if (!document_->from_cluster) fail(why);
  warn(why, Remark::Kind::BrokenRule);
}

void Field::fail(const Reason& why) const { throw InputError(why, path()); }

void Field::warn(const Reason& what, Remark::Kind kind) const {
  document_->remarks.push_back({kind, path(), what});
  document_->warnings.add(document_->subject, document_->remarks.back().warning());
}

bool Field::drop(std::string_view key, const Reason& why, Remark::Kind kind) const {
  const Field child = (*this)[key];
  if (!child) return false;
  if (!why.empty()) child.warn(why, kind);
  json().erase(key);
  return true;
}

void Field::warn_dropped(const char* gate) const {
  if (*this && !document_->is_copy) warn(Reason("Field.DroppedByGate").with("gate", gate));
}

void Field::refuse(ReasonCode why) const { refuse(Reason(why)); }
void Field::fail(ReasonCode why) const { fail(Reason(why)); }
void Field::warn(ReasonCode what, Remark::Kind kind) const { warn(Reason(what), kind); }

Field Field::ensure(std::string_view key) const {
  if (!(*this)[key]) (*value_)[std::string(key)] = Json::object();
  const Field child = (*this)[key];
  if (!child.value_->is_object()) child.wrong_type("Expected.Fields");
  return child;
}

void Field::wrong_type(ReasonCode expected) const {
  fail(Reason("Input.Unexpected")
           .with("expected", Reason(expected))
           .with("found", describe(*value_)));
}

FieldPath Field::path() const {
  FieldPath steps;
  find_path(document_->root, value_, steps);
  if (!missing_.empty()) steps.emplace_back(std::string(missing_));
  return steps;
}

Reason Remark::warning() const {
  Reason told = kind == Kind::UnknownField ? Reason("Field.Ignored") : what;
  if (path.empty()) return told;
  return Reason("About.Field").with("path", path_text(path)).with("what", told);
}

std::string path_text(const FieldPath& path) {
  std::string text;
  for (const auto& step : path) {
    const auto* key = std::get_if<std::string>(&step);
    text += key ? cat(text.empty() ? "" : ".", *key) : cat('[', std::get<std::size_t>(step), ']');
  }
  return text;
}

Reason did_you_mean(std::string_view word, std::span<const std::string_view> known) {
  const auto closest = closest_word(word, known);
  return closest ? Reason("Input.DidYouMean").with("word", *closest) : Reason();
}

}  // namespace schedscope
