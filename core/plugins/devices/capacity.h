#pragma once

// What a request takes of a device's capacities.

#include "api/devices.h"

namespace schedscope {

// One capacity of one device, and what a demand makes of it.
struct CapacityShare {
  Symbol name;
  Quantity total;
  Quantity left;           // Before this share.
  Quantity amount;         // What the demand asks for, rounded up by the policy.
  bool is_allowed = true;  // By the policy.

  bool fits() const { return is_allowed && amount <= left; }
};

// One for each of the device's capacities. `consumed` is what others have of them.
std::vector<CapacityShare> shares_of(const DeviceDemand& demand, const Device& device,
                                     const ResourceList& consumed);
// A capacity that the demand names and the device lacks, if there is one.
Symbol missing_capacity(const DeviceDemand& demand, const Device& device);

}  // namespace schedscope
