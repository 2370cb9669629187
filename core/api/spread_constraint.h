#pragma once

#include <cstdint>
#include <vector>

#include "api/selector.h"

namespace schedscope {

struct SpreadConstraint {
  Symbol topology_key;
  std::int32_t max_skew = 1;
  bool is_hard = true;  // DoNotSchedule, rather than ScheduleAnyway.
  Selector selector;
  std::vector<Symbol> match_label_keys;
  std::int32_t min_domains = 1;
  bool honors_node_affinity = true;
  bool honors_taints = false;
};

}  // namespace schedscope
