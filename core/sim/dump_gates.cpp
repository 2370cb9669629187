#include "sim/dump_gates.h"

#include <nlohmann/json.hpp>

namespace schedscope {
namespace {

// With the gate off, an API server drops or refuses the field.
struct GateSign {
  std::string_view gate;
  std::string_view kind;
  std::string_view part;
  std::string_view path;    // Inside that part.
  std::string_view values;  // As JSON, separated by spaces. Empty for any.
};

constexpr GateSign kGateSigns[]{
    {"GenericWorkload", "Pod", "spec", "schedulingGroup"},
    {"GenericWorkload", "PodGroup", "spec", ""},
    {"GenericWorkload", "Workload", "spec", "podGroupTemplates"},
    {"GangScheduling", "PodGroup", "spec", "schedulingPolicy"},
    {"WorkloadAwarePreemption", "PodGroup", "spec", "disruptionMode"},
    {"TopologyAwareWorkloadScheduling", "PodGroup", "spec", "schedulingConstraints"},
    {"TaintTolerationComparisonOperators", "Pod", "spec", "tolerations.operator", R"("Gt" "Lt")"},
    {"NodeDeclaredFeatures", "Node", "status", "declaredFeatures"},
    {"DRAExtendedResource", "DeviceClass", "spec", "extendedResourceName"},
    {"DRADeviceTaints", "ResourceSlice", "spec", "devices.taints"},
    {"DRAPartitionableDevices", "ResourceSlice", "spec", "sharedCounters"},
    {"DRAConsumableCapacity", "ResourceSlice", "spec", "devices.allowMultipleAllocations"},
    {"DRADeviceBindingConditions", "ResourceSlice", "spec", "devices.bindingConditions"},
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

// An object's parts, found in one pass over its text.
struct ObjectParts {
  explicit ObjectParts(std::string_view object) {
    if (object.starts_with('{')) members = json_members(object);
  }

  std::string_view operator[](std::string_view key) const {
    const auto found = std::ranges::find(members, key, &JsonMember::key);
    return found == members.end() ? "" : found->value;
  }

  std::vector<JsonMember> members;
};

bool shows_sign(const ObjectParts& object, const GateSign& sign) {
  const auto is_telling = [&](std::string_view value) {
    return sign.values.empty() || has_word(sign.values, value);
  };
  // Volcano and others have kinds of the same names.
  const auto is_built_in = [&] {
    const std::string version = text_at(object["apiVersion"], {});
    return version == "v1" || split(version, "/").front().ends_with(".k8s.io");
  };
  return std::ranges::any_of(values_at(object[sign.part], sign.path), is_telling) &&
         is_built_in() && !text_at(object["metadata"], {"uid"}).empty();
}

// "A=true, kube:B=False". A value is read as Go reads a bool.
void add_gate_settings(std::string_view list, Json& gates) {
  for (const std::string_view setting : split(list, ",")) {
    const auto sides = split(setting, "=");
    if (sides.size() != 2) continue;
    const std::string_view name = sides[0].substr(sides[0].find_last_of(" :") + 1);
    gates[std::string(name)] = has_word("true True TRUE t T 1", sides[1]);
  }
}

// kubeadm and its like run the scheduler as a pod with this label.
void add_gates_of_scheduler(const ObjectParts& pod, Json& gates) {
  if (text_at(pod["metadata"], {"labels", "component"}) != "kube-scheduler") return;
  if (text_at(pod["metadata"], {"namespace"}) != "kube-system") return;
  constexpr std::string_view kFlag = "--feature-gates=";
  std::string previous;
  for (const char* path : {"containers.command", "containers.args"}) {
    for (const std::string_view json : values_at(pod["spec"], path)) {
      const std::string word = text_at(json, {});
      if (word.starts_with(kFlag)) add_gate_settings(word.substr(kFlag.size()), gates);
      if (std::exchange(previous, word) == "--feature-gates") add_gate_settings(word, gates);
    }
  }
}

// A field shows no choice if the cluster's own release has its gate on by default.
std::vector<GateSign> telling_signs(const Release& own, const Release& played) {
  std::vector<GateSign> signs;
  std::ranges::copy_if(kGateSigns, std::back_inserter(signs), [&](const GateSign& sign) {
    const FeatureGate* gate = find_gate(played, sign.gate);
    const FeatureGate* own_gate = find_gate(own, sign.gate);
    return gate && !gate->is_on && !(own_gate && own_gate->is_on);
  });
  return signs;
}

}  // namespace

Json gates_of_dump(std::span<const Step::Item> cluster, const Release& own, const Release& played) {
  std::vector<GateSign> sought = telling_signs(own, played);
  Json flagged = Json::object();
  Json shown = Json::object();
  for (const Step::Item& item : cluster) {
    const ObjectParts object(item.json);
    const std::string kind = text_at(object["kind"], {});
    if (kind == "Pod") add_gates_of_scheduler(object, flagged);
    if (!flagged.empty()) continue;
    std::erase_if(sought, [&](const GateSign& sign) {
      if (sign.kind != kind || !shows_sign(object, sign)) return false;
      shown[std::string(sign.gate)] = true;
      return true;
    });
  }
  return flagged.empty() ? shown : flagged;
}

}  // namespace schedscope
