#include "diagnose/aliases.h"

#include <nlohmann/json.hpp>

#include "base/text.h"

namespace schedscope {
namespace {

// Fields that hold one of a few fixed words, an amount or a time; and those of devices, which CEL
// expressions spell out.
bool holds_no_name(std::string_view field) {
  return has_word(
      "accessModes allocatable allocationMode apiVersion attributes capacity deletionTimestamp "
      "driver effect expression kind limits matchAttribute maximumVolumeSize nodeAffinityPolicy "
      "nodeTaintsPolicy operator overhead persistentVolumeReclaimPolicy phase preemptionPolicy "
      "protocol provisioner reason reclaimPolicy resource restartPolicy schedulerName startTime "
      "type volumeBindingMode volumeMode whenUnsatisfiable",
      field);
}

bool is_kubernetes_key(std::string_view key) {
  const std::string_view domain = key.substr(0, key.find('/'));
  return has_word(
             "kubernetes.io topology.kubernetes.io node.kubernetes.io beta.kubernetes.io "
             "failure-domain.beta.kubernetes.io app.kubernetes.io pv.kubernetes.io "
             "volume.kubernetes.io volume.beta.kubernetes.io storageclass.kubernetes.io "
             "resource.kubernetes.io storage.alpha.kubernetes.io",
             domain) ||
         has_word("node-role.kubernetes.io/control-plane metadata.name pod-template-hash", key);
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
      has_word("true false True False yes linux windows amd64 arm64 0.0.0.0", text)) {
    return text;
  }
  // A volume's zone label may list several.
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, "__"))
    parts.push_back(alias_of(std::string(part)));
  return join(parts, "__");
}

void Aliases::replace(Json& value, std::string_view field) {
  if (holds_no_name(field) || (field == "requests" && value.is_object())) return;
  if (value.is_array()) {
    for (Json& item : value) replace(item, field);
  } else if (value.is_string()) {
    const std::string text = value;
    const bool is_key =
        has_word("key topologyKey topologyKeys matchLabelKeys mismatchLabelKeys", field);
    if (field == "hostIP" && text != "0.0.0.0") {
      value = cat("192.0.2.", split(alias_of(text, "ip"), "-").back());
    } else {
      value = is_key ? label_key(text) : word(text);
    }
  } else if (value.is_object()) {
    const bool has_label_keys = has_word("labels matchLabels nodeSelector annotations", field) &&
                                !value.contains("nodeSelectorTerms");
    Json replaced = Json::object();
    for (const auto& [key, member] : value.items()) {
      // A CSINode's driver goes by the same name as `driver` elsewhere.
      if (field != "drivers" || key != "name") replace(member, has_label_keys ? "" : key);
      replaced[has_label_keys ? label_key(key) : key] = std::move(member);
    }
    value = std::move(replaced);
  }
}

}  // namespace schedscope
