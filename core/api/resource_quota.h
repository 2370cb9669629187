#pragma once

#include "api/object.h"
#include "api/resources.h"
#include "api/selector.h"

namespace schedscope {

struct ResourceQuota : RareObject {
  static inline const Symbol kKind{"ResourceQuota"};

  // What an item adds up, and what its `subject` then is.
  enum class Measure : std::uint8_t {
    Nothing,
    Objects,   // Of a resource of the API: "deployments.apps".
    Pods,      // Those that have not ended.
    Requests,  // Of a resource of pods.
    Limits,
    Claims,   // Of a StorageClass.
    Storage,  // The same, or of any class if there is no subject.
    NodePorts,
    LoadBalancers,
    Devices,  // Of a DeviceClass.
  };

  // One entry of `spec.hard`.
  struct Item {
    Symbol name;
    Measure measure = Measure::Nothing;
    Symbol subject;
    Quantity hard;
    bool is_binary = false;  // `hard` is written with Ki, Mi and so on.
    Quantity stated;         // Its manifest's `status.used`.
    Quantity used;
    Quantity unseen;  // The part of `used` that belongs to objects which the input lacks.
  };

  std::vector<Item> items;  // By name.
  // `scopes` and `scopeSelector` together, each with its scope as the key. All must match.
  std::vector<Requirement> scopes;
  // A deleted pod stops counting some time after its grace period. This is the clock for that.
  UnixSeconds counted_at = 0;
};

// As Kubernetes spells an amount of that item.
std::string format_usage(const ResourceQuota::Item& item, Quantity amount);
inline std::string format_hard(const ResourceQuota::Item& item) {
  return format_canonical(item.hard, item.is_binary);
}

}  // namespace schedscope
