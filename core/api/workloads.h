#pragma once

#include "api/pod.h"
#include "api/reported_status.h"
#include "api/share.h"

namespace schedscope {

inline const Symbol kPodTemplateHash{"pod-template-hash"};
inline constexpr std::int32_t kMostReplicas = 500'000;

struct Service : Object {
  static inline const Symbol kKind{"Service"};

  Labels selector;
};

// Anything that makes pods from a template. The template stays in `source`.
struct Workload : Object {
  Selector selector;
  std::int32_t replicas = 1;
  Millis min_ready = 0;
  // Equal for templates that differ only in defaults and in the pod-template-hash label.
  std::uint64_t template_hash = 0;
  // Of the template without what the reader may redact, so that pods get the same names either way.
  std::uint64_t naming_hash = 0;
  std::optional<ReportedStatus> reported;

  bool is_workload() const final { return true; }
};

// How far a rolling update may go above and below the wanted number of pods.
struct RolloutLimits {
  Share max_surge;
  Share max_unavailable;
};

struct Deployment : Workload {
  static inline const Symbol kKind{"Deployment"};

  std::optional<RolloutLimits> rolling;  // Absent for Recreate.
  bool paused = false;
  std::int32_t history_limit = 10;
  Millis progress_deadline = 0;
  Symbol stated_progress;  // The reason of the Progressing condition in its manifest.
};

struct ReplicaSet : Workload {
  static inline const Symbol kKind{"ReplicaSet"};
};

struct ReplicationController : Workload {
  static inline const Symbol kKind{"ReplicationController"};
};

struct StatefulSet : Workload {
  static inline const Symbol kKind{"StatefulSet"};

  bool ordered = true;
  std::int32_t first_ordinal = 0;
  std::optional<std::int32_t> partition;  // Absent for OnDelete.
  // The strategy is `type: RollingUpdate` alone, to which the API server adds no partition.
  bool lacks_partition = false;
  std::vector<std::string> claim_templates;
  bool claims_go_with_set = false;
  bool claims_go_when_scaled = false;
  Symbol stated_revision;          // status.updateRevision.
  Symbol stated_current_revision;  // status.currentRevision.
};

struct DaemonSet : Workload {
  static inline const Symbol kKind{"DaemonSet"};

  std::optional<RolloutLimits> rolling;  // Absent for OnDelete.
  std::shared_ptr<const PodSpec> pod;
  bool host_network = false;
  bool states_no_updated_pod = false;  // Its status counts pods, and none has its template.
};

// `replicas` is its parallelism.
struct Job : Workload {
  static inline const Symbol kKind{"Job"};

  std::optional<std::int32_t> completions;
  std::int32_t backoff_limit = 6;
  bool suspended = false;
  bool indexed = false;
  bool replaces_terminating_pods = true;
  bool is_managed_elsewhere = false;
  std::optional<Millis> deadline;
  std::optional<Millis> time_to_live;

  // What its status said when it was decoded.
  struct Stated {
    std::int32_t succeeded = 0;
    std::int32_t failed = 0;
    std::vector<std::int32_t> completed_indexes;
    std::optional<Condition> outcome;
  } stated;
};

// Null for any other kind.
inline const Workload* as_workload(const Object* object) {
  return object && object->is_workload() ? static_cast<const Workload*>(object) : nullptr;
}

}  // namespace schedscope
