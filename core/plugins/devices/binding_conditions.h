#pragma once

// Whether the drivers have made a claim's devices ready.

#include "api/devices.h"

namespace schedscope {

struct DeviceReadiness {
  // Of the first device that is not ready.
  Symbol device;
  Symbol awaited;                      // A type of condition that is not yet True.
  const Condition* failure = nullptr;  // A failure condition that is.

  bool is_ready() const { return device.empty(); }
};

// Null unless the driver reports it as True.
const Condition* true_condition(std::span<const DeviceReport> reports, const DeviceId& device,
                                Symbol type);
DeviceReadiness readiness_of(const Allocation& allocation, std::span<const DeviceReport> reports);
// Whether its devices are not ready although it was allocated `timeout` ago.
bool is_overdue(const ResourceClaim& claim, Millis wall_clock, Millis timeout);

}  // namespace schedscope
