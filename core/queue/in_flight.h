#pragma once

#include <deque>
#include <ranges>
#include <vector>

#include "api/cluster_event.h"
#include "api/pod.h"

namespace schedscope {

// An event, with the objects that it is about.
struct Occurrence {
  ClusterEvent event;
  Change change;
};

// Pods in mid-attempt, and the events that they would otherwise miss. One list serves them all.
class InFlight {
 public:
  struct Flight {
    PodRef pod;
    std::size_t first_event = 0;  // Counted from the first event ever kept.
  };

  void take_off(const PodRef& pod) { flights_.push_back({pod, dropped_ + events_.size()}); }

  void land(Uid pod) {
    std::erase_if(flights_, [&](const Flight& flight) { return flight.pod->uid == pod; });
    while (!events_.empty() && (flights_.empty() || dropped_ < flights_.front().first_event)) {
      events_.pop_front();
      ++dropped_;
    }
  }

  void keep(const Occurrence& occurrence) {
    if (!flights_.empty()) events_.push_back(occurrence);
  }

  bool has(Uid pod) const { return find(pod) != flights_.end(); }

  std::vector<Occurrence> missed_by(Uid pod) const {
    const auto flight = find(pod);
    if (flight == flights_.end()) return {};
    return {events_.begin() + static_cast<std::ptrdiff_t>(flight->first_event - dropped_),
            events_.end()};
  }

  const std::vector<Flight>& flights() const { return flights_; }
  const std::deque<Occurrence>& events() const { return events_; }

 private:
  std::vector<Flight>::const_iterator find(Uid pod) const {
    return std::ranges::find_if(flights_, [&](const Flight& f) { return f.pod->uid == pod; });
  }

  std::vector<Flight> flights_;  // Oldest first.
  std::deque<Occurrence> events_;
  std::size_t dropped_ = 0;
};

}  // namespace schedscope
