#pragma once

#include <algorithm>
#include <span>

#include "framework/plugin.h"

namespace schedscope {

// 100 × part / whole, rounded down.
inline Score percent(std::int64_t part, std::int64_t whole) {
  if (part <= INT64_MAX / kMaxNodeScore) return part * kMaxNodeScore / whole;
  return static_cast<Score>(static_cast<__int128>(part) * kMaxNodeScore / whole);
}

// The highest becomes 100, unless none is above 0. Kubernetes calls it DefaultNormalizeScore.
inline void scale_to_highest(std::span<Score> scores) {
  const Score highest = std::ranges::max(scores);
  if (highest <= 0) return;
  for (Score& score : scores) score = percent(score, highest);
}

}  // namespace schedscope
