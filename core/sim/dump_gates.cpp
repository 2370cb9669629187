#include "sim/dump_gates.h"

#include <nlohmann/json.hpp>

namespace schedscope {
namespace {

// With the gate off, an API server drops or refuses the field.
struct GateSign {
  std::string_view gate;
  std::string_view kind;
  std::string_view path;
  std::string_view values;  // As JSON, separated by spaces. Empty for any.
};

constexpr GateSign kGateSigns[]{
    {"GenericWorkload", "Pod", "spec.schedulingGroup"},
    {"GenericWorkload", "PodGroup", "spec"},
    {"GenericWorkload", "Workload", "spec.podGroupTemplates"},
    {"GangScheduling", "PodGroup", "spec.schedulingPolicy"},
    {"WorkloadAwarePreemption", "PodGroup", "spec.disruptionMode"},
    {"TopologyAwareWorkloadScheduling", "PodGroup", "spec.schedulingConstraints"},
    {"TaintTolerationComparisonOperators", "Pod", "spec.tolerations.operator", R"("Gt" "Lt")"},
    {"NodeDeclaredFeatures", "Node", "status.declaredFeatures"},
    {"DRAExtendedResource", "DeviceClass", "spec.extendedResourceName"},
    {"DRADeviceTaints", "ResourceSlice", "spec.devices.taints"},
    {"DRAPartitionableDevices", "ResourceSlice", "spec.sharedCounters"},
    {"DRAConsumableCapacity", "ResourceSlice", "spec.devices.allowMultipleAllocations"},
    {"DRADeviceBindingConditions", "ResourceSlice", "spec.devices.bindingConditions"},
};

// As JSON. The path goes through every item of a list.
void add_values_at(std::string_view json, std::string_view path,
                   std::vector<std::string_view>& found) {
  if (json.empty() || json == "null") return;
  if (json.starts_with('[')) {
    for (const std::string_view item : json_elements(json)) add_values_at(item, path, found);
  } else if (path.empty()) {
    found.push_back(json);
  } else {
    const std::size_t dot = path.find('.');
    add_values_at(json_member(json, path.substr(0, dot)),
                  dot == std::string_view::npos ? "" : path.substr(dot + 1), found);
  }
}

std::vector<std::string_view> values_at(std::string_view json, std::string_view path) {
  std::vector<std::string_view> found;
  add_values_at(json, path, found);
  return found;
}

bool shows_sign(std::string_view object, const GateSign& sign) {
  const auto is_telling = [&](std::string_view value) {
    return sign.values.empty() || has_word(sign.values, value);
  };
  // Volcano and others have kinds of the same names.
  const auto is_built_in = [&] {
    const std::string version = text_at(object, {"apiVersion"});
    return version == "v1" || split(version, "/").front().ends_with(".k8s.io");
  };
  return std::ranges::any_of(values_at(object, sign.path), is_telling) && is_built_in() &&
         !text_at(object, {"metadata", "uid"}).empty();
}

// kubeadm and its like run the scheduler as a pod with this label.
void add_gates_of_scheduler(std::string_view pod, Json& gates) {
  if (text_at(pod, {"metadata", "labels", "component"}) != "kube-scheduler") return;
  if (text_at(pod, {"metadata", "namespace"}) != "kube-system") return;
  constexpr std::string_view kFlag = "\"--feature-gates=";
  for (const char* path : {"spec.containers.command", "spec.containers.args"}) {
    for (const std::string_view word : values_at(pod, path)) {
      if (!word.starts_with(kFlag)) continue;
      const std::string_view list = word.substr(kFlag.size(), word.size() - kFlag.size() - 1);
      for (const std::string_view setting : split(list, ",")) {
        const auto sides = split(setting, "=");
        if (sides.size() == 2) gates[std::string(sides[0])] = sides[1] == "true";
      }
    }
  }
}

}  // namespace

Json gates_of_dump(std::span<const Step::Item> cluster, const Release& release) {
  std::vector<GateSign> sought;
  std::ranges::copy_if(kGateSigns, std::back_inserter(sought), [&](const GateSign& sign) {
    const FeatureGate* gate = find_gate(release, sign.gate);
    return gate && !gate->is_on;
  });
  Json flagged = Json::object();
  Json shown = Json::object();
  for (const Step::Item& item : cluster) {
    const std::string kind = text_at(item.json, {"kind"});
    if (kind == "Pod") add_gates_of_scheduler(item.json, flagged);
    for (const GateSign& sign : sought) {
      if (sign.kind == kind && shows_sign(item.json, sign)) shown[std::string(sign.gate)] = true;
    }
  }
  return flagged.empty() ? shown : flagged;
}

}  // namespace schedscope
