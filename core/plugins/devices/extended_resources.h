#pragma once

// The claim that the scheduler makes for a pod's extended resources, on a node where DeviceClasses
// provide them.

#include "framework/handle.h"

namespace schedscope {

struct ExtendedClaim : ResourceClaim {
  // Tells the kubelet which request serves which container.
  struct Mapping {
    Symbol container;
    Symbol resource;
    Symbol request;
  };

  std::vector<Mapping> mappings;
};

// It has no name, and the pod's uid. It has no requests if the node has those resources itself.
std::shared_ptr<const ExtendedClaim> draft_extended_claim(const Pod& pod, const NodeInfo& node,
                                                          const ProvidedResources& provided);
// The one that is stored for the pod, or null.
ResourceClaimRef find_extended_claim(const ObjectStore& objects, const Pod& pod);

std::string extended_claim_manifest(const ExtendedClaim& draft, const Pod& pod);
// For the pod's status.
std::string extended_claim_status_patch(const ExtendedClaim& draft, std::string_view name);

}  // namespace schedscope
