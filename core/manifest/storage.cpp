#include "manifest/storage.h"

#include "manifest/disks.h"
#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/selectors.h"

namespace schedscope {
namespace {

AccessModes decode_access_modes(const Field& list) {
  AccessModes modes = 0;
  for (const Field& item : list.items()) {
    modes |= 1U << item.required().choice(
                 {"ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"});
  }
  if (modes == 0) list.refuse("Volume.NoAccessMode");
  if (modes > kReadWriteOncePod) list.refuse("Volume.ReadWriteOncePodNotAlone");
  return modes;
}

Symbol decode_optional_name(const Field& name) {
  if (!name.text().empty()) check_dns_subdomain(name.text(), name);
  return name.symbol();
}

void decode_traits(const Field& spec, const Field& size, const Object& object,
                   VolumeTraits& traits) {
  traits.access_modes = decode_access_modes(spec["accessModes"]);
  if (!size) size.fail("Volume.NoSize");
  traits.size = size.quantity().rounded_to_millis();
  if (traits.size <= Quantity()) size.refuse("Volume.SizeNotPositive");
  traits.storage_class = decode_optional_name(spec["storageClassName"]);
  if (const auto older = object.annotation(kClassAnnotation)) traits.storage_class = Symbol(*older);
  traits.is_block = spec["volumeMode"].choice({"Filesystem", "Block"}) == 1;
  const Field attributes = spec["volumeAttributesClassName"];
  if (spec.behaviour().volume_attributes_classes) {
    traits.attributes_class = decode_optional_name(attributes);
  } else if (attributes) {
    attributes.warn("Volume.AttributesClassDropped");
  }
}

NodeSelectorTerm decode_topology_term(const Field& field) {
  NodeSelectorTerm term;
  for (const Field& item : field.only("matchLabelExpressions")["matchLabelExpressions"].items()) {
    const Field values = item.only("key values")["values"];
    term.labels.push_back({decode_key(item["key"]), Operator::In, values.symbols()});
    if (values.items().empty()) values.refuse("StorageClass.TopologyWithoutValues");
    if (std::ranges::count(term.labels, term.labels.back().key, &Requirement::key) > 1) {
      item["key"].refuse("StorageClass.RepeatedTopologyKey");
    }
  }
  return term;
}

std::optional<std::int64_t> decode_free_bytes(const Field& field) {
  if (!field) return std::nullopt;
  if (field.quantity() < Quantity()) field.refuse("Volume.NegativeSize");
  return field.quantity().units();
}

}  // namespace

void decode(const Field& root, PersistentVolume& volume) {
  static const std::string kSources = cat("local ", kDiskSources);
  const Field spec = root.only(kUsualFields)["spec"].required().only(
      cat("capacity accessModes claimRef persistentVolumeReclaimPolicy storageClassName ",
          "mountOptions volumeMode nodeAffinity volumeAttributesClassName ", kSources));
  decode_traits(spec, spec["capacity"].only("storage")["storage"], volume, volume);

  const std::string_view source = single_source(spec, kSources);
  if (source.empty()) spec.refuse("Volume.NoSource");
  volume.disk = decode_disk(spec, source);
  if (source == "csi") spec["csi"]["volumeHandle"].required();

  const Field affinity = spec["nodeAffinity"].only("required");
  if (affinity) {
    volume.node_affinity = decode_node_selector(affinity["required"].required());
  } else if (source == "local") {
    affinity.refuse("Volume.LocalWithoutAffinity");
  }
  if (const Field claim = spec["claimRef"]) {
    claim.only("namespace name uid apiVersion kind resourceVersion fieldPath");
    volume.claim_ref = {object_key(claim["namespace"].symbol(), claim["name"].text()),
                        std::string(claim["uid"].text())};
  }
  volume.deleted_on_release =
      spec["persistentVolumeReclaimPolicy"].choice({"Retain", "Delete", "Recycle"}) == 1;
  if (spec["persistentVolumeReclaimPolicy"].text() == "Recycle") {
    spec["persistentVolumeReclaimPolicy"].warn("Volume.RecycleIgnored");
  }
  volume.phase = static_cast<PersistentVolume::Phase>(
      root["status"]["phase"].choice({"Pending", "Available", "Bound", "Released", "Failed"}));
}

void decode_claim_spec(const Field& spec, PersistentVolumeClaim& claim) {
  require_full_engine();
  spec.required().only(
      "accessModes resources selector volumeName storageClassName volumeMode dataSource "
      "dataSourceRef volumeAttributesClassName");
  decode_traits(spec, spec["resources"].only("requests limits")["requests"]["storage"], claim,
                claim);
  claim.names_class = spec["storageClassName"] || claim.annotation(kClassAnnotation);
  claim.selector = decode_selector(spec["selector"]);
  claim.volume_name = spec["volumeName"].text();
}

void decode(const Field& root, PersistentVolumeClaim& claim) {
  const Field spec = root.only(kUsualFields)["spec"];
  decode_claim_spec(spec, claim);
  for (const std::string_view key : {"dataSource", "dataSourceRef"}) {
    if (!spec[key] || !claim.volume_name.empty()) continue;
    spec[key].warn("Volume.DataSourceIgnored");
  }
  claim.phase = static_cast<PersistentVolumeClaim::Phase>(
      root["status"]["phase"].choice({"Pending", "Bound", "Lost"}));
}

void decode(const Field& root, StorageClass& storage_class) {
  root.only(
      "apiVersion kind metadata provisioner parameters reclaimPolicy mountOptions "
      "allowVolumeExpansion volumeBindingMode allowedTopologies");
  storage_class.provisioner = root["provisioner"].required().symbol();
  check_qualified_name(lower_case(storage_class.provisioner.view()), root["provisioner"]);
  for (const auto& [name, value] : root["parameters"].entries()) value.text();
  storage_class.waits_for_consumer =
      root["volumeBindingMode"].choice({"Immediate", "WaitForFirstConsumer"}) == 1;
  storage_class.retains_volumes = root["reclaimPolicy"].choice({"Delete", "Retain"}) == 1;
  storage_class.allows_expansion = root["allowVolumeExpansion"].flag();
  storage_class.is_default =
      storage_class.annotation("storageclass.kubernetes.io/is-default-class") == "true" ||
      storage_class.annotation("storageclass.beta.kubernetes.io/is-default-class") == "true";
  for (const Field& term : root["allowedTopologies"].items()) {
    storage_class.allowed_topologies.terms.push_back(decode_topology_term(term));
  }
}

void decode(const Field& root, CsiNode& node) {
  for (const Field& driver :
       root.only("apiVersion kind metadata spec")["spec"].only("drivers")["drivers"].items()) {
    const Field name = driver.only("name nodeID topologyKeys allocatable")["name"].required();
    driver["nodeID"].required();
    if (std::ranges::count(node.drivers, name.symbol()) > 0) name.refuse("CsiNode.RepeatedDriver");
    node.drivers.push_back(name.symbol());
    if (const Field count = driver["allocatable"].only("count")["count"]) {
      node.attach_limits.emplace_back(name.symbol(), count.int32(0, 0));
    }
  }
  if (const auto plugins = node.annotation("storage.alpha.kubernetes.io/migrated-plugins")) {
    for (const std::string_view plugin : split(*plugins, ",")) {
      if (!plugin.empty()) node.migrated_plugins.emplace_back(plugin);
    }
  }
}

void decode(const Field& root, CsiDriver& driver) {
  const Behaviour& behaviour = root.behaviour();
  const Field spec = root.only("apiVersion kind metadata spec")["spec"].only(
      cat("attachRequired podInfoOnMount volumeLifecycleModes storageCapacity fsGroupPolicy "
          "tokenRequests requiresRepublish seLinuxMount nodeAllocatableUpdatePeriodSeconds",
          behaviour.server_knows_gated_fields
              ? " serviceAccountTokenInSecrets preventPodSchedulingIfMissing"
              : ""));
  driver.reports_capacity = spec["storageCapacity"].flag();
  const Field opts_in = spec["preventPodSchedulingIfMissing"];
  if (opts_in.flag() && !behaviour.missing_csi_driver_rejects)
    opts_in.warn_dropped("VolumeLimitScaling");
  driver.must_be_installed = behaviour.missing_csi_driver_rejects &&
                             (opts_in.flag() || !behaviour.missing_csi_driver_is_opt_in);
}

void decode(const Field& root, CsiStorageCapacity& capacity) {
  root.only("apiVersion kind metadata storageClassName nodeTopology capacity maximumVolumeSize");
  capacity.storage_class = decode_optional_name(root["storageClassName"].required());
  capacity.topology = decode_selector(root["nodeTopology"]);
  const auto total = decode_free_bytes(root["capacity"]);
  const auto largest = decode_free_bytes(root["maximumVolumeSize"]);
  capacity.capacity = total.value_or(0);
  capacity.largest_volume = largest ? largest : total;
}

void decode(const Field& root, VolumeAttachment& attachment) {
  const Field spec = root.only(kUsualFields)["spec"].required().only("attacher nodeName source");
  attachment.attacher = spec["attacher"].required().symbol();
  attachment.node_name = spec["nodeName"].required().symbol();
  const Field source = spec["source"].only("persistentVolumeName inlineVolumeSpec");
  if (single_source(source, "persistentVolumeName inlineVolumeSpec").empty()) {
    source.refuse("VolumeAttachment.NoVolume");
  }
  attachment.volume_name = source["persistentVolumeName"].text();
}

}  // namespace schedscope
