#include "manifest/node_groups.h"

#include <nlohmann/json.hpp>

#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

constexpr std::int32_t kLargestGroup = 20'000;
// A node's name is the group's and a number, and must fit in its hostname label.
constexpr std::size_t kLongestGroupName = 55;

void decode_group_sizes(const Field& spec, NodeGroup& group) {
  if (!spec["size"] && !spec["min"]) spec["size"].fail("NodeGroup.NoSize");
  group.size = spec["size"].int32(spec["min"].int32(0, 0, kLargestGroup), 0, kLargestGroup);
  group.min = spec["min"].int32(group.size, 0, kLargestGroup);
  group.max = spec["max"].int32(group.size, 0, kLargestGroup);
  if (group.min <= group.max) return;
  spec[spec["max"] ? "max" : "min"].fail(
      Reason("NodeGroup.MinAboveMax").with("min", group.min).with("max", group.max));
}

const InstanceShape* decode_instance_shape(const Field& field) {
  if (!field) return nullptr;
  if (const InstanceShape* shape = find_instance_shape(field.text())) return shape;
  std::vector<std::string_view> names;
  for (const InstanceShape& shape : instance_shapes()) names.push_back(shape.name);
  field.fail(Reason("NodeGroup.UnknownShape")
                 .with("name", field.text())
                 .with("known", names)
                 .with("suggestion", did_you_mean(field.text(), names)));
}

std::vector<Symbol> decode_group_zones(const Field& spec) {
  std::vector<Symbol> zones;
  for (const Field& zone : spec["zones"].items()) {
    check_label_value(zone.required().text(), zone);
    if (std::ranges::count(zones, zone.symbol()) > 0) zone.fail("NodeGroup.RepeatedZone");
    zones.push_back(zone.symbol());
  }
  const Field label = spec["template"]["metadata"]["labels"][kZoneLabel.view()];
  if (zones.empty()) return {label.symbol()};
  if (label && zones != std::vector{label.symbol()}) label.fail("NodeGroup.ZoneGivenTwice");
  return zones;
}

void fill_in_amounts(Json& map, const ResourceList& amounts) {
  for (const auto& [name, amount] : amounts) map.emplace(name.str(), format_quantity(name, amount));
}

// Only what like machines share. So a real node can be pasted in as the template.
Json manifest_from_template(const Json& pattern, const NodeGroup& group) {
  Json node;
  node["apiVersion"] = "v1";
  node["kind"] = "Node";
  for (const auto& [part, keys] :
       {std::pair{"metadata", "labels annotations"},
        {"spec", "taints unschedulable"},
        {"status", "allocatable capacity images nodeInfo declaredFeatures"}}) {
    for (const std::string_view key : split(keys, " ")) {
      const Json& value = json_at(pattern, {part, key});
      if (!value.is_null()) node[part][std::string(key)] = value;
    }
  }
  Json& status = node["status"];
  Json& labels = node["metadata"]["labels"];
  if (const InstanceShape* shape = group.shape) {
    fill_in_amounts(status["allocatable"], shape->allocatable());
    fill_in_amounts(status["capacity"], shape->capacity());
    labels.emplace(kInstanceTypeLabel.str(), shape->name);
    labels.emplace(pool_label_of(shape->cloud).str(), group.name());
  }
  if (!status.contains("allocatable")) status["allocatable"] = status["capacity"];
  if (!status.contains("capacity")) status["capacity"] = status["allocatable"];
  status["conditions"] = parse_json(R"([{"type": "Ready", "status": "True"}])");
  for (const auto& [key, usual] :
       {std::pair<const char*, std::string_view>{"kubernetes.io/os", "linux"},
        {"kubernetes.io/arch", group.shape ? group.shape->arch : "amd64"}}) {
    labels.emplace(key, usual);
    labels.emplace(cat("beta.", key), Json(labels[key]));
  }
  labels[kNodeGroupLabel.str()] = group.name();
  return node;
}

void decode_node_template(const Field& spec, NodeGroup& group) {
  const Field pattern = spec["template"].only(kUsualFields);
  pattern["apiVersion"].choice({"v1"});
  pattern["kind"].choice({"Node"});
  // Where the user wrote it, so that a refusal has its place.
  Node written;
  decode_metadata(pattern["metadata"], written);
  decode_node_fields(pattern, written);
  const Field status = pattern["status"];
  if (!group.shape && status["allocatable"].entries().empty() &&
      (status["allocatable"] || status["capacity"].entries().empty())) {
    status["allocatable"].fail("NodeGroup.NoAllocatable");
  }

  Json manifest = manifest_from_template(json_at(spec.json(), {"template"}), group);
  Warnings told_already;
  Document document{manifest, spec.behaviour(), told_already, {}, spec.document().from_cluster};
  const Field root(document);
  group.node.kind = Node::kKind;
  decode_metadata(root["metadata"], group.node);
  decode_node_fields(root, group.node);
  group.capacity = decode_resource_list(root["status"]["capacity"]);
  group.node_manifest = json_text(manifest);
  if (!group.node.allocatable.find(kPods)) status["allocatable"].warn("Node.NoPodCapacity");
}

}  // namespace

void decode(const Field& root, NodeGroup& group) {
  const Field spec = root.only(kUsualFields)["spec"].required().only(
      "size min max zones shape template bootTime priority");
  if (group.name().size() > kLongestGroupName)
    root["metadata"]["name"].fail(Reason("NodeGroup.NameTooLong").with("limit", kLongestGroupName));
  group.id = Symbol(group.name());
  decode_group_sizes(spec, group);
  group.shape = decode_instance_shape(spec["shape"]);
  group.boot_time = spec["bootTime"].duration().value_or(group.boot_time);
  if (group.boot_time > 15 * kMinute) spec["bootTime"].fail("NodeGroup.BootTooSlow");
  group.priority = spec["priority"].int32(0, 0);
  decode_node_template(spec, group);
  group.zones = decode_group_zones(spec);
}

}  // namespace schedscope
