// Stands in for every CSI driver: makes volumes for claims, and deletes them afterwards.
// Upstream: the sidecar kubernetes-csi/external-provisioner.

#include <nlohmann/json.hpp>

#include "api/csi_migration.h"
#include "cluster/storage_classes.h"
#include "controllers/volumes.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

// Long enough for the binder to offer an existing volume first, and short enough for PreBind's
// first check to find the claim bound.
constexpr Millis kProvisioningTime = 500;

// Where a volume made for the node is usable: in its zone, and within what the class allows.
Labels topology_for(const Node& node, const StorageClass& storage_class) {
  Labels topology;
  const Symbol key = node.labels.has(kZoneLabel) ? kZoneLabel : kBetaZoneLabel;
  if (const auto zone = node.labels.find(key)) topology.set(key, *zone);
  for (const NodeSelectorTerm& term : storage_class.allowed_topologies.terms) {
    if (!term.matches({}, node.labels)) continue;
    for (const Requirement& each : term.labels) topology.set(each.key, *node.labels.find(each.key));
    break;
  }
  return topology;
}

// With no pod to go by, a driver picks any topology that has a node.
Labels random_topology(const ControllerContext& context, const StorageClass& storage_class) {
  std::vector<const Node*> nodes;
  context.objects().each<Node>([&](const Node& node) {
    if (storage_class.allows(node.labels)) nodes.push_back(&node);
  });
  if (!nodes.empty()) return topology_for(*nodes[context.rng.below(nodes.size())], storage_class);
  Labels topology;
  if (storage_class.allowed_topologies.terms.empty()) return topology;
  for (const Requirement& each : storage_class.allowed_topologies.terms.front().labels) {
    if (!each.values.empty()) topology.set(each.key, each.values.front());
  }
  return topology;
}

std::string provisioned_name(const PersistentVolumeClaim& claim) {
  return cat("pvc-", claim.uid_text());
}

Json volume_manifest(const PersistentVolumeClaim& claim, const StorageClass& storage_class,
                     const Labels& topology) {
  const InTreePlugin* plugin = in_tree_plugin(storage_class.provisioner);
  const Symbol driver = plugin ? plugin->driver : storage_class.provisioner;
  const std::string name = provisioned_name(claim);
  Json asked = render(claim)["spec"];
  Json spec{{"capacity", {{"storage", asked["resources"]["requests"]["storage"]}}},
            {"accessModes", asked["accessModes"]},
            {"volumeMode", asked["volumeMode"]},
            {"storageClassName", storage_class.key},
            {"persistentVolumeReclaimPolicy", storage_class.retains_volumes ? "Retain" : "Delete"},
            {"claimRef", claim_reference(claim)},
            {"csi", {{"driver", driver.view()}, {"volumeHandle", name}}}};
  if (!claim.attributes_class.empty())
    spec["volumeAttributesClassName"] = claim.attributes_class.view();
  for (const auto& [key, value] : topology) {
    spec["nodeAffinity"]["required"]["nodeSelectorTerms"][0]["matchExpressions"].push_back(
        {{"key", key.view()}, {"operator", "In"}, {"values", Json::array({value.view()})}});
  }
  return {{"apiVersion", "v1"},
          {"kind", "PersistentVolume"},
          {"metadata", {{"name", name}, {"annotations", {{kProvisionedBy, driver.view()}}}}},
          {"spec", std::move(spec)}};
}

bool wants_a_volume(const PersistentVolumeClaim& claim) {
  return claim.volume_name.empty() && !claim.is_terminating();
}

bool is_due_for_deletion(const PersistentVolume& volume) {
  return volume.phase == PersistentVolume::Phase::Released && volume.deleted_on_release &&
         volume.annotation(kProvisionedBy) && !volume.is_terminating();
}

class VolumeProvisioner : public Controller {
 public:
  VolumeProvisioner() : Controller("provisioner") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const auto consider = [&](const PersistentVolumeClaim& claim) {
      if (wants_a_volume(claim)) context.enqueue(claim.key, kProvisioningTime);
    };
    if (const auto* claim = change.new_as<PersistentVolumeClaim>()) {
      consider(*claim);
    } else if (change.new_as<StorageClass>()) {
      context.objects().each<PersistentVolumeClaim>(consider);
    } else if (const auto* volume = change.new_as<PersistentVolume>()) {
      if (is_due_for_deletion(*volume)) context.enqueue(volume->key, kProvisioningTime);
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    if (const VolumeClaimRef claim = context.objects().find<PersistentVolumeClaim>(key)) {
      if (wants_a_volume(*claim)) provision(context, *claim);
    } else if (const VolumeRef volume = context.objects().find<PersistentVolume>(key)) {
      if (!is_due_for_deletion(*volume)) return;
      context.api.remove(context.because(Reason("Provisioner.Reclaims")), *volume, 0);
    }
  }

 private:
  static void provision(const ControllerContext& context, const PersistentVolumeClaim& claim) {
    const ObjectStore& objects = context.objects();
    const StorageClass* storage_class = class_of(claim, objects);
    if (!storage_class || !storage_class->can_provision() ||
        objects.find<PersistentVolume>(provisioned_name(claim))) {
      return;
    }
    const auto selected = claim.annotation(kSelectedNode);
    if (!selected && storage_class->waits_for_consumer) return;
    const NodeRef node = selected ? objects.find<Node>(*selected) : nullptr;
    if (selected && !node) {
      context.api.patch(context.because(Reason("Provisioner.NodeGone").with("node", *selected)),
                        claim, {{"metadata", {{"annotations", {{kSelectedNode, nullptr}}}}}});
      return;
    }
    const Labels topology =
        node ? topology_for(*node, *storage_class) : random_topology(context, *storage_class);
    context.create(json_text(volume_manifest(claim, *storage_class, topology)),
                   Reason("Provisioner.Provisions")
                       .with("claim", claim.key)
                       .with("class", storage_class->key));
  }
};

}  // namespace

const Controller& volume_provisioner() {
  static const VolumeProvisioner controller;
  return controller;
}

}  // namespace schedscope
