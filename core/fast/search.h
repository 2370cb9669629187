#pragma once

#include "fast/filters.h"
#include "framework/fast_paths.h"

namespace schedscope::fast {

// What a profile's searches have in common.
struct SearchPlan {
  explicit SearchPlan(const Profile& profile);

  std::uint64_t id = new_plan_id();
  std::vector<BlockFilter> filters;  // By PluginIndex.
  // The plugins at Filter, with spreading first, as it often rejects most nodes.
  std::vector<PluginIndex> quickest_order;
  // The answers of these can be kept: some read only the Node, and Fit only the node's summary.
  PluginSet by_node_alone;
  std::optional<PluginIndex> fit;
};

// The node search, a block of nodes at a time. It gives nothing if a filter fails with an error,
// or is not built in.
class Search {
 public:
  Search(const Cycle& cycle, const SearchPlan& plan);

  std::optional<FilteredNodes> walk(const NodeWalk& walk);
  std::optional<NodeToStatus> rejections(NodeSpan nodes);

 private:
  // A plugin and its verdict; 0 if the node passes.
  using Outcome = std::uint16_t;

  void find_kept_outcomes(const SearchPlan& plan, bool with_fit);
  NodeIds ids_of(NodeSpan nodes);
  bool run_filter(PluginIndex plugin, NodeIds nodes);
  // For when the reasons are of no interest. Adds the nodes that pass to `feasible`.
  void sift(NodeIds nodes, std::vector<const NodeInfo*>& feasible);
  // These two fill `outcomes_`.
  void judge(NodeIds nodes);
  void judge_by(PluginSet plugins, NodeIds nodes);
  // Entries hold an Outcome where a result's position belongs, until this is called.
  void find_words(NodeToStatus& rejected);
  // For what a plain rule said. It is kept, so that the rule need not run again.
  Verdict verdict_of(FilterResult result);

  const Cycle& cycle_;
  std::span<const BlockFilter> filters_;
  const NodeInfo* rows_;
  std::span<const PluginIndex> sifting_order_;
  CycleState scratch_;
  NodeToStatus plain_;  // Only its results are used.
  PluginSet running_;
  // Of the running plugins: those whose outcome is in `kept_`, by NodeId.
  PluginSet kept_plugins_;
  const Outcome* kept_ = nullptr;
  // No filter can fail or warn, so it does not matter which nodes they see, or in which order.
  bool is_pure_ = true;
  bool has_asked_plain_rule_ = false;
  bool gives_up_ = false;
  std::array<NodeId, kBlockSize> ids_;
  std::array<Verdict, kBlockSize> verdicts_;
  std::array<Outcome, kBlockSize> outcomes_;
};

}  // namespace schedscope::fast
