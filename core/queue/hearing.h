#pragma once

#include <functional>

#include "queue/in_flight.h"
#include "queue/queued_pod_info.h"

namespace schedscope {

// What an event does for a waiting pod, weakest first.
enum class Strategy : std::uint8_t { Skip, AfterBackoff, Immediately };

// Whether the event gets past the pod's gate, if it has one.
bool gate_admits(const QueuedPodInfo& info, const ClusterEvent& event, const Behaviour& behaviour);

// Puts one event to waiting pods, and keeps their answers for the trace.
class Hearing {
 public:
  Hearing(Handle& handle, const SchedulerConfig& config, const Occurrence& occurrence);

  Symbol label() const { return label_; }
  // A wildcard, or an event that some plugin of some profile registered.
  bool is_of_interest() const { return of_interest_; }
  bool wants_answers() const { return wants_answers_; }

  bool passes_gate(const QueuedPodInfo& info) const {
    return gate_admits(info, occurrence_.event, handle_.behaviour());
  }
  // False if no pod with these rejectors can be woken by it.
  bool may_concern(const QueuedPodInfo& info) const;
  // Asks the hints of the plugins that rejected the pod.
  Strategy judge(const QueuedPodInfo& info);
  // For a pod whose answer is known without asking.
  void note(const QueuedPodInfo& info, WakeReason why, std::string detail = {});

  EventRecord take_record();

 private:
  Strategy ask_hints(const QueuedPodInfo& info);
  PluginSet subscribers_in(const Profile& profile) const;

  Handle& handle_;
  const SchedulerConfig& config_;
  const Occurrence& occurrence_;
  Symbol label_;
  bool of_interest_ = false;
  bool wants_answers_;
  std::vector<Answer> answers_;
};

}  // namespace schedscope
