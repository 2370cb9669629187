#include "diagnose/sizing/shape.h"

#include <nlohmann/json.hpp>

#include "api/node_group.h"
#include "diagnose/blockers/taints.h"
#include "diagnose/manifests.h"
#include "diagnose/platform/node_marks.h"

namespace schedscope {
namespace {

Json spec_of_amounts(std::string_view text) {
  Json amounts = {{"pods", "110"}};
  for (std::string_view part : split(text, ",")) {
    while (part.starts_with(' ')) part.remove_prefix(1);
    while (part.ends_with(' ')) part.remove_suffix(1);
    const std::vector<std::string_view> sides = split(part, "=");
    const auto amount = sides.size() == 2 ? Quantity::parse(sides[1]) : std::nullopt;
    if (!amount && sides.size() == 2)
      throw InputError(Reason("Sizing.NotAQuantity").with("text", sides[1]));
    if (!amount || *amount <= Quantity())
      throw InputError(Reason("Sizing.BadAmount").with("text", part));
    const Symbol name(sides[0]);
    if (name != kCpu && name != kMemory && name != kPods && name != kEphemeralStorage &&
        !is_scalar_resource(name))
      throw InputError(Reason("Sizing.BadAmount").with("text", part));
    if (name == kMemory && *amount < Quantity::of_units(1 << 20))
      throw InputError(Reason("Sizing.MemoryInBytes").with("text", part));
    amounts[name.str()] = sides[1];
  }
  if (!amounts.contains("cpu") || !amounts.contains("memory"))
    throw InputError(Reason("Sizing.BadAmount").with("text", text));
  return json_field("template", json_field("status", json_field("allocatable", amounts)));
}

// A new node is in good health, whatever its model is going through.
Json spec_like(const Node& node) {
  if (is_serverless(node)) throw InputError(Reason("Sizing.Serverless").with("node", node.id));
  Json model = plain_manifest(node);
  Json pattern;
  for (const auto& [key, value] : node.labels) {
    if (value != node.id && key != kHostnameLabel)
      pattern["metadata"]["labels"][key.str()] = value.view();
  }
  pattern["spec"]["taints"] = taints_without(node, tells_of_state);
  pattern["status"] = only_fields(model["status"], "allocatable declaredFeatures");
  return json_field("template", std::move(pattern));
}

Json spec_named(const ObjectStore& objects, std::string_view text) {
  if (const auto group = objects.find<NodeGroup>(text))
    return only_fields(plain_manifest(*group)["spec"], "shape template");
  if (const NodeRef node = objects.find<Node>(text)) return spec_like(*node);
  if (find_instance_shape(text)) return json_field("shape", text);
  if (text.find('=') != std::string_view::npos) return spec_of_amounts(text);
  std::vector<std::string_view> shapes;
  for (const InstanceShape& shape : instance_shapes()) shapes.push_back(shape.name);
  std::vector<std::string_view> known = shapes;
  for (const Symbol kind : {NodeGroup::kKind, Node::kKind}) {
    for (const auto& [key, object] : objects.all(kind)) known.emplace_back(object->key);
  }
  throw InputError(Reason("Sizing.NoSuchShape")
                       .with("name", text)
                       .with("shapes", shapes)
                       .with("suggestion", did_you_mean(text, known)));
}

std::vector<Symbol> usual_zones(const ObjectStore& objects, std::string_view shape) {
  if (const auto group = objects.find<NodeGroup>(shape); group && !group->zones.front().empty())
    return group->zones;
  std::set<Symbol> zones;
  objects.each<Node>([&](const Node& node) {
    if (!node.zone().empty()) zones.insert(node.zone());
  });
  if (zones.empty()) return {Symbol("a"), Symbol("b"), Symbol("c")};
  return {zones.begin(), zones.end()};
}

}  // namespace

NodeShape::NodeShape(LoadedCluster& cluster, std::string_view text, std::vector<Symbol> zones)
    : zones_(zones.empty() ? usual_zones(cluster.objects(), text) : std::move(zones)) {
  Json spec = spec_named(cluster.objects(), text);
  const Json labels = json_at(spec, {"template", "metadata", "labels"});
  for (const auto& label : labels.items()) {
    if (const Symbol key(label.key()); key == kZoneLabel || is_disk_zone_key(key))
      spec["template"]["metadata"]["labels"].erase(label.key());
  }
  spec_ = json_text(spec);
  // The API server checks the group, and works out its node.
  const World world = play_with_settings(cluster, cat(R"("cluster":[)", group_manifest(0), ']'));
  const auto group = world.objects().find<NodeGroup>("nodes");
  node_ = group->node_manifest;
  allocatable_ = Resources::from(group->node.allocatable);
}

std::string NodeShape::node_manifest(std::size_t number,
                                     const std::set<Symbol>& more_zone_keys) const {
  Json node = parse_json(node_);
  Json& labels = node["metadata"]["labels"];
  node["metadata"]["name"] = labels[kHostnameLabel.str()] = name_of(number);
  labels.erase(kNodeGroupLabel.str());
  labels[kZoneLabel.str()] = nullptr;
  for (const Symbol key : more_zone_keys) labels[key.str()] = nullptr;
  for (const auto& label : labels.items()) {
    if (is_zone_key(Symbol(label.key()))) label.value() = zone_of(number).view();
  }
  return json_text(node);
}

std::string NodeShape::group_manifest(std::size_t size) const {
  Json group = {{"apiVersion", "schedscope/v1"}, {"kind", "NodeGroup"}};
  group["metadata"]["name"] = "nodes";
  Json& spec = group["spec"] = parse_json(spec_);
  spec["size"] = size;
  for (const Symbol zone : zones_) spec["zones"].push_back(zone.view());
  return json_text(group);
}

World play_with_settings(const LoadedCluster& cluster, std::string_view fields) {
  std::string scenario = cluster.settings();
  scenario.back() = ',';
  const auto text = std::make_shared<const std::string>(cat(scenario, fields, '}'));
  World world(decode_scenario(text, *text, {}, cluster.host()));
  run_untraced(world);
  return world;
}

}  // namespace schedscope
