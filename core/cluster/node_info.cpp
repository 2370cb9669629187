#include "cluster/node_info.h"

#include "base/errors.h"

namespace schedscope {

void NodeInfo::set_node(NodeRef latest) {
  node = std::move(latest);
  name = node->id;
  allocatable = Resources::from(node->allocatable);
}

void NodeInfo::add_pod(const PodRef& pod) {
  pods.push_back(pod);
  lowest_priority = std::min(lowest_priority, pod->priority());
  count_request(*pod, 1);
  count_claims(*pod, 1);
  for (const HostPort& port : pod->spec->host_ports) {
    if (std::ranges::find(used_ports, port) == used_ports.end()) used_ports.push_back(port);
  }
}

void NodeInfo::remove_pod(const Pod& pod) {
  const auto slot = std::ranges::find_if(pods, [&](const PodRef& p) { return p->uid == pod.uid; });
  require(slot != pods.end(), "a pod is removed only from the node that holds it");
  const PodRef held = std::exchange(*slot, pods.back());
  pods.pop_back();

  // A sum that hit the ceiling cannot be undone by subtraction.
  if (requested.is_saturated() || non_zero_requested.milli_cpu == INT64_MAX ||
      non_zero_requested.memory == INT64_MAX) {
    requested = {};
    non_zero_requested = {};
    for (const PodRef& other : pods) count_request(*other, 1);
  } else {
    count_request(*held, -1);
  }
  count_claims(*held, -1);
  for (const HostPort& port : held->spec->host_ports) std::erase(used_ports, port);
  const auto is_lowest = [&](const PodRef& each) { return each->priority() == lowest_priority; };
  if (is_lowest(held) && std::ranges::none_of(pods, is_lowest)) {
    lowest_priority = INT32_MAX;
    for (const PodRef& other : pods) lowest_priority = std::min(lowest_priority, other->priority());
  }
}

void NodeInfo::update_pod(const PodRef& held, const PodRef& latest) {
  // Adding a pod again would mark its ports as used again.
  if (!held->takes_same_room_as(*latest) || !latest->spec->host_ports.empty()) {
    remove_pod(*held);
    add_pod(latest);
    return;
  }
  const auto slot = std::find(pods.rbegin(), pods.rend(), held);
  require(slot != pods.rend(), "a pod is updated only on the node that holds it");
  *slot = pods.back();
  pods.back() = latest;
}

const ImageState* NodeInfo::find_image(Symbol image) const {
  const auto found = std::ranges::lower_bound(
      images, image.address(), {}, [](const ImageState& state) { return state.name.address(); });
  return found != images.end() && found->name == image ? &*found : nullptr;
}

void NodeInfo::count_request(const Pod& pod, int sign) {
  const PodRequest& request = pod.request();
  requested.add(request.total, sign);
  requested.pods += sign;
  non_zero_requested = {
      saturating_add(non_zero_requested.milli_cpu, sign * request.non_zero.milli_cpu),
      saturating_add(non_zero_requested.memory, sign * request.non_zero.memory)};
}

void NodeInfo::count_claims(const Pod& pod, int sign) {
  for (const PodVolume& volume : pod.spec->volumes) {
    if (volume.source != PodVolume::Source::Claim) continue;
    const std::string key = object_key(pod.ns, volume.claim_name);
    pvc_ref_counts[key] += sign;
    if (pvc_ref_counts[key] <= 0) pvc_ref_counts.erase(key);
  }
}

}  // namespace schedscope
