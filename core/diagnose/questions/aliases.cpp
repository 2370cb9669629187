#include "diagnose/questions/aliases.h"

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "diagnose/loaded_cluster.h"

namespace schedscope {
namespace {

// Fields that hold one of a few fixed words, an amount or a time; and the names of drivers and
// what devices are, which CEL expressions spell out.
bool holds_no_name(std::string_view field, std::string_view within) {
  if (within == "resources") return field != "claims";
  if (within == "drivers" && field == "name") return true;
  if (within.empty() && has_word("apiVersion kind", field)) return true;
  return has_word(
      "accessModes action allocatable allocationMode attacher attributes capacity "
      "allocationTimestamp consumedCapacity counters distinctAttribute extendedResourceName "
      "lastTransitionTime shareID timeAdded "
      "declaredFeatures deletionTimestamp driver effect expression matchAttribute "
      "maximumVolumeSize nodeAffinityPolicy nodeTaintsPolicy operator overhead "
      "persistentVolumeReclaimPolicy phase preemptionPolicy protocol provisioner reclaimPolicy "
      "restartPolicy volumeBindingMode volumeLifecycleModes volumeMode whenUnsatisfiable "
      "storage.alpha.kubernetes.io/migrated-plugins volume.kubernetes.io/storage-provisioner "
      "volume.beta.kubernetes.io/storage-provisioner",
      field);
}

// Whole keys, since anyone can make up a key under Kubernetes' domains.
bool is_kubernetes_key(std::string_view key) {
  constexpr std::pair<std::string_view, std::string_view> kKeys[] = {
      {"", "metadata.name pod-template-hash controller-revision-hash"},
      {"kubernetes.io/", "hostname os arch metadata.name"},
      {"beta.kubernetes.io/", "os arch instance-type"},
      {"topology.kubernetes.io/", "zone region"},
      {"failure-domain.beta.kubernetes.io/", "zone region"},
      {"node-role.kubernetes.io/", "control-plane master"},
      {"node.kubernetes.io/",
       "instance-type not-ready unreachable unschedulable memory-pressure disk-pressure "
       "pid-pressure network-unavailable out-of-service"},
      {"app.kubernetes.io/", "name instance version component part-of managed-by"},
      {"topology.gke.io/", "zone"},
      {"topology.ebs.csi.aws.com/", "zone"},
      {"topology.cinder.csi.openstack.org/", "zone"},
  };
  return std::ranges::any_of(kKeys, [&](const auto& known) {
    return key.starts_with(known.first) && has_word(known.second, key.substr(known.first.size()));
  });
}

}  // namespace

const std::string& Aliases::alias_of(const std::string& name, std::string_view stem) {
  const auto [entry, is_new] = aliases_.try_emplace(name);
  if (is_new) entry->second = cat(stem, '-', ++counts_[std::string(stem)]);
  return entry->second;
}

std::string Aliases::label_key(const std::string& key) {
  return key.empty() || is_kubernetes_key(key) ? key : alias_of(key, "key");
}

std::string Aliases::word(const std::string& text) {
  if (const auto known = aliases_.find(text); known != aliases_.end()) return known->second;
  constexpr std::size_t kLongestPlainNumber = 6;
  if (text.empty() || (text.size() <= kLongestPlainNumber && parse_integer(text)) ||
      has_word("true false True False yes linux windows amd64 arm64 0.0.0.0 default-scheduler v1 "
               "Pod pods PersistentVolumeClaim DisruptionTarget PreemptionByScheduler",
               text)) {
    return text;
  }
  // A volume's zone label may list several.
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, "__"))
    parts.push_back(alias_of(std::string(part)));
  return join(parts, "__");
}

void Aliases::replace(Json& value, std::string_view field, std::string_view within) {
  if (holds_no_name(field, within)) return;
  if (value.is_array()) {
    for (Json& item : value) replace(item, field, within);
  } else if (value.is_string()) {
    const std::string text = value;
    const bool is_key =
        has_word("key topologyKey topologyKeys matchLabelKeys mismatchLabelKeys", field);
    if (field == "hostIP" && text != "0.0.0.0") {
      value = cat("192.0.2.", split(alias_of(text, "ip"), "-").back());
    } else if (field == "uid") {
      value = alias_of(cat("uid ", text), kHandOverUid);
    } else {
      value = is_key ? label_key(text) : word(text);
    }
  } else if (value.is_object()) {
    const bool has_label_keys =
        has_word("labels matchLabels nodeSelector selector", field) &&
        std::ranges::all_of(value, [](const Json& member) { return member.is_string(); });
    Json replaced = Json::object();
    for (const auto& [key, member] : value.items()) {
      replace(member, has_label_keys ? "label" : key, field);
      replaced[has_label_keys ? label_key(key) : key] = std::move(member);
    }
    value = std::move(replaced);
  }
}

}  // namespace schedscope
