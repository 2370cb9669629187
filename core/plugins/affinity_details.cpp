#include "plugins/affinity_details.h"

namespace schedscope {
namespace {

std::string domain_text(const AffinityTerm& term, const NodeInfo& node) {
  return cat(term.topology_key, '=', node.node->labels.find(term.topology_key).value_or(Symbol()));
}

// A pod in the node's domain that the pod's own term selects, or that holds the term.
const Pod* find_culprit(const Cycle& cycle, const TermCount& count, const NodeInfo& node) {
  const auto search = [&](const NodeInfo& row) -> const Pod* {
    for (const PodRef& pod : row.pods) {
      if (is_counted(count, cycle.pod, *pod, cycle.handle)) return pod.get();
    }
    return nullptr;
  };
  if (const Pod* here = search(node)) return here;
  const Domain domain = count.domain_of(node);
  const Pod*& nearby =
      cycle.state.read<AffinityFilterState>().culprits[{count.term, count.of_holders, domain}];
  // `node` may be a copy from which a trial has taken pods.
  if (nearby && nearby->node_name == node.name) nearby = nullptr;
  for (const NodeInfo& row : cycle.handle.cache().rows()) {
    if (nearby) break;
    if (row.id != node.id && count.domain_of(row) == domain) nearby = search(row);
  }
  return nearby;
}

}  // namespace

Detail describe_unmet_affinity(const Cycle& cycle, const TermCount& unmet, const NodeInfo& node) {
  constexpr const char* kField = "spec.affinity.podAffinity";
  const AffinityTerm& term = *unmet.term;
  if (!unmet.has_key(node)) {
    return {Reason("InterPodAffinity.NoTopologyKey").with("key", term.topology_key), kField};
  }
  const bool is_only_term = cycle.state.read<AffinityFilterState>().affinity.terms.size() == 1;
  return {(is_only_term ? Reason("InterPodAffinity.NoMatch")
                        : Reason("InterPodAffinity.NoMatchForAllTerms"))
              .with("selector", term.selector.id())
              .with("domain", domain_text(term, node)),
          kField};
}

Detail describe_anti_affinity(const Cycle& cycle, const NodeInfo& node) {
  const auto& state = cycle.state.read<AffinityFilterState>();
  const bool is_own = state.anti_affinity.any_near(node);
  const char* field = is_own ? "spec.affinity.podAntiAffinity" : "";
  for (const TermCount& count :
       (is_own ? state.anti_affinity : state.existing_anti_affinity).terms) {
    const Pod* culprit = count.near(node) > 0 ? find_culprit(cycle, count, node) : nullptr;
    if (!culprit) continue;
    return {
        (is_own ? Reason("InterPodAffinity.AvoidsPod") : Reason("InterPodAffinity.AvoidedByPod"))
            .with("pod", culprit->key)
            .with("domain", domain_text(*count.term, node)),
        field};
  }
  return {Reason("InterPodAffinity.NominatedPod"), field};
}

}  // namespace schedscope
