#include "plugins/affinity_counts.h"

namespace schedscope {
namespace {

TermCount count_under(const AffinityTerm& term, const PodQuery& query, const Handle& handle) {
  const Topology& topology = handle.cache().topology({term.topology_key});
  return {&term, &topology, &handle.cache().count_pods(query, topology), !query.held_term.empty()};
}

bool holds_term(const Pod& pod, const AffinityTerm& term) {
  return std::ranges::count(pod.spec->affinity_terms, term.id, &AffinityTerm::id) > 0;
}

}  // namespace

bool held_term_matches(const AffinityTerm& term, const Pod& incoming, const Handle& handle) {
  if (!term.selector.matches(incoming.labels)) return false;
  return term.lists(incoming.ns) ||
         (!term.namespace_selector.is_absent() &&
          term.namespace_selector.matches(handle.objects.namespace_labels(incoming.ns)));
}

bool incoming_term_matches(const AffinityTerm& term, const Pod& other, const Handle& handle) {
  // 1.34 also tries the namespace selector on no labels at all, so NotIn selects every namespace.
  return held_term_matches(term, other, handle) ||
         (handle.behaviour().namespace_selector_sees_empty_labels &&
          term.matches(other.ns, {}, other.labels));
}

bool matches_all_required(const Pod& pod, const Pod& other, const Handle& handle) {
  bool any = false;
  for (const AffinityTerm& term : pod.spec->affinity_terms) {
    if (term.role != AffinityTerm::Role::Require) continue;
    if (!incoming_term_matches(term, other, handle)) return false;
    any = true;
  }
  return any;
}

bool is_counted(const TermCount& count, const Pod& pod, const Pod& other, const Handle& handle) {
  if (count.of_holders) return holds_term(other, *count.term);
  return count.term->role == AffinityTerm::Role::Require
             ? matches_all_required(pod, other, handle)
             : incoming_term_matches(*count.term, other, handle);
}

TermCount count_matches(const AffinityTerm& term, const Handle& handle) {
  static const Symbol kQuestion{"matches"};
  const auto matches = [&](const Pod& other) { return incoming_term_matches(term, other, handle); };
  return count_under(term, {{kQuestion, term.id}, matches, &term.selector}, handle);
}

TermCount count_full_matches(const Pod& pod, const AffinityTerm& term, const Handle& handle) {
  static const Symbol kQuestion{"matches all"};
  const auto matches = [&](const Pod& other) { return matches_all_required(pod, other, handle); };
  return count_under(term, {{kQuestion, pod.spec->affinity_id}, matches, &term.selector}, handle);
}

TermCount count_holders(const AffinityTerm& term, const Handle& handle) {
  static const Symbol kQuestion{"holds"};
  const auto holds = [&](const Pod& other) { return holds_term(other, term); };
  return count_under(term, {{kQuestion, term.id}, holds, nullptr, term.id}, handle);
}

}  // namespace schedscope
