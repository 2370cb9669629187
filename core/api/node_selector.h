#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "api/selector.h"

namespace schedscope {

// All of its requirements must hold. An empty or unparsable term matches no node.
struct NodeSelectorTerm {
  std::vector<Requirement> labels;
  std::vector<Requirement> names;  // matchFields, which knows only metadata.name.
  // The API server lets through some that the scheduler cannot parse, such as Gt with a word.
  bool unparsable = false;

  bool can_match() const { return !unparsable && !(labels.empty() && names.empty()); }
  bool accepts_name(Symbol node_name) const {
    return std::ranges::all_of(names, [&](const Requirement& r) { return r.accepts(node_name); });
  }
  bool matches(Symbol node_name, const Labels& node_labels) const {
    return can_match() && accepts_name(node_name) &&
           std::ranges::all_of(labels,
                               [&](const Requirement& r) { return r.matches(node_labels); });
  }
  bool operator==(const NodeSelectorTerm&) const = default;
};

// Any one of its terms must match.
struct NodeSelector {
  std::vector<NodeSelectorTerm> terms;

  bool matches(Symbol node_name, const Labels& node_labels) const {
    return std::ranges::any_of(
        terms, [&](const NodeSelectorTerm& term) { return term.matches(node_name, node_labels); });
  }
  bool operator==(const NodeSelector&) const = default;
};

struct PreferredNodeTerm {
  std::int32_t weight = 0;
  NodeSelectorTerm term;
};

struct NodeAffinityRules {
  std::optional<NodeSelector> required;
  std::vector<PreferredNodeTerm> preferred;
};

}  // namespace schedscope
