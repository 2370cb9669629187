#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

std::vector<Taint> decode_taints(const Field& list) {
  std::vector<Taint> taints;
  for (const Field& item : list.items()) {
    item.only("key value effect timeAdded");
    check_label_value(item["value"].text(), item["value"]);
    const Taint taint{decode_key(item["key"]), item["value"].symbol(),
                      static_cast<TaintEffect>(item["effect"].required().choice(
                          {"NoSchedule", "PreferNoSchedule", "NoExecute"}))};
    for (const Taint& other : taints) {
      if (other.key == taint.key && other.effect == taint.effect) {
        item.refuse("Node.RepeatedTaint");
      }
    }
    taints.push_back(taint);
  }
  return taints;
}

bool is_feature_name(std::string_view name) {
  constexpr std::size_t kLongest = 253;
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_word = [&](std::string_view part) {
    return !part.empty() && is_letter(part.front()) && std::ranges::all_of(part, [&](char c) {
      return is_letter(c) || (c >= '0' && c <= '9');
    });
  };
  return name.size() <= kLongest && std::ranges::all_of(split(name, "/"), is_word) &&
         name.front() <= 'Z';
}

std::vector<Symbol> decode_declared_features(const Field& list) {
  if (!list.behaviour().node_declared_features) {
    if (list.behaviour().server_knows_gated_fields) list.warn_dropped("NodeDeclaredFeatures");
    return {};
  }
  std::vector<Symbol> features;
  for (const Field& item : list.items()) {
    if (!is_feature_name(item.text()))
      item.refuse(Reason("Node.NotAFeatureName").with("text", item.text()));
    if (!features.empty() && !(features.back() < item.symbol()))
      item.refuse("Node.FeaturesOutOfOrder");
    features.push_back(item.symbol());
  }
  return features;
}

}  // namespace

void decode(const Field& root, Node& node) {
  decode_node_fields(root.only(kUsualFields), node);
  node.id = Symbol(node.name());
  if (!node.allocatable.find(kPods)) root["status"]["allocatable"].warn("Node.NoPodCapacity");
}

void decode_node_fields(const Field& root, Node& node) {
  const Field spec =
      root["spec"].only("taints unschedulable podCIDR podCIDRs providerID configSource externalID");
  static const std::string kStatusFields =
      "allocatable capacity conditions images phase addresses daemonEndpoints nodeInfo "
      "volumesInUse volumesAttached config runtimeHandlers features";
  static const std::string kWithGated = kStatusFields + " declaredFeatures";
  const Field status =
      root["status"].only(root.behaviour().server_knows_gated_fields ? kWithGated : kStatusFields);
  node.unschedulable = spec["unschedulable"].flag();
  node.taints = decode_taints(spec["taints"]);
  decode_resource_list(status["capacity"]);
  node.allocatable = decode_resource_list(status["allocatable"]);
  node.conditions = decode_conditions(status["conditions"]);
  node.declared_features = decode_declared_features(status["declaredFeatures"]);
  for (const Field& image : status["images"].items()) {
    image.only("names sizeBytes");
    const std::int64_t size = image["sizeBytes"].integer();
    for (const Symbol name : image["names"].symbols()) node.images.push_back({name, size});
  }
}

}  // namespace schedscope
