#pragma once

#include "framework/plugin.h"

namespace schedscope {

struct DynamicResourcesArgs {
  Millis filter_timeout = 10 * kSecond;  // For the search on one node; 0 for none.
  bool scores = false;                   // Not an argument: it comes with the release.
};

// Allocates the devices of a pod's resource claims.
std::unique_ptr<Plugin> make_dynamic_resources(DynamicResourcesArgs args);

}  // namespace schedscope
