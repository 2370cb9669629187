#include "diagnose/upgrade/experiments.h"

#include <ranges>

namespace schedscope {

Experiments::Experiments(const Behaviour& first, std::span<const ReleaseChange> changes, Play play)
    : first_(first), changes_(changes), play_(std::move(play)) {
  for (std::size_t change = 0; change < changes.size(); ++change) all_.insert(change);
}

const Outcome& Experiments::outcome_with(const ChangeSet& applied) {
  if (const auto known = outcomes_.find(applied); known != outcomes_.end()) return known->second;
  Behaviour mix = first_;
  for (const std::size_t change : applied) mix.*changes_[change].flag = changes_[change].starts;
  return outcomes_[applied] = play_(mix);
}

Experiments::ChangeSet Experiments::cause_of(const RunDecision& decision) {
  const std::string wanted = answer_in(after(), decision);
  const auto suffices = [&](const ChangeSet& applied) {
    return answer_in(outcome_with(applied), decision) == wanted;
  };

  // Most differences have a cause that an earlier one had too.
  const ChangeSet& pool = suffices(suspects_) ? suspects_ : all_;
  std::vector<std::size_t> candidates(pool.begin(), pool.end());

  // The cause so far and all the candidates always suffice. Halving finds how few of the first
  // candidates do, and the last of those few is then needed.
  ChangeSet cause;
  while (!suffices(cause)) {
    const auto falls_short = [&](std::size_t count) {
      ChangeSet applied = cause;
      applied.insert(candidates.begin(), candidates.begin() + count);
      return !suffices(applied);
    };
    const auto counts = std::views::iota(std::size_t{1}, candidates.size());
    const std::size_t last = std::ranges::partition_point(counts, falls_short) - counts.begin();
    cause.insert(candidates[last]);
    candidates.resize(last);
  }

  // A change may have been needed only to undo a candidate that has since gone.
  for (const std::size_t change : ChangeSet(cause)) {
    ChangeSet others = cause;
    others.erase(change);
    if (suffices(others)) cause = others;
  }
  suspects_.insert(cause.begin(), cause.end());
  return cause;
}

}  // namespace schedscope
