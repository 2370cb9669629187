#include "trace/trace.h"

#include <array>

namespace schedscope {

std::string_view name_of(QueueName queue) {
  constexpr std::array kNames{"Active", "Backoff", "Unschedulable", "Gated"};
  return kNames.at(static_cast<std::size_t>(queue));
}

std::string_view name_of(HintAnswer answer) {
  constexpr std::array kNames{"QueueSkip", "Queue", "Error"};
  return kNames.at(static_cast<std::size_t>(answer));
}

std::string_view name_of(WakeReason reason) {
  constexpr std::array kNames{"HintSaidQueue", "Wildcard",         "NoRejectors", "HintsOff",
                              "NoSubscriber",  "OtherSubscribers", "PreCheck",    "HintSaidSkip",
                              "Gated",         "NotAddressed"};
  return kNames.at(static_cast<std::size_t>(reason));
}

Reason Detail::whole() const {
  Reason all = reason;
  for (const Reason& aside : asides) {
    all = Reason("Trace.WithAside").with("detail", all).with("aside", aside);
  }
  return all;
}

std::optional<Reason> Trace::limit_warning() const {
  if (!enabled_ || detailed()) return std::nullopt;
  if (!enabled()) return Reason("Trace.Ended").with("limit", kMostRecords);
  return Reason("Trace.DetailEnded").with("limit", kMostCells);
}

void Trace::add(TraceRecord::Body body) {
  if (!enabled()) return;
  if (const auto* event = std::get_if<EventRecord>(&body)) cells_ += event->answers.size();
  if (const auto* attempt = std::get_if<AttemptRecord>(&body)) {
    constexpr std::size_t kBytesWorthARecord = 500;
    size_ += attempt->message.size() / kBytesWorthARecord;
    if (attempt->detail) cells_ += attempt->detail->verdicts.size();
  }
  if (const auto* cycle = std::get_if<GroupCycleRecord>(&body)) {
    for (const PlacementTrial& placement : cycle->placements) {
      size_ += placement.trials.size();
      cells_ += placement.nodes.size();
    }
  }
  ++size_;
  records_.push_back({step_, time_, std::move(body)});
}

void Trace::clear() {
  records_.clear();
  events_.clear();
  size_ = 0;
}

void Trace::add(KubernetesEvent event) {
  if (!enabled()) return;
  event.time = time_;
  events_.push_back(std::move(event));
}

}  // namespace schedscope
