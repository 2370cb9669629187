#pragma once

// What autoscalers and controllers have written into the cluster. The API server of the model
// keeps neither events nor ConfigMaps, so these are read from the input's text.

#include <map>

#include "diagnose/platform/platform.h"
#include "sim/scenario.h"

namespace schedscope {

struct ReportedEvent {
  std::string reason;
  std::string message;  // The parts that kept_fields.txt admits, one to a line.
  std::string uid;      // Of the object that it is about.
  std::string time;
};

// One group of the ConfigMap cluster-autoscaler-status.
struct ScalingGroup {
  std::string name;
  std::int64_t target = 0;
  std::int64_t min = 0;
  std::int64_t max = 0;
  bool is_unhealthy = false;
  bool backs_off = false;
  std::string error_code;

  bool is_at_max() const { return target >= max; }
};

class Reports {
 public:
  Reports() = default;
  Reports(std::span<const Step::Item> cluster, const Pools& pools);

  bool has_events() const { return has_events_; }
  // Null if there is none. `reasons` is separated by spaces. With a `start`, the message has it.
  const ReportedEvent* latest_event(const Object& about, std::string_view reasons,
                                    std::string_view start = {}) const;

  const std::vector<ScalingGroup>& scaling_groups() const { return groups_; }
  // GKE has one for each zone.
  std::span<const ScalingGroup> groups_of(const Pool& pool) const;

 private:
  void add_event(std::string_view json);

  std::map<std::string, std::vector<ReportedEvent>> events_;  // By the object's title.
  bool has_events_ = false;
  std::vector<ScalingGroup> groups_;
  std::map<Symbol, std::vector<ScalingGroup>> groups_by_pool_;
};

}  // namespace schedscope
