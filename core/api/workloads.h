#pragma once

#include "api/object.h"
#include "api/selector.h"

namespace schedscope {

struct Service : Object {
  static inline const Symbol kKind{"Service"};

  Labels selector;
};

// Anything that makes pods from a template. The template stays in `source`.
struct Workload : Object {
  Selector selector;
  std::int32_t replicas = 1;
};

struct Deployment : Workload {
  static inline const Symbol kKind{"Deployment"};
};

struct ReplicaSet : Workload {
  static inline const Symbol kKind{"ReplicaSet"};
};

struct ReplicationController : Workload {
  static inline const Symbol kKind{"ReplicationController"};
};

struct StatefulSet : Workload {
  static inline const Symbol kKind{"StatefulSet"};
};

}  // namespace schedscope
