#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/symbol.h"

namespace schedscope {

enum class Metric : std::uint8_t {
  PendingPods,
  UnschedulablePods,
  InFlightEvents,
  QueueIncomingPods,
  HintDuration,
  EventHandlingDuration,
  ScheduleAttempts,
  AttemptDuration,
  AlgorithmDuration,
  PodSchedulingAttempts,
  PodSchedulingDuration,
  PermitWaitDuration,
  PreemptionAttempts,
  PreemptionVictims,
};

struct MetricDefinition {
  enum class Shape : std::uint8_t { Value, Histogram, Durations };

  std::string_view name;  // The real scheduler's.
  Shape shape;
  std::array<std::string_view, 3> labels;
};

// In the order of Metric.
inline constexpr std::array<MetricDefinition, 14> kMetricDefinitions = [] {
  using enum MetricDefinition::Shape;
  return std::array<MetricDefinition, 14>{{
      {"scheduler_pending_pods", Value, {"queue"}},
      {"scheduler_unschedulable_pods", Value, {"plugin", "profile"}},
      {"scheduler_inflight_events", Value, {"event"}},
      {"scheduler_queue_incoming_pods_total", Value, {"queue", "event"}},
      {"scheduler_queueing_hint_execution_duration_seconds",
       Durations,
       {"plugin", "event", "hint"}},
      {"scheduler_event_handling_duration_seconds", Durations, {"event"}},
      {"scheduler_schedule_attempts_total", Value, {"result", "profile"}},
      {"scheduler_scheduling_attempt_duration_seconds", Durations, {"result", "profile"}},
      {"scheduler_scheduling_algorithm_duration_seconds", Durations, {}},
      {"scheduler_pod_scheduling_attempts", Histogram, {}},
      {"scheduler_pod_scheduling_sli_duration_seconds", Durations, {"attempts"}},
      {"scheduler_permit_wait_duration_seconds", Durations, {"result"}},
      {"scheduler_preemption_attempts_total", Value, {}},
      {"scheduler_preemption_victims", Histogram, {}},
  }};
}();

class Metrics {
 public:
  using LabelValues = std::array<Symbol, 3>;
  struct Series {
    std::int64_t count = 0;
    std::int64_t sum = 0;  // Durations are in simulated milliseconds.
  };
  using Family = std::vector<std::pair<LabelValues, Series>>;

  void observe(Metric metric, const LabelValues& labels, std::int64_t amount) {
    Family& family = families_.at(static_cast<std::size_t>(metric));
    const auto found = std::ranges::find_if(family, [&](const auto& each) {
      return each.first[0] == labels[0] && each.first[1] == labels[1] && each.first[2] == labels[2];
    });
    Series& series =
        (found == family.end() ? family.emplace_back(labels, Series()) : *found).second;
    ++series.count;
    series.sum += amount;
  }
  const Family& family(Metric metric) const {
    return families_.at(static_cast<std::size_t>(metric));
  }

 private:
  std::array<Family, kMetricDefinitions.size()> families_;
};

}  // namespace schedscope
