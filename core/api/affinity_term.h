#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "api/selector.h"
#include "base/text.h"

namespace schedscope {

// One term of a pod's affinity or anti-affinity to other pods.
struct AffinityTerm {
  enum class Role : std::uint8_t { Require, Forbid, Prefer };

  Role role = Role::Require;
  std::int32_t weight = 0;  // For Prefer; negative for anti-affinity.
  Selector selector;
  // Holds the owner's namespace when the manifest names none and selects none.
  std::vector<Symbol> namespaces;
  Selector namespace_selector;
  Symbol topology_key;
  Symbol id;  // Equal for equal terms.

  bool lists(Symbol ns) const { return std::ranges::find(namespaces, ns) != namespaces.end(); }
  bool matches(Symbol ns, const Labels& namespace_labels, const Labels& pod_labels) const {
    return (lists(ns) || namespace_selector.matches(namespace_labels)) &&
           selector.matches(pod_labels);
  }
};

// Equal for equal lists of terms.
inline Symbol identify_terms(const std::vector<AffinityTerm>& terms) {
  std::string id;
  for (const AffinityTerm& term : terms) id += cat(term.id, ';');
  return Symbol(id);
}

}  // namespace schedscope
