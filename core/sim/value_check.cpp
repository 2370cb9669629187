#include "sim/value_check.h"

#include <nlohmann/json.hpp>

#include "manifest/resource_lists.h"
#include "manifest/stand_in.h"

namespace schedscope {
namespace {

// Empty where a removed value hides it.
using Answer = std::optional<bool>;

// Like ||, in three values: true settles it, whatever is hidden.
template <class Range, class Ask>
Answer for_some(const Range& items, const Ask& ask) {
  Answer result = false;
  for (const auto& item : items) {
    const Answer answer = ask(item);
    if (answer == true) return true;
    if (!answer) result.reset();
  }
  return result;
}

Answer opposite(Answer answer) { return answer ? Answer(!*answer) : answer; }

template <class Range, class Ask>
Answer for_all(const Range& items, const Ask& ask) {
  return opposite(for_some(items, [&](const auto& item) { return opposite(ask(item)); }));
}

std::string plain_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : json_text(value);
}

bool is_removed(const Json& value) { return value.is_string() && is_stand_in(plain_text(value)); }

std::optional<Quantity> amount_in(const Json& value) {
  return value.is_primitive() ? Quantity::parse(plain_text(value)) : std::nullopt;
}

// With `in_part`, `found` may have more fields and items than `wanted`, at any depth.
Answer fits_value(const Json& wanted, const Json& found, bool is_amount, bool in_part) {
  if (is_removed(found)) return std::nullopt;
  if (wanted.is_primitive()) {
    if (is_amount && amount_in(wanted)) return amount_in(wanted) == amount_in(found);
    if (found.is_null()) return wanted.is_null() || wanted == false;
    // YAML reads 3 and true as no text, though a label's value is.
    return found.is_primitive() && plain_text(wanted) == plain_text(found);
  }
  if (found.is_null()) return wanted.empty();
  if (wanted.type() != found.type() || (!in_part && wanted.size() != found.size())) return false;
  std::size_t position = 0;
  return for_all(wanted.items(), [&](const auto& entry) {
    const Json& inner = entry.value();
    if (wanted.is_object()) {
      return fits_value(inner, json_at(found, {entry.key()}),
                        is_amount || holds_amounts(entry.key()), in_part);
    }
    if (!in_part) return fits_value(inner, found[position++], is_amount, false);
    return for_some(found,
                    [&](const Json& item) { return fits_value(inner, item, is_amount, true); });
  });
}

Answer contains_value(const Json& wanted, const Json& found, bool is_amount) {
  if (is_removed(found)) return std::nullopt;
  if (found.is_string()) return plain_text(found).find(plain_text(wanted)) != std::string::npos;
  if (found.is_object() && wanted.is_string()) return found.contains(plain_text(wanted));
  const bool is_one_item = found.is_array() && !wanted.is_array();
  return fits_value(is_one_item ? Json::array({wanted}) : wanted, found, is_amount, true);
}

Answer passes_operator(std::string_view name, const Json& operand, const FoundValue& found) {
  const Json& value = found.meaning;
  if (name == "exists") return operand == !found.stored.is_null();
  if (name == "not") return opposite(passes(operand, found));
  if (name == "equals") return fits_value(operand, value, found.is_amount, false);
  if (name == "contains") return contains_value(operand, value, found.is_amount);
  if (is_removed(value)) return std::nullopt;
  if (name == "length") {
    const Json length = value.size();
    return value.is_structured() || value.is_null() ? passes(operand, {length, length}) : false;
  }
  const auto amount = amount_in(value);
  return amount && (name == "min" ? amount >= amount_in(operand) : amount <= amount_in(operand));
}

Reason describe_operator(std::string_view name, const Json& operand) {
  const std::string value = spell_value(operand);
  if (name == "exists")
    return operand == true ? Reason("ExpectField.Present") : Reason("ExpectField.Absent");
  if (name == "not") return Reason("ExpectField.Not").with("test", describe_value_test(operand));
  if (name == "contains") return Reason("ExpectField.Containing").with("value", value);
  if (name == "min") return Reason("Expect.AtLeast").with("least", value);
  if (name == "max") return Reason("Expect.AtMost").with("most", value);
  if (name == "length")
    return Reason("ExpectField.OfLength").with("test", describe_value_test(operand));
  return Reason::verbatim(value);
}

}  // namespace

void check_value_test(const Field& test, const KeptPlace& place) {
  if (!test) test.fail("ExpectField.NoTest");
  if (test.json().is_primitive()) {
    place.check_comparable(test.json(), test);
    return;
  }
  if (test.json().empty()) test.fail("ExpectField.NoTest");
  if (test.json().is_array()) {
    for (const Field& option : test.items()) check_value_test(option, place);
    return;
  }
  test.only("equals contains exists min max length not");
  for (const auto& [name, operand] : test.entries()) {
    if (!operand) operand.fail("ExpectField.NoTest");
    if (name == "exists") {
      operand.flag();
    } else if (name == "not" || name == "length") {
      if (name == "length") place.check_comparable({}, operand);
      check_value_test(operand, place);
    } else {
      if (name == "min" || name == "max") operand.quantity();
      place.check_comparable(operand.json(), operand);
    }
  }
  if (test["min"] && test["max"] && test["min"].quantity() > test["max"].quantity())
    test.fail("ExpectSummary.MinAboveMax");
}

std::optional<bool> passes(const Json& test, const FoundValue& found) {
  if (test.is_primitive()) return passes_operator("equals", test, found);
  if (test.is_array())
    return for_some(test, [&](const Json& option) { return passes(option, found); });
  return for_all(test.items(), [&](const auto& entry) {
    return passes_operator(entry.key(), entry.value(), found);
  });
}

Reason describe_value_test(const Json& test) {
  if (test.is_primitive()) return Reason::verbatim(spell_value(test));
  std::vector<Reason> parts;
  for (auto at = test.begin(); at != test.end(); ++at)
    parts.push_back(test.is_array() ? describe_value_test(*at) : describe_operator(at.key(), *at));
  return test.is_array() ? join_reasons(parts, "List.Or") : join_reasons(parts, "List.And");
}

std::string spell_value(const Json& value) {
  constexpr std::size_t kLongest = 200;
  const std::string text = plain_text(value).empty() ? json_text(value) : plain_text(value);
  return cat(utf8_prefix(text, kLongest), text.size() > kLongest ? "..." : "");
}

bool holds_amounts(std::string_view field) {
  return has_word(kResourceListFields, field) ||
         has_word(
             "min max default defaultRequest maxLimitRequestRatio sizeLimit maximumVolumeSize "
             "allocatedResources counters consumedCapacity",
             field);
}

}  // namespace schedscope
