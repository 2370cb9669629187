#pragma once

#include <nlohmann/json.hpp>

#include "diagnose/loaded_cluster.h"

namespace schedscope {

struct Proof {
  // Those that were given, then those that stand in for controllers and for waiting.
  Json steps;
  Symbol node;  // Empty if they do not place the pod.
  Effects effects;
  bool waits_for_flush = false;
  // After a failure: whether the cluster's sandbox shows how it ended.
  bool left_in_sandbox = false;
};

// A change that leaves the pod alone is replayed once for all of the pods that it may serve.
enum class Sharing : std::uint8_t { None, First, Only };

// Replays the steps. Then, as needed, it lets victims go, binds volumes and waits for the flush.
Proof prove(LoadedCluster& cluster, const std::string& pod, const Json& steps, Sharing sharing);

}  // namespace schedscope
