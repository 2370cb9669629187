#pragma once

#include <map>

#include "framework/plugin.h"

namespace schedscope {

// The pods that bear on one affinity term, in each domain of its topology key.
struct TermCount {
  const AffinityTerm* term = nullptr;
  const Topology* topology = nullptr;
  const PodCounts* counts = nullptr;
  bool of_holders = false;  // It counts the pods that have the term, and not those that it selects.

  Domain domain_of(const NodeInfo& node) const { return topology->counted_in[node.id]; }
  bool has_key(const NodeInfo& node) const { return domain_of(node) != kNoDomain; }
  // In the node's domain.
  std::int32_t near(const NodeInfo& node) const { return counts->at(domain_of(node)); }
};

struct TermCounts {
  std::vector<TermCount> terms;
  std::int64_t added = 0;  // By a trial, on the one node that it filters.

  bool any_near(const NodeInfo& node) const {
    std::int64_t pods = added;
    for (const TermCount& count : terms) pods += count.near(node);
    return pods > 0;
  }
};

// InterPodAffinity's cycle state.
struct AffinityFilterState {
  TermCounts affinity;                // Pods that the incoming pod must be near.
  TermCounts anti_affinity;           // Pods that it must not be near.
  TermCounts existing_anti_affinity;  // Pods that must not be near it.
  bool matches_itself = false;        // It satisfies its own affinity.

  // The first of a group that wants to be together has to be able to go somewhere.
  bool starts_group() const {
    std::int64_t anywhere = 0;
    for (const TermCount& count : affinity.terms) anywhere += count.counts->total + affinity.added;
    return anywhere == 0 && matches_itself;
  }

  // For explaining: so that a zone's pods are searched once, and not once for each of its nodes.
  mutable std::map<std::tuple<const AffinityTerm*, bool, Domain>, const Pod*> culprits;
};
struct AffinityScoreState {
  std::vector<std::pair<TermCount, Score>> weighted_terms;
};

// Whether a term of the pod being scheduled selects `other`.
bool incoming_term_matches(const AffinityTerm& term, const Pod& other, const Handle& handle);
// Whether a term of a placed pod selects the pod being scheduled.
bool held_term_matches(const AffinityTerm& term, const Pod& incoming, const Handle& handle);
// Whether `other` is selected by every one of the pod's required affinity terms, and there are any.
bool matches_all_required(const Pod& pod, const Pod& other, const Handle& handle);
// Whether `other` is one of the pods that `count` counts for `pod`, wherever it is.
bool is_counted(const TermCount& count, const Pod& pod, const Pod& other, const Handle& handle);

// Pods that `term` selects.
TermCount count_matches(const AffinityTerm& term, const Handle& handle);
// Pods that satisfy matches_all_required, under the key of `term`.
TermCount count_full_matches(const Pod& pod, const AffinityTerm& term, const Handle& handle);
// Pods that have `term` themselves.
TermCount count_holders(const AffinityTerm& term, const Handle& handle);

}  // namespace schedscope
