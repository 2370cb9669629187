#pragma once

// Jobs that each hold part of what the other needs. The scheduler places pods one at a time, so
// each may get some of its pods, and none all.

#include "diagnose/remedies/remedy.h"

namespace schedscope {

struct Standoff {
  struct Side {
    Owner job;
    Symbol ns;
    std::vector<PodRef> placed;
    std::vector<PodRef> waiting;
  };

  Symbol resource;
  Side own;
  // With their pods gone, all of `own` get a node, as a replay has shown.
  std::vector<Side> rivals;
};

// Null if the pod's Job is in none. It is worked out once for each Job.
const Standoff* standoff_of(LoadedCluster& cluster, const Pod& pod, const Survey& survey);
Note note_on(const Standoff& standoff);
// Nothing unless every rival is a Job of Kubernetes' own.
std::optional<Remedy> suspend_rivals(const Standoff& standoff, const ObjectStore& objects);

}  // namespace schedscope
