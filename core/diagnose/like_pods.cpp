#include "diagnose/like_pods.h"

#include <nlohmann/json.hpp>

#include "api/devices.h"
#include "diagnose/manifests.h"

namespace schedscope {
namespace {

bool has_claims(const Pod& pod, const ObjectStore& objects) {
  const PodSpec& spec = *pod.spec;
  return std::ranges::any_of(spec.volumes, &PodVolume::has_claim) ||
         !spec.resource_claims.empty() ||
         (!spec.request.total.scalars.empty() && !objects.all(DeviceClass::kKind).empty());
}

}  // namespace

std::string likeness_of(const LoadedCluster& cluster, const Pod& pod) {
  // A scenario's plugins and faults may go by a pod's name.
  if (cluster.is_run() || !json_member(cluster.settings(), "plugins").empty()) return {};
  const bool has_own_state = pod.has_finalizers || !pod.nominated_node.empty() ||
                             cluster.world().scheduler().attempt_of(pod.uid) != nullptr;
  if (has_own_state || !pod.spec->pod_group.empty() || has_claims(pod, cluster.objects()))
    return {};
  Json replica = replica_of(pod);
  Json& metadata = replica["metadata"];
  metadata.erase("name");
  metadata["uid"] = cluster.is_dumped(pod);
  return json_text(replica);
}

}  // namespace schedscope
