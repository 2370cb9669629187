#pragma once

#include "framework/profile.h"

namespace schedscope {

// A pod, and what the queue remembers of it between attempts.
struct QueuedPodInfo {
  PodRef pod;
  const Profile* profile = nullptr;
  QueueName queue = QueueName::Active;  // After a pop: where it came from.

  // When it was created or last failed; moves and updates leave this alone. Simulated moments
  // coincide where real ones never would, so `sequence` keeps their order.
  Millis timestamp = 0;
  std::uint64_t sequence = 0;
  // The same for the last five-minute flush that left it gated.
  Millis flushed_at = 0;
  std::uint64_t flush_sequence = 0;
  std::optional<Millis> first_admitted;           // When it first passed PreEnqueue, for a metric.
  std::optional<std::uint64_t> first_activation;  // Orders the members of a pod group.

  int attempts = 0;
  // Backoff grows with these two.
  int unschedulable_count = 0;
  int consecutive_errors = 0;
  Rejectors rejectors;  // The plugins that failed its last attempt. Only their hints can wake it.
  std::string last_failure;
  std::optional<PluginIndex> gated_by;
  std::string gate_message;
  bool skips_backoff = false;  // For the failure that is being handled.
  bool is_resting = false;     // In backoffQ, but not popped: see scheduler/group_retries.cpp.

  Millis asleep_since() const { return std::max(timestamp, flushed_at); }
  std::uint64_t sleep_sequence() const { return std::max(sequence, flush_sequence); }
  bool is_in_unschedulable_pods() const {
    return queue == QueueName::Unschedulable || queue == QueueName::Gated;
  }
};

}  // namespace schedscope
