#include "api/storage.h"

namespace schedscope {

bool PersistentVolume::could_hold(const PersistentVolumeClaim& claim) const {
  return size >= claim.size && is_block == claim.is_block &&
         attributes_class == claim.attributes_class && !is_terminating();
}

bool PersistentVolume::is_offered_to(const PersistentVolumeClaim& claim) const {
  return phase == Phase::Available && storage_class == claim.storage_class && has_modes_of(claim) &&
         (claim.selector.is_absent() || claim.selector.matches(labels));
}

std::optional<std::int32_t> CsiNode::attach_limit(Symbol driver) const {
  for (const auto& [name, limit] : attach_limits) {
    if (name == driver) return limit;
  }
  return std::nullopt;
}

bool volume_reaches(const std::optional<NodeSelector>& affinity, const Labels& node_labels) {
  return !affinity || std::ranges::any_of(affinity->terms, [&](const NodeSelectorTerm& term) {
    return term.can_match() && std::ranges::all_of(term.labels, [&](const Requirement& each) {
             return each.matches(node_labels);
           });
  });
}

std::vector<Symbol> split_zones(Symbol label) {
  std::vector<Symbol> zones;
  for (const std::string_view zone : split(label.view(), "__")) zones.emplace_back(zone);
  return zones;
}

}  // namespace schedscope
