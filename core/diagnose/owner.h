#pragma once

// Where a change to a pod has to be made, and the commands that make it there.

#include "cluster/object_store.h"
#include "diagnose/findings.h"
#include "manifest/json_slices.h"

namespace schedscope {

// The top-most controller, inferred where the input has only the pod.
std::optional<Owner> owner_of(const Pod& pod, const ObjectStore& objects);

// Whether one controller made both.
bool are_siblings(const Pod& a, const Pod& b);

struct SpecChange {
  const Json& patch;  // Strategic, on the pod's spec.
  bool in_place = false;
  std::vector<PodRef> siblings;  // Replicas that must go before the new pod fits.
};

// Adds the commands, and what they do beside. They patch and never restate an object, so they
// cannot lose what the input lacks.
void add_commands(Fix& fix, const Pod& pod, const ObjectStore& objects, const SpecChange& change);

// Edits an object whose fields are immutable, by making it again. `patch` is strategic.
std::string replacing_command(std::string_view target, const Json& patch);

}  // namespace schedscope
