#pragma once

#include <algorithm>
#include <cstring>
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

// `percent` of many parts of one whole.
class PercentOf {
 public:
  explicit PercentOf(std::int64_t whole)
      : whole_(whole),
        factor_(whole > 0 && whole < kSmall ? (kMaxScore << kShift) / whole + 1 : 0) {}

  Score operator()(std::int64_t part) const {
    return factor_ != 0 && part >= 0 ? part * factor_ >> kShift : percent(part, whole_);
  }

 private:
  // The factor's rounding adds less than 1/whole to a result, which never reaches the next integer.
  static constexpr int kShift = 40;
  static constexpr std::int64_t kSmall = std::int64_t{1} << (kShift / 2);

  std::int64_t whole_;
  std::int64_t factor_;
};

// The highest becomes 100, unless none is above 0.
inline void scale_to_highest(std::span<Score> scores) {
  const Score highest = std::ranges::max(scores);
  if (highest <= 0) return;
  const PercentOf of_highest(highest);
  for (Score& score : scores) score = of_highest(score);
}

// Scores two nodes at a time. `score_two` takes their positions and gives whole numbers.
template <class Two>
void score_in_pairs(std::span<Score> scores, const Two& score_two) {
  std::size_t i = 0;
  for (; i + 1 < scores.size(); i += 2) {
    const IntegerPair two = as_integers(score_two(i, i + 1));
    std::memcpy(&scores[i], &two, sizeof two);
  }
  if (i < scores.size()) scores[i] = as_integers(score_two(i, i))[0];
}

}  // namespace schedscope
