#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "api/selector.h"
#include "base/sort.h"

namespace schedscope {

// Finds the first of many numbered items that a node can reach, without trying them all. A cluster
// with local disks has an item for every node, each tied to one label value.
class ReachIndex {
 public:
  // The item can be reached only where all of `requirements` hold. Call it once for each way of
  // reaching the item, with items in rising order, and then `finish`.
  void add(std::uint32_t item, std::span<const Requirement> requirements) {
    const Requirement* narrowest = nullptr;
    for (const Requirement& each : requirements) {
      if (each.op == Operator::In && (!narrowest || each.key == kHostnameLabel)) narrowest = &each;
    }
    if (!narrowest) {
      anywhere_.push_back(item);
      return;
    }
    if (std::ranges::count(keys_, narrowest->key) == 0) keys_.push_back(narrowest->key);
    for (const Symbol value : narrowest->values) {
      entries_.emplace_back(value.address(), narrowest->key.address(), item);
    }
  }
  void finish() { sort_stably(entries_); }

  // `accepts` has the last word: the index only rules items out.
  template <class Accepts>
  std::optional<std::uint32_t> first(const Labels& node_labels, const Accepts& accepts) const {
    const auto free = std::ranges::find_if(anywhere_, accepts);
    std::uint32_t best = free == anywhere_.end() ? UINT32_MAX : *free;
    for (const Symbol key : keys_) {
      const auto value = node_labels.find(key);
      if (!value) continue;
      const auto entry = [&](std::uint32_t item) {
        return Entry(value->address(), key.address(), item);
      };
      for (auto at = std::ranges::lower_bound(entries_, entry(0));
           at != entries_.end() && *at < entry(best); ++at) {
        if (accepts(std::get<2>(*at))) best = std::get<2>(*at);
      }
    }
    return best == UINT32_MAX ? std::nullopt : std::optional(best);
  }

 private:
  using Entry = std::tuple<std::uintptr_t, std::uintptr_t, std::uint32_t>;  // Value, key, item.

  std::vector<Symbol> keys_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> anywhere_;
};

}  // namespace schedscope
