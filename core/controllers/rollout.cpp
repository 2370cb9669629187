#include "controllers/rollout.h"

#include "base/sort.h"

namespace schedscope {
namespace {

std::int64_t total_size(std::span<const RolloutSet> sets) {
  std::int64_t total = 0;
  for (const RolloutSet& set : sets) total += set.size;
  return total;
}

void recreate(const Deployment& deployment, std::span<RolloutSet> sets, RolloutSet& current) {
  bool is_clear = true;
  for (RolloutSet& set : sets) {
    if (set.is_current) continue;
    is_clear &= set.size == 0 && set.unfinished == 0;
    set.size = 0;
  }
  if (is_clear) current.size = deployment.replicas;
}

void scale_down_old_sets(const Deployment& deployment, std::span<RolloutSet> sets,
                         const RolloutSet& current) {
  const std::int64_t min_available = deployment.replicas - max_unavailable(deployment);
  // New pods that are not available yet use up the allowance, so a bad template cannot empty it.
  std::int64_t allowance = total_size(sets) - min_available - (current.size - current.available);
  if (allowance <= 0) return;
  std::int64_t spare = -min_available;
  for (const RolloutSet& set : sets) spare += set.available;

  // Pods that are not available cost nothing to lose, and go first.
  for (RolloutSet& set : sets) {
    const std::int64_t cut = set.is_current ? 0 : std::min(allowance, set.size - set.available);
    set.size -= cut;
    allowance -= cut;
  }
  for (RolloutSet& set : sets) {
    const std::int64_t cut = set.is_current ? 0 : std::clamp<std::int64_t>(spare, 0, set.size);
    set.size -= cut;
    spare -= cut;
  }
}

void scale_proportionally(std::int64_t max_replicas, std::vector<RolloutSet*> sets) {
  std::int64_t total = 0;
  for (const RolloutSet* set : sets) total += set->size;
  std::int64_t left = max_replicas - total;
  // Largest first; among equals, growth favours the newer and shrinking the older.
  if (left > 0) std::ranges::reverse(sets);
  sort_stably(sets, std::greater<>(), &RolloutSet::size);
  for (RolloutSet* set : sets) {
    if (left == 0) break;
    const std::int64_t before = set->former_max_replicas > 0 ? set->former_max_replicas : total;
    const std::int64_t fair = (2 * set->size * max_replicas + before) / (2 * before) - set->size;
    const std::int64_t change = max_replicas > total ? std::min(fair, left) : std::max(fair, left);
    set->size += change;
    left -= change;
  }
  sets.front()->size = std::max<std::int64_t>(0, sets.front()->size + left);
}

}  // namespace

std::int64_t max_surge(const Deployment& deployment) {
  if (!deployment.rolling) return 0;
  return deployment.rolling->max_surge.rounded_up(deployment.replicas);
}

std::int64_t max_unavailable(const Deployment& deployment) {
  if (!deployment.rolling) return 0;
  const std::int64_t pods = deployment.rolling->max_unavailable.rounded_down(deployment.replicas);
  // Rounding must not leave a rollout with no way forward.
  return std::min<std::int64_t>(pods == 0 && max_surge(deployment) == 0 ? 1 : pods,
                                deployment.replicas);
}

void advance_rollout(const Deployment& deployment, std::span<RolloutSet> sets) {
  RolloutSet& current = *std::ranges::find(sets, true, &RolloutSet::is_current);
  if (!deployment.rolling) {
    recreate(deployment, sets, current);
    return;
  }
  std::int64_t room = deployment.replicas + max_surge(deployment);
  // A set that was just scaled down leaves no room until it has deleted its pods.
  for (const RolloutSet& set : sets)
    room -= set.is_current ? set.size : std::max(set.size, set.active);
  const std::int64_t size =
      std::min<std::int64_t>(deployment.replicas, current.size + std::max<std::int64_t>(room, 0));
  if (std::exchange(current.size, size) == size) scale_down_old_sets(deployment, sets, current);
}

void rescale(const Deployment& deployment, std::span<RolloutSet> sets) {
  if (sets.empty()) return;
  std::vector<RolloutSet*> in_use;
  RolloutSet* current = nullptr;
  for (RolloutSet& set : sets) {
    if (set.size > 0) in_use.push_back(&set);
    if (set.is_current) current = &set;
  }
  if (in_use.size() == 1) {
    in_use.front()->size = deployment.replicas;
  } else if (in_use.empty()) {
    (current ? *current : sets.back()).size = deployment.replicas;
  } else if (current && current->size == deployment.replicas &&
             current->available == current->size) {
    for (RolloutSet* set : in_use) set->size = set->is_current ? set->size : 0;
  } else if (deployment.rolling) {
    scale_proportionally(deployment.replicas > 0 ? deployment.replicas + max_surge(deployment) : 0,
                         in_use);
  }
}

}  // namespace schedscope
