#include "manifest/device_capacity.h"

#include "manifest/device_fields.h"

namespace schedscope {
namespace {

std::optional<Quantity> quantity_if_given(const Field& field) {
  return field ? std::optional(field.quantity()) : std::nullopt;
}

void check_at_most(const Field& field, Quantity amount, Quantity limit) {
  if (amount > limit)
    field.refuse(Reason("RequestPolicy.TooLarge").with("limit", format_device_amount(limit)));
}

std::vector<Quantity> decode_valid_values(const Field& policy, Quantity total) {
  std::vector<Quantity> values;
  for (const Field& item : at_most(10, policy["validValues"])) {
    if (!values.empty() && item.quantity() <= values.back()) item.refuse("RequestPolicy.NotRising");
    check_at_most(item, item.quantity(), total);
    values.push_back(item.quantity());
  }
  if (!values.empty() && std::ranges::count(values, policy["default"].required().quantity()) == 0)
    policy["default"].refuse("RequestPolicy.DefaultNotValid");
  return values;
}

RequestPolicy::Range decode_valid_range(const Field& policy, Quantity total) {
  const Field field = policy["validRange"].only("min max step");
  RequestPolicy::Range range{field["min"].required().quantity(), quantity_if_given(field["max"]),
                             quantity_if_given(field["step"])};
  const Quantity by_default = policy["default"].required().quantity();
  const Quantity most = range.max.value_or(total);
  if (range.min < Quantity()) field["min"].fail("Field.Negative");
  check_at_most(field["max"], most, total);
  check_at_most(field["min"], range.min, most);
  if (by_default < range.min || (range.max && by_default > most))
    policy["default"].refuse("RequestPolicy.DefaultNotValid");
  if (!range.step) return range;

  if (*range.step <= Quantity()) field["step"].fail("Field.NotPositive");
  check_at_most(field["step"], *range.step, total - range.min);
  range.in_thousandths = policy.behaviour().fractional_capacity_steps &&
                         !(range.min.is_whole() && range.step->is_whole() &&
                           range.max.value_or(Quantity()).is_whole());
  for (const Field& each : {policy["default"], field["max"]}) {
    if (!each || each.quantity() < range.min) continue;
    const std::int64_t above_min = range.in_units(each.quantity()) - range.in_units(range.min);
    if (above_min % range.in_units(*range.step) != 0) each.refuse("RequestPolicy.BetweenSteps");
  }
  return range;
}

}  // namespace

RequestPolicy decode_request_policy(const Field& policy, Quantity total) {
  policy.only("default validValues validRange");
  RequestPolicy decoded{quantity_if_given(policy["default"]), decode_valid_values(policy, total)};
  if (!policy["validRange"]) return decoded;
  if (!decoded.valid_values.empty()) policy.refuse(exactly_one_of("validValues validRange"));
  decoded.valid_range = decode_valid_range(policy, total);
  return decoded;
}

}  // namespace schedscope
