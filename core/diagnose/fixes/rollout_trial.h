#pragma once

// A proof shows that one changed pod has a place. A rollout trial shows that the owner gets there:
// it plays the owner's own controller on the change, to the end of the rollout.

#include "diagnose/fixes/delivery.h"

namespace schedscope {

struct RolloutResult {
  // It was cut short, or the input lacks what it takes, so the rest says nothing.
  bool is_unknown = false;
  bool places_pod = false;
  std::size_t left_waiting = 0;      // Of the owner's pods.
  std::size_t untouched = 0;         // Of those: ones that waited before, and were not made again.
  std::vector<std::string> victims;  // Of other owners.
};

struct RolloutTrial {
  const PodOrigin& origin;
  const Json& before;  // Steps that change the cluster first.
  const Json& patch;   // As in SpecChange.
  Symbol node;         // Where the proof put the pod.
  bool thorough = false;
};

RolloutResult try_rollout(Sandbox& sandbox, const RolloutTrial& rollout, const Delivery& way);

}  // namespace schedscope
