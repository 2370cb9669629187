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

// Calls `visit` with the name and the amount of each resource that a pod would take of a node.
template <class Visit>
void for_each_requested(const Resources& request, const Visit& visit) {
  visit(kPods, 1);  // One of the node's pod slots.
  visit(kCpu, request.milli_cpu);
  visit(kMemory, request.memory);
  visit(kEphemeralStorage, request.ephemeral_storage);
  // The others, such as GPUs and huge pages.
  for (const auto& [name, amount] : request.scalars) visit(name, amount);
}

// A request of 0 fits even an overcommitted node.
inline bool exceeds_room(std::int64_t requested, std::int64_t capacity, std::int64_t used) {
  return requested > 0 && requested > capacity - used;
}

}  // namespace schedscope
