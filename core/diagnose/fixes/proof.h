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
  bool is_solitary = false;  // It took one cycle and no more steps, so no other pod had a part.
};

// A change that leaves the pod alone is replayed once for all of the pods that it may serve.
// That replay may come `First`, before the pod's own; be the last word `IfOthersArePlaced`; or be
// the `Only` one.
enum class Sharing : std::uint8_t { None, First, IfOthersArePlaced, Only };

// Replays the steps. Then, as needed, it lets victims go, binds volumes and waits for the flush.
Proof prove(LoadedCluster& cluster, const std::string& pod, const Json& steps, Sharing sharing);

}  // namespace schedscope
