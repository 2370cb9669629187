#pragma once

#include "api/devices.h"

namespace schedscope {

// Evaluates the selector for a device of `driver`, or recalls what it said before.
SelectorAnswer ask_selector(const DeviceSelector& selector, Symbol driver, const Device& device);

}  // namespace schedscope
