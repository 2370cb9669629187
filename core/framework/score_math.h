#pragma once

#include <algorithm>
#include <span>

#include "framework/plugin.h"

namespace schedscope {

// 100 × part / whole, rounded down, for 0 ≤ part ≤ whole.
inline Score percent(std::int64_t part, std::int64_t whole) {
  // Division of doubles is several times faster, and below this bound it rounds down alike.
  constexpr std::int64_t kExactInDouble = (std::int64_t{1} << 53) / kMaxScore;
  if (whole < kExactInDouble) {
    return static_cast<Score>(static_cast<double>(part * kMaxScore) / static_cast<double>(whole));
  }
  return static_cast<Score>(static_cast<__int128>(part) * kMaxScore / whole);
}

// The highest becomes 100, unless all are 0.
inline void scale_to_highest(std::span<Score> scores) {
  const Score highest = std::ranges::max(scores);
  if (highest == 0) return;
  for (Score& score : scores) score = percent(score, highest);
}

}  // namespace schedscope
