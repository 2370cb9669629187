// The node selector, node affinity, and the features that a node must declare.

#include "evidence/ideas.h"
#include "plugins/node_affinity.h"

namespace schedscope {
namespace {

struct SourcedTerm {
  const char* source;
  const NodeSelectorTerm* term;
  std::int32_t weight = 0;
};

class NodeTerms {
 public:
  explicit NodeTerms(const Examination& exam)
      : selector_{equality_requirements(exam.pod().spec->node_selector)} {
    if (const auto* state = exam.filter_state<NodeAffinityFilterState>("NodeAffinity")) {
      const auto& required = exam.pod().spec->node_affinity.required;
      if (!selector_.labels.empty()) all.push_back({"nodeSelector", &selector_});
      if (required) add("required", *required);
      if (state->enforced) add("profile", *state->enforced);
    }
    if (const auto* state = exam.score_state<NodeAffinityScoreState>()) {
      for (const PreferredNodeTerm* each : state->preferred)
        all.push_back({"preferred", &each->term, each->weight});
    }
  }
  NodeTerms(const NodeTerms&) = delete;

  std::vector<SourcedTerm> all;

 private:
  void add(const char* source, const NodeSelector& selector) {
    for (const NodeSelectorTerm& term : selector.terms) all.push_back({source, &term});
  }

  NodeSelectorTerm selector_;
};

// Its labels and then its names. An empty term, which matches no node, has one that is null.
std::vector<const Requirement*> requirements_in(const NodeSelectorTerm& term) {
  std::vector<const Requirement*> requirements;
  for (const auto* list : {&term.labels, &term.names}) {
    for (const Requirement& each : *list) requirements.push_back(&each);
  }
  if (requirements.empty()) requirements.push_back(nullptr);
  return requirements;
}

bool minds_features(const Examination& exam) {
  return !exam.pod().spec->required_features.empty() && exam.filters("NodeDeclaredFeatures");
}

}  // namespace

void write_node_terms(JsonWriter& out, const Examination& exam) {
  out.key("nodeTerms").objects(NodeTerms(exam).all, [&](const SourcedTerm& each) {
    out.field("source", each.source);
    out.field_if("weight", each.weight);
    out.key("requirements").objects(requirements_in(*each.term), [&](const Requirement* wanted) {
      out.field("key", wanted ? wanted->key : Symbol());
      out.field("text", wanted ? wanted->text() : "{}");
    });
  });
}

void write_terms_met(JsonWriter& out, const Examination& exam, const NodeInfo& node) {
  const NodeTerms terms(exam);
  if (terms.all.empty()) return;
  out.key("met").array(terms.all, [&](const SourcedTerm& each) {
    std::size_t position = 0;
    out.array(requirements_in(*each.term), [&](const Requirement* wanted) {
      const bool is_label = position++ < each.term->labels.size();
      out.value(each.term->can_match() &&
                (is_label ? wanted->matches(node.node->labels) : wanted->accepts(node.name)));
    });
  });
}

void write_required_features(JsonWriter& out, const Examination& exam) {
  if (minds_features(exam)) out.key("features").array(exam.pod().spec->required_features);
}

void write_undeclared_features(JsonWriter& out, const Examination& exam, const NodeInfo& node) {
  const auto missing = node.node->undeclared(exam.pod().spec->required_features);
  if (minds_features(exam) && !missing.empty()) out.key("undeclared").array(missing);
}

}  // namespace schedscope
