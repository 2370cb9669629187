#include "scheduler/member_trials.h"

namespace schedscope {

MemberResult MemberTrials::place(const PodRef& pod, const Placement& placement) {
  hide_what_is_missed_by(*pod);
  MemberResult member{pod};
  if (request_.with_detail) member.detail = std::make_shared<AttemptDetail>();
  member.cycle = std::make_shared<Cycle>(handle_, request_.profile, *pod, member.detail.get());
  Cycle& cycle = *member.cycle;
  cycle.group_turn = {placement.is_constrained ? &placement : nullptr,
                      request_.snapshot.claims_in_use(), std::ssize(request_.members)};
  cycle.number = request_.cycle_number;
  Decision decision = schedule_pod(cycle, request_.next_start_node_index, request_.post_filter);
  cycle.group_turn = {};

  // One that preempts is assumed on its nominated node, with its victims still there.
  member.failure = std::move(decision.failure);
  member.node = member.failure ? member.failure->nominated_node.value_or(Symbol()) : decision.node;
  if (member.node.empty()) return member;
  held_.push_back(assume(handle_, *pod, member.node));

  std::optional<Failure> refusal = run_reserve_plugins(cycle, *held_.back());
  if (!refusal && !handle_.behaviour().group_cycle_stops_early) {
    refusal = ask_permit_plugins(member);
  }
  if (!refusal) return member;
  undo_last();
  if (member.failure) refusal->victims = std::move(member.failure->victims);
  member.failure = std::move(refusal);
  member.node = {};
  return member;
}

// Only to hear their answer: nobody waits.
std::optional<Failure> MemberTrials::ask_permit_plugins(MemberResult& member) const {
  const Profile& profile = request_.profile;
  for (const PluginIndex index : profile.at(Point::Permit)) {
    Status status = profile.plugin(index).permit(*member.cycle, *held_.back()).status;
    if (status.code == Code::Wait) {
      status.reasons.push_back("one or more plugins asked to wait and no plugin rejected pod");
      member.awaited = status.message();
    } else if (!status.is_success()) {
      return Failure::after_choice(profile, index, "Permit", status);
    }
  }
  return std::nullopt;
}

void MemberTrials::undo() {
  while (!held_.empty()) undo_last();
  handle_.state.cache.keep_image_counts();
}

void MemberTrials::undo_last() {
  unreserve_and_forget(handle_, request_.profile, *held_.back());
  held_.pop_back();
}

void MemberTrials::hide_what_is_missed_by(const Pod& next) {
  const bool has_preferences =
      std::ranges::count(next.spec->affinity_terms, AffinityTerm::Role::Prefer,
                         &AffinityTerm::role) > 0;
  if (std::exchange(shown_for_preferences_, has_preferences) != has_preferences) shown_ = 0;
  for (; shown_ < held_.size(); ++shown_) {
    const PodRef& assumed = held_[shown_];
    const PodRef seen = request_.snapshot.as_seen(assumed, has_preferences);
    if (seen != assumed) handle_.state.cache.assume_pod(seen);
  }
}

}  // namespace schedscope
