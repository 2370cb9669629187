#pragma once

#include <cstdint>
#include <span>

#include "api/resources.h"

namespace schedscope {

struct Container;
struct PodSpec;

// Scoring counts these for a container that states no request, so that such pods still spread.
inline constexpr std::int64_t kDefaultMilliCpu = 100;
inline constexpr std::int64_t kDefaultMemory = std::int64_t{200} * 1024 * 1024;

struct CpuAndMemory {
  std::int64_t milli_cpu = 0;
  std::int64_t memory = 0;
};

// What a pod takes from its node.
struct PodRequest {
  ResourceList exact;     // As quantities, with just the resources that the pod names.
  Resources total;        // The same in the scheduler's whole units: what filters compare.
  CpuAndMemory non_zero;  // With the defaults above.
  // As non_zero, but blind to pod-level requests: how NodeResourcesFit scores an incoming pod.
  Resources scored;
};

// What the status of a pod that is being resized adds to its spec.
struct ReportedSizes {
  // The containers together count at least as much as in each of these sizes, and as `total`.
  std::vector<std::vector<Container>> containers;
  ResourceList total;
  ResourceList pod_level;  // In place of the spec's pod-level requests.
};

// `containers` are the spec's, or those with the requests that a resize leaves in force.
PodRequest compute_request(const PodSpec& spec, std::span<const Container> containers,
                           const ReportedSizes* reported = nullptr);
// The most that the containers request at any one time.
ResourceList peak_container_requests(std::span<const Container> containers,
                                     const ResourceList& defaults = {});
ResourceList peak_container_limits(std::vector<Container> containers);

}  // namespace schedscope
