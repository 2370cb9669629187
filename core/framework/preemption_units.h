#pragma once

// Workload-aware preemption takes its victims in units, so that it never leaves half of a group
// that cannot run without the other half (KEP-5710).

#include <map>

#include "api/policies.h"
#include "framework/handle.h"

namespace schedscope {

// All the placed pods of a group that is evicted whole, or any other pod alone.
struct PreemptionUnit {
  std::vector<PodRef> pods;  // Never empty.
  Symbol group;              // Only if it is evicted whole.
  std::int32_t priority = 0;
  int budget_violations = 0;
  bool is_victim = false;
};

// The disruptions that a row of victims uses up.
class BudgetTally {
 public:
  enum class Charges : std::uint8_t { EveryBudget, UntilOneIsOverdrawn };

  BudgetTally(const ObjectStore& objects, Charges charges) : objects_(objects), charges_(charges) {}

  // Takes one from the victim's budgets. Returns whether that overdraws any.
  bool charge(const Pod& victim);

 private:
  const ObjectStore& objects_;
  Charges charges_;
  std::map<Uid, std::int32_t> spent_;
};

// The priority at which a placed pod can be evicted, which may be its group's.
std::int32_t priority_as_victim(const Pod& pod, const Handle& handle);
// The units of lower priority that have a pod on these nodes, in the order in which they get the
// chance to stay: first those that a budget protects, and then the more important.
std::vector<PreemptionUnit> evictable_units(std::int32_t priority, NodeSpan nodes,
                                            const Handle& handle);
// The pods of the units that are victims, most important first.
std::vector<PodRef> victims_among(std::vector<PreemptionUnit> units, const Behaviour& behaviour);

}  // namespace schedscope
