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

ResourceList peak_container_limits(std::vector<Container> containers) {
  for (Container& container : containers) container.requests = container.limits;
  return peak_container_requests(containers);
}

PodRequest compute_request(const PodSpec& spec, std::span<const Container> containers,
                           const ReportedSizes* reported) {
  const auto sum = [&](const ResourceList& defaults, const ResourceList& pod_level) {
    ResourceList all = peak_container_requests(containers, defaults);
    if (reported) {
      for (const auto& sizes : reported->containers)
        all.raise_to(peak_container_requests(sizes, defaults));
      all.raise_to(reported->total);
    }
    for (const auto& [name, amount] : pod_level) all.set(name, amount);
    all.add(spec.overhead);
    return all;
  };
  const ResourceList& pod_level = reported ? reported->pod_level : spec.pod_level_requests;
  PodRequest request;
  request.exact = sum({}, pod_level);
  request.total = Resources::from(request.exact);
  request.scored = Resources::from(sum(scoring_defaults({}), {}));

  // Beside pod-level requests, a default stands in only for what the whole pod leaves unstated.
  const Resources non_zero = pod_level.empty()
                                 ? request.scored
                                 : Resources::from(sum(scoring_defaults(request.exact), pod_level));
  request.non_zero = {non_zero.milli_cpu, non_zero.memory};
  return request;
}

}  // namespace schedscope
