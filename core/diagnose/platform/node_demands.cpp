#include "diagnose/platform/node_demands.h"

#include "api/storage.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {

std::vector<std::vector<Requirement>> node_demands(const Pod& pod, const ObjectStore& objects) {
  constexpr std::size_t kMostLists = 64;
  std::vector<std::vector<Requirement>> lists{equality_requirements(pod.spec->node_selector)};
  const auto also_one_of = [&](const std::vector<NodeSelectorTerm>& terms) {
    std::vector<std::vector<Requirement>> longer;
    for (const std::vector<Requirement>& list : lists) {
      for (const NodeSelectorTerm& term : terms) {
        if (!term.can_match() || !term.accepts_name({}) || longer.size() == kMostLists) continue;
        std::ranges::copy(term.labels, std::back_inserter(longer.emplace_back(list)));
      }
    }
    lists = std::move(longer);
  };
  if (const auto& required = pod.spec->node_affinity.required) also_one_of(required->terms);
  for (const PodVolume& mount : pod.spec->volumes) {
    const auto claim = find_claim(objects, pod, mount);
    if (!claim) continue;
    const auto made_by = objects.find<StorageClass>(claim->storage_class.view());
    if (const auto volume = objects.find<PersistentVolume>(claim->volume_name)) {
      if (volume->node_affinity) also_one_of(volume->node_affinity->terms);
      for (const Symbol key : {kZoneLabel, kRegionLabel, kBetaZoneLabel, kBetaRegionLabel}) {
        if (const auto places = volume->labels.find(key))
          also_one_of({{.labels = {{key, Operator::In, split_zones(*places)}}}});
      }
    } else if (made_by && !made_by->allowed_topologies.terms.empty()) {
      also_one_of(made_by->allowed_topologies.terms);
    }
  }
  return lists;
}

}  // namespace schedscope
