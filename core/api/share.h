#pragma once

#include <cstdint>

namespace schedscope {

// A number of pods, or a percentage of some total.
struct Share {
  std::int64_t amount = 0;
  bool is_percentage = false;

  std::int64_t rounded_up(std::int64_t total) const {
    return is_percentage ? (amount * total + 99) / 100 : amount;
  }
  std::int64_t rounded_down(std::int64_t total) const {
    return is_percentage ? amount * total / 100 : amount;
  }
};

}  // namespace schedscope
