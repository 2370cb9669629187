#pragma once

#include <map>
#include <set>
#include <vector>

#include "cluster/cache.h"

namespace schedscope {

// The *members* of each pod group: those of its pods that the scheduler knows, with a node or
// without. A group is known by its key, whether or not the PodGroup exists.
class PodGroupStates {
 public:
  using Members = std::map<Uid, PodRef>;

  // Adds or updates.
  void set(const PodRef& member);
  void remove(const Pod& member);

  const Members& members(Symbol group) const;
  // The members that are bound or assumed, each with its node.
  std::vector<PodRef> placed(Symbol group, const Cache& cache) const;
  // Their number, without a pass over the group.
  std::size_t count_placed(Symbol group, const Cache& cache) const;
  // For a copy in which preemption takes pods off their nodes: a member still counts as placed.
  void keep_placed(Uid member) { kept_placed_.insert(member); }

 private:
  std::map<Symbol, Members> groups_;
  std::set<Uid> kept_placed_;
};

}  // namespace schedscope
