#pragma once

#include "framework/cycle_state.h"
#include "framework/profile.h"

namespace schedscope {

struct PreFilterOutcome {
  Status status;
  Rejectors rejectors;
  // If plugins named the only nodes that can work: those plugins, and the nodes that all named.
  PluginSet narrowers;
  std::optional<std::vector<Symbol>> node_names;
};

// Success, or the answer of the first filter that the node did not pass.
struct FilterResult {
  Status status;
  PluginIndex plugin = 0;

  bool operator==(const FilterResult&) const = default;
};

// How a member's turn in its group's cycle differs from a pod's own cycle.
struct GroupTurn {
  const Placement* placement = nullptr;  // The only nodes that it may have.
  // If set, it stands for what the nodes say: see scheduler/stale_snapshot.h.
  const std::set<std::string>* claims_in_use = nullptr;
  // Each member takes a number when it is popped, and the cycle has the last of them.
  std::int64_t members = 1;
};

// One pod's scheduling cycle: its state, and the loops that run a profile's plugins on it. To try
// something, work on a copy.
class Cycle {
 public:
  // `detail` is null unless the trace wants it.
  Cycle(Handle& handle, const Profile& profile, const Pod& pod, AttemptDetail* detail = nullptr)
      : handle(handle), profile(profile), pod(pod), detail(detail) {}

  Handle& handle;
  const Profile& profile;
  const Pod& pod;
  AttemptDetail* detail;
  CycleState state;
  std::int64_t number = 0;  // As the queue counts cycles; 0 for one that is only tried.
  GroupTurn group_turn;
  Symbol batch_hint;  // Only while the node that batching proposes is filtered.

  // The nodes that the pod can choose from, and one of those by name, or null.
  NodeSpan nodes() const {
    return group_turn.placement ? NodeSpan(group_turn.placement->nodes) : handle.cache().nodes();
  }
  const NodeInfo* find_node(Symbol name) const {
    const NodeInfo* node = handle.cache().find_node(name);
    return group_turn.placement && std::ranges::count(nodes(), node) == 0 ? nullptr : node;
  }

  // run_filters.cpp. Where a `verdict` is given, the explanation is written to it.
  PreFilterOutcome run_pre_filter_plugins();
  FilterResult run_filter_plugins_with_nominated_pods(const NodeInfo& node,
                                                      NodeVerdict* verdict = nullptr) const;
  FilterResult run_filter_plugins(const NodeInfo& node, NodeVerdict* verdict = nullptr) const;
  Status run_filter_plugin(PluginIndex plugin, const NodeInfo& node) const;
  // The nominated pods that count as if they ran on the node.
  std::vector<PodRef> nominated_ahead(const NodeInfo& node) const;
  // These change a copy of a node, and tell the plugins.
  void add_pod(const PodRef& other, NodeInfo& node);
  void remove_pod(const Pod& other, NodeInfo& node);

  // For explaining a pod, which goes on where a cycle stops: runs every PreFilter, whatever the
  // others say, and returns their rejections. Then the filters can be asked one at a time.
  std::vector<Rejection> run_every_pre_filter_plugin();
  Cycle with_only_filter(PluginIndex plugin) const;

  // run_scores.cpp
  Status run_pre_score_plugins(NodeSpan nodes);
  // Score and NormalizeScore: from 0 to kMaxNodeScore for each node. `raw` gets Score's own result.
  Status run_score_plugin(PluginIndex plugin, NodeSpan nodes, std::span<Score> scores,
                          std::vector<Score>* raw = nullptr) const;

  // Whether the plugin is enabled at that point, and has not skipped this pod.
  bool runs_filter(PluginIndex plugin) const { return filters_.has(plugin); }
  bool runs_score(PluginIndex plugin) const { return !skipped_scores_.has(plugin); }
  // Whether PreFilter reached the plugin, even if only to be skipped.
  bool ran_pre_filter(const Plugin& plugin) const;
  // Whether the profile enables its Filter or Score without the point before it, and it has nothing
  // to work from.
  bool lacks_state(Point point, PluginIndex plugin) const {
    return (point == Point::Filter ? filters_without_state_ : scores_without_state_).has(plugin);
  }

  // Null if the plain rules must run, as they must for the trace.
  const FastPaths* fast_paths() const { return detail ? nullptr : profile.fast_paths.get(); }

 private:
  void choose_filters();

  PluginSet pre_filtered_;
  PluginSet skipped_filters_;
  PluginSet filters_;
  PluginSet filters_without_state_;
  PluginSet skipped_scores_;
  PluginSet scores_without_state_;
};

}  // namespace schedscope
