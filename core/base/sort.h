#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace schedscope {

using ComparePositions = bool (*)(const void* context, std::uint32_t a, std::uint32_t b);
// For each place, the position of the item that belongs there; or nothing if all are in order.
std::vector<std::uint32_t> sorted_positions(std::size_t count, ComparePositions less,
                                            const void* context);

// As std::ranges::stable_sort, which adds up to 5 kB of WebAssembly for each type that it sorts.
template <class Item, class Less = std::less<>, class Key = std::identity>
void sort_stably(std::vector<Item>& items, const Less& less = {}, const Key& key = {}) {
  const auto compare = [&](std::uint32_t a, std::uint32_t b) -> bool {
    return less(std::invoke(key, items[a]), std::invoke(key, items[b]));
  };
  std::vector<std::uint32_t> sources = sorted_positions(
      items.size(),
      [](const void* context, std::uint32_t a, std::uint32_t b) {
        return (*static_cast<decltype(&compare)>(context))(a, b);
      },
      &compare);
  for (std::uint32_t first = 0; first < sources.size(); ++first) {
    std::uint32_t place = first;
    for (; sources[place] != first; place = std::exchange(sources[place], place)) {
      std::swap(items[place], items[sources[place]]);
    }
    sources[place] = place;
  }
}

template <class Item>
void insert_in_order(std::vector<Item>& sorted, const Item& item) {
  sorted.insert(std::ranges::upper_bound(sorted, item), item);
}

}  // namespace schedscope
