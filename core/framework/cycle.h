#pragma once

#include "framework/profile.h"

namespace schedscope {

// The first filter that a node failed, if it failed any.
struct FilterOutcome {
  Verdict verdict;
  PluginIndex plugin = 0;

  bool operator==(const FilterOutcome&) const = default;
};

struct PreFilterOutcome {
  Status status;
  Rejectors rejectors;
  PluginSet narrowers;
  std::optional<std::vector<Symbol>> node_names;
};

// One pod's scheduling cycle: runs a profile's PreFilter and Filter plugins, for the scheduler and
// for preemption.
class Cycle {
 public:
  static constexpr std::size_t kBlockSize = 128;

  // `detail` is null unless the trace wants it.
  Cycle(Handle& handle, const Profile& profile, const Pod& pod, AttemptDetail* detail)
      : handle(handle), profile(profile), pod(pod), detail(detail) {}

  Handle& handle;
  const Profile& profile;
  const Pod& pod;
  AttemptDetail* const detail;

  PreFilterOutcome run_pre_filters();
  // For a diagnosis, which goes on where a cycle stops. Runs every PreFilter whatever the others
  // say, and gives the filters that are then able to run.
  std::vector<PluginIndex> prepare_every_filter(std::vector<Rejection>& refusals);
  void filter_only_with(PluginIndex plugin) { filters_ = {plugin}; }
  // Whether PreFilter reached the plugin, even if only to be skipped.
  bool was_pre_filtered(const Plugin& plugin) const;

  // At most kBlockSize nodes. Pods nominated to them are not counted.
  // Returns how many pass.
  std::size_t filter_block(NodeSpan nodes, std::span<FilterOutcome> outcomes);
  // As filter_block, for when the reasons are of no interest: writes the nodes that pass to
  // `passing` and counts them, unless a filter fails.
  std::optional<std::size_t> sift_block(NodeSpan nodes, const NodeInfo** passing);
  // The node must pass both with and without the pods, of no lower priority, nominated to it.
  FilterOutcome filter_with_nominated(const NodeInfo& node, NodeVerdict* account = nullptr);
  // Tells the plugins that `other` joins (1) or leaves (-1) a copy of a node.
  void imagine(const Pod& other, const NodeInfo& node, int sign);

  Status status_of(const FilterOutcome& outcome) const;
  Rejection explain(const NodeInfo& node, const FilterOutcome& outcome) const;

 private:
  FilterOutcome filter_alone(const NodeInfo& node, NodeVerdict* account);
  void choose_filters();

  PluginSet pre_filtered_;
  PluginSet skipped_;
  PluginSet unprepared_;
  std::vector<PluginIndex> filters_;
  std::array<Verdict, kBlockSize> verdicts_;
};

}  // namespace schedscope
