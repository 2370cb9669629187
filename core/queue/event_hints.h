#pragma once

#include "queue/in_flight.h"
#include "queue/queued_pod_info.h"

namespace schedscope {

// What an event does for an unschedulable pod, weakest first.
enum class QueueingStrategy : std::uint8_t { Skip, AfterBackoff, Immediately };

// The most that any hint could give the pod.
QueueingStrategy best_strategy_for(const QueuedPodInfo& info);

// Whether the event gets past the pod's gate, if it has one.
bool gate_admits(const QueuedPodInfo& info, const ClusterEvent& event, const Behaviour& behaviour);

// Asks about one event: is it worth requeuing this pod? It keeps each answer for the trace.
class EventHints {
 public:
  EventHints(Handle& handle, const SchedulerConfig& config, const EventWithObjects& event);

  QueueingStrategy is_pod_worth_requeuing(const QueuedPodInfo& info);

  // A wildcard, or an event that some plugin of some profile registered.
  bool is_event_of_interest() const { return is_of_interest_; }
  // Why no hint need be asked, if so. It is the same for all pods with one gate and one set of
  // rejectors.
  std::optional<WakeReason> reason_to_skip_hints(const QueuedPodInfo& info) const;

  // For the trace.
  Symbol label() const { return label_; }
  bool records_answers() const { return records_answers_; }
  void record_answer(const QueuedPodInfo& info, WakeReason why, Reason detail = {});
  void keep_pre_check() { has_pre_check_ = true; }
  EventRecord take_record();

 private:
  QueueingStrategy run_queueing_hints(const QueuedPodInfo& info);
  Hint run_queueing_hint(const Profile::Registration& registration, const QueuedPodInfo& info);

  Handle& handle_;
  const SchedulerConfig& config_;
  const EventWithObjects& event_;
  Symbol label_;
  std::vector<PluginSet> registered_;  // For each profile, the plugins that registered the event.
  bool is_of_interest_;
  bool records_answers_;
  bool has_pre_check_ = false;
  std::vector<Answer> answers_;
};

}  // namespace schedscope
