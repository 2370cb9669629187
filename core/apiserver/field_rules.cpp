#include "apiserver/field_rules.h"

#include <bitset>
#include <map>
#include <nlohmann/json.hpp>

#include "apiserver/rule_table.h"
#include "base/short_text.h"
#include "manifest/names.h"
#include "manifest/stand_in.h"
#include "manifest/stored_form.h"

namespace schedscope {
namespace {

using Words = std::vector<std::string_view>;

const Json kAbsent;

// How to write each `form` of the table.
constexpr ReasonCode kForms[] = {
    "Form.Address",       "Form.AddressOrNone", "Form.AddressRange",  "Form.HostName",
    "Form.Path",          "Form.AbsolutePath",  "Form.RelativePath",  "Form.PortName",
    "Form.VariableName",  "Form.PodField",      "Form.ResourceField", "Form.NodeId",
    "Form.MetadataField", "Form.Key",           "Form.HeaderName",    "Form.Sysctl",
    "Form.Capability",
};

Reason how_to_write(std::string_view form) {
  const auto* const found = std::ranges::find(kForms, cat("Form.", form), &ReasonCode::text);
  require(found != std::end(kForms), "each form of the rule table has a sentence");
  return Reason(*found);
}

// One part of a rule's path: the keys to go into, or a condition on the map that has been reached.
struct PathStep {
  Words keys;
  Words values;  // Only a condition has any.
  bool is_negated = false;
  bool reads_former = false;
};

struct FieldRule {
  std::vector<PathStep> path;
  std::string_view check;
  std::string_view argument;
  Words words;  // Of the argument.
};

PathStep parse_step(std::string_view text) {
  if (!text.starts_with('[')) return {split(text, "|")};
  const Words sides = split(text.substr(1, text.size() - 2), "=");
  std::string_view subject = sides.front();
  PathStep step{{}, split(sides.back(), "|"), subject.ends_with('!'), subject.starts_with("old:")};
  subject.remove_suffix(step.is_negated ? 1 : 0);
  step.keys = split(subject.substr(step.reads_former ? 4 : 0), "/");
  return step;
}

std::vector<FieldRule> parse_rules(std::string_view text) {
  std::vector<FieldRule> rules;
  for (const std::string_view line : split(text, "\n")) {
    const Words words = split(line, " ");
    if (words.size() < 2) continue;
    FieldRule& rule = rules.emplace_back();
    for (std::string_view rest = words[0]; !rest.empty();) {
      // A condition's values may have dots.
      const std::size_t end = rest.find('.', rest.starts_with('[') ? rest.find(']') : 0);
      if (end > 0) rule.path.push_back(parse_step(rest.substr(0, end)));
      rest = end == rest.npos ? "" : rest.substr(end + 1);
    }
    rule.check = words[1];
    rule.argument = line.substr(std::min(line.size(), words[0].size() + words[1].size() + 2));
    rule.words.assign(words.begin() + 2, words.end());
  }
  return rules;
}

// Null where there is none. A number is a position in a list.
const Json& child_of(const Json& json, std::string_view key) {
  const auto position = json.is_array() ? parse_integer(key) : std::nullopt;
  return position && *position < std::ssize(json) ? json[*position] : json_at(json, {key});
}

// As the table spells values: nothing for what is absent or an empty list.
std::string spelling_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_null() || (value.is_array() && value.empty()) ? "" : json_text(value);
}

const Json& value_of(const Field& field) { return field ? field.json() : kAbsent; }

// Also takes out the maps that this leaves empty.
void erase_path(Json& map, std::span<const std::string_view> keys) {
  if (keys.front() == "*") {
    for (Json& item : map) erase_path(item, keys.subspan(1));
    return;
  }
  const auto found = map.find(keys.front());
  if (found == map.end()) return;
  if (keys.size() > 1) erase_path(*found, keys.subspan(1));
  if (keys.size() == 1 || found->empty()) map.erase(found);
}

bool agree_where_both_speak(const Json& a, const Json& b) {
  if (a.is_null() || b.is_null()) return true;
  if (a.is_array() && b.is_array())
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), agree_where_both_speak);
  if (!a.is_object()) return a == b;
  for (auto at = a.begin(); at != a.end(); ++at) {
    if (!agree_where_both_speak(*at, json_at(b, {at.key()}))) return false;
  }
  return true;
}

// Those conditions of its path that the user can see in the manifest.
std::vector<Reason> conditions_of(const FieldRule& rule) {
  std::vector<Reason> conditions;
  for (const PathStep& step : rule.path) {
    if (step.values.empty() || step.reads_former || parse_integer(step.keys.back())) continue;
    Words values = step.values;
    std::erase(values, "");
    Reason condition = step.is_negated ? Reason("When.IsNot") : Reason("When.Is");
    if (values.empty())
      condition = step.is_negated ? Reason("When.IsSet") : Reason("When.IsNotSet");
    conditions.push_back(
        std::move(condition).with("field", join(step.keys, ".")).with("values", values));
  }
  return conditions;
}

// One rule, at one field that its path leads to.
struct RuleCheck {
  const FieldRule& rule;
  const Former& former;
  const Field& holder;
  std::string_view key;
  const Field& field;
  const Json& old;

  bool is(std::string_view check) const { return rule.check == check; }
  std::int64_t number(std::size_t word) const {
    return word < rule.words.size() ? *parse_integer(rule.words[word]) : INT32_MAX;
  }

  // No message quotes the value, which may be private.
  [[noreturn]] void fail(const Field& place, const Reason& fault, const Reason& remedy) const {
    const std::vector<Reason> conditions = conditions_of(rule);
    if (conditions.empty())
      place.fail(Reason("Rule.Broken").with("fault", fault).with("remedy", remedy));
    place.fail(Reason("Rule.BrokenWhen")
                   .with("fault", fault)
                   .with("conditions", conditions)
                   .with("remedy", remedy));
  }

  bool set_default() const {
    if (is("dropped")) {
      holder.json().erase(key);
    } else if (!is("default") && !is("kept")) {
      return false;
    } else if (spelling_of(value_of(field)).empty() && (is("default") || !old.is_null())) {
      holder.json()[std::string(key)] = is("kept") ? old : parse_json(rule.argument);
    }
    return true;
  }

  bool check_unchanged() const {
    if (!is("immutable") && !is("immutable-but") && !is("set-once")) return false;
    if (!former.json || (is("set-once") && spelling_of(old).empty())) return true;
    std::array sides{old, value_of(field)};
    for (Json& side : sides) {
      if (is("immutable-but")) {
        for (const std::string_view path : rule.words) erase_path(side, split(path, "/"));
      } else if (side.is_null() && !rule.argument.empty()) {
        side = parse_json(rule.argument);
      }
      side = stored_form(std::move(side), key);
    }
    if (sides[0] == sides[1]) return true;
    if (former.is_replaced && agree_where_both_speak(sides[0], sides[1])) return true;
    if (!is("immutable-but")) field.fail("Update.Immutable");
    field.fail(Reason("Update.ImmutableInPart").with("fields", rule.words));
  }

  void check_presence() const {
    const std::string spelling = spelling_of(value_of(field));
    if (is("required") && spelling.empty())
      fail(field, Reason("RuleFault.Required"), Reason("RuleFix.AddIt"));
    if (is("forbidden") && !spelling.empty() && spelling != "false")
      fail(field, Reason("RuleFault.Forbidden"), Reason("RuleFix.RemoveIt"));
  }

  void check_structure() const {
    if (is("only")) field.only(rule.argument);
    if (is("one") || is("at-most-one")) {
      const auto given = std::ranges::count_if(rule.words, [&](std::string_view word) {
        return !spelling_of(value_of(field[word])).empty();
      });
      if (given > 1 || (given == 0 && is("one")))
        fail(field, Reason("RuleFault.NotExactlyOne").with("fields", rule.words),
             Reason("RuleFix.GiveOne"));
    }
    if (is("same-as") && !means_the_same(field.json(), holder[rule.argument].json(), key)) {
      fail(field, Reason("RuleFault.DiffersFromField").with("field", rule.argument),
           Reason("RuleFix.ChangeOrRemoveOne"));
    }
    if (is("unique")) check_unique();
    if (!is("texts") && !is("no-empty-key")) return;
    for (const auto& [name, value] : field.entries()) {
      if (is("texts")) value.text();
      if (is("no-empty-key") && name.empty())
        fail(field, Reason("RuleFault.EmptyKey"), Reason("RuleFix.RemoveIt"));
    }
  }

  void check_unique() const {
    std::vector<std::string> seen;
    for (const Field& item : field.items()) {
      if (!rule.words.empty() && (!item[rule.words[0]] || item[rule.words[0]].json() == 0))
        continue;
      std::string identity = rule.words.empty() ? spelling_of(item.json()) : "";
      for (const std::string_view word : rule.words) identity += spelling_of(value_of(item[word]));
      if (!identity.empty() && std::ranges::count(seen, identity) > 0) {
        if (rule.words.empty())
          fail(item, Reason("RuleFault.RepeatedValue"), Reason("RuleFix.ChangeOrRemoveOne"));
        fail(item, Reason("RuleFault.RepeatedFields").with("fields", rule.words),
             Reason("RuleFix.ChangeOrRemoveOne"));
      }
      seen.push_back(std::move(identity));
    }
  }

  void check_number() const {
    if (is("quantity") && field.quantity() < Quantity())
      fail(field, Reason("RuleFault.Negative"), Reason("RuleFix.UseZeroOrMore"));
    const auto is_same_amount = [&](std::string_view word) {
      return Quantity::parse(word) == field.quantity();
    };
    if (is("amount") && std::ranges::none_of(rule.words, is_same_amount))
      fail(field, Reason("RuleFault.NotSupported"),
           Reason("RuleFix.UseOneOf").with("choices", rule.words));
    if (is("range") || (is("port") && !field.is_text())) field.int32(0, number(0), number(1));
    if (is("port") && field.is_text() && parse_integer(field.text()))
      fail(field, Reason("RuleFault.QuotedPort"), Reason("RuleFix.RemoveQuotes"));
    if (is("at-most") && field.integer() > holder[rule.argument].integer())
      fail(field, Reason("RuleFault.AboveField").with("field", rule.argument),
           Reason("RuleFix.LowerIt"));
    if (is("longest") &&
        std::cmp_greater(field.is_text() ? field.text().size() : field.items().size(), number(0)))
      fail(field, Reason("RuleFault.TooLong").with("limit", number(0)),
           Reason("RuleFix.ShortenIt"));
  }

  void check_text() const {
    if (is("flag")) field.flag();
    if (is("time")) field.timestamp();
    if (is("filled") && field.text().empty())
      fail(field, Reason("RuleFault.Empty"), Reason("RuleFix.RemoveIt"));
    if (!has_word("text one-of not-starting label domain driver key", rule.check) ||
        field.text().empty())
      return;
    const std::string_view text = field.text();
    if (is("label")) check_dns_label(text, field);
    if (is("domain")) check_dns_subdomain(text, field);
    if (is("driver")) check_driver_name(text, field);
    if (is("key")) check_qualified_name(text, field);
    const auto starts_it = [&](std::string_view start) { return text.starts_with(start); };
    if (is("not-starting") && std::ranges::any_of(rule.words, starts_it))
      fail(field, Reason("RuleFault.Forbidden"), Reason("RuleFix.RemoveIt"));
    if (is("one-of") && !has_word(rule.argument, text))
      fail(field, Reason("RuleFault.NotSupported"),
           Reason("RuleFix.UseOneOf").with("choices", rule.words));
  }

  // The reader has removed the value, and tells only its type and whether it had the right form.
  void check_stand_in(std::string_view stand_in) const {
    if (is("text") || is("form") || is("label") || is("domain") || is("one-of")) field.text();
    if (is("flag")) field.flag();
    if (is("range") && !stands_for_number(stand_in)) field.integer();
    if (is("one-of")) check_text();
    if (!is_malformed(stand_in)) return;
    if (is("range"))
      fail(field, Reason("RuleFault.OutOfRange"),
           Reason("RuleFix.UseNumberInRange").with("least", number(0)).with("most", number(1)));
    if (is("form")) fail(field, Reason("RuleFault.Invalid"), how_to_write(rule.argument));
    if (is("label") || is("domain"))
      fail(field, Reason("RuleFault.InvalidName"), Reason("RuleFix.UseNameLetters"));
    if (is("port"))
      fail(field, Reason("RuleFault.InvalidName"), Reason("RuleFix.UsePortNameOrNumber"));
  }

  void run() const {
    if (set_default() || check_unchanged()) return;
    if (is("required") || is("forbidden")) {
      check_presence();
    } else if (field.is_text() && is_stand_in(field.json().get_ref<const std::string&>())) {
      check_structure();
      check_stand_in(field.json().get_ref<const std::string&>());
    } else if (field) {
      check_structure();
      check_number();
      check_text();
    }
  }
};

bool holds(const PathStep& condition, const Json& map) {
  const Json* subject = &map;
  for (const std::string_view key : condition.keys) subject = &child_of(*subject, key);
  return (std::ranges::count(condition.values, spelling_of(*subject)) > 0) != condition.is_negated;
}

// The reader has removed all that was in it.
bool is_withheld(const Json& value) {
  return value.is_object() && !value.empty() && is_stand_in(value.begin().key());
}

void play_shape(std::string_view name, const Field& field, const Json& old, const Former& former);

void follow(const FieldRule& rule, std::size_t depth, const Field& holder, std::string_view key,
            const Field& field, const Json& old, const Former& former) {
  if (field.is_text() && field.json().get_ref<const std::string&>() == kBlankStandIn) return;
  if (former.is_dumped && old == value_of(field) && rule.check != "default") return;
  if (depth == rule.path.size()) {
    if (rule.check == "is") {
      if (field) play_shape(rule.argument, field, old, former);
    } else if (!is_withheld(value_of(field)) || !has_word("only one", rule.check)) {
      RuleCheck{rule, former, holder, key, field, old}.run();
    }
    return;
  }
  if (!field || is_withheld(field.json())) return;
  const PathStep& step = rule.path[depth];
  if (!step.values.empty()) {
    if (holds(step, step.reads_former ? old : field.json()))
      follow(rule, depth + 1, holder, key, field, old, former);
  } else if (step.keys.front() == "*") {
    std::size_t position = 0;
    for (const Field& item : field.items()) {
      const Json& was = old.is_array() && position < old.size() ? old[position++] : kAbsent;
      follow(rule, depth + 1, field, key, item, was, former);
    }
  } else {
    for (const std::string_view inner : step.keys) {
      const Field next = field[inner];
      // Most fields are absent, and few rules mind that.
      if (next || former.json || rule.check == "required" || rule.check == "default")
        follow(rule, depth + 1, field, inner, next, json_at(old, {inner}), former);
    }
  }
}

// A new object can break the rule only if it has one of these fields. None if there is no such
// list.
Words keys_that_trigger(const FieldRule& rule) {
  const auto step =
      std::ranges::find_if(rule.path, [](const PathStep& each) { return each.values.empty(); });
  if (step == rule.path.end() || step->keys.front() == "*" || rule.check == "default") return {};
  const bool minds_absence = rule.check == "required" && std::next(step) == rule.path.end();
  return minds_absence ? Words() : step->keys;
}

// A shape's rules, with an index, because an object has few of the fields that have rules.
struct ParsedShape {
  explicit ParsedShape(const Shape& written) : shape(&written), rules(parse_rules(written.rules)) {
    for (std::size_t position = 0; position < rules.size(); ++position) {
      const Words keys = keys_that_trigger(rules[position]);
      if (keys.empty()) always.push_back(position);
      for (const std::string_view key : keys) {
        by_key[key].push_back(position);
        might_have_key.set(mark_of(key));
      }
    }
  }

  // The positions of the rules that have anything to say of a new map, in order.
  std::vector<std::size_t> rules_for(const Json::object_t& members) const {
    std::vector<std::size_t> positions = always;
    for (const auto& [key, value] : members) {
      const auto found = might_have_key[mark_of(key)] ? by_key.find(key) : by_key.end();
      if (found == by_key.end()) continue;
      for (const std::size_t position : found->second) {
        const auto place = std::ranges::lower_bound(positions, position);
        if (place == positions.end() || *place != position) positions.insert(place, position);
      }
    }
    return positions;
  }

  static std::uint8_t mark_of(std::string_view key) {
    return key.empty() ? 0 : key.front() + 31 * key.size();
  }

  const Shape* shape;
  std::vector<FieldRule> rules;
  std::vector<std::size_t> always;  // These hold positions in `rules`.
  std::map<std::string_view, std::vector<std::size_t>, TextLess> by_key;
  std::bitset<256> might_have_key;
};

const std::vector<ParsedShape>& shapes_named(std::string_view name) {
  thread_local std::map<std::string, std::vector<ParsedShape>, TextLess> parsed;
  if (const auto found = parsed.find(name); found != parsed.end()) return found->second;
  std::vector<ParsedShape>& named = parsed[std::string(name)];
  for (const Shape& shape : shapes()) {
    if (shape.name == name) named.emplace_back(shape);
  }
  return named;
}

void play_shape(std::string_view name, const Field& field, const Json& old, const Former& former) {
  for (const ParsedShape& parsed : shapes_named(name)) {
    const Shape& shape = *parsed.shape;
    if (shape.flag && field.behaviour().*shape.flag != shape.flag_is_on) continue;
    const auto play = [&](const FieldRule& rule) {
      follow(rule, 0, field, {}, field, old, former);
    };
    if (former.json || !value_of(field).is_object()) {
      std::ranges::for_each(parsed.rules, play);
      continue;
    }
    for (const std::size_t position : parsed.rules_for(field.json().get_ref<Json::object_t&>()))
      play(parsed.rules[position]);
  }
}

void play_from_root(std::string_view name, const Field& root, const Former& former) {
  play_shape(name, root, former.json ? *former.json : kAbsent, former);
}

}  // namespace

void set_kind_defaults(Symbol kind, const Field& root, const Former& former) {
  play_from_root(cat(kind, " defaults"), root, former);
}

void check_fields(Symbol kind, const Field& root, const Former& former) {
  play_from_root(kind.view(), root, former);
}

void check_metadata(const Field& root, const Former& former) {
  const Field finalizers = root["metadata"]["finalizers"];
  const Json& held = json_at(former.json ? *former.json : kAbsent, {"metadata", "finalizers"});
  int policies = 0;
  for (const Field& finalizer : finalizers.items()) {
    if (std::find(held.begin(), held.end(), finalizer.json()) != held.end()) continue;
    const std::string_view name = finalizer.text();
    check_qualified_name(name, finalizer);
    if (former.json && root["metadata"]["deletionTimestamp"])
      finalizer.fail("Metadata.FinalizerAfterDeletion");
    if (has_word("orphan foregroundDeletion", name)) {
      if (++policies > 1) finalizer.fail("Metadata.TwoDeletionPolicies");
    } else if (name != "kubernetes" && name.find('/') == std::string_view::npos) {
      finalizer.fail(Reason("Metadata.FinalizerWithoutDomain").with("name", name));
    }
  }
  if (const Field prefix = root["metadata"]["generateName"]; prefix && !former.json)
    check_dns_subdomain(cat(prefix.text().substr(0, 58), 'x'), prefix);
  const Field cost = root["metadata"]["annotations"]["controller.kubernetes.io/pod-deletion-cost"];
  if (const auto number = parse_integer(cost.text()); number && cat(*number) != cost.text())
    cost.refuse(Reason("Metadata.DeletionCostSpelling").with("number", *number));
  for (const Field& owner : root["metadata"]["ownerReferences"].items()) {
    if (owner["kind"].text() == "Event") owner.fail("Metadata.EventAsOwner");
  }
}

bool means_the_same(const Json& a, const Json& b, std::string_view name) {
  return a == b || stored_form(a, name) == stored_form(b, name);
}

void refuse_change(const Json& before, const Field& after,
                   std::initializer_list<std::string_view> keys) {
  Field now = after;
  for (const std::string_view key : keys) now = now[key];
  if (!means_the_same(json_at(before, keys), value_of(now), *std::prev(keys.end())))
    now.fail("Update.Immutable");
}

}  // namespace schedscope
