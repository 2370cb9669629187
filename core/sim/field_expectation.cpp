#include "sim/field_expectation.h"

#include <nlohmann/json.hpp>

#include "manifest/defaults.h"
#include "manifest/render.h"
#include "sim/value_check.h"

namespace schedscope {
namespace {

// Follows one check's path through one object.
class FieldWalk {
 public:
  FieldWalk(const FieldCheck& check, const Object& object)
      : check_(check),
        kind_(object.kind.view()),
        test_(parse_json(check.test)),
        is_incomplete_(check.may_be_dropped &&
                       !text_at(*object.source, {"metadata", "uid"}).empty()) {}

  FieldDifference from(const Json& root) const { return follow({root, root, kind_}, 0); }

 private:
  struct Place {
    const Json& stored;
    const Json& meaning;
    std::string_view field;  // That holds it, or the list that it is in.
    std::string path;
    bool is_amount = false;
  };

  FieldDifference follow(const Place& place, std::size_t depth) const {
    if (place.stored.is_null() && is_incomplete_) return removed(place);
    if (depth == check_.path.size()) return judge(place);
    const PathSegment& segment = check_.path[depth];
    const bool wants_map = segment.type == PathSegment::Type::Name;
    if (!place.stored.is_null() &&
        !(wants_map ? place.stored.is_object() : place.stored.is_array()))
      return misfit(place);
    if (wants_map) return follow_name(place, depth);
    if (segment.type == PathSegment::Type::Position)
      return follow_item(place, segment.position, depth);
    return follow_items(place, depth);
  }

  FieldDifference follow_name(const Place& place, std::size_t depth) const {
    const PathSegment& segment = check_.path[depth];
    const Json& stored = json_at(place.stored, {segment.name});
    Json implied;
    if (stored.is_null() && !place.meaning.is_null())
      implied = implied_value(place.meaning, kind_, place.field, segment.name);
    // Kubernetes leaves a count of zero out of a status.
    if (implied.is_null() && depth == 1 && place.field == "status" && is_count(segment.name))
      implied = 0;
    return follow({stored, stored.is_null() ? implied : stored, segment.name,
                   place.path + segment.written, place.is_amount || holds_amounts(segment.name)},
                  depth + 1);
  }

  FieldDifference follow_item(const Place& list, std::size_t position, std::size_t depth) const {
    static const Json kAbsent;
    const Json& item = position < list.stored.size() ? list.stored[position] : kAbsent;
    return follow({item, item, list.field, cat(list.path, '[', position, ']'), list.is_amount},
                  depth + 1);
  }

  FieldDifference follow_items(const Place& list, std::size_t depth) const {
    const PathSegment& segment = check_.path[depth];
    const bool wants_all = segment.type == PathSegment::Type::EveryItem;
    std::optional<FieldDifference> first;
    for (std::size_t position = 0; position < list.stored.size(); ++position) {
      if (segment.type == PathSegment::Type::ItemWith) {
        const Json& key = json_at(list.stored[position], {segment.name});
        const std::optional<bool> is_chosen = passes(segment.value, {key, key});
        if (!is_chosen) first = removed(list);
        if (is_chosen != true) continue;
      }
      FieldDifference difference = follow_item(list, position, depth);
      if (difference.found.empty() != wants_all) return difference;
      if (!first || difference.is_undecided) first = std::move(difference);
    }
    if (first) return *first;
    // The item itself may be wanted absent, but a test of its fields needs one.
    const Json absent;
    if (depth + 1 == check_.path.size() && passes(test_, {absent, absent}) == true) return {};
    return {Reason("Expect.NoValue").with("field", list.path + segment.written)};
  }

  FieldDifference judge(const Place& place) const {
    const std::optional<bool> passed =
        passes(test_, {place.stored, place.meaning, place.is_amount});
    if (!passed) return removed(place);
    if (*passed) return {};
    if (place.meaning.is_null() || place.meaning == Json(""))
      return {Reason("Expect.NoValue").with("field", place.path)};
    return {
        Reason("Expect.Value").with("field", place.path).with("value", spell_value(place.meaning))};
  }

  static FieldDifference removed(const Place& place) {
    return {Reason("ExpectField.Removed").with("field", place.path), true};
  }

  static FieldDifference misfit(const Place& place) {
    Reason found = place.stored.is_array()    ? Reason("ExpectField.IsList")
                   : place.stored.is_object() ? Reason("ExpectField.IsMap")
                                              : Reason("ExpectField.IsValue");
    return {std::move(found).with("field", place.path), true};
  }

  static bool is_count(std::string_view field) {
    return field.ends_with("Replicas") || field.starts_with("number") ||
           has_word("replicas active succeeded failed ready terminating", field);
  }

  const FieldCheck& check_;
  std::string_view kind_;
  Json test_;
  bool is_incomplete_;
};

}  // namespace

std::vector<FieldCheck> decode_field_checks(const Field& fields, std::string_view kind) {
  require_full_engine();
  std::vector<FieldCheck> checks;
  for (const auto& [written, test] : fields.entries()) {
    std::vector<PathSegment> path = parse_object_path(written, test);
    KeptPlace place(kind);
    for (const PathSegment& segment : path) place = place.below(segment, test);
    check_value_test(test, place);
    checks.push_back(
        {cat(written), std::move(path), json_text(test.json()), place.may_be_dropped()});
  }
  if (fields && checks.empty()) fields.fail("ExpectField.NoFields");
  return checks;
}

FieldDifference difference_from(std::span<const FieldCheck> checks, const Object& object) {
  require_full_engine();
  if (checks.empty()) return {};
  const Json root = render(object);
  FieldDifference undecided;
  for (const FieldCheck& check : checks) {
    FieldDifference difference = FieldWalk(check, object).from(root);
    if (difference.found.empty()) continue;
    if (!difference.is_undecided) return difference;
    undecided = std::move(difference);
  }
  return undecided;
}

Reason describe_field_check(const FieldCheck& check) {
  require_full_engine();
  return Reason("Expect.Value")
      .with("field", check.written)
      .with("value", describe_value_test(parse_json(check.test)));
}

}  // namespace schedscope
