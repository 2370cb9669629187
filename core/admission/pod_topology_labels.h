#pragma once

#include <array>

#include "api/behaviour.h"
#include "api/pod.h"
#include "base/paged_map.h"

namespace schedscope {

// The admission plugin PodTopologyLabels: a pod takes the zone and region of its node, and later
// changes of the node are not copied. It keeps those labels itself, which spares each binding a
// search for the node.
class PodTopologyLabels {
 public:
  // Call with every change that is stored.
  void observe(const Change& change, const Behaviour& behaviour);
  // For a pod that has just got its node, or has none.
  void copy_to(Pod& pod) const;

 private:
  using Values = std::array<std::optional<Symbol>, 2>;  // The region and the zone.

  PagedMap<std::uintptr_t, Values> by_node_;  // By the address of its name.
};

}  // namespace schedscope
