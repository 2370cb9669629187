#include "plugins/devices/pod_claims.h"

namespace schedscope {

PodClaims::PodClaims(const ObjectStore& objects, const Pod& pod) {
  for (const PodResourceClaim& entry : pod.spec->resource_claims) {
    const auto name = claim_name_of(pod, entry);
    if (name && name->empty()) continue;
    const ResourceClaimRef claim = name ? objects.find<ResourceClaim>(pod.ns, *name) : nullptr;
    if (!name) {
      problem = cat("pod \"", pod.key, "\": ResourceClaim not created yet");
    } else if (!claim) {
      problem = cat("could not find ResourceClaim \"", object_key(pod.ns, *name), '"');
    } else if (claim->is_terminating()) {
      problem = cat("resourceclaim \"", *name, "\" is being deleted");
    } else if (!entry.template_name.empty() && !claim->was_made_for(pod)) {
      problem = cat("ResourceClaim ", claim->key, " was not created for pod ", pod.key,
                    " (pod is not owner)");
    }
    if (!are_ready()) return;
    if (std::ranges::count(claims, claim) == 0) claims.push_back(claim);
  }
}

}  // namespace schedscope
