#pragma once

#include <span>

#include "controllers/controller.h"

namespace schedscope {

// Every controller, in the order that they see a change. They live until exit.
std::span<const Controller* const> all_controllers();
// What a scenario's `controllers` may list.
std::vector<Symbol> controller_names();

}  // namespace schedscope
