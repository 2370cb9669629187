#pragma once

#include "autoscaler/situation.h"
#include "scheduler/trial.h"

namespace schedscope {

// The cluster as the autoscaler imagines it: with the nodes that boot and the pods that are
// nominated, and without expendable pods. It asks PreFilter and Filter, so preferences never count,
// and it knows none of a scenario's own plugins. Upstream: simulator/clustersnapshot.
class ClusterSnapshot {
 public:
  explicit ClusterSnapshot(const Situation& situation);

  // Those that exist, by name, and then those that boot.
  const std::vector<Symbol>& nodes() const { return nodes_; }
  const NodeInfo& info(Symbol node) const { return *trial_.cache().find_node(node); }

  // The first of `nodes` that takes the pod, going round from `start`, which then moves past it.
  // Empty if there is none.
  Symbol first_fit(const Pod& pod, std::span<const Symbol> nodes, std::size_t& start);
  std::optional<Rejection> why_not_on(const Pod& pod, Symbol node);

  // A new node of the group, with its DaemonSet pods. Returns its name, which is no real node's.
  Symbol add_new_node(const NodeGroup& group, Symbol zone);
  // Each returns the pod as it then is.
  PodRef put(const Pod& pod, Symbol node);
  PodRef take_off(PodRef pod);
  void taint(Symbol node, const Taint& taint);
  void remove_node(Symbol node);

  // For trying something: `undo` takes back all that was done since `mark`.
  std::size_t mark() const { return journal_.size(); }
  void undo(std::size_t mark);

 private:
  void add_node(const NodeGroup& group, Symbol zone, Symbol name);
  std::vector<Pod> daemon_pods_for(const Node& node, const NodeGroup& group) const;
  Cycle begin_cycle(const Pod& pod);

  const Situation& situation_;
  Trial trial_;
  std::map<const Profile*, Profile> built_in_profiles_;
  std::map<std::pair<Symbol, Symbol>, std::vector<Pod>> daemon_pods_;  // By group and zone.
  std::vector<Symbol> nodes_;
  std::vector<Change> journal_;
  Uid last_imagined_uid_ = UINT32_MAX;  // They count down, away from the real ones.
};

}  // namespace schedscope
