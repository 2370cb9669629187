#include "queue/event_hints.h"

namespace schedscope {

// Only the plugins that rejected the pod have a say. Whatever the others think, those would reject
// it again.
QueueingStrategy EventHints::is_pod_worth_requeuing(const QueuedPodInfo& info) {
  // It failed with an error, so there is no plugin to ask, and anything might help.
  if (info.rejectors.all().empty()) {
    record_answer(info, WakeReason::NoRejectors);
    return QueueingStrategy::AfterBackoff;
  }
  if (!event_.event.is_wildcard()) return run_queueing_hints(info);

  // A wildcard overrules the plugins. The flush sends one to all pods, and Activate to one.
  const ObjectRef& addressee = event_.change.after;
  const bool is_addressed = !addressee || addressee->uid == info.pod->uid;
  record_answer(info, is_addressed ? WakeReason::Wildcard : WakeReason::NotAddressed);
  return is_addressed ? QueueingStrategy::AfterBackoff : QueueingStrategy::Skip;
}

// The first Queue ends it, unless a plugin that said Pending could still waive the backoff.
QueueingStrategy EventHints::run_queueing_hints(const QueuedPodInfo& info) {
  QueueingStrategy strategy = QueueingStrategy::Skip;
  std::vector<Answer::Hint> asked;
  for (const Profile::Registration& registration : info.profile->registrations) {
    const PluginIndex plugin = registration.plugin;
    if (!info.rejectors.all().has(plugin)) continue;
    if (!registration.wants.event.matches(event_.event, handle_.behaviour())) continue;

    const auto [answer, reason] = run_queueing_hint(registration, info);
    if (records_answers_) asked.push_back({info.profile->plugin(plugin).name(), answer, reason});
    // An error counts as Queue, so that a faulty hint strands no pod.
    if (answer == HintAnswer::QueueSkip) continue;

    // Backoff is the price of a wasted attempt. After Pending it was not wasted, so none is due.
    strategy = info.rejectors.pending.has(plugin) ? QueueingStrategy::Immediately
                                                  : QueueingStrategy::AfterBackoff;
    if (strategy == best_strategy_for(info)) break;
  }

  if (records_answers_) {
    WakeReason why =
        strategy == QueueingStrategy::Skip ? WakeReason::HintSaidSkip : WakeReason::HintSaidQueue;
    if (asked.empty())
      why = is_of_interest_ ? WakeReason::OtherSubscribers : WakeReason::NoSubscriber;
    answers_.push_back({info.pod->key, why, std::move(asked)});
  }
  return strategy;
}

Hint EventHints::run_queueing_hint(const Profile::Registration& registration,
                                   const QueuedPodInfo& info) {
  static const std::array kAnswerLabels{Symbol("QueueSkip"), Symbol("Queue"), Symbol("Error")};
  const QueueingHintFn& function = registration.wants.hint;
  Hint hint = function                             ? function(handle_, *info.pod, event_.change)
              : handle_.behaviour().queueing_hints ? Hint::queue("Queue.NoHint")
                                                   : Hint::queue("Queue.HintsOff");
  handle_.state.metrics.observe(Metric::HintDuration,
                                {info.profile->plugin(registration.plugin).name(), label_,
                                 kAnswerLabels.at(static_cast<std::size_t>(hint.answer))},
                                0);
  return hint;
}

QueueingStrategy best_strategy_for(const QueuedPodInfo& info) {
  return info.rejectors.pending.empty() ? QueueingStrategy::AfterBackoff
                                        : QueueingStrategy::Immediately;
}

std::optional<WakeReason> EventHints::reason_to_skip_hints(const QueuedPodInfo& info) const {
  if (!is_of_interest_) return WakeReason::NoSubscriber;
  if (!gate_admits(info, event_.event, handle_.behaviour())) return WakeReason::Gated;
  const PluginSet rejectors = info.rejectors.all();
  const PluginSet registered = registered_[info.profile - config_.profiles.data()];
  if (event_.event.is_wildcard() || rejectors.empty() || rejectors.intersects(registered)) {
    return std::nullopt;
  }
  return WakeReason::OtherSubscribers;
}

bool gate_admits(const QueuedPodInfo& info, const ClusterEvent& event, const Behaviour& behaviour) {
  if (!info.gated_by || (behaviour.flush_reaches_gated_pods && event.is_wildcard())) return true;
  if (behaviour.gate_filters_events) {
    return info.profile->registered_for(event, behaviour).has(*info.gated_by);
  }
  // Only an update of the pod itself lifts scheduling gates, so older releases save the work.
  return info.profile->plugin(*info.gated_by).name() != "SchedulingGates";
}

EventHints::EventHints(Handle& handle, const SchedulerConfig& config, const EventWithObjects& event)
    : handle_(handle),
      config_(config),
      event_(event),
      label_(event.event.label(handle.behaviour())),
      is_of_interest_(event.event.is_wildcard()),
      records_answers_(handle.trace.detailed()) {
  registered_.reserve(config.profiles.size());
  for (const Profile& profile : config.profiles) {
    registered_.push_back(profile.registered_for(event.event, handle.behaviour()));
    is_of_interest_ |= !registered_.back().empty();
  }
}

void EventHints::record_answer(const QueuedPodInfo& info, WakeReason why, Reason detail) {
  if (records_answers_) answers_.push_back({info.pod->key, why, {}, std::move(detail)});
}

EventRecord EventHints::take_record() {
  EventRecord record{.event = label_, .answers = std::move(answers_)};
  if (event_.change.before || event_.change.after) {
    const Object& subject = event_.change.subject();
    record.object = {subject.kind, subject.ns, std::string(subject.name())};
  }
  for (std::size_t i = 0; i < registered_.size(); ++i) {
    for (const Symbol name : config_.profiles[i].names(registered_[i])) {
      if (std::ranges::count(record.subscribers, name) == 0) record.subscribers.push_back(name);
    }
  }
  if (record.answers.empty()) return record;
  record.checks.emplace_back("subscriber");
  if (has_pre_check_) record.checks.emplace_back("preCheck");
  record.checks.emplace_back("rejector");
  if (handle_.behaviour().queueing_hints) record.checks.emplace_back("hint");
  return record;
}

}  // namespace schedscope
