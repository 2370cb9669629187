#pragma once

#include <algorithm>

#include "queue/queued_pod_info.h"

namespace schedscope {

// How long a pod that failed must wait before its next attempt.
class Backoff {
 public:
  Backoff(const SchedulerConfig& config, const Behaviour& behaviour)
      : initial_(config.initial_backoff),
        longest_(config.max_backoff),
        counts_errors_apart_(behaviour.separate_error_backoff),
        whole_seconds_(behaviour.pop_from_backoff) {}

  // It doubles with each failure: 1, 2, 4, 8, 10, 10 seconds by default.
  Millis duration(const QueuedPodInfo& info) const {
    int failures = info.attempts;
    if (counts_errors_apart_) {
      failures = info.consecutive_errors > 0 ? info.consecutive_errors : info.unschedulable_count;
    }
    if (failures == 0) return 0;
    Millis length = initial_;
    while (--failures > 0 && length < longest_) length *= 2;
    return std::min(length, longest_);
  }

  // What orders backoffQ. Rounding lets priority decide among pods that expire in one second.
  Millis expiry(const QueuedPodInfo& info) const {
    const Millis end = info.timestamp + duration(info);
    return whole_seconds_ ? round_down(end, kSecond) : end;
  }

  bool is_backing_off(const QueuedPodInfo& info, Millis now) const {
    return duration(info) > 0 && now < ends_at(info);
  }

  // The flush runs once a second.
  Millis flushed_at(const QueuedPodInfo& info) const { return round_up(ends_at(info), kSecond); }

 private:
  Millis ends_at(const QueuedPodInfo& info) const {
    return expiry(info) + (whole_seconds_ ? kSecond : 0);
  }

  Millis initial_;
  Millis longest_;
  bool counts_errors_apart_;
  bool whole_seconds_;
};

}  // namespace schedscope
