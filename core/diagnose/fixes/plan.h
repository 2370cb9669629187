#pragma once

#include "diagnose/fixes/proof.h"
#include "diagnose/fixes/rollout_trial.h"
#include "diagnose/remedies/remedy.h"

namespace schedscope {

// Remedies that are applied together, to get a pod onto a node.
struct Plan {
  Remedies remedies;
  Symbol node;
  // For a plan that ends in adding nodes: the group that they are modelled on, and how many.
  const LikeNodes* model = nullptr;
  int new_nodes = 0;

  int cost() const;
  Reason summary() const;
  std::vector<std::string_view> kinds() const;
  bool has(std::string_view kind) const;
  bool is_guarded() const;
  // Whether the pod is patched, or makes way for another.
  bool edits_pod() const;
  // Whether it wakes hardly any other pod, which makes its replay cheap.
  bool is_cheap_to_replay() const;

  SpecChange change_of(const Pod& pod) const;
  // Those that change the rest of the cluster.
  Json steps_beside_pod() const;
  // With the pod changed, or made again, by hand. Null if its replacement would not have the
  // change.
  Json steps(const PodOrigin& origin) const;
  // `way` is empty unless the plan edits the pod.
  Fix as_fix(const LoadedCluster& cluster, const Pod& pod, const Proof& proof, const Delivery& way,
             bool thorough) const;
};

// Those other than `pod`.
void list_also_placed(Fix& fix, const PlacedPods& placed, const Pod& pod, bool thorough);

}  // namespace schedscope
