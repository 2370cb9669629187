#pragma once

#include "scheduler/decision.h"
#include "scheduler/stale_snapshot.h"

namespace schedscope {

// The waiting members of one group, and how they are to be tried.
struct GroupRequest {
  Symbol group;
  std::span<const PodRef> members;  // In order.
  const Profile& profile;
  const StaleSnapshot& snapshot;
  std::size_t& next_start_node_index;
  RunsPostFilter post_filter = RunsPostFilter::No;
  bool with_detail = false;
  bool tries_every_member = false;  // Even where Kubernetes would stop.
  std::int64_t cycle_number = 0;    // See Cycle::number.
};

struct MemberResult {
  PodRef pod;
  Symbol node;                     // The one that it held on trial, if any.
  std::optional<Failure> failure;  // Together with a node, it means that the member preempts.
  std::string awaited;             // Why Permit would make it wait, if it would.
  std::shared_ptr<AttemptDetail> detail;
  std::shared_ptr<Cycle> cycle;  // Reserve needs it again, if the member keeps its node.
};

// Places members one after another, each seeing those before it, until all of that is undone.
class MemberTrials {
 public:
  MemberTrials(Handle& handle, const GroupRequest& request) : handle_(handle), request_(request) {}

  // The pod's own cycle, among the placement's nodes, up to Permit.
  MemberResult place(const PodRef& pod, const Placement& placement);
  void undo();

 private:
  void undo_last();
  std::optional<Failure> ask_permit_plugins(MemberResult& member) const;
  void hide_what_is_missed_by(const Pod& next);

  Handle& handle_;
  const GroupRequest& request_;
  std::vector<PodRef> held_;  // As assumed.
  // How many of those are in the cache as a pod with, or without, preferences would see them.
  std::size_t shown_ = 0;
  bool shown_for_preferences_ = false;
};

}  // namespace schedscope
