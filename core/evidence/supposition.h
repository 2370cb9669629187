#pragma once

#include "framework/cycle.h"

namespace schedscope {

// A waiting pod that is taken to hold a node, as a group's member does on trial.
struct SupposedPod {
  std::string key;
  Symbol node;
};

// Assumes them in order, with their volumes and devices. A pod or node that is gone is passed over.
void suppose(Handle& handle, const Profile& profile, std::span<const SupposedPod> pods);

}  // namespace schedscope
