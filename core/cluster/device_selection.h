#pragma once

#include "api/devices.h"
#include "cluster/object_store.h"

namespace schedscope {

// Evaluates the selector for a device of `driver`, or recalls what it said before.
SelectorAnswer ask_selector(const DeviceSelector& selector, Symbol driver, const Device& device);

bool rule_selects(const DeviceTaintRule& rule, const ResourceSlice& slice, const Device& device,
                  const ObjectStore& objects);

}  // namespace schedscope
