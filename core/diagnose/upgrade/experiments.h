#pragma once

#include <functional>

#include "diagnose/upgrade/changes.h"
#include "diagnose/upgrade/decisions.h"

namespace schedscope {

// Finds the cause of a difference by playing the first release with some of the second's changes.
// Each mix is played once, however many differences ask for it.
class Experiments {
 public:
  using ChangeSet = std::set<std::size_t>;  // Positions in `changes`.
  using Play = std::function<Outcome(const Behaviour&)>;

  Experiments(const Behaviour& first, std::span<const ReleaseChange> changes, Play play);

  const Outcome& before() { return outcome_with({}); }
  const Outcome& after() { return outcome_with(all_); }
  // Changes that together make the first release decide as the second, and of which none can be
  // left out.
  ChangeSet cause_of(const RunDecision& decision);

 private:
  const Outcome& outcome_with(const ChangeSet& applied);

  Behaviour first_;
  std::span<const ReleaseChange> changes_;
  Play play_;
  ChangeSet all_;
  ChangeSet suspects_;  // Those that have caused something.
  std::map<ChangeSet, Outcome> outcomes_;
};

}  // namespace schedscope
