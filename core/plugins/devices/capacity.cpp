#include "plugins/devices/capacity.h"

namespace schedscope {
namespace {

Quantity rounded_up(Quantity asked, const RequestPolicy::Range& range) {
  if (asked < range.min) return range.min;
  if (!range.step) return asked;
  const std::int64_t step = range.in_units(*range.step);
  const std::int64_t beyond = (range.in_units(asked) - range.in_units(range.min)) % step;
  const std::int64_t units = saturating_add(range.in_units(asked), beyond == 0 ? 0 : step - beyond);
  return range.in_thousandths ? Quantity::of_millis(units) : Quantity::of_units(units);
}

// Absent if the policy allows nothing so large.
std::optional<Quantity> allowed_amount(Quantity asked, const RequestPolicy& policy) {
  if (const auto& range = policy.valid_range) {
    const Quantity amount = rounded_up(asked, *range);
    return range->max && amount > *range->max ? std::nullopt : std::optional(amount);
  }
  if (policy.valid_values.empty()) return asked;
  const auto next = std::ranges::lower_bound(policy.valid_values, asked);
  return next == policy.valid_values.end() ? std::nullopt : std::optional(*next);
}

}  // namespace

std::vector<CapacityShare> shares_of(const DeviceDemand& demand, const Device& device,
                                     const ResourceList& consumed) {
  std::vector<CapacityShare> shares;
  for (const auto& [name, total, policy] : device.amounts) {
    CapacityShare share{name, total, total - consumed.find(name).value_or(Quantity()),
                        policy.by_default.value_or(total)};
    if (const auto asked = demand.capacity.find(name)) {
      const auto allowed = allowed_amount(*asked, policy);
      share.amount = allowed.value_or(*asked);
      share.is_allowed = allowed.has_value();
    }
    shares.push_back(share);
  }
  return shares;
}

Symbol missing_capacity(const DeviceDemand& demand, const Device& device) {
  for (const auto& [name, amount] : demand.capacity) {
    if (std::ranges::count(device.amounts, name, &DeviceCapacity::name) == 0) return name;
  }
  return {};
}

}  // namespace schedscope
