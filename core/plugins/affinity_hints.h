#pragma once

#include "framework/subscription.h"

namespace schedscope {

// What wakes a pod that InterPodAffinity rejected.
std::vector<Subscription> affinity_subscriptions(const Behaviour& behaviour);

}  // namespace schedscope
