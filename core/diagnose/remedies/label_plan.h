#pragma once

#include "api/pod.h"
#include "cluster/object_store.h"

namespace schedscope {

// The labels of a new node: those of its model, changed as far as a pod needs. They never
// contradict each other, so a label that follows from a changed one is changed too, or goes.
class LabelPlan {
 public:
  // The plan with the fewest changes. Nothing if no labels would do.
  static std::optional<LabelPlan> of(const Node& model, const Pod& pod, const ObjectStore& objects);

  const Labels& labels() const { return labels_; }
  Symbol zone() const { return zone_; }
  // Other than of the zone.
  const std::vector<Labels::Entry>& changes() const { return changes_; }
  bool is_moved() const { return zone_ != model_->zone(); }
  // The pod, or its disk, cares which zone it is in.
  bool is_zone_bound() const { return is_zone_bound_; }
  // The model lacks a key that a disk's driver would give it.
  bool needs_driver() const { return needs_driver_; }
  bool is_demanded(Symbol key) const { return std::ranges::count(demanded_, key) > 0; }
  int distance() const { return static_cast<int>(changes_.size()) + is_moved() + needs_driver_; }

  // For a node of another kind than its model: drops what tells of the model's machine and pool.
  void forget_machine();

 private:
  explicit LabelPlan(const Node& model)
      : model_(&model), labels_(model.labels), zone_(model.zone()) {}

  bool meet(const std::vector<Requirement>& demands);
  bool meet_zone(const std::vector<Requirement>& demands);
  bool is_within_region() const;
  void drop_if(const std::function<bool(Symbol key)>& drops);

  const Node* model_;
  Labels labels_;
  Symbol zone_;
  std::vector<Labels::Entry> changes_;
  std::vector<Symbol> demanded_;
  bool is_zone_bound_ = false;
  bool needs_driver_ = false;
};

}  // namespace schedscope
