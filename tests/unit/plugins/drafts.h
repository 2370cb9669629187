#pragma once

#include "support/rig.h"

namespace schedscope::test {

inline Draft node_in(const std::string& name, const std::string& zone) {
  return node(name).label("zone", zone);
}

inline Draft app_pod(const std::string& name, const std::string& app) {
  return pod(name, "100m").label("app", app);
}

// One plugin's weighted score for a node, in the pod's last attempt.
inline std::int64_t score_of(const Rig& rig, const std::string& pod, const std::string& node,
                             const std::string& plugin) {
  return rig.records("attempt", pod).back().at("scores").at(node).at(plugin);
}

// The events that woke the pod, in order.
inline Json wake_ups_of(const Rig& rig, const std::string& pod) {
  return rig.column("requeue", pod, "event");
}

}  // namespace schedscope::test
