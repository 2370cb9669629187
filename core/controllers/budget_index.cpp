#include "controllers/budget_index.h"

namespace schedscope {

std::vector<std::string> BudgetIndex::for_pod(const Change& change) const {
  std::vector<std::string> budgets = selectors_.candidates(change.subject().labels);
  if (!change.before || !change.after || change.before->labels == change.after->labels)
    return budgets;
  std::vector<std::string> either;
  std::ranges::set_union(selectors_.candidates(change.before->labels),
                         selectors_.candidates(change.after->labels), std::back_inserter(either));
  return either;
}

std::vector<std::string> BudgetIndex::for_workload(const ControllerContext& context,
                                                   const Object& workload) const {
  std::set<std::string> budgets;
  const auto add_those_of = [&](const Object& owner) {
    const auto found = by_owner_.find(id_as_owner(owner));
    if (found != by_owner_.end()) budgets.insert(found->second.begin(), found->second.end());
  };
  add_those_of(workload);
  for (const ObjectRef& dependent : dependents_of(context, id_as_owner(workload)))
    add_those_of(*dependent);
  return {budgets.begin(), budgets.end()};
}

std::vector<const Pod*> BudgetIndex::pods_for(const PodDisruptionBudget& budget,
                                              const ObjectStore& objects) const {
  if (const auto version = objects.version_of(Pod::kKind); pods_->version != version)
    *pods_ = {version};
  std::optional<std::vector<const Pod*>> fewest;
  for (const Requirement& each : budget.selector.requirements()) {
    if (each.op != Operator::In) continue;
    const auto [entry, is_new] = pods_->by_key.try_emplace(each.key);
    auto& by_value = entry->second;
    if (is_new) {
      objects.each_in<Pod>(budget.ns, [&](const Pod& pod) {
        if (const auto value = pod.labels.find(each.key)) by_value[*value].push_back(&pod);
      });
    }
    std::vector<const Pod*> pods;
    for (const Symbol value : std::set(each.values.begin(), each.values.end()))
      pods.insert(pods.end(), by_value[value].begin(), by_value[value].end());
    if (!fewest || pods.size() < fewest->size()) fewest = std::move(pods);
  }
  if (fewest) return *fewest;
  std::vector<const Pod*> all;
  objects.each_in<Pod>(budget.ns, [&](const Pod& pod) { all.push_back(&pod); });
  return all;
}

}  // namespace schedscope
