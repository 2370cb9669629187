#pragma once

#include "api/affinity_term.h"
#include "api/node_selector.h"
#include "api/spread_constraint.h"
#include "manifest/field.h"

namespace schedscope {

Selector decode_selector(const Field& selector);
// A map with nodeSelectorTerms.
NodeSelector decode_node_selector(const Field& selector);
NodeAffinityRules decode_node_affinity(const Field& affinity);
// The same in the scheduler's configuration, which no API server checks.
NodeAffinityRules decode_added_node_affinity(const Field& affinity);
// podAffinity and podAntiAffinity of `affinity`, for a pod in `ns`.
std::vector<AffinityTerm> decode_affinity_terms(const Field& affinity, Symbol ns);
std::vector<SpreadConstraint> decode_spread_constraints(const Field& list);

// An item's `operator` and `values`. Those for nodes may also compare numbers.
Requirement decode_comparison(Symbol key, const Field& item, bool for_nodes = false);

}  // namespace schedscope
