#pragma once

// The objects that shape pods on their way in, or guard them afterwards.

#include "api/object.h"
#include "api/resources.h"
#include "api/selector.h"
#include "api/share.h"

namespace schedscope {

struct Namespace : Object {
  static inline const Symbol kKind{"Namespace"};
};

// Read only for the name under which plugins subscribe to a custom kind.
struct CustomResourceDefinition : Object {
  static inline const Symbol kKind{"CustomResourceDefinition"};

  Symbol group;
  Symbol defined_kind;
  Symbol plural;
};

struct PriorityClass : Object {
  static inline const Symbol kKind{"PriorityClass"};

  std::int32_t value = 0;
  bool is_global_default = false;
  bool may_preempt = true;
};

inline constexpr std::int32_t kHighestUserPriority = 1'000'000'000;
inline constexpr std::int32_t kLowestCriticalPriority = 2'000'000'000;

// The two classes that every cluster has.
inline std::optional<std::int32_t> system_priority(std::string_view class_name) {
  if (class_name == "system-cluster-critical") return kLowestCriticalPriority;
  if (class_name == "system-node-critical") return kLowestCriticalPriority + 1000;
  return std::nullopt;
}

// Admission copies its overhead, node selector and tolerations from `source`.
struct RuntimeClass : Object {
  static inline const Symbol kKind{"RuntimeClass"};

  ResourceList overhead;
};

struct LimitRange : Object {
  static inline const Symbol kKind{"LimitRange"};

  struct Limit {
    Symbol type;
    ResourceList min;
    ResourceList max;
    ResourceList default_limits;
    ResourceList default_requests;
    ResourceList max_ratio;
  };
  std::vector<Limit> limits;
};

struct PodDisruptionBudget : Object {
  static inline const Symbol kKind{"PodDisruptionBudget"};

  struct Health {
    std::int64_t healthy = 0;
    std::int64_t desired = 0;
    std::int64_t expected = 0;

    bool operator==(const Health&) const = default;
  };

  Selector selector;
  std::optional<Share> min_available;
  std::optional<Share> max_unavailable;
  bool always_evicts_unhealthy = false;

  bool is_reported = false;  // The status below is newer than the one in `source`.
  Health health;
  std::int32_t disruptions_allowed = 0;
  std::vector<std::string> disrupted_pods;
};

}  // namespace schedscope
