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
  // Parked pods are grouped by who rejected them, so an event can pass over whole groups.
  struct Group {
    Symbol profile;
    PluginSet rejectors;
    std::optional<PluginIndex> gated_by;

    bool operator<(const Group& other) const {
      return std::tie(rejectors, gated_by, profile) <
             std::tie(other.rejectors, other.gated_by, other.profile);
    }
  };
  using Pool = std::map<Group, std::map<std::uint64_t, Uid>>;  // Each group oldest first.

  struct Position {
    Millis expiry = 0;
    std::int64_t rank = 0;
    std::uint64_t sequence = 0;
    Uid pod = 0;

    auto operator<=>(const Position&) const = default;
  };
  using Line = std::set<Position>;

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

  const Line& active() const { return active_; }
  const Line& backing_off() const { return backing_off_; }
  // Pods that failed with an error. An idle scheduler does not take these early.
  const Line& backing_off_errors() const { return backing_off_errors_; }
  const Pool& pool() const { return pool_; }
  // Those in the three lines, in the order above, and then those in the pool.
  std::vector<const QueuedPodInfo*> all() const;

 private:
  struct Entry {
    QueuedPodInfo info;
    Position position;
  };
  Line& line_of(const QueuedPodInfo& info);

  Backoff backoff_;
  bool errors_wait_apart_;
  std::unordered_map<Uid, Entry> entries_;
  Line active_;
  Line backing_off_;
  Line backing_off_errors_;
  Pool pool_;
};

}  // namespace schedscope
