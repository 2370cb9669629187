#pragma once

#include "diagnose/proof.h"
#include "diagnose/remedy.h"

namespace schedscope {

// Remedies that are applied together, to get a pod onto a node.
struct Plan {
  Remedies remedies;
  Symbol node;
  // For a plan that ends in adding nodes: the group that they are modelled on, and how many.
  const NodeGroup* model = nullptr;
  int new_nodes = 0;

  int cost() const;
  std::string summary() const;
  std::vector<std::string_view> kinds() const;
  bool is_guarded() const;
  bool edits_pod() const;
  // Whether it wakes hardly any other pod, which makes its replay cheap.
  bool is_private() const;

  Json steps(const Pod& pod) const;
  Fix as_fix(const Case& subject, const Pod& pod, const Proof& proof) const;
};

}  // namespace schedscope
