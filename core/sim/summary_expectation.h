#pragma once

// `expect: {summary: ...}`: bounds on the figures of the run so far.

#include "manifest/field.h"

namespace schedscope {

class World;

struct SummaryCheck {
  std::string group;     // "pending"; empty for a figure at the top.
  std::string workload;  // Within "workloads": "namespace/Kind/name", where any part may be *.
  std::string figure;
  std::optional<std::int64_t> least;
  std::optional<std::int64_t> most;
};

std::vector<SummaryCheck> decode_summary_checks(const Field& field);
// Empty if they all hold.
Reason difference_from(std::span<const SummaryCheck> checks, const World& world);

}  // namespace schedscope
