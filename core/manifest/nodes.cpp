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

}  // namespace

void decode(const Field& root, Node& node) {
  root.only(kUsualFields);
  const Field spec =
      root["spec"].only("taints unschedulable podCIDR podCIDRs providerID configSource externalID");
  const Field status = root["status"].only(
      "allocatable capacity conditions images phase addresses daemonEndpoints nodeInfo "
      "volumesInUse "
      "volumesAttached config runtimeHandlers features");
  node.id = Symbol(node.name());
  node.unschedulable = spec["unschedulable"].flag();
  node.taints = decode_taints(spec["taints"]);
  decode_resource_list(status["capacity"]);
  node.allocatable = decode_resource_list(status["allocatable"]);
  if (!node.allocatable.find(kPods)) {
    status["allocatable"].warn("Node.NoPodCapacity");
  }
  node.conditions = decode_conditions(status["conditions"]);
  for (const Field& image : status["images"].items()) {
    image.only("names sizeBytes");
    const std::int64_t size = image["sizeBytes"].integer();
    for (const Symbol name : image["names"].symbols()) node.images.push_back({name, size});
  }
}

}  // namespace schedscope
