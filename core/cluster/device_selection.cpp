#include "cluster/device_selection.h"

#include <map>

#include "cel/expression.h"

namespace schedscope {
namespace {

using cel::Kind;
using cel::Value;

Value value_of_property(const DeviceProperty& property) {
  const std::string_view text = property.text.view();
  if (property.kind == Kind::Bool) return Value::of_bool(text == "1");
  if (property.kind == Kind::Int) return Value::of_int(parse_integer(text).value_or(0));
  if (property.kind != Kind::Quantity) return Value::of_text(text, property.kind);
  const Quantity amount = Quantity::parse(text).value_or(Quantity());
  return Value::of_quantity(amount, amount.is_whole());
}

Value by_domain(const std::vector<DeviceProperty>& properties) {
  std::map<Symbol, std::vector<Value>> domains;
  for (const DeviceProperty& property : properties) {
    std::vector<Value>& entries = domains[property.domain];
    entries.push_back(Value::of_text(property.name.view()));
    entries.push_back(value_of_property(property));
  }
  std::vector<Value> entries;
  for (auto& [domain, inner] : domains) {
    entries.push_back(Value::of_text(domain.view()));
    entries.push_back(Value::of_items(Kind::Map, std::move(inner)));
  }
  Value map = Value::of_items(Kind::Map, std::move(entries));
  map.open = true;
  return map;
}

SelectorAnswer evaluate_for(const cel::Expression& selector, Symbol driver, const Device& device) {
  const Value variable = Value::of_items(
      Kind::Device,
      {Value::of_text("driver"), Value::of_text(driver.view()), Value::of_text("attributes"),
       by_domain(device.attributes), Value::of_text("capacity"), by_domain(device.capacity),
       Value::of_text("allowMultipleAllocations"), Value::of_bool(device.is_shareable)});
  try {
    const Value result = cel::evaluate(selector, variable);
    return {result.is_true(), Symbol(result.text)};
  } catch (const cel::NotModelled& lack) {
    return {.not_modelled = lack.what};
  }
}

}  // namespace

SelectorAnswer ask_selector(const DeviceSelector& selector, Symbol driver, const Device& device) {
  constexpr std::size_t kMostAnswers = 32;
  if (!selector.parsed) return {};
  for (const auto& [expression, answer] : device.answers) {
    if (expression == selector.expression) return answer;
  }
  if (device.answers.size() == kMostAnswers) device.answers.clear();
  SelectorAnswer answer = evaluate_for(*selector.parsed, driver, device);
  device.answers.emplace_back(selector.expression, answer);
  return answer;
}

// A class that is missing selects nothing, and neither does an expression that fails.
bool rule_selects(const DeviceTaintRule& rule, const ResourceSlice& slice, const Device& device,
                  const ObjectStore& objects) {
  const auto matches = [&](const DeviceSelector& selector) {
    const SelectorAnswer answer = ask_selector(selector, slice.driver, device);
    return answer.error.empty() && answer.matches;
  };
  if (rule.selector && !is_among(slice.id_of(device), *rule.selector)) return false;
  if (!std::ranges::all_of(rule.expressions, matches)) return false;
  if (rule.class_name.empty()) return true;
  const DeviceClassRef device_class = objects.find<DeviceClass>(rule.class_name.view());
  return device_class && std::ranges::all_of(device_class->selectors, matches);
}

}  // namespace schedscope
