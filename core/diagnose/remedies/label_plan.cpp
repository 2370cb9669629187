#include "diagnose/remedies/label_plan.h"

#include "diagnose/blockers/taints.h"
#include "diagnose/platform/node_demands.h"
#include "diagnose/platform/node_marks.h"

namespace schedscope {
namespace {

// One that all of them accept: `present` if that will do.
std::optional<Symbol> value_for(const std::vector<Requirement>& demands, Symbol present) {
  std::vector<Symbol> candidates;
  if (!present.empty()) candidates.push_back(present);
  for (const Requirement& each : demands) {
    if (each.op == Operator::In) std::ranges::copy(each.values, std::back_inserter(candidates));
  }
  if (std::ranges::count(demands, Operator::Exists, &Requirement::op) > 0)
    candidates.emplace_back("true");
  for (const Symbol value : candidates) {
    if (std::ranges::all_of(demands, [&](const Requirement& each) { return each.accepts(value); }))
      return value;
  }
  return std::nullopt;
}

template <class Keep>
std::vector<Requirement> demands_on(std::vector<Requirement> demands, const Keep& keeps_key) {
  std::erase_if(demands, [&](const Requirement& each) { return !keeps_key(each.key); });
  return demands;
}

}  // namespace

std::optional<LabelPlan> LabelPlan::of(const Node& model, const Pod& pod,
                                       const ObjectStore& objects) {
  std::optional<LabelPlan> best;
  for (const std::vector<Requirement>& demands : node_demands(pod, objects)) {
    LabelPlan plan(model);
    if (plan.meet(demands) && (!best || plan.distance() < best->distance())) best = std::move(plan);
  }
  if (best) {
    best->is_zone_bound_ |= std::ranges::any_of(pod.spec->spread, [](const auto& constraint) {
      return constraint.is_hard && is_zone_key(constraint.topology_key);
    });
  }
  return best;
}

bool LabelPlan::meet(const std::vector<Requirement>& demands) {
  if (!meet_zone(demands_on(demands, is_zone_key))) return false;
  for (const Requirement& wanted : demands) {
    demanded_.push_back(wanted.key);
    if (wanted.key == kHostnameLabel && wanted.op == Operator::In) return false;
    if (wanted.matches(labels_)) continue;
    // A label that holds the node's own name, as a local disk's does, is true of no other.
    if (marks_control_plane(wanted.key) || labels_.find(wanted.key) == model_->id) return false;
    const auto value =
        value_for(demands_on(demands, [&](Symbol key) { return key == wanted.key; }), {});
    if (!value) return false;
    labels_.set(wanted.key, *value);
    changes_.emplace_back(wanted.key, *value);
  }
  return is_within_region();
}

bool LabelPlan::meet_zone(const std::vector<Requirement>& demands) {
  is_zone_bound_ = !demands.empty();
  if (std::ranges::all_of(demands, [&](const Requirement& each) { return each.matches(labels_); }))
    return true;
  const auto zone = value_for(demands, zone_);
  if (!zone) return false;
  if (*zone != zone_) drop_if([](Symbol key) { return key.view().ends_with("/zone-id"); });
  // A node is in one zone, by whichever label that is told.
  for (const auto& [key, value] : model_->labels) {
    if (is_zone_key(key) || (key.view().ends_with("zone") && value == zone_))
      labels_.set(key, *zone);
  }
  for (const Requirement& wanted : demands) {
    needs_driver_ |= is_disk_zone_key(wanted.key) && !labels_.has(wanted.key);
    labels_.set(wanted.key, *zone);
  }
  zone_ = *zone;
  return true;
}

// Clouds begin a zone's name with its region's.
bool LabelPlan::is_within_region() const {
  const auto is_within = [](Symbol zone, Symbol region) {
    return zone.view().starts_with(region.view());
  };
  const auto agrees = [&](Symbol key) {
    return is_within(zone_, labels_.find(key).value_or(Symbol()));
  };
  return !is_within(model_->zone(), model_->region()) ||
         (agrees(kRegionLabel) && agrees(kBetaRegionLabel));
}

void LabelPlan::forget_machine() {
  const bool has_other_type =
      std::ranges::any_of(changes_, is_instance_type_key, &Labels::Entry::first);
  drop_if([&](Symbol key) {
    const bool still_holds =
        key == "kubernetes.io/os" || (key == "kubernetes.io/arch" && !has_other_type);
    return describes_machine(key) && !still_holds && !is_demanded(key);
  });
}

void LabelPlan::drop_if(const std::function<bool(Symbol key)>& drops) {
  for (const auto& [key, value] : std::exchange(labels_, {})) {
    if (!drops(key)) labels_.set(key, value);
  }
}

}  // namespace schedscope
