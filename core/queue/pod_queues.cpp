#include "queue/pod_queues.h"

#include "base/errors.h"

namespace schedscope {
namespace {

PodQueues::Group group_of(const QueuedPodInfo& info) {
  return {info.profile->name, info.rejectors.all(), info.gated_by};
}

}  // namespace

void PodQueues::put(QueuedPodInfo info) {
  const Uid pod = info.pod->uid;
  const Plugin& sorter = info.profile->plugin(info.profile->at(Point::QueueSort).front());
  const Position position{info.queue == QueueName::Backoff ? backoff_.expiry(info) : 0,
                          sorter.rank(*info.pod), info.sequence, pod};
  if (info.is_in_unschedulable_pods()) {
    unschedulable_pods_[group_of(info)][info.sleep_sequence()] = pod;
  } else {
    // Pods mostly join at the back, and leave from the front.
    heap_of(info).insert(heap_of(info).end(), position);
  }
  require(entries_.try_emplace(pod, Entry{std::move(info), position}).second,
          "a pod is in at most one queue");
}

QueuedPodInfo PodQueues::take(Uid pod) {
  Entry entry = std::move(entries_.extract(pod).mapped());
  if (entry.info.is_in_unschedulable_pods()) {
    const auto group = unschedulable_pods_.find(group_of(entry.info));
    group->second.erase(entry.info.sleep_sequence());
    if (group->second.empty()) unschedulable_pods_.erase(group);
  } else {
    Heap& heap = heap_of(entry.info);
    heap.erase(heap.begin()->pod == pod ? heap.begin() : heap.find(entry.position));
  }
  entry.info.is_resting = false;
  return std::move(entry.info);
}

const QueuedPodInfo* PodQueues::find(Uid pod) const {
  const auto found = entries_.find(pod);
  return found == entries_.end() ? nullptr : &found->second.info;
}

std::vector<const QueuedPodInfo*> PodQueues::all() const {
  std::vector<const QueuedPodInfo*> pods;
  for (const Heap* heap : {&active_q_, &backoff_q_, &error_backoff_q_, &resting_}) {
    for (const Position& position : *heap) pods.push_back(&at(position.pod));
  }
  for (const auto& [group, members] : unschedulable_pods_) {
    for (const auto& [sequence, pod] : members) pods.push_back(&at(pod));
  }
  return pods;
}

PodQueues::Heap& PodQueues::heap_of(const QueuedPodInfo& info) {
  if (info.queue == QueueName::Active) return active_q_;
  if (info.is_resting) return resting_;
  return errors_wait_apart_ && info.rejectors.all().empty() ? error_backoff_q_ : backoff_q_;
}

}  // namespace schedscope
