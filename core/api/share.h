#pragma once

#include <algorithm>
#include <cstdint>

namespace schedscope {

// Kubernetes keeps its counts of pods in 32 bits.
inline std::int32_t capped_count(std::int64_t pods) {
  return static_cast<std::int32_t>(std::min<std::int64_t>(pods, INT32_MAX));
}

// A number of pods, or a percentage of some total.
struct Share {
  std::int64_t amount = 0;
  bool is_percentage = false;

  std::int32_t rounded_up(std::int64_t total) const { return of(total, 99); }
  std::int32_t rounded_down(std::int64_t total) const { return of(total, 0); }

 private:
  std::int32_t of(std::int64_t total, int hundredths_added) const {
    const std::int64_t pods =
        is_percentage ? (amount * capped_count(total) + hundredths_added) / 100 : amount;
    return capped_count(pods);
  }
};

}  // namespace schedscope
