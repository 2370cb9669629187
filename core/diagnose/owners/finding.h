#pragma once

// What is wrong where no pod waits for the scheduler.

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// A change after which the owner's controller makes pods, as a replay of `steps` has proved.
struct OwnerFix {
  Reason summary;
  Reason outcome;     // What the replay showed.
  std::string steps;  // As JSON.
  std::vector<std::string> commands;
  std::vector<Reason> side_effects;
};

struct Finding {
  ObjectRef object;
  std::string_view cause;
  Reason summary;
  std::string reported;  // The cluster's own words.
  std::vector<Reason> details;
  std::vector<std::string> commands;
  std::vector<OwnerFix> fixes;
  std::optional<std::int64_t> missing;  // How many pods an owner has not made.
  bool is_deliberate = false;           // Someone paused or suspended it.
};

// `ns` is the namespace that is asked about, or empty for all.
inline bool is_asked_about(const Object& object, Symbol ns) {
  return ns.empty() || object.ns == ns;
}

// Workloads that lack pods, or whose rollout stands still.
std::vector<Finding> short_owners(LoadedCluster& cluster, Symbol ns);
// Pods that their kubelet has evicted or refused, or can never start.
std::vector<Finding> stopped_pods(LoadedCluster& cluster, Symbol ns);

}  // namespace schedscope
