// No rule of Kubernetes is in this file.
//
// A member that fails goes to backoffQ, and an idle scheduler takes it out again at once. So a
// group that does not fit is tried for ever, without a pause. To play all of that would make a run
// endless. Here a failed group *rests* in backoffQ instead. Whenever something has changed, its
// next cycle is worked out in thought, and is played only if it would end in a new way.

#include "scheduler/batch.h"
#include "scheduler/group_decision.h"
#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

// All that a cycle leaves behind in the statuses of the group and of its members.
std::string ending_of(const GroupDecision& decision) {
  std::string ending = decision.message;
  for (std::size_t i = 0; i < decision.waiting.size(); ++i) {
    const Pod& pod = *decision.waiting[i];
    const std::optional<Failure>& failure = decision.failures[i];
    ending += cat('\n', pod.uid);
    if (!failure) continue;
    ending += cat(' ', failure->message, ' ', failure->nominated_node.value_or(pod.nominated_node));
  }
  return ending;
}

// A status patch of the group or of a waiting member, such as its own cycles make.
bool is_own_status(Symbol group, const Change& change) {
  if (!change.before || !change.after || change.before->edits != change.after->edits) return false;
  if (const Pod* pod = change.new_as<Pod>()) {
    return pod->spec->pod_group == group && !pod->is_assigned() && !pod->is_finished();
  }
  return change.new_as<PodGroup>() && group == change.after->key;
}

}  // namespace

void Scheduler::remember_ending(const GroupDecision& decision) {
  RetriedGroup& retried = retried_groups_[decision.key];
  retried.endings.push_back(ending_of(decision));
  retried.stage = RetriedGroup::Stage::Playing;
  retried.review_since.reset();
}

void Scheduler::let_group_rest(Symbol group, Millis now) {
  if (!queue_.rest_group(state_, group)) {
    retried_groups_.erase(group);
    return;
  }
  RetriedGroup& retried = retried_groups_.at(group);
  retried.stage = RetriedGroup::Stage::Resting;
  retried.review_since = now;
}

void Scheduler::note_change_for_groups(const Change& change, Millis now) {
  if (retried_groups_.empty()) return;
  require_full_engine();
  for (auto& [group, retried] : retried_groups_) {
    if (is_own_status(group, change)) continue;
    // From here an earlier ending would be news again.
    retried.endings.erase(retried.endings.begin(), retried.endings.end() - 1);
    if (retried.stage != RetriedGroup::Stage::Playing && !retried.review_since) {
      retried.review_since = now;
    }
  }
}

// A group in backoffQ gets its turn when activeQ is empty, or else at a flush.
std::optional<Millis> Scheduler::next_group_review(Millis now) const {
  if (retried_groups_.empty() || in_cycle_ || !state_.preempting.empty()) return std::nullopt;
  require_full_engine();
  std::optional<Millis> since;
  for (const auto& [group, retried] : retried_groups_) since = earlier(since, retried.review_since);
  if (!since) return std::nullopt;
  return queue_.queues().active_q().empty() ? now : std::max(now, round_up(*since + 1, kSecond));
}

void Scheduler::review_resting_groups(Handle& handle) {
  require_full_engine();
  std::vector<Symbol> resumed;
  for (auto& [group, retried] : retried_groups_) {
    if (!std::exchange(retried.review_since, std::nullopt)) continue;
    if (!would_end_as_before(handle, group)) {
      resumed.push_back(group);
    } else if (retried.stage != RetriedGroup::Stage::Repeating) {
      retried.stage = RetriedGroup::Stage::Repeating;
      handle.trace.add(NoticeRecord{
          .message = Reason("Group.Repeats").with("group", group_name(group)), .group = group});
    }
  }
  for (const Symbol group : resumed) resume_group(group, handle.now);
}

bool Scheduler::would_end_as_before(Handle& handle, Symbol group) {
  std::vector<PodRef> members;
  bool is_resting = false;
  for (const QueuedPodInfo* info : queue_.queued_members(state_, group)) {
    is_resting |= info->is_resting;
    if (!SchedulingQueue::would_be_gated(handle, *info) && !info->pod->is_terminating()) {
      members.push_back(info->pod);
    } else if (info->is_resting || state_.behaviour.group_is_one_queue_entry) {
      return false;
    }
  }
  if (!is_resting) return false;

  DryRunClient no_writes;
  Trace untraced;
  Handle in_thought{handle.now, state_, handle.objects, no_writes, untraced, handle.warnings};
  std::size_t start = next_start_node_index_;
  state_.cache.take_snapshot();
  // A cycle that is only thought of counts in no metric, and leaves no tie-break or ranking behind.
  const Metrics metrics = state_.metrics;
  const Rng rng = state_.rng;
  Batches batches = batches_in(state_);
  const GroupDecision decision =
      decide_for_group(in_thought, *config_, members, start, GroupQuestion::Schedule, false,
                       queue_.cycle() + std::ssize(members));
  state_.metrics = metrics;
  state_.rng = rng;
  batches_in(state_) = std::move(batches);
  return !decision.evicts_anyone() &&
         std::ranges::count(retried_groups_.at(group).endings, ending_of(decision)) > 0;
}

void Scheduler::resume_group(Symbol group, Millis now) {
  RetriedGroup& retried = retried_groups_.at(group);
  // In Kubernetes it would have failed once more just now.
  const bool repeats = retried.stage == RetriedGroup::Stage::Repeating;
  queue_.resume_group(state_, group, repeats ? std::optional(now) : std::nullopt);
  retried.stage = RetriedGroup::Stage::Playing;
  retried.review_since.reset();
  if (queue_.queued_members(state_, group).empty()) retried_groups_.erase(group);
}

void Scheduler::resume_groups(Millis now) {
  if (retried_groups_.empty()) return;
  require_full_engine();
  std::vector<Symbol> resting;
  for (const auto& [group, retried] : retried_groups_) {
    if (retried.stage != RetriedGroup::Stage::Playing) resting.push_back(group);
  }
  for (const Symbol group : resting) resume_group(group, now);
}

// A group that is tried without a pause is nearly always in mid-cycle. That shows when it loses a
// waiting member, its minCount or its PodGroup: the rest fail once more as before, and may be
// gated.
void Scheduler::begin_cycle_before_deleting(Handle& handle, const Object& object) {
  if (retried_groups_.empty() || in_cycle_ || queue_.can_pop()) return;
  require_full_engine();
  const Pod* pod = as<Pod>(&object);
  if (!pod && !as<PodGroup>(&object)) return;
  const Symbol key = pod ? pod->spec->pod_group : Symbol(object.key);
  const auto retried = retried_groups_.find(key);
  if (retried == retried_groups_.end() || retried->second.stage != RetriedGroup::Stage::Repeating) {
    return;
  }
  const PodGroupRef group = handle.objects.find<PodGroup>(key.view());
  const bool has_spare = group && std::ssize(state_.pod_groups.members(key)) > group->min_count;
  if (pod && pod->is_assigned() && has_spare) return;
  resume_group(key, handle.now);
  if (queue_.can_pop()) schedule_group(handle, key);
}

std::vector<Symbol> Scheduler::repeating_groups() const {
  std::vector<Symbol> groups;
  for (const auto& [group, retried] : retried_groups_) {
    if (retried.stage == RetriedGroup::Stage::Repeating) groups.push_back(group);
  }
  return groups;
}

}  // namespace schedscope
