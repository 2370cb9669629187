#pragma once

#include "framework/plugin.h"

namespace schedscope {

std::unique_ptr<Plugin> make_pod_group_pods_count();

}  // namespace schedscope
