// Remedies for a node that lacks a feature of the kubelet, or a CSI driver.

#include "api/storage.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/platform/node_demands.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/shell.h"

namespace schedscope {

Json features_for(const PodSpec& pod, const Node& node) {
  std::set<std::string_view> features;
  for (const auto* list : {&pod.required_features, &node.declared_features}) {
    for (const Symbol feature : *list) features.insert(feature.view());
  }
  return features;
}

void upgrade_kubelet(const RemedyContext& context, const Rejection&, Remedies& out) {
  const Node& node = *context.node.node;
  const PodSpec& pod = *context.pod.spec;
  Remedy remedy{"repair-node", cost::kOperation,
                Reason("Remedy.UpgradeKubelet")
                    .with("node", node.id)
                    .with("features", node.undeclared(pod.required_features))};
  remedy.side_effects = {Reason("SideEffect.KubeletRestarts")};
  remedy.commands = {
      shell_comment("The kubelet writes this list when it starts, so do not edit it by hand."),
      cat("kubectl get ", kubectl_target("node", {}, node.key),
          " -o jsonpath='{.status.nodeInfo.kubeletVersion} {.status.declaredFeatures}'")};
  remedy.steps.push_back(patch_step(
      node, json_field("status", json_field("declaredFeatures", features_for(pod, node)))));
  out.push_back(std::move(remedy));
}

void install_driver(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  const Node& node = *context.node.node;
  const std::string_view driver = operand_of(rejection, "driver");
  const auto installed = context.objects().find<CsiNode>(node.key);
  if (driver.empty() || (installed && std::ranges::count(installed->drivers, Symbol(driver)) > 0))
    return;
  Remedy remedy{"repair-node", cost::kOperation,
                Reason("Remedy.InstallDriver").with("driver", driver).with("node", node.id)};
  remedy.commands = {
      shell_comment("The driver's DaemonSet must run on the node. It then appears here."),
      cat("kubectl describe ", kubectl_target("csinode", {}, node.key))};
  Json manifest{{"apiVersion", "storage.k8s.io/v1"},
                {"kind", "CSINode"},
                {"metadata", json_field("name", node.key)}};
  // Only a new CSINode is sure to wake the pod.
  if (installed) {
    manifest = plain_manifest(*installed);
    add_removal(remedy.steps, *installed);
  }
  manifest["spec"]["drivers"].push_back({{"name", driver}, {"nodeID", node.key}});
  remedy.steps.push_back(apply_step(std::move(manifest)));
  out.push_back(std::move(remedy));
}

void start_disk_driver(const RemedyContext& context, const Rejection&, Remedies& out) {
  const Node& node = *context.node.node;
  Json labels;
  for (const std::vector<Requirement>& demands : node_demands(context.pod, context.objects())) {
    for (const Requirement& wanted : demands) {
      if (is_disk_zone_key(wanted.key) && !node.labels.has(wanted.key) && !node.zone().empty() &&
          !wanted.accepts(std::nullopt) && wanted.accepts(node.zone()))
        labels[wanted.key.str()] = node.zone().view();
    }
  }
  if (labels.empty()) return;
  Remedy remedy{"repair-node", cost::kTweak,
                Reason("Remedy.StartDiskDriver").with("node", node.id)};
  remedy.commands = {shell_comment("The node gets the zone label of the driver once that runs "
                                   "there. Do not add it by hand."),
                     cat("kubectl get pods -A -o wide --field-selector ",
                         shell_word(cat("spec.nodeName=", node.key))),
                     cat("kubectl describe ", kubectl_target("csinode", {}, node.key))};
  remedy.steps.push_back(label_step(node, std::move(labels)));
  remedy.steps.back()["note"] = "The driver starts, and the kubelet gives the node its label.";
  remedy.also_clears = kVolumePlugins;
  out.push_back(std::move(remedy));
}

}  // namespace schedscope
