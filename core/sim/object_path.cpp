#include "sim/object_path.h"

#include <nlohmann/json.hpp>

#include "manifest/kept_fields.h"

namespace schedscope {
namespace {

bool is_plain_name(std::string_view name) {
  return !name.empty() && name.find_first_of(".[]/\"'=* ") == std::string_view::npos;
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted =
      text.size() > 1 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::optional<PathSegment> bracketed_segment(std::string_view inside) {
  using enum PathSegment::Type;
  if (inside == "*") return PathSegment{EveryItem};
  if (inside == "any") return PathSegment{AnyItem};
  if (unquoted(inside) != inside) return PathSegment{Name, cat(unquoted(inside))};
  if (const auto number = parse_integer(inside); number && *number >= 0 && *number <= INT32_MAX)
    return PathSegment{.type = Position, .position = static_cast<std::size_t>(*number)};
  const std::size_t sign = inside.find('=');
  if (sign == std::string_view::npos || !is_plain_name(inside.substr(0, sign))) return std::nullopt;
  return PathSegment{ItemWith, cat(inside.substr(0, sign)), cat(unquoted(inside.substr(sign + 1)))};
}

std::optional<PathSegment> first_segment(std::string_view text) {
  const std::size_t start = text.starts_with('.') ? 1 : 0;
  std::optional<PathSegment> segment;
  std::size_t end = text.find_first_of(".[", start);
  if (end == start && text[start] == '[') {
    end = text.find(']');
    if (end == std::string_view::npos) return std::nullopt;
    segment = bracketed_segment(text.substr(start + 1, end - start - 1));
    ++end;
  } else if (const std::string_view name = text.substr(start, end - start); is_plain_name(name)) {
    segment = PathSegment{.name = cat(name)};
  }
  if (segment) segment->written = text.substr(0, end);
  return segment;
}

}  // namespace

std::vector<PathSegment> parse_object_path(std::string_view text, const Field& place) {
  std::vector<PathSegment> path;
  for (std::string_view rest = text; path.empty() || !rest.empty();) {
    const std::optional<PathSegment> segment = first_segment(rest);
    if (!segment) place.fail(Reason("ExpectField.BadPath").with("rest", rest));
    rest.remove_prefix(segment->written.size());
    path.push_back(*segment);
  }
  return path;
}

KeptPlace::KeptPlace(std::string_view kind)
    : type_(kept_field(kind, "apiVersion") ? kind : "Object"), name_(kind) {}

KeptPlace KeptPlace::below(std::string_view name, const Field& place) const {
  if (holds_ == Holds::StandIn) place.fail(Reason("ExpectField.Private").with("field", name_));
  if (holds_ == Holds::Value) place.fail(Reason("ExpectField.BelowValue").with("field", name_));
  KeptPlace inner = *this;
  inner.name_ = name;
  inner.holds_ = Holds::Value;
  if (holds_ == Holds::ValueOrMap) return inner;

  const KeptField* entry = kept_field(type_, name);
  if (!entry) {
    std::vector<std::string_view> known;
    for (const KeptField& other : kept_fields_of(type_)) known.push_back(other.name);
    place.fail(Reason("ExpectField.NotKept")
                   .with("holder", name_)
                   .with("field", name)
                   .with("suggestion", did_you_mean(name, known)));
  }
  const std::string_view rule = entry->rule;
  inner.may_be_dropped_ |= entry->is_for_checks;
  if (rule.starts_with(':')) {
    inner.holds_ = Holds::Type;
    inner.type_ = rule.substr(1);
  } else if (rule.empty()) {
    inner.holds_ = Holds::ValueOrMap;
  } else if (!rule.starts_with('=') || rule == "=") {
    inner.holds_ = Holds::StandIn;
  }
  return inner;
}

KeptPlace KeptPlace::below(const PathSegment& segment, const Field& place) const {
  if (segment.type == PathSegment::Type::Name) return below(segment.name, place);
  // The reader makes one stand-in of a whole list.
  check_comparable({}, place);
  if (segment.type != PathSegment::Type::ItemWith) return *this;
  below(segment.name, place).check_comparable(segment.value, place);
  KeptPlace item = *this;
  const std::string variant = cat(type_, '/', segment.value);
  if (segment.name == "type" && !kept_fields_of(variant).empty()) item.type_ = variant;
  return item;
}

void KeptPlace::check_comparable(const Json& value, const Field& place) const {
  if (holds_ == Holds::StandIn) place.fail(Reason("ExpectField.Private").with("field", name_));
  if (!value.is_structured()) return;
  for (auto at = value.begin(); at != value.end(); ++at)
    (value.is_array() ? *this : below(at.key(), place)).check_comparable(*at, place);
}

}  // namespace schedscope
