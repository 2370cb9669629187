#include "base/sort.h"

#include <algorithm>
#include <numeric>

namespace schedscope {

std::vector<std::uint32_t> sorted_positions(std::size_t count, ComparePositions less,
                                            const void* context) {
  std::uint32_t in_order = 1;
  while (in_order < count && !less(context, in_order, in_order - 1)) ++in_order;
  if (in_order >= count) return {};
  std::vector<std::uint32_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::stable_sort(positions,
                           [&](std::uint32_t a, std::uint32_t b) { return less(context, a, b); });
  return positions;
}

}  // namespace schedscope
