#pragma once

#include "framework/handle.h"

namespace schedscope {

// The pods that bear on one affinity term, in each domain of its topology key.
struct TermCount {
  const AffinityTerm* term = nullptr;
  const Scope* scope = nullptr;
  const Tally* tally = nullptr;

  bool has_key(const NodeInfo& node) const { return scope->counted_in[node.id] != kNoDomain; }
  std::int32_t near(const NodeInfo& node) const { return tally->at(scope->counted_in[node.id]); }
};

// Whether a term of the pod being scheduled selects `other`.
bool incoming_term_matches(const AffinityTerm& term, const Pod& other, const Handle& handle);
// Whether a term of a placed pod selects the pod being scheduled.
bool held_term_matches(const AffinityTerm& term, const Pod& incoming, const Handle& handle);
// Whether `other` is selected by every one of the pod's required affinity terms, and there are any.
bool matches_all_required(const Pod& pod, const Pod& other, const Handle& handle);

// Pods that `term` selects.
TermCount count_matches(const AffinityTerm& term, const Handle& handle);
// Pods that satisfy matches_all_required, under the key of `term`.
TermCount count_full_matches(const Pod& pod, const AffinityTerm& term, const Handle& handle);
// Pods that have `term` themselves.
TermCount count_holders(const AffinityTerm& term, const Handle& handle);

}  // namespace schedscope
