#include "plugins/volumes/volume_commit.h"

#include "base/json_writer.h"
#include "plugins/volumes/pod_claims.h"
#include "plugins/volumes/volume_search.h"

namespace schedscope {
namespace {

void write_annotation(JsonWriter& patch, std::string_view name, std::string_view value) {
  patch.key("metadata").object([&] {
    patch.key("annotations").object([&] { patch.field(name, value); });
  });
}

std::string claim_ref_patch(const PersistentVolume& volume, const PersistentVolumeClaim& claim) {
  JsonWriter patch;
  patch.object([&] {
    if (!volume.claim_ref) write_annotation(patch, kBoundByController, "yes");
    patch.key("spec").object([&] {
      patch.key("claimRef").object([&] {
        patch.field("apiVersion", "v1");
        patch.field("kind", claim.kind);
        patch.field("namespace", claim.ns);
        patch.field("name", claim.name());
        patch.field("uid", claim.uid_text());
      });
    });
  });
  return patch.take();
}

// Fails, as an update does, if the object has changed since the scheduler read it.
Status update_as_read(Handle& handle, const Object& read, std::string_view merge) {
  const std::string resource = lower_case(read.kind.view()) + 's';
  const ObjectRef stored = handle.objects.find(read.kind, read.key);
  if (!stored) return Status::error(not_found(resource, read.name()));
  if (stored->resource_version != read.resource_version) {
    return Status::error(cat("Operation cannot be fulfilled on ", resource, " \"", read.name(),
                             "\": the object has been modified; please apply your changes to the "
                             "latest version and try again"));
  }
  const ApiResult failure = handle.api.patch(*stored, merge);
  return failure ? Status::error(failure->message) : Status();
}

Status vanished(std::string_view check, const Object& object) {
  return Status::error(
      cat("failed to check ", check, ": could not find v1.", object.kind, " \"", object.key, '"'));
}

Status check_reach(const PersistentVolume& volume, const Node& node, const ObjectStore& objects) {
  const BoundVolumeReach reach(volume);
  const CsiNode* csi_node = objects.find<CsiNode>(node.key).get();
  if (const std::string_view error = reach.error_on(csi_node); !error.empty()) {
    return Status::error(cat("failed to translate pv to csi: ", error));
  }
  if (volume_reaches(reach.affinity_on(csi_node), node.labels)) return {};
  return Status::error(cat("pv \"", volume.key, "\" node affinity doesn't match node \"", node.key,
                           "\": no matching NodeSelectorTerms"));
}

Status wait_until_bound(const PersistentVolumeClaim& claim) {
  return claim.is_bound() ? Status() : Status(Code::Wait);
}

Status check_match(const VolumePlan::Match& match, const Node& node, const ObjectStore& objects) {
  const VolumeRef volume = objects.find<PersistentVolume>(match.volume->key);
  if (!volume) return vanished("binding", *match.volume);
  const VolumeClaimRef claim = objects.find<PersistentVolumeClaim>(match.claim->key);
  if (!claim) return vanished("binding", *match.claim);
  if (Status reach = check_reach(*volume, node, objects); !reach.is_success()) return reach;
  if (!volume->claim_ref || volume->claim_ref->uid.empty()) {
    return Status::error(cat("ClaimRef got reset for pv \"", volume->key, '"'));
  }
  return wait_until_bound(*claim);
}

Status check_provisioning(const PersistentVolumeClaim& asked, const Node& node,
                          const ObjectStore& objects) {
  const VolumeClaimRef claim = objects.find<PersistentVolumeClaim>(asked.key);
  if (!claim) return vanished("provisioning pvc", asked);
  // A provisioner gives up by taking the annotation away.
  if (claim->annotations.empty()) {
    return Status::error(cat("selectedNode annotation reset for PVC \"", claim->name(), '"'));
  }
  if (claim->annotation(kSelectedNode) != node.key) {
    return Status::error(cat("provisioning failed for PVC \"", claim->name(), '"'));
  }
  const VolumeRef volume = objects.find<PersistentVolume>(claim->volume_name);
  if (!volume) return Status(Code::Wait);
  if (Status reach = check_reach(*volume, node, objects); !reach.is_success()) return reach;
  return wait_until_bound(*claim);
}

}  // namespace

Status publish_plan(Handle& handle, const Pod& pod, const VolumePlan& plan) {
  for (const auto& [claim, volume] : plan.matches) {
    if (volume->claim_ref && !volume->claim_ref->uid.empty()) continue;
    Status status = update_as_read(handle, *volume, claim_ref_patch(*volume, *claim));
    if (!status.is_success()) return status;
  }
  for (const VolumeClaimRef& claim : plan.to_provision) {
    JsonWriter patch;
    patch.object([&] { write_annotation(patch, kSelectedNode, pod.node_name.view()); });
    Status status = update_as_read(handle, *claim, patch.take());
    if (!status.is_success()) return status;
  }
  return {};
}

Status check_plan(const ObjectStore& objects, const Pod& pod, const VolumePlan& plan) {
  const NodeRef node = objects.find<Node>(pod.node_name.view());
  if (!node) {
    return Status::error(cat("failed to get node \"", pod.node_name,
                             "\": ", not_found("node", pod.node_name.view())));
  }
  if (!objects.find<Pod>(pod.key)) {
    return Status::error(cat("pod does not exist any more: ", not_found("pod", pod.name())));
  }
  for (const VolumePlan::Match& match : plan.matches) {
    if (Status status = check_match(match, *node, objects); !status.is_success()) return status;
  }
  for (const VolumeClaimRef& claim : plan.to_provision) {
    if (Status status = check_provisioning(*claim, *node, objects); !status.is_success())
      return status;
  }
  return {};
}

}  // namespace schedscope
