#include "scheduler/trial.h"

namespace schedscope {

Trial::Trial(const Scheduler& scheduler, const ObjectStore& objects, Millis now)
    : scheduler_(scheduler),
      state_(scheduler.state()),
      handle_{now, state_, objects, client_, untraced_, warnings_} {
  state_.cache.tie_to(scheduler.state().cache);
}

std::optional<Rejection> Trial::why_not_on(const Pod& pod, Symbol node) {
  Cycle cycle = begin_cycle(pod, profile_for(pod));
  const NodeInfo* info = state_.cache.find_node(node);
  require(info != nullptr, "a trial asks only about nodes that it has");
  std::vector<Rejection> rejections = cycle.run_every_pre_filter_plugin();
  if (!rejections.empty()) return std::move(rejections.front());
  NodeVerdict verdict;
  cycle.run_filter_plugins_with_nominated_pods(*info, &verdict);
  return std::move(verdict.rejection);
}

Decision Trial::place(const Pod& pod) {
  Cycle cycle = begin_cycle(pod, profile_for(pod));
  Decision decision = schedule_pod(cycle, next_start_node_index_, RunsPostFilter::No);
  if (decision.failure) return decision;
  const PodRef assumed = assume(handle_, pod, decision.node);
  decision.failure = run_reserve_plugins(cycle, *assumed);
  if (!decision.failure) return decision;
  unreserve_and_forget(handle_, cycle.profile, *assumed);
  return {.failure = std::move(decision.failure)};
}

GroupDecision Trial::try_group(std::span<const PodRef> members, bool with_detail,
                               GroupQuestion question) {
  state_.cache.take_snapshot();
  return decide_for_group(handle_, scheduler_.config(), members, next_start_node_index_, question,
                          with_detail);
}

void Trial::revert() {
  state_ = scheduler_.state();
  next_start_node_index_ = 0;
}

const Profile& Trial::profile_for(const Pod& pod) const {
  const Profile* own = scheduler_.config().profile_for(pod);
  return own ? *own : scheduler_.config().profiles.front();
}

Cycle Trial::begin_cycle(const Pod& pod, const Profile& profile) {
  state_.cache.take_snapshot();
  return {handle_, profile, pod};
}

}  // namespace schedscope
