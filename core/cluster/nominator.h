#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "api/pod.h"

namespace schedscope {

// The pods for which preemption is making room, by node.
class Nominator {
 public:
  // Replaces any earlier nomination of the pod. An empty `node` only removes it.
  void set(const PodRef& pod, Symbol node) {
    remove(pod->uid);
    if (node.empty()) return;
    nodes_[pod->uid] = node;
    pods_[node].push_back(pod);
  }

  void remove(Uid pod) {
    const Symbol node = node_of(pod);
    if (node.empty()) return;
    nodes_.erase(pod);
    std::erase_if(pods_[node], [&](const PodRef& held) { return held->uid == pod; });
    if (pods_[node].empty()) pods_.erase(node);
  }

  bool empty() const { return nodes_.empty(); }
  Symbol node_of(Uid pod) const {
    const auto found = nodes_.find(pod);
    return found == nodes_.end() ? Symbol() : found->second;
  }
  // In order of nomination.
  std::span<const PodRef> pods_on(Symbol node) const {
    const auto found = pods_.find(node);
    return found == pods_.end() ? std::span<const PodRef>() : found->second;
  }

 private:
  std::unordered_map<Uid, Symbol> nodes_;
  std::unordered_map<Symbol, std::vector<PodRef>> pods_;
};

}  // namespace schedscope
