#pragma once

// What cannot be judged from the input. A kind of which a dump has no object at all is taken to
// have been left out; where it has some, one that is absent is truly missing.

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// `kinds` is separated by commas.
std::string fetch_command(std::string_view kinds);

std::vector<Gap> general_gaps(const LoadedCluster& cluster);
std::vector<Gap> gaps_of(const LoadedCluster& cluster, const Pod& pod);
// A field of the dump that was not understood, if the pod's answer could rest on it. `pod` is as
// the scheduler has left it, so it has a node if it would fit.
std::optional<Gap> unread_gap(const ObjectStore& objects, const Pod& pod);
// For a pod, as the input gave it, that seems to fit. Makes decisive whatever could be blocking it.
void doubt_fit(const LoadedCluster& cluster, const Pod& pod, std::vector<Gap>& gaps);
// What the fixes could not be checked against.
void add_fix_gaps(const LoadedCluster& cluster, const Pod& pod, const std::vector<Fix>& fixes,
                  std::vector<Gap>& gaps);
// For when pods are evicted. Adds nothing if budgets were seen.
void add_budget_gap(const LoadedCluster& cluster, std::vector<Gap>& gaps);

inline const Gap* decisive_gap(const std::vector<Gap>& gaps) {
  const auto found = std::ranges::find_if(gaps, &Gap::decisive);
  return found == gaps.end() ? nullptr : &*found;
}

}  // namespace schedscope
