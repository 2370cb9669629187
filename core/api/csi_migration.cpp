#include "api/csi_migration.h"

#include <array>
#include <set>

namespace schedscope {
namespace {

template <class Key>
const InTreePlugin* find_in_tree_plugin(Key key, Key InTreePlugin::* member) {
  using Type = Disk::Type;
  static const std::array<InTreePlugin, 7> plugins{{
      {Type::GcePd, Symbol("kubernetes.io/gce-pd"), Symbol("pd.csi.storage.gke.io"),
       Symbol("topology.gke.io/zone")},
      {Type::AwsEbs, Symbol("kubernetes.io/aws-ebs"), Symbol("ebs.csi.aws.com"),
       Symbol("topology.ebs.csi.aws.com/zone")},
      {Type::Cinder, Symbol("kubernetes.io/cinder"), Symbol("cinder.csi.openstack.org"),
       Symbol("topology.cinder.csi.openstack.org/zone")},
      {Type::AzureDisk, Symbol("kubernetes.io/azure-disk"), Symbol("disk.csi.azure.com")},
      {Type::Portworx, Symbol("kubernetes.io/portworx-volume"), Symbol("pxd.portworx.com")},
      {Type::AzureFile,
       Symbol("kubernetes.io/azure-file"),
       Symbol("file.csi.azure.com"),
       {},
       false},
      {Type::Vsphere,
       Symbol("kubernetes.io/vsphere-volume"),
       Symbol("csi.vsphere.vmware.com"),
       {},
       false},
  }};
  const auto found = std::ranges::find(plugins, key, member);
  return found == plugins.end() ? nullptr : &*found;
}

// Returns whether any requirement had the key.
bool rename_key(NodeSelector& selector, Symbol from, Symbol to) {
  bool found = false;
  for (NodeSelectorTerm& term : selector.terms) {
    for (Requirement& requirement : term.labels) {
      if (requirement.key != from) continue;
      requirement.key = to;
      found = true;
    }
  }
  return found;
}

}  // namespace

const InTreePlugin* in_tree_plugin(Disk::Type type) {
  return find_in_tree_plugin(type, &InTreePlugin::type);
}

const InTreePlugin* in_tree_plugin(Symbol provisioner) {
  return find_in_tree_plugin(provisioner, &InTreePlugin::name);
}

MigratedHandle migrated_handle(const Disk& disk, const Labels& labels) {
  // An EBS volume may be written aws://zone/vol-1.
  if (disk.type == Disk::Type::AwsEbs) return {Symbol(split(disk.id.view(), "/").back())};
  if (disk.type != Disk::Type::GcePd) return {disk.id};
  const auto in = [&](std::string_view scope, std::string_view place) {
    return MigratedHandle{
        Symbol(cat("projects/UNSPECIFIED/", scope, '/', place, "/disks/", disk.id))};
  };
  const Symbol label =
      labels.find(kBetaZoneLabel).value_or(labels.find(kZoneLabel).value_or(Symbol()));
  if (label.empty()) return in("zones", "UNSPECIFIED");
  const auto zones = split(label.view(), "__");
  if (zones.size() == 1) return in("zones", zones.front());

  // A disk in several zones is named by the one region that they must share.
  constexpr std::string_view kFailed = "failed to get region from zones: ";
  std::set<std::string_view> regions;
  for (const std::string_view zone : zones) {
    if (std::ranges::count(zone, '-') != 2) {
      return {.error = cat(
                  kFailed,
                  "zone in unexpected format, expected: {locale}-{region}-{zone}, got: ", zone)};
    }
    regions.insert(zone.substr(0, zone.rfind('-')));
  }
  if (regions.size() == 1) return in("regions", *regions.begin());
  return {.error = cat(kFailed, "multiple or no regions gotten from zones, got: map[",
                       join(regions, ":{} "), ":{}]")};
}

std::optional<NodeSelector> migrated_affinity(const PersistentVolume& volume) {
  const InTreePlugin* plugin = in_tree_plugin(volume.disk.type);
  if (!plugin || plugin->zone_label.empty()) return volume.node_affinity;
  NodeSelector selector = volume.node_affinity.value_or(NodeSelector());
  if (rename_key(selector, kZoneLabel, plugin->zone_label)) return selector;
  if (!rename_key(selector, kBetaZoneLabel, plugin->zone_label)) {
    // With no zone in its affinity, the volume's zone label becomes one.
    const auto zone = volume.labels.find(kZoneLabel);
    const auto label = zone ? zone : volume.labels.find(kBetaZoneLabel);
    if (!label) return volume.node_affinity;
    if (selector.terms.empty()) selector.terms.emplace_back();
    for (NodeSelectorTerm& term : selector.terms) {
      term.labels.push_back({plugin->zone_label, Operator::In, split_zones(*label)});
    }
    if (zone) return selector;
  }
  rename_key(selector, kBetaRegionLabel, kRegionLabel);
  return selector;
}

}  // namespace schedscope
