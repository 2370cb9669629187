#pragma once

#include "diagnose/case.h"

namespace schedscope {

// Adds a gap if the pod's answer could rest on a field of the dump that was not understood. `pod`
// is as the scheduler has left it, so it has a node if it would fit.
void add_unread_gap(const ObjectStore& objects, const Pod& pod, std::vector<Gap>& gaps);

}  // namespace schedscope
