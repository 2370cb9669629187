#include "api/pod_request.h"

#include "api/pod.h"

namespace schedscope {
namespace {

ResourceList scoring_defaults(const ResourceList& except) {
  ResourceList defaults;
  if (!except.find(kCpu)) defaults.set(kCpu, Quantity::of_millis(kDefaultMilliCpu));
  if (!except.find(kMemory)) defaults.set(kMemory, Quantity::of_units(kDefaultMemory));
  return defaults;
}

ResourceList whole_pod(const PodSpec& spec, ResourceList containers) {
  for (const auto& [name, amount] : spec.pod_level_requests) containers.set(name, amount);
  containers.add(spec.overhead);
  return containers;
}

}  // namespace

ResourceList peak_container_requests(std::span<const Container> containers,
                                     const ResourceList& defaults) {
  ResourceList running;
  ResourceList starting;
  for (const Container& container : containers) {
    ResourceList own = defaults;
    for (const auto& [name, amount] : container.requests) own.set(name, amount);
    if (container.role == Container::Role::Init) {
      own.add(running);  // Only the sidecars declared before it are running yet.
      starting.raise_to(own);
    } else {
      running.add(own);
    }
  }
  running.raise_to(starting);
  return running;
}

PodRequest compute_request(const PodSpec& spec, std::span<const Container> containers) {
  PodRequest request;
  request.exact = whole_pod(spec, peak_container_requests(containers));
  request.total = Resources::from(request.exact);

  ResourceList scored = peak_container_requests(containers, scoring_defaults({}));
  scored.add(spec.overhead);
  request.scored = Resources::from(scored);

  // Beside pod-level requests, a default stands in only for what the whole pod leaves unstated.
  const Resources non_zero =
      spec.pod_level_requests.empty()
          ? request.scored
          : Resources::from(whole_pod(
                spec, peak_container_requests(containers, scoring_defaults(request.exact))));
  request.non_zero = {non_zero.milli_cpu, non_zero.memory};
  return request;
}

}  // namespace schedscope
