#pragma once

#include "sim/scenario.h"

namespace schedscope {

// A managed cluster's own scheduler answers to further names, and nobody can dump its
// configuration. Gives `head` a profile for each that `scenario` uses, unless it states profiles.
void add_platform_schedulers(Json& head, std::string_view scenario, Warnings& warnings);

}  // namespace schedscope
