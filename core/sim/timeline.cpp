#include "sim/timeline.h"

namespace schedscope {

Timeline::Timeline(const std::shared_ptr<const Scenario>& scenario)
    : head_(scenario), checkpoints_{{0, head_}}, cursor_(head_) {}

bool Timeline::advance() {
  const std::size_t recorded = frames_.empty() ? 0 : frames_.back().records_end;
  while (trace_.records().size() == recorded) {
    if (!move_head()) return false;
  }
  Frame frame{head_moves_, trace_.records().size(), trace_.events().size()};
  // Status updates leave no record. A controller's of this instant belong to this frame, as does
  // the patch that follows a failed attempt; a move that does leave a record begins the next one.
  const Millis patched_by = head_.now() + kApiCallTime;
  const auto status_may_follow = [&] {
    return head_.has_controller_due_now() ||
           (head_.scheduler().is_in_cycle() && head_.next_due() <= patched_by);
  };
  while (status_may_follow() && move_head() && trace_.records().size() == frame.records_end) {
    frame.moves = head_moves_;
  }
  frames_.push_back(frame);
  return true;
}

bool Timeline::move_head() {
  if (!trace_.enabled() || !head_.advance(trace_)) return false;
  if (++head_moves_ % checkpoint_interval_ == 0) keep_checkpoint();
  return true;
}

const World& Timeline::world_at(std::size_t frame) {
  const std::uint64_t moves = frames_.at(frame).moves;
  const auto checkpoint = std::prev(checkpoints_.upper_bound(moves));
  if (cursor_moves_ > moves || cursor_moves_ < checkpoint->first) {
    cursor_ = checkpoint->second;
    cursor_moves_ = checkpoint->first;
  }
  Trace untraced;
  for (; cursor_moves_ < moves; ++cursor_moves_) cursor_.advance(untraced);
  return cursor_;
}

std::span<const TraceRecord> Timeline::records_of(std::size_t frame) const {
  const std::size_t start = frame == 0 ? 0 : frames_.at(frame - 1).records_end;
  return std::span(trace_.records()).subspan(start, frames_.at(frame).records_end - start);
}

void Timeline::keep_checkpoint() {
  // A checkpoint costs a few hundred bytes for each object, so a larger world gets fewer.
  constexpr std::size_t kObjectBudget = 500'000;
  const std::size_t objects =
      head_.objects().all(Pod::kKind).size() + head_.objects().all(Node::kKind).size() + 1;
  checkpoints_.emplace(head_moves_, head_);
  if (checkpoints_.size() <= std::clamp<std::size_t>(kObjectBudget / objects, 3, 64)) return;
  checkpoint_interval_ *= 2;
  std::erase_if(checkpoints_,
                [&](const auto& kept) { return kept.first % checkpoint_interval_ != 0; });
}

}  // namespace schedscope
