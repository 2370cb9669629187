#include "plugins/devices/binding_conditions.h"

namespace schedscope {

const Condition* true_condition(std::span<const DeviceReport> reports, const DeviceId& device,
                                Symbol type) {
  const auto report = std::ranges::find(reports, device, &DeviceReport::device);
  const Condition* found =
      report == reports.end() ? nullptr : find_condition(report->conditions, type);
  return found && found->status == kTrue ? found : nullptr;
}

DeviceReadiness readiness_of(const Allocation& allocation, std::span<const DeviceReport> reports) {
  for (const Allocation::Result& result : allocation.results) {
    for (const Symbol type : result.binding.failed) {
      if (const Condition* failure = true_condition(reports, result.device, type))
        return {result.device[2], {}, failure};
    }
    for (const Symbol type : result.binding.ready) {
      if (!true_condition(reports, result.device, type)) return {result.device[2], type};
    }
  }
  return {};
}

bool is_overdue(const ResourceClaim& claim, Millis wall_clock, Millis timeout) {
  const auto& allocation = claim.status.allocation;
  return allocation && allocation->timestamp &&
         *allocation->timestamp * kSecond + timeout <= wall_clock &&
         !readiness_of(*allocation, claim.status.reports).is_ready();
}

}  // namespace schedscope
