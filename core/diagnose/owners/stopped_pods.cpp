#include "api/storage.h"
#include "controllers/ownership.h"
#include "diagnose/fixes/applied_fix.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/owners/finding.h"
#include "diagnose/shell.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostPodsWithFixes = 20;

// Only the scheduler chooses a node for such a claim, and it never sees a pod that names its node.
VolumeClaimRef claim_without_node(const Pod& pod, const ObjectStore& objects) {
  if (pod.spec->initial_node.empty() || pod.phase != PodPhase::Pending) return nullptr;
  for (const PodVolume& volume : pod.spec->volumes) {
    VolumeClaimRef claim = volume.has_claim() ? find_claim(objects, pod, volume) : nullptr;
    if (!claim || !claim->volume_name.empty() || claim->annotation(kSelectedNode)) continue;
    const auto storage_class = objects.find<StorageClass>(claim->storage_class.view());
    if (storage_class && storage_class->waits_for_consumer) return claim;
  }
  return nullptr;
}

std::optional<OwnerFix> select_node_instead(LoadedCluster& cluster, const Pod& pod) {
  const NodeRef node = cluster.objects().find<Node>(pod.node_name.view());
  const auto hostname = node ? node->labels.find(kHostnameLabel) : std::nullopt;
  if (!hostname) return std::nullopt;
  const PodOrigin origin(cluster.world(), pod);
  const Plan plan{{{"select-node",
                    cost::kTypo,
                    Reason("OwnerFix.SelectNode").with("hostname", *hostname),
                    {{"nodeName", nullptr},
                     {"nodeSelector", json_field(kHostnameLabel.view(), hostname->view())}}}}};
  const Json steps = plan.steps(origin);
  if (steps.is_null()) return std::nullopt;
  Proof proof = prove(cluster, pod.key, steps, Sharing::None);
  if (proof.node.empty()) return std::nullopt;
  auto fix = fix_as_applied({cluster, origin, plan}, std::move(proof));
  if (!fix) return std::nullopt;
  if (!fix->guard.empty()) fix->side_effects.push_back(fix->guard);
  return OwnerFix{fix->summary, Reason("OwnerFix.PodPlaced").with("node", fix->node), fix->steps,
                  fix->commands, fix->side_effects};
}

Reason account_of_eviction(const Pod& pod) {
  const auto says = [&](std::string_view words) {
    return pod.status_message.find(words) != std::string::npos;
  };
  if (says("had condition")) return Reason("Stopped.RefusedUnderPressure");
  if (says("resource: memory")) return Reason("Stopped.LowOnMemory");
  if (says("resource: pids")) return Reason("Stopped.LowOnProcesses");
  if (says("low on resource")) return Reason("Stopped.LowOnDisk");
  return says("exceed") ? Reason("Stopped.OverStorageLimit") : Reason("Stopped.Evicted");
}

// Empty if the pod failed for a reason of its own.
std::pair<std::string_view, Reason> kubelets_verdict(const Pod& pod) {
  const std::string_view reason = pod.status_reason.view();
  if (reason == "Evicted") return {"evicted", account_of_eviction(pod)};
  if (reason == "Preempting") return {"evicted", Reason("Stopped.ForCriticalPod")};
  if (has_word("Terminated NodeShutdown Shutdown", reason))
    return {"evicted", Reason("Stopped.NodeShutDown")};
  if (reason.starts_with("OutOf"))
    return {"refused", Reason("Stopped.OutOf").with("resource", reason.substr(5))};
  if (has_word("NodeAffinity NodePorts NodeName TaintToleration", reason))
    return {"refused", Reason("Stopped.NoLongerSuits").with("reason", reason)};
  if (has_word("UnexpectedAdmissionError TopologyAffinityError SMTAlignmentError SysctlForbidden "
               "AppArmor "
               "PodOSNotSupported PodOSSelectorNodeLabelDoesNotMatch VolumeAttachmentLimitExceeded",
               reason))
    return {"refused", Reason("Stopped.OwnCheck").with("reason", reason)};
  return {};
}

}  // namespace

std::vector<Finding> stopped_pods(LoadedCluster& cluster, Symbol ns) {
  std::vector<Finding> found;
  // A controller may leave thousands behind, so those of one owner, node and cause are told once.
  std::map<std::string, std::pair<std::size_t, std::vector<std::string>>> alike;
  for (const auto& [key, object] : cluster.objects().all(Pod::kKind)) {
    const Pod& pod = *as<Pod>(object.get());
    if (!pod.is_assigned() || pod.is_terminating() || !is_asked_about(pod, ns)) continue;
    Finding finding{object};
    if (pod.phase == PodPhase::Failed) {
      const auto [cause, why] = kubelets_verdict(pod);
      if (cause.empty()) continue;
      finding.cause = cause;
      finding.summary =
          (cause == "evicted" ? Reason("Stopped.ByEviction") : Reason("Stopped.ByRefusal"))
              .with("node", pod.node_name)
              .with("why", why);
      finding.details = {pod.controller ? Reason("Stopped.OwnerReplacesIt")
                                        : Reason("Stopped.NothingReplacesIt")};
      finding.commands = {
          cat("kubectl describe ", kubectl_target("pod", pod.ns, pod.name())),
          cat("kubectl describe ", kubectl_target("node", {}, pod.node_name.view()))};
    } else if (const VolumeClaimRef claim = claim_without_node(pod, cluster.objects())) {
      finding.cause = "unbound-claim";
      finding.summary = Reason("Stopped.ClaimNeverBound")
                            .with("node", pod.node_name)
                            .with("claim", claim->name());
      finding.details = {Reason("Stopped.UseSelector")};
      if (auto fix = found.size() < kMostPodsWithFixes ? select_node_instead(cluster, pod)
                                                       : std::nullopt) {
        finding.fixes.push_back(std::move(*fix));
        finding.details.clear();
      }
    } else {
      continue;
    }
    const std::string likeness =
        cat(pod.controller && pod.is_finished() ? id_of_owner(pod) : pod.key, ' ', pod.node_name,
            ' ', pod.status_reason, pod.status_message.substr(0, pod.status_message.find('.')));
    const auto [known, is_new] =
        alike.try_emplace(likeness, found.size(), std::vector<std::string>());
    if (is_new) {
      found.push_back(std::move(finding));
    } else {
      known->second.second.push_back(pod.key);
    }
  }
  for (const auto& [likeness, entry] : alike) {
    const auto& [position, others] = entry;
    if (!others.empty())
      found[position].details.push_back(Reason("Stopped.SameFor").with("pods", first_few(others)));
  }
  return found;
}

}  // namespace schedscope
