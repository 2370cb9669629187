#pragma once

// The claims that a StatefulSet gives each of its pods. Upstream: StatefulPodControl.

#include "api/workloads.h"
#include "controllers/controller.h"

namespace schedscope {

struct MissingClaims {
  std::optional<std::string> in_the_way;  // The key of one that is being deleted.
  bool are_over_quota = false;
};

// Makes those that are missing, and tells what it could not do.
MissingClaims create_set_claims(const ControllerContext& context, const StatefulSet& set,
                                std::string_view pod_name);
// Puts the claims among the volumes of a pod's manifest.
void mount_set_claims(const StatefulSet& set, std::string_view pod_name, Json& volumes);
// Gives the claims the owner that the retention policy asks for, since they go when it goes.
// `condemned` is the pod, if the set no longer wants it.
void apply_claim_retention(const ControllerContext& context, const StatefulSet& set,
                           std::string_view pod_name, const Pod* condemned = nullptr);

}  // namespace schedscope
