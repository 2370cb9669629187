#pragma once

#include "api/api_client.h"
#include "evidence/supposition.h"
#include "sim/world.h"

namespace schedscope {

// A cycle for one pod that decides nothing. It runs on a copy of what the scheduler believes, with
// only the built-in plugins, so that no code of a scenario is called. Once it is made, the cycle's
// state holds all that PreFilter and PreScore work out.
class Examination {
 public:
  Examination(const World& world, const Profile& profile, const Pod& pod,
              std::span<const SupposedPod> supposed = {});
  Examination(const Examination&) = delete;
  Examination& operator=(const Examination&) = delete;

  const Pod& pod() const { return pod_; }
  const Cycle& cycle() const { return cycle_; }
  Handle& handle() const { return cycle_.handle; }
  NodeSpan nodes() const { return state_.cache.nodes(); }
  // The nodes that the evidence names, with their pods. Counts are still those of the whole
  // cluster.
  NodeSpan shown() const { return shown_.empty() ? nodes() : NodeSpan(shown_); }
  void show_only(std::vector<const NodeInfo*> some) { shown_ = std::move(some); }

  bool is_enabled(Point point, const char* plugin) const;
  bool filters(const char* plugin) const { return is_enabled(Point::Filter, plugin); }
  bool scores(const char* plugin) const { return is_enabled(Point::Score, plugin); }
  // Null if the plugin has nothing to do for this pod, or its Filter is disabled.
  template <class State>
  const State* filter_state(const char* plugin) const {
    return filters(plugin) ? cycle_.state.find<State>() : nullptr;
  }
  // The same for Score. Only the plugins that score have written any.
  template <class State>
  const State* score_state() const {
    return cycle_.state.find<State>();
  }

  std::span<const Rejection> pre_filter() const { return pre_filter_; }
  // From every filter, in the profile's order. A cordon's taint is no second reason.
  std::vector<Rejection> rejections_on(const NodeInfo& node) const;

 private:
  Pod pod_;
  Profile profile_;
  SharedState state_;
  DryRunClient client_;
  Trace untraced_;
  Warnings warnings_;
  Handle handle_;
  Cycle cycle_;
  std::vector<Rejection> pre_filter_;
  std::vector<const NodeInfo*> shown_;
};

}  // namespace schedscope
