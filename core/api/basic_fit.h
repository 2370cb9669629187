#pragma once

// What the scheduler's plugins share with the kubelet, which checks these rules again.

#include "api/resources.h"
#include "base/text.h"

namespace schedscope {

inline constexpr const char* kNodeAffinityReason =
    "node(s) didn't match Pod's node affinity/selector";
inline constexpr const char* kNodeNameReason = "node(s) didn't match the requested node name";
inline constexpr const char* kNodePortsReason =
    "node(s) didn't have free ports for the requested pod ports";

inline std::string shortage_reason(Symbol resource) {
  return resource == kPods ? "Too many pods" : cat("Insufficient ", resource);
}

// A request of 0 fits even an overcommitted node.
inline bool exceeds_room(std::int64_t requested, std::int64_t capacity, std::int64_t used) {
  return requested > 0 && requested > capacity - used;
}

}  // namespace schedscope
