#pragma once

#include <string>
#include <vector>

#include "base/reason.h"
#include "cluster/node_info.h"

namespace schedscope {

struct AdmissionFailure {
  Symbol plugin;
  std::string reason;
  // For a lack of resources, in the units of Resources.
  Symbol resource;
  std::int64_t requested = 0;
  std::int64_t used = 0;
  std::int64_t capacity = 0;
};

enum class FailuresWanted : std::uint8_t { First, All };

// The few rules that the kubelet applies too: resources, node affinity, node name and host ports.
// Resources count as one rule, so even the first failure may be several.
std::vector<AdmissionFailure> admission_check(const Pod& pod, const NodeInfo& node,
                                              FailuresWanted wanted);

// With hints off, the reason why a node event is not even put to the pod's plugins, if there is
// one.
Reason pre_check(const Pod& pod, const NodeInfo& node);

}  // namespace schedscope
