// Pod affinity and anti-affinity, in both directions.

#include "evidence/ideas.h"
#include "plugins/affinity_counts.h"

namespace schedscope {
namespace {

std::string selector_with_namespaces(const AffinityTerm& term, Symbol own) {
  std::string text = selector_text(term.selector);
  if (!term.namespace_selector.is_absent()) {
    text += cat("; namespaceSelector=", term.namespace_selector.id());
  } else if (term.namespaces.size() == 1 && term.lists(own)) {
    return text;
  }
  return term.namespaces.empty() ? text : cat(text, "; namespaces=", join(term.namespaces, ","));
}

// `weight` is 0 for a term that is required.
void write_pod_term(JsonWriter& out, const Examination& exam, const TermCount& count, Score weight,
                    bool starts_group = false) {
  const AffinityTerm& term = *count.term;
  const bool repels = term.role == AffinityTerm::Role::Forbid || weight < 0;
  out.object([&] {
    out.field("kind", repels ? "antiAffinity" : "affinity");
    out.field_if("ofOthers", count.of_holders);
    out.field_if("weight", repels ? -weight : weight);
    out.field("topologyKey", term.topology_key);
    out.field("selector", selector_with_namespaces(term, exam.pod().ns));
    out.key("pods").array(exam.shown(), [&](const NodeInfo* node) {
      if (count.near(*node) == 0) return;
      for (const PodRef& other : node->pods) {
        if (is_counted(count, exam.pod(), *other, exam.handle())) out.value(other->key);
      }
    });
    write_other_namespaces(out, exam, [&](const Pod& other) {
      return !count.of_holders && term.selector.matches(other.labels) &&
             !incoming_term_matches(term, other, exam.handle());
    });
    out.field_if("startsGroup", starts_group);
  });
}

void write_required_terms(JsonWriter& out, const Examination& exam) {
  const auto* state = exam.filter_state<AffinityFilterState>("InterPodAffinity");
  if (!state) return;
  for (const TermCounts* counts :
       {&state->affinity, &state->anti_affinity, &state->existing_anti_affinity}) {
    for (const TermCount& count : counts->terms)
      write_pod_term(out, exam, count, 0, counts == &state->affinity && state->starts_group());
  }
}

void write_preferred_terms(JsonWriter& out, const Examination& exam) {
  if (!exam.scores("InterPodAffinity")) return;
  // The plugin's state leaves out those of the pod's own that no pod matches.
  for (const AffinityTerm& term : exam.pod().spec->affinity_terms) {
    if (term.role == AffinityTerm::Role::Prefer)
      write_pod_term(out, exam, count_matches(term, exam.handle()), term.weight);
  }
  const auto* state = exam.score_state<AffinityScoreState>();
  if (!state) return;
  for (const auto& [count, weight] : state->weighted_terms) {
    if (count.of_holders) write_pod_term(out, exam, count, weight);
  }
}

}  // namespace

void write_pod_terms(JsonWriter& out, const Examination& exam) {
  out.key("podTerms")
      .array(std::array{write_required_terms, write_preferred_terms},
             [&](const auto write_terms) { write_terms(out, exam); });
}

}  // namespace schedscope
