#pragma once

// How a change of a pod's spec gets to the cluster: by a patch in place, by making the pod or its
// Job again, or through its owner's template and update strategy.

#include "diagnose/owner.h"
#include "diagnose/remedies/pod_origin.h"
#include "diagnose/remedies/script.h"

namespace schedscope {

struct SpecChange {
  Json patch;  // Strategic, on the pod's spec. Null if the template is right as it is.
  bool in_place = false;
  std::vector<PodRef> siblings;  // Replicas that must go before the new pod fits.
};

struct Delivery {
  Json strategy;                // A merge patch on the owner's spec, beside the template's.
  std::vector<PodRef> deleted;  // Pods that the owner would not replace by itself.
  ShellScript script;
  std::vector<Reason> side_effects;
  Reason guard;  // The protection that it defeats, if any.
  int cost = 0;
  bool rolls_out = false;  // The outcome is up to the owner's controller.
};

// The ways to try, least disturbing first. Their commands patch and never restate an object, so
// they cannot lose what the input lacks.
std::vector<Delivery> deliveries_of(const SpecChange& change, const PodOrigin& origin,
                                    const ReplicaCount& replicas, const ObjectStore& objects);

}  // namespace schedscope
