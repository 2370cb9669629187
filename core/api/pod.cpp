#include "api/pod.h"

#include <array>

namespace schedscope {

bool PodSpec::accepts(const Node& node) const {
  const bool selected = std::ranges::all_of(node_selector, [&](const Labels::Entry& wanted) {
    return node.labels.find(wanted.first) == wanted.second;
  });
  return selected &&
         (!node_affinity.required || node_affinity.required->matches(node.id, node.labels));
}

bool PodSpec::has_same_sizes_as(const PodSpec& other) const {
  return pod_level_requests == other.pod_level_requests &&
         pod_level_limits == other.pod_level_limits &&
         std::ranges::equal(containers, other.containers, &Container::has_same_size_as);
}

// Pod-level resources decide alone.
QosClass PodSpec::qos_class() const {
  bool any = false;
  bool guaranteed = true;
  for (const Container& container :
       has_pod_level_resources() ? std::vector{as_one_container()} : containers) {
    for (const Symbol name : {kCpu, kMemory}) {
      const Quantity request = container.requests.find(name).value_or(Quantity());
      const Quantity limit = container.limits.find(name).value_or(Quantity());
      any |= request != Quantity() || limit != Quantity();
      guaranteed &= limit != Quantity() && request == limit;
    }
  }
  if (!any) return QosClass::BestEffort;
  return guaranteed ? QosClass::Guaranteed : QosClass::Burstable;
}

std::string_view name_of(PodPhase phase) {
  constexpr std::array kNames{"Pending", "Running", "Succeeded", "Failed", "Unknown"};
  return kNames.at(static_cast<std::size_t>(phase));
}

bool Pod::is_being_preempted() const {
  const Condition* disruption = find_condition(conditions, kDisruptionTarget);
  return is_terminating() && disruption && disruption->status == kTrue &&
         disruption->reason == kPreemptionByScheduler;
}

}  // namespace schedscope
