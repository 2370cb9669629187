#pragma once

#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "queue/backoff.h"

namespace schedscope {

// The three queues as containers: each pod is in exactly one, at its place in that one's order.
class PodQueues {
 public:
  // Unschedulable pods are grouped by who rejected them, so an event can pass over whole groups.
  struct Group {
    Symbol profile;
    PluginSet rejectors;
    std::optional<PluginIndex> gated_by;

    bool operator<(const Group& other) const {
      return std::tie(rejectors, gated_by, profile) <
             std::tie(other.rejectors, other.gated_by, other.profile);
    }
  };
  using UnschedulablePods =
      std::map<Group, std::map<std::uint64_t, Uid>>;  // Each group oldest first.

  // Compared from the top. `expiry` is 0 in activeQ, so there priority decides.
  struct Position {
    Millis expiry = 0;
    std::int64_t rank = 0;
    std::uint64_t sequence = 0;
    Uid pod = 0;

    auto operator<=>(const Position&) const = default;
  };
  using Heap = std::set<Position>;

  PodQueues(Backoff backoff, const Behaviour& behaviour)
      : backoff_(backoff), errors_wait_apart_(behaviour.pop_from_backoff) {}

  // Into the queue that `info.queue` names.
  void put(QueuedPodInfo info);
  QueuedPodInfo take(Uid pod);
  // Swaps in a newer version of the pod, which stays where it is.
  void replace(const PodRef& pod) { entries_.at(pod->uid).info.pod = pod; }

  const QueuedPodInfo* find(Uid pod) const;
  const QueuedPodInfo& at(Uid pod) const { return entries_.at(pod).info; }
  std::size_t size() const { return entries_.size(); }
  const Backoff& backoff() const { return backoff_; }

  const Heap& active_q() const { return active_q_; }
  const Heap& backoff_q() const { return backoff_q_; }
  // Pods that failed with an error. An idle scheduler does not take these early.
  const Heap& error_backoff_q() const { return error_backoff_q_; }
  const Heap& resting() const { return resting_; }
  const UnschedulablePods& unschedulable_pods() const { return unschedulable_pods_; }
  // Those in the heaps, in the order above, and then the unschedulable ones.
  std::vector<const QueuedPodInfo*> all() const;

 private:
  struct Entry {
    QueuedPodInfo info;
    Position position;
  };
  Heap& heap_of(const QueuedPodInfo& info);

  Backoff backoff_;
  bool errors_wait_apart_;
  std::unordered_map<Uid, Entry> entries_;
  Heap active_q_;
  Heap backoff_q_;
  Heap error_backoff_q_;
  Heap resting_;
  UnschedulablePods unschedulable_pods_;
};

}  // namespace schedscope
