#include "sim/history.h"

#include "base/tuning.h"

namespace schedscope {
namespace {

std::size_t population_of(const World& world) {
  return world.objects().all(Pod::kKind).size() + world.objects().all(Node::kKind).size();
}

}  // namespace

bool History::Moment::advance(Trace& trace) {
  constexpr std::size_t kEffortPerNewObject = 2;
  const Scheduler& scheduler = world_.scheduler();
  const std::int64_t cycle = scheduler.queue().cycle();
  const std::size_t population = population_of(world_);
  if (!world_.advance(trace)) return false;
  ++moves_;
  effort_ += 1 + kEffortPerNewObject * (std::max(population_of(world_), population) - population);
  if (scheduler.queue().cycle() == cycle) return true;
  const auto begun = scheduler.attempts().find(scheduler.queue().cycle());
  if (begun != scheduler.attempts().end()) last_attempts_[begun->second.info.pod->uid] = moves_;
  return true;
}

void History::Moment::advance_to(std::uint64_t moves) {
  Trace untraced;
  while (moves_ < moves) require(advance(untraced), "a replay goes as far as its run went");
}

std::optional<std::uint64_t> History::Moment::last_attempt_of(Uid pod) const {
  const auto found = last_attempts_.find(pod);
  return found == last_attempts_.end() ? std::nullopt : std::optional(found->second);
}

std::size_t History::Moment::bytes_beside(const Moment& later) const {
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
  if (!kIsSmallBuild) checkpoints_.push_back({head_});
}

bool History::advance(Trace& trace) {
  if (!head_.advance(trace)) return false;
  if (!kIsSmallBuild && is_checkpoint_due()) keep_checkpoint();
  return true;
}

const History::Moment& History::seek(std::uint64_t moves) {
  if (kIsSmallBuild) {
    if (cursor_->moves() > moves) cursor_.emplace(scenario_);
  } else if (const Moment& start = latest_up_to(moves); &start != &*cursor_) {
    cursor_ = start;
  }
  cursor_->advance_to(moves);
  return *cursor_;
}

Trace History::retrace(std::uint64_t move) const {
  Moment replay = latest_up_to(move - 1);
  replay.advance_to(move - 1);
  Trace trace(true);
  replay.advance(trace);
  return trace;
}

std::size_t History::checkpoint_bytes() const {
  std::size_t total = 0;
  for (const Checkpoint& checkpoint : checkpoints_) total += checkpoint.bytes;
  return total;
}

const History::Moment& History::latest_up_to(std::uint64_t moves) const {
  const Moment* latest = &checkpoints_.front().moment;
  for (const auto& [moment, bytes] : checkpoints_) {
    if (moment.moves() <= moves) latest = &moment;
  }
  return cursor_->moves() <= moves && cursor_->moves() >= latest->moves() ? *cursor_ : *latest;
}

bool History::is_checkpoint_due() const {
  constexpr std::uint64_t kShortestGap = 256;
  const std::uint64_t last = checkpoints_.back().moment.effort();
  const std::uint64_t gap = head_.effort() - last;
  // The mean gap keeps them evenly spread; the population keeps copying a small part of the work.
  return gap >= kShortestGap && gap >= last / checkpoints_.size() &&
         gap >= population_of(head_.world()) / 2;
}

void History::keep_checkpoint() {
  constexpr std::size_t kMostCheckpoints = 64;
  const auto weigh = [](auto checkpoint) {
    checkpoint->bytes = checkpoint->moment.bytes_beside(std::next(checkpoint)->moment);
  };
  const auto gap_without = [](auto checkpoint) {
    return std::next(checkpoint)->moment.effort() - std::prev(checkpoint)->moment.effort();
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
