#pragma once

#include "api/behaviour.h"
#include "api/devices.h"

namespace schedscope {

using Slices = std::vector<const ResourceSlice*>;

// One generation of a pool, as one node sees it.
struct DevicePool {
  Slices slices;      // Those that the node reaches, and those with counters. By name; never empty.
  Slices whole_pool;  // With those that only other nodes reach.
  Reason fault;       // What makes it invalid.
  Symbol repeated_device;

  Symbol name() const { return slices[0]->pool; }
  std::string id() const { return cat(slices[0]->driver, '/', name()); }
  bool is_complete() const { return std::ssize(whole_pool) == slices[0]->slices_in_pool; }
  bool is_sound() const { return is_complete() && fault.empty(); }
  bool has_binding_conditions() const;
};

// `reached` are those of `published`, the slices of one pool, that offer a node some device. Absent
// if they are out of date.
std::optional<DevicePool> view_pool(const Slices& published, const Slices& reached,
                                    const Behaviour& behaviour);

}  // namespace schedscope
