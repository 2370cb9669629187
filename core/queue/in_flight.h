#pragma once

#include <deque>
#include <ranges>
#include <vector>

#include "api/cluster_event.h"
#include "api/pod.h"

namespace schedscope {

struct EventWithObjects {
  ClusterEvent event;
  Change change;
};

// A pod is in flight from its pop until it is done. It is in no queue then, so it would miss an
// event that arrives just as its attempt fails. Such events are kept here, in one list for all.
class InFlight {
 public:
  struct InFlightPod {
    PodRef pod;
    std::size_t first_event = 0;  // Counted from the first event ever kept.
  };

  void add_pod(const PodRef& pod) { pods_.push_back({pod, dropped_ + events_.size()}); }

  // Also drops the events that no pod needs any more.
  void remove_pod(Uid pod) {
    std::erase_if(pods_, [&](const InFlightPod& each) { return each.pod->uid == pod; });
    while (!events_.empty() && (pods_.empty() || dropped_ < pods_.front().first_event)) {
      events_.pop_front();
      ++dropped_;
    }
  }

  void add_event(const EventWithObjects& event) {
    if (!pods_.empty()) events_.push_back(event);
  }

  bool has(Uid pod) const { return find(pod) != pods_.end(); }

  std::vector<EventWithObjects> missed_by(Uid pod) const {
    const auto found = find(pod);
    if (found == pods_.end()) return {};
    return {events_.begin() + static_cast<std::ptrdiff_t>(found->first_event - dropped_),
            events_.end()};
  }

  const std::vector<InFlightPod>& pods() const { return pods_; }
  const std::deque<EventWithObjects>& events() const { return events_; }

 private:
  std::vector<InFlightPod>::const_iterator find(Uid pod) const {
    return std::ranges::find_if(pods_,
                                [&](const InFlightPod& each) { return each.pod->uid == pod; });
  }

  std::vector<InFlightPod> pods_;  // Oldest first.
  std::deque<EventWithObjects> events_;
  std::size_t dropped_ = 0;
};

}  // namespace schedscope
