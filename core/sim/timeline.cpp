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
  // Controllers update statuses without a record. Those of this instant belong to this frame; a
  // move that does leave a record begins the next one.
  while (head_.has_controller_due_now() && move_head() &&
         trace_.records().size() == frame.records_end) {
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

const World& Timeline::world_at(std::size_t frame, Millis time) {
  const std::uint64_t moves = frames_.at(frame).moves;
  const auto checkpoint = std::prev(checkpoints_.upper_bound(moves));
  if (cursor_moves_ > moves || cursor_moves_ < checkpoint->first) {
    cursor_ = checkpoint->second;
    cursor_moves_ = checkpoint->first;
  }
  Trace untraced;
  for (; cursor_moves_ < moves; ++cursor_moves_) cursor_.advance(untraced);
  if (frame + 1 < frames_.size()) time = std::min(time, records_of(frame + 1).front().time - 1);
  if (time <= cursor_.now()) return cursor_;
  // On a copy, so that the cursor need not go back to a checkpoint for an earlier time.
  const auto is_due = [&](const World& world) {
    return world.next_due().value_or(INT64_MAX) <= time;
  };
  if (moves == head_moves_ || !is_due(cursor_)) return cursor_;
  between_frames_ = cursor_;
  for (std::uint64_t made = moves; made < head_moves_ && is_due(*between_frames_); ++made) {
    between_frames_->advance(untraced);
  }
  return *between_frames_;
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
