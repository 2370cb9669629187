#include "scheduler/stale_snapshot.h"

namespace schedscope {

StaleSnapshot::StaleSnapshot(const Handle& handle, std::span<const PodRef> members)
    : is_stale_(handle.behaviour().group_snapshot_is_stale) {
  if (!is_stale_) return;
  const bool has_terms = std::ranges::any_of(
      members, [](const PodRef& member) { return !member->spec->affinity_terms.empty(); });
  const bool has_volumes = std::ranges::any_of(
      members, [](const PodRef& member) { return !member->spec->volumes.empty(); });
  for (const NodeInfo* node : handle.cache().nodes()) {
    if (has_volumes) {
      for (const auto& [claim, uses] : node->pvc_ref_counts) claims_in_use_.insert(claim);
    }
    if (!has_terms) continue;
    for (const PodRef& pod : node->pods) {
      for (const AffinityTerm& term : pod->spec->affinity_terms) {
        nodes_with_affinity_.insert(node->name);
        if (term.role == AffinityTerm::Role::Forbid) nodes_with_anti_affinity_.insert(node->name);
      }
    }
  }
}

PodRef StaleSnapshot::as_seen(const PodRef& placed, bool next_has_preferences) const {
  if (!is_stale_ || placed->spec->affinity_terms.empty()) return placed;
  auto spec = std::make_shared<PodSpec>(*placed->spec);
  std::erase_if(spec->affinity_terms, [&](const AffinityTerm& term) {
    if (term.role == AffinityTerm::Role::Forbid) {
      return !nodes_with_anti_affinity_.contains(placed->node_name);
    }
    // To score a pod's own preferences, InterPodAffinity goes through every node anyway.
    return !next_has_preferences && !nodes_with_affinity_.contains(placed->node_name);
  });
  spec->affinity_id = identify_terms(spec->affinity_terms);
  auto seen = std::make_shared<Pod>(*placed);
  seen->spec = std::move(spec);
  return seen;
}

}  // namespace schedscope
