#pragma once

#include <memory>
#include <numeric>
#include <vector>

#include "api/storage.h"
#include "plugins/volumes/reach_index.h"

namespace schedscope {

// Volumes that a claim could take, by size and by the nodes that reach them. Claims take them one
// by one, so an index that was made for one claim serves many of the next.
class OfferIndex {
 public:
  explicit OfferIndex(std::span<const ObjectRef* const> by_name) : ranks_(by_name.size()) {
    for (const ObjectRef* volume : by_name) by_name_.push_back(as<PersistentVolume>(*volume));
    std::vector<std::uint32_t> order(by_name.size());
    std::iota(order.begin(), order.end(), 0);
    // Kubernetes takes any of the smallest; here it is the first by name.
    sort_stably(order, {}, [&](std::uint32_t i) { return by_name_[i]->size; });
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
      ranks_[order[rank]] = rank;
      const auto& affinity = by_name_[order[rank]]->node_affinity;
      if (!affinity) {
        reach_.add(rank, {});
        continue;
      }
      for (const NodeSelectorTerm& term : affinity->terms) reach_.add(rank, term.labels);
    }
    reach_.finish();
  }

  // Each volume at its rank, smallest first, and null at the other ranks. Empty if the index lacks
  // one of them, or has so many others that they would slow the search.
  std::vector<const PersistentVolume*> ranked(std::span<const ObjectRef* const> by_name) const {
    if (2 * by_name.size() < by_name_.size()) return {};
    std::vector<const PersistentVolume*> volumes(by_name_.size());
    std::size_t at = 0;
    for (const ObjectRef* volume : by_name) {
      while (at < by_name_.size() && by_name_[at] != *volume) ++at;
      if (at == by_name_.size()) return {};
      volumes[ranks_[at]] = by_name_[at].get();
    }
    return volumes;
  }

  // Its items are ranks.
  const ReachIndex& reach() const { return reach_; }

 private:
  std::vector<VolumeRef> by_name_;
  std::vector<std::uint32_t> ranks_;
  ReachIndex reach_;
};

}  // namespace schedscope
