#include "plugins/volumes/storage_score.h"

#include "plugins/score_math.h"

namespace schedscope {
namespace {

struct ClassUse {
  Symbol storage_class;
  std::int64_t requested = 0;
  std::int64_t capacity = 0;

  Score utilization() const {
    return capacity == 0 || requested > capacity ? kMaxNodeScore : percent(requested, capacity);
  }
};

ClassUse& add_request(std::vector<ClassUse>& uses, const PersistentVolumeClaim& claim) {
  auto use = std::ranges::find(uses, claim.storage_class, &ClassUse::storage_class);
  if (use == uses.end()) use = uses.insert(use, {claim.storage_class});
  use->requested = saturating_add(use->requested, claim.size.units());
  return *use;
}

// Where any claim has found a volume that exists, those that are yet to be made do not count.
std::vector<ClassUse> uses_on(const VolumeSearch& search, const Node& node) {
  VolumePlan plan;
  search.find_pod_volumes(node, &plan);
  std::vector<ClassUse> uses;
  for (const auto& [claim, volume] : plan.matches) {
    ClassUse& use = add_request(uses, *claim);
    use.capacity = saturating_add(use.capacity, volume->size.units());
  }
  if (!uses.empty()) return uses;
  for (const VolumeSearch::Unbound& need : search.unbound()) {
    // The claims of a class share its pool, so that counts once.
    if (const CsiStorageCapacity* pool = need.pool_on(node))
      add_request(uses, *need.claim).capacity = pool->capacity;
  }
  return uses;
}

}  // namespace

Score storage_score(const VolumeSearch& search, const Node& node,
                    std::span<const ScoringStrategy::ShapePoint> shape) {
  const std::vector<ClassUse> uses = uses_on(search, node);
  if (uses.empty()) return 0;
  Score sum = 0;
  for (const ClassUse& use : uses) sum += score_on_shape(shape, use.utilization());
  return (sum + std::ssize(uses) / 2) / std::ssize(uses);
}

}  // namespace schedscope
