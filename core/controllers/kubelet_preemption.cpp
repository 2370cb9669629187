#include "controllers/kubelet_preemption.h"

namespace schedscope {
namespace {

using PodList = std::vector<PodRef>;
using Shortfall = std::vector<std::pair<Symbol, std::int64_t>>;

std::int64_t freed_by(const Pod& pod, Symbol resource) {
  return resource == kPods ? 1 : pod.request().total.get(resource);
}

Shortfall left_without(Shortfall shortfall, const PodList& pods) {
  for (auto& [resource, amount] : shortfall) {
    for (const PodRef& pod : pods) amount -= std::min(amount, freed_by(*pod, resource));
  }
  std::erase_if(shortfall, [](const auto& entry) { return entry.second == 0; });
  return shortfall;
}

// Each time the pod that comes closest to covering the rest, and of those the smallest.
PodList closest_pods(PodList candidates, Shortfall shortfall) {
  PodList chosen;
  while (!shortfall.empty()) {
    const auto best = std::ranges::min_element(candidates, {}, [&](const PodRef& pod) {
      double distance = 0;
      for (const auto& [resource, amount] : shortfall) {
        const std::int64_t rest = amount - std::min(amount, freed_by(*pod, resource));
        const double share = static_cast<double>(rest) / static_cast<double>(amount);
        distance += share * share;
      }
      return std::tuple(distance, freed_by(*pod, kMemory), freed_by(*pod, kCpu), pod->uid);
    });
    shortfall = left_without(shortfall, {*best});
    chosen.push_back(*best);
    candidates.erase(best);
  }
  return chosen;
}

KubeletRefusal no_victims_for(const Shortfall& shortfall) {
  std::string list;
  for (const auto& [resource, amount] : shortfall)
    list += cat("(res: ", resource, ", q: ", amount, "), ");
  return {Symbol("UnexpectedAdmissionError"),
          cat("Unexpected error while attempting to recover from admission failure: preemption: "
              "error finding a set of pods to preempt: no set of running pods found to reclaim "
              "resources: [",
              list, ']')};
}

}  // namespace

KubeletVictims victims_for_critical(const Pod& pod, const NodeInfo& node) {
  require_full_engine();
  if (auto refusal = refusal_to_run(pod, node, Shortages::Ignored)) return {{}, std::move(refusal)};
  Shortfall shortfall;
  for (const AdmissionFailure& lack : admission_check(pod, node, FailuresWanted::All)) {
    if (!is_shortage_for_kubelet(lack, pod, node)) continue;
    shortfall.emplace_back(lack.resource,
                           saturating_add(lack.requested, lack.used - lack.capacity));
  }
  std::array<PodList, 3> by_class;  // In the order of QosClass.
  for (const PodRef& other : node.pods) {
    if (is_critical(*other) && other->priority() >= pod.priority()) continue;
    by_class.at(static_cast<std::size_t>(other->spec->qos_class())).push_back(other);
  }
  const auto left_by_others = [&](std::size_t spared) {
    Shortfall rest = shortfall;
    for (std::size_t qos = 0; qos < by_class.size(); ++qos) {
      if (qos != spared) rest = left_without(rest, by_class.at(qos));
    }
    return rest;
  };
  if (const Shortfall rest = left_by_others(by_class.size()); !rest.empty())
    return {{}, no_victims_for(rest)};
  // A better class gives up only what all of the worse ones could not.
  for (std::size_t qos = by_class.size(); qos-- > 0;)
    by_class.at(qos) = closest_pods(by_class.at(qos), left_by_others(qos));
  KubeletVictims victims;
  for (const PodList& pods : by_class) std::ranges::copy(pods, std::back_inserter(victims.pods));
  return victims;
}

}  // namespace schedscope
