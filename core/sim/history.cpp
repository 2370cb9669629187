#include "sim/history.h"

#include "base/parts.h"

namespace schedscope {
namespace {

std::size_t population_of(const World& world) {
  return world.objects().all(Pod::kKind).size() + world.objects().all(Node::kKind).size();
}

}  // namespace

bool History::Position::advance(Trace& trace) {
  constexpr std::size_t kEffortPerNewObject = 2;
  const Scheduler& scheduler = world_.scheduler();
  const std::int64_t cycle = scheduler.queue().cycle();
  const std::size_t population = population_of(world_);
  if (!world_.advance(trace)) return false;
  ++ticks_;
  effort_ += 1 + kEffortPerNewObject * (std::max(population_of(world_), population) - population);
  if (scheduler.queue().cycle() == cycle) return true;
  const auto begun = scheduler.attempts().find(scheduler.queue().cycle());
  if (begun != scheduler.attempts().end()) last_attempts_[begun->second.info.pod->uid] = ticks_;
  return true;
}

void History::Position::advance_to(std::uint64_t ticks) {
  Trace untraced;
  while (ticks_ < ticks) require(advance(untraced), "a replay goes as far as its run went");
}

std::optional<std::uint64_t> History::Position::last_attempt_of(Uid pod) const {
  const auto found = last_attempts_.find(pod);
  return found == last_attempts_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t History::Position::bytes_beside(const Position& later) const {
  // Fitted to the WebAssembly heap, with all controllers running.
  constexpr std::size_t kPerNode = 1100;
  constexpr std::size_t kPerPod = 32;
  constexpr std::size_t kPerQueuedPod = 220;
  constexpr std::size_t kPerUnsharedObject = 600;
  const ObjectStore& objects = world_.objects();
  std::size_t total = sizeof(*this) + kPerNode * objects.all(Node::kKind).size() +
                      kPerPod * objects.all(Pod::kKind).size() +
                      kPerQueuedPod * world_.scheduler().queue().queues().size();
  for (const Symbol kind : objects.kinds()) {
    total +=
        kPerUnsharedObject * objects.all(kind).size_apart_from(later.world_.objects().all(kind));
  }
  return total;
}

History::History(const std::shared_ptr<const Scenario>& scenario, std::size_t checkpoint_budget)
    : scenario_(scenario),
      head_(scenario),
      cursor_(scenario),
      checkpoint_budget_(checkpoint_budget) {
  if (kParts.speed_ups) checkpoints_.push_back({head_});
}

bool History::advance(Trace& trace) {
  if (!head_.advance(trace)) return false;
  if (kParts.speed_ups && is_checkpoint_due()) keep_checkpoint();
  return true;
}

const History::Position& History::seek(std::uint64_t ticks) {
  if (!kParts.speed_ups) {
    if (cursor_->ticks() > ticks) cursor_.emplace(scenario_);
  } else if (const Position& start = latest_up_to(ticks); &start != &*cursor_) {
    cursor_ = start;
  }
  cursor_->advance_to(ticks);
  return *cursor_;
}

Trace History::retrace(std::uint64_t tick) const {
  Position replay = latest_up_to(tick - 1);
  replay.advance_to(tick - 1);
  Trace trace(true);
  replay.advance(trace);
  return trace;
}

std::size_t History::checkpoint_bytes() const {
  std::size_t total = 0;
  for (const Checkpoint& checkpoint : checkpoints_) total += checkpoint.bytes;
  return total;
}

const History::Position& History::latest_up_to(std::uint64_t ticks) const {
  const Position* latest = &checkpoints_.front().position;
  for (const auto& [position, bytes] : checkpoints_) {
    if (position.ticks() <= ticks) latest = &position;
  }
  return cursor_->ticks() <= ticks && cursor_->ticks() >= latest->ticks() ? *cursor_ : *latest;
}

bool History::is_checkpoint_due() const {
  constexpr std::uint64_t kShortestGap = 256;
  const std::uint64_t last = checkpoints_.back().position.effort();
  const std::uint64_t gap = head_.effort() - last;
  // The mean gap keeps them evenly spread; the population keeps copying a small part of the work.
  return gap >= kShortestGap && gap >= last / checkpoints_.size() &&
         gap >= population_of(head_.world()) / 2;
}

void History::keep_checkpoint() {
  constexpr std::size_t kMostCheckpoints = 64;
  const auto weigh = [](auto checkpoint) {
    checkpoint->bytes = checkpoint->position.bytes_beside(std::next(checkpoint)->position);
  };
  const auto gap_without = [](auto checkpoint) {
    return std::next(checkpoint)->position.effort() - std::prev(checkpoint)->position.effort();
  };
  const auto newest = checkpoints_.insert(checkpoints_.end(), {head_, head_.bytes_beside(head_)});
  weigh(std::prev(newest));
  // A world that is over the budget by itself still gets one.
  while (checkpoints_.size() > 2 &&
         (checkpoints_.size() > kMostCheckpoints || checkpoint_bytes() > checkpoint_budget_)) {
    auto least_missed = std::next(checkpoints_.begin());
    for (auto other = least_missed; other != newest; ++other) {
      if (gap_without(other) < gap_without(least_missed)) least_missed = other;
    }
    weigh(std::prev(checkpoints_.erase(least_missed)));
  }
}

}  // namespace schedscope
