#include "plugins/affinity_hints.h"

namespace schedscope {
namespace {

// The hints want all terms of a role to match, and never look at a namespace's labels.
bool fits_every_term(const Pod& waiting, AffinityTerm::Role role, const Pod* other) {
  bool any = false;
  for (const AffinityTerm& term : waiting.spec->affinity_terms) {
    if (term.role != role) continue;
    if (!other || !term.matches(other->ns, {}, other->labels)) return false;
    any = true;
  }
  return any;
}

// Only the waiting pod's own terms are asked. So when a pod leaves whose own anti-affinity was the
// obstacle, nobody is woken.
Hint affinity_after_pod_change(const Handle&, const Pod& waiting, const Change& change) {
  using enum AffinityTerm::Role;
  const Pod* before = change.old_as<Pod>();
  const Pod* after = change.new_as<Pod>();
  if ((before && !before->is_assigned()) || (after && !after->is_assigned())) {
    return Hint::skip("that pod is on no node");
  }
  if (fits_every_term(waiting, Require, after) && !fits_every_term(waiting, Require, before)) {
    return Hint::queue("a pod now matches the required affinity");
  }
  if (fits_every_term(waiting, Forbid, before) && !fits_every_term(waiting, Forbid, after)) {
    return Hint::queue("a pod that the anti-affinity matched is gone, or no longer matches");
  }
  return Hint::skip(after ? "that pod does not newly satisfy this pod's own terms"
                          : "the deleted pod did not match this pod's own anti-affinity");
}

Hint affinity_after_node_change(const Handle& handle, const Pod& waiting, const Change& change) {
  const Node* before = change.old_as<Node>();
  const bool compares = handle.behaviour().affinity_node_hint_compares_labels;
  for (const AffinityTerm& term : waiting.spec->affinity_terms) {
    if (term.role == AffinityTerm::Role::Prefer) continue;
    const bool repels = term.role == AffinityTerm::Role::Forbid;
    const auto now = change.after->labels.find(term.topology_key);
    if (!compares || !before) {
      if (now) return Hint::queue("the node has the topology key of a required term");
      if (compares && repels) return Hint::queue("anti-affinity cannot bar a node without its key");
      continue;
    }
    const auto old = before->labels.find(term.topology_key);
    if (old != now && (repels ? old : now)) return Hint::queue("the node changed domain");
  }
  return Hint::skip(compares && before ? "no topology key changed in a way that could help"
                                       : "the node has no topology key of a required term");
}

}  // namespace

std::vector<Subscription> affinity_subscriptions(const Behaviour& behaviour) {
  using namespace action;
  return {
      {{resource::kPod, kAdd | kDelete | kUpdatePodLabel},
       affinity_after_pod_change,
       "a placed pod comes to match the pod's own affinity, or stops matching its anti-affinity"},
      on_node(behaviour, kAdd | kUpdateNodeLabel, affinity_after_node_change,
              "a node arrives in, or moves to, a domain of a required term")};
}

}  // namespace schedscope
