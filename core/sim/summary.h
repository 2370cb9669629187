#pragma once

#include <array>

#include "api/pod.h"
#include "base/json_writer.h"
#include "cluster/object_store.h"
#include "sim/ready_pods.h"

namespace schedscope {

struct EvictionCause {
  const char* name;
  std::string_view reason;  // Of the pod's status, or of its DisruptionTarget condition.
};

inline constexpr std::array<EvictionCause, 7> kEvictionCauses{{
    {"preemption", "PreemptionByScheduler"},
    {"eviction", "EvictionByEvictionAPI"},
    {"taint", "DeletionByTaintManager"},
    {"deviceTaint", "DeletionByDeviceTaintManager"},
    {"nodeGone", "DeletionByPodGC"},
    {"nodePressure", "Evicted"},
    {"criticalPod", "Preempting"},
}};

// A run in a few figures. It is kept up from the API server's changes, so it needs no trace, and
// its size does not grow with the run's length.
class RunSummary {
 public:
  // With no kubelet to start it, a pod is ready once it has a node.
  explicit RunSummary(bool has_kubelet) : has_kubelet_(has_kubelet) {}

  void begin_step(Millis now) { workloads_.begin_step(now); }
  void observe(const Change& change, const ObjectStore& objects, Millis now);
  // `web/src/engine/summary.ts` has the fields.
  void write(JsonWriter& out, const ObjectStore& objects, Millis now) const;

 private:
  // The cluster at the end of an instant.
  struct Point {
    Millis time = 0;
    std::int32_t nodes = 0;
    std::int32_t ready_nodes = 0;
    std::int32_t pods = 0;
    std::int32_t ready = 0;
    std::int32_t pending = 0;
    CpuAndMemory requested;
    CpuAndMemory allocatable;
    // Of this instant, and of the earlier ones that it stands for.
    std::int32_t most_pending = 0;
    std::int32_t fewest_ready = 0;
  };
  // Amounts times the milliseconds for which they held.
  struct Integral {
    double milli_cpu = 0;
    double memory = 0;
  };

  void observe_pod(const Pod* before, const Pod* after, const ObjectStore& objects, Millis now);
  void count(const Node* node, int sign);
  void count(const Pod* pod, int sign);
  void end_wait(const Pod& pod, Millis now);
  void count_eviction(const Pod& pod, const ObjectStore& objects);
  void end_instant(Millis now);
  void record_present();
  void add_to_series(Point point);
  void finish(const ObjectStore& objects, Millis now);
  void write_fields(JsonWriter& out, Millis now) const;

  bool has_kubelet_;
  Point present_;
  std::vector<Point> series_;
  int span_bits_ = 0;  // The series has one point for each span of 2^span_bits_ milliseconds.

  std::int32_t most_nodes_ = 0;
  Millis node_time_ = 0;
  Integral requested_;
  Integral allocatable_;

  std::int32_t most_pending_ = 0;
  Millis total_wait_ = 0;
  Millis longest_wait_ = 0;
  std::string longest_waiter_;

  std::array<std::int32_t, kEvictionCauses.size()> evictions_{};
  ReadyPods workloads_;
};

}  // namespace schedscope
