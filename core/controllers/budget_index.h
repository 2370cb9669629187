#pragma once

#include "api/policies.h"
#include "cluster/selector_index.h"
#include "controllers/ownership.h"

namespace schedscope {

// Tells which of one namespace's budgets a change may concern, by their keys in rising order.
// It forgets nothing, so it may also name a budget that has changed or gone.
class BudgetIndex {
 public:
  void add(const std::string& budget, const Selector& selector) {
    selectors_.add(budget, selector.requirements());
  }
  // The budget counts a pod of that owner.
  void note_owner(const std::string& budget, const OwnerId& owner) {
    by_owner_[owner].insert(budget);
  }

  std::vector<std::string> for_pod(const Change& change) const;
  // Those that count its pods, or the pods of its ReplicaSets.
  std::vector<std::string> for_workload(const ControllerContext& context,
                                        const Object& workload) const;
  // The pods that the budget may select. Budgets that come together share one pass over the pods.
  std::vector<const Pod*> pods_for(const PodDisruptionBudget& budget,
                                   const ObjectStore& objects) const;

 private:
  struct PodsByLabel {
    std::uint64_t version = 0;
    std::unordered_map<Symbol, std::unordered_map<Symbol, std::vector<const Pod*>>> by_key;
  };

  SelectorIndex<std::string> selectors_;
  std::unordered_map<OwnerId, std::set<std::string>> by_owner_;
  Derived<PodsByLabel> pods_;
};

}  // namespace schedscope
