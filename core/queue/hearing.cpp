#include "queue/hearing.h"

namespace schedscope {

bool gate_admits(const QueuedPodInfo& info, const ClusterEvent& event, const Behaviour& behaviour) {
  if (!info.gated_by) return true;
  if (behaviour.gate_filters_events) {
    return info.profile->subscribers(event, behaviour).has(*info.gated_by);
  }
  // Only an update of the pod itself lifts scheduling gates, so older releases save the work.
  return info.profile->plugin(*info.gated_by).name() != "SchedulingGates";
}

Hearing::Hearing(Handle& handle, const SchedulerConfig& config, const Occurrence& occurrence)
    : handle_(handle),
      config_(config),
      occurrence_(occurrence),
      label_(occurrence.event.label(handle.behaviour())),
      of_interest_(occurrence.event.is_wildcard()),
      wants_answers_(handle.trace.detailed()) {
  for (const Profile& profile : config.profiles) of_interest_ |= !subscribers_in(profile).empty();
}

bool Hearing::may_concern(const QueuedPodInfo& info) const {
  const PluginSet rejectors = info.rejectors.all();
  return occurrence_.event.is_wildcard() || rejectors.empty() ||
         rejectors.intersects(subscribers_in(*info.profile));
}

Strategy Hearing::judge(const QueuedPodInfo& info) {
  if (info.rejectors.all().empty()) {
    note(info, WakeReason::NoRejectors);
    return Strategy::AfterBackoff;
  }
  if (!occurrence_.event.is_wildcard()) return ask_hints(info);
  const ObjectRef& addressee = occurrence_.change.after;
  const bool addressed = !addressee || addressee->uid == info.pod->uid;
  note(info, addressed ? WakeReason::Wildcard : WakeReason::NotAddressed);
  return addressed ? Strategy::AfterBackoff : Strategy::Skip;
}

Strategy Hearing::ask_hints(const QueuedPodInfo& info) {
  static const std::array kAnswerLabels{Symbol("QueueSkip"), Symbol("Queue"), Symbol("Error")};
  const PluginSet rejectors = info.rejectors.all();
  Strategy strategy = Strategy::Skip;
  std::vector<Answer::Hint> asked;
  for (const auto& [index, subscription] : info.profile->registrations) {
    if (!rejectors.has(index) ||
        !subscription.pattern.matches(occurrence_.event, handle_.behaviour())) {
      continue;
    }
    const Hint hint = subscription.hint
                          ? subscription.hint(handle_, *info.pod, occurrence_.change)
                          : Hint::queue(handle_.behaviour().queueing_hints
                                            ? "it has no hint for this event"
                                            : "it subscribes to this event, and hints are off");
    const Symbol plugin = info.profile->plugin(index).name();
    handle_.state.metrics.observe(
        Metric::HintDuration,
        {plugin, label_, kAnswerLabels.at(static_cast<std::size_t>(hint.answer))}, 0);
    if (wants_answers_) asked.push_back({plugin, hint.answer, std::string(hint.reason)});
    if (hint.answer == HintAnswer::QueueSkip) continue;

    strategy = info.rejectors.pending.has(index) ? Strategy::Immediately : Strategy::AfterBackoff;
    // Only a Pending plugin's answer could still do better.
    if (strategy == Strategy::Immediately || info.rejectors.pending.empty()) break;
  }
  if (wants_answers_) {
    WakeReason why = of_interest_ ? WakeReason::OtherSubscribers : WakeReason::NoSubscriber;
    if (!asked.empty()) {
      why = strategy == Strategy::Skip ? WakeReason::HintSaidSkip : WakeReason::HintSaidQueue;
    }
    answers_.push_back({info.pod->key, why, std::move(asked)});
  }
  return strategy;
}

void Hearing::note(const QueuedPodInfo& info, WakeReason why, std::string detail) {
  if (wants_answers_) answers_.push_back({info.pod->key, why, {}, std::move(detail)});
}

EventRecord Hearing::take_record() {
  EventRecord record{.event = label_, .answers = std::move(answers_)};
  if (occurrence_.change.before || occurrence_.change.after) {
    const Object& subject = occurrence_.change.subject();
    record.object = {subject.kind, subject.ns, std::string(subject.name())};
  }
  for (const Profile& profile : config_.profiles) {
    for (const Symbol name : profile.names(subscribers_in(profile))) {
      if (std::ranges::count(record.subscribers, name) == 0) record.subscribers.push_back(name);
    }
  }
  return record;
}

PluginSet Hearing::subscribers_in(const Profile& profile) const {
  return profile.subscribers(occurrence_.event, handle_.behaviour());
}

}  // namespace schedscope
