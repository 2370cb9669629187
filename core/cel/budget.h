#pragma once

#include <cstdint>

#include "cel/value.h"

namespace schedscope::cel {

// Bounds the time and memory of one evaluation.
class Budget {
 public:
  void spend(std::uint64_t steps) {
    if (steps > left_) throw NotModelled{Reason("CelFeature.LongEvaluation")};
    left_ -= steps;
  }

 private:
  std::uint64_t left_ = 1'000'000;
};

// Bounds the recursion over an expression or a pattern.
inline void check_depth(int depth) {
  if (depth > 64) throw NotModelled{Reason("CelFeature.DeepNesting")};
}

}  // namespace schedscope::cel
