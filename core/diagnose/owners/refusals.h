#pragma once

// Why the API server does not take an owner's pods.

#include "api/workloads.h"
#include "diagnose/owners/finding.h"

namespace schedscope {

struct Shortage {
  const Workload& owner;
  // What makes the pods that are missing: the owner, or a Deployment's ReplicaSet.
  const Workload& maker;
  std::int64_t missing = 0;
  // One of the maker's pods. It has what webhooks add, which the template lacks.
  PodRef sibling;
  std::string reported;  // The latest refusal that the cluster reports.
};

// The pod that the workload would make now. Throws InputError if admission refuses it before any
// quota is asked.
PodRef next_pod_of(const Workload& workload, const World& world);
Json pod_spec_of(const Workload& workload);

// From a FailedCreate event, or a ReplicaFailure condition. Empty if none is of a known kind.
std::string reported_refusal(const Workload& workload, const LoadedCluster& cluster);

struct Refusal {
  std::string_view cause;
  Reason account;
  std::vector<std::string> commands;
};

// By admission as it is modelled.
std::optional<Refusal> worked_out_refusal(const Shortage& shortage, const World& world);
// By `shortage.reported`, for what is not.
std::optional<Refusal> refusal_as_reported(const Shortage& shortage, const ObjectStore& objects);

// An item of a quota that has no room for all of the pods that are missing.
struct QuotaShortfall {
  ObjectRef quota;
  Symbol item;
  bool admits_one = false;
  // As the quota spells them.
  std::string each, used, hard, needed;
};
std::vector<QuotaShortfall> quota_shortfalls(const Shortage& shortage, const Pod& next,
                                             const ObjectStore& objects);

}  // namespace schedscope
