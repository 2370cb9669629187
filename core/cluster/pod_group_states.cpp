#include "cluster/pod_group_states.h"

namespace schedscope {

void PodGroupStates::set(const PodRef& member) {
  groups_[member->spec->pod_group][member->uid] = member;
}

void PodGroupStates::remove(const Pod& member) {
  const auto group = groups_.find(member.spec->pod_group);
  if (group == groups_.end()) return;
  group->second.erase(member.uid);
  if (group->second.empty()) groups_.erase(group);
}

const PodGroupStates::Members& PodGroupStates::members(Symbol group) const {
  static const Members kNone;
  const auto found = groups_.find(group);
  return found == groups_.end() ? kNone : found->second;
}

std::vector<PodRef> PodGroupStates::placed(Symbol group, const Cache& cache) const {
  std::vector<PodRef> pods;
  for (const auto& [uid, member] : members(group)) {
    if (PodRef on_node = cache.find_pod(uid)) {
      pods.push_back(std::move(on_node));
    } else if (kept_placed_.contains(uid)) {
      pods.push_back(member);
    }
  }
  return pods;
}

std::size_t PodGroupStates::count_placed(Symbol group, const Cache& cache) const {
  return kept_placed_.empty() ? cache.count_in_group(group) : placed(group, cache).size();
}

}  // namespace schedscope
