#include "manifest/resize_status.h"

#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

// Of a container's status, or of the pod's.
ResourceList allocated_in(const Field& status) {
  return decode_resource_list(status["allocatedResources"]);
}

ResourceList actuated_in(const Field& status) {
  return decode_resource_list(status["resources"]["requests"]);
}

ResourceList largest_of(ResourceList wanted, const Field& status) {
  wanted.raise_to(allocated_in(status));
  wanted.raise_to(actuated_in(status));
  return wanted;
}

class ResizeStatus {
 public:
  ResizeStatus(const Field& status, const Pod& pod) : status_(status), spec_(*pod.spec) {
    static const Symbol kResizePending{"PodResizePending"};
    const Condition* pending = find_condition(pod.conditions, kResizePending);
    is_infeasible_ = pending && pending->reason == "Infeasible";
    for (const char* list : {"containerStatuses", "initContainerStatuses"})
      std::ranges::copy(status[list].items(), std::back_inserter(of_containers_));
  }

  std::shared_ptr<const PodRequest> request_in_force() const {
    const Behaviour& behaviour = status_.behaviour();
    const bool has_pod_size = behaviour.pod_level_resize && status_["resources"];
    const auto states_size = [](const Field& each) {
      return each["resources"] || each["allocatedResources"];
    };
    if (!has_pod_size && !is_infeasible_ && std::ranges::none_of(of_containers_, states_size))
      return nullptr;

    ReportedSizes reported{.pod_level = spec_.pod_level_requests};
    if (has_pod_size) {
      const ResourceList largest = largest_of(wanted(spec_.pod_level_requests), status_);
      for (const auto& [name, amount] : spec_.pod_level_requests)
        reported.pod_level.set(name, largest.find(name).value_or(Quantity()));
    }
    if (!behaviour.resize_compares_whole_pods) {
      return std::make_shared<const PodRequest>(
          compute_request(spec_, each_at_its_largest(), &reported));
    }
    if (has_pod_size && status_["allocatedResources"] && status_["resources"]["requests"]) {
      reported.total = largest_of({}, status_);
    } else {
      reported.containers = allocated_and_actuated();
    }
    const std::span<const Container> own(spec_.containers);
    return std::make_shared<const PodRequest>(
        compute_request(spec_, own.first(is_infeasible_ ? 0 : own.size()), &reported));
  }

 private:
  // A size that the kubelet has found infeasible will never be given.
  ResourceList wanted(const ResourceList& in_spec) const {
    return is_infeasible_ ? ResourceList() : in_spec;
  }

  const Field* status_of(const Container& container) const {
    for (const Field& each : of_containers_) {
      if (each["name"].text() == container.name.view()) return &each;
    }
    return nullptr;
  }

  std::vector<Container> each_at_its_largest() const {
    std::vector<Container> containers = spec_.containers;
    for (Container& container : containers) {
      const Field* own = status_of(container);
      if (own && (*own)["resources"] && container.role != Container::Role::Init)
        container.requests = largest_of(wanted(container.requests), *own);
    }
    return containers;
  }

  // A size that is not stated is taken from the stage before.
  std::vector<std::vector<Container>> allocated_and_actuated() const {
    std::vector<Container> containers = spec_.containers;
    for (Container& container : containers) {
      const Field* own = status_of(container);
      container.requests =
          own && (*own)["allocatedResources"] ? allocated_in(*own) : wanted(container.requests);
    }
    std::vector<std::vector<Container>> sizes{containers};
    for (Container& container : containers) {
      const Field* own = status_of(container);
      if (own && (*own)["resources"]["requests"]) container.requests = actuated_in(*own);
    }
    sizes.push_back(std::move(containers));
    return sizes;
  }

  Field status_;
  const PodSpec& spec_;
  bool is_infeasible_ = false;
  std::vector<Field> of_containers_;
};

}  // namespace

std::shared_ptr<const PodRequest> decode_request_in_force(const Field& status, const Pod& pod) {
  if (!status.behaviour().in_place_resize) return nullptr;
  return ResizeStatus(status, pod).request_in_force();
}

}  // namespace schedscope
