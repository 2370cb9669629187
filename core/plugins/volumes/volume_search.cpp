#include "plugins/volumes/volume_search.h"

#include "api/csi_migration.h"
#include "base/sort.h"
#include "cluster/storage_classes.h"

namespace schedscope {
namespace {

Reason describe_terms(const NodeSelector& selector) {
  std::vector<Reason> terms;
  terms.reserve(selector.terms.size());
  for (const NodeSelectorTerm& term : selector.terms) {
    std::vector<Reason> parts;
    parts.reserve(term.labels.size());
    for (const Requirement& each : term.labels) parts.push_back(Reason::verbatim(each.text()));
    terms.push_back(parts.empty() ? Reason("VolumeBinding.EmptyTerm")
                                  : join_reasons(parts, "List.And"));
  }
  return join_reasons(terms, "List.OrTerm");
}

// A bound and an unbound claim may both be in the way. The first names the field at fault.
void add_clause(Detail& detail, const PodVolume& mount, const Reason& clause) {
  detail = detail.reason.empty()
               ? Detail{clause, mount.field()}
               : Detail{join_reasons({detail.reason, clause}, "List.Clauses"), detail.field};
}

}  // namespace

BoundVolumeReach::BoundVolumeReach(const PersistentVolume& volume) : volume_(&volume) {
  if (const InTreePlugin* plugin = in_tree_plugin(volume.disk.type)) {
    plugin_ = plugin->name;
    migrated_ = migrated_affinity(volume);
    const std::string error = migrated_handle(volume.disk, volume.labels).error;
    if (!error.empty()) migration_error_ = cat("could not translate pv: ", error);
  }
}

const std::optional<NodeSelector>& BoundVolumeReach::affinity_on(const CsiNode* node) const {
  return node && node->has_migrated(plugin_) ? migrated_ : volume_->node_affinity;
}

std::string_view BoundVolumeReach::error_on(const CsiNode* node) const {
  return node && node->has_migrated(plugin_) ? migration_error_ : std::string_view();
}

void VolumeSearch::add_bound(const PodVolume& mount, const VolumeClaimRef& claim) {
  bound_.push_back({&mount, claim});
  if (const VolumeRef volume = objects_->find<PersistentVolume>(claim->volume_name)) {
    bound_.back().reach.emplace(*volume);
  }
}

void VolumeSearch::add_unbound(const PodVolume& mount, const VolumeClaimRef& claim,
                               const VolumeReservations& reservations) {
  const ObjectStore& objects = *objects_;
  Unbound need{&mount, claim, class_of(*claim, objects), reservations.selected_node(*claim)};
  if (!need.selected_node) {
    need.find_offers(objects, reservations, *latest_offers_);
    const auto place = std::ranges::upper_bound(
        smallest_first_, claim->size, {}, [&](std::size_t i) { return unbound_[i].claim->size; });
    smallest_first_.insert(place, unbound_.size());
  }
  need.find_pools(objects);
  unbound_.push_back(std::move(need));
}

void VolumeSearch::Unbound::find_offers(const ObjectStore& objects,
                                        const VolumeReservations& reservations,
                                        std::shared_ptr<const OfferIndex>& latest) {
  require_full_engine();
  std::vector<const ObjectRef*> by_name;
  for (const auto& [key, object] : objects.all(PersistentVolume::kKind)) {
    const auto& volume = static_cast<const PersistentVolume&>(*object);
    if (volume.storage_class != claim->storage_class) continue;
    if (const ClaimReference* holder = reservations.claim_of(volume)) {
      if (holder->names(*claim) && volume.could_hold(*claim)) set_aside.push_back(&volume);
    } else if (volume.could_hold(*claim) && volume.is_offered_to(*claim)) {
      by_name.push_back(&object);
    }
  }
  if (by_name.empty()) return;
  if (latest) offers = latest->ranked(by_name);
  if (offers.empty()) {
    latest = std::make_shared<OfferIndex>(by_name);
    offers = latest->ranked(by_name);
  }
  offer_index = latest;
}

void VolumeSearch::Unbound::find_pools(const ObjectStore& objects) {
  const auto driver = objects.find<CsiDriver>(storage_class->provisioner.view());
  needs_space = driver && driver->reports_capacity;
  if (!needs_space) return;
  const std::int64_t bytes = claim->size.units();
  objects.each<CsiStorageCapacity>([&](const CsiStorageCapacity& pool) {
    if (pool.storage_class != claim->storage_class || pool.largest_volume < bytes) return;
    pool_index.add(pools.size(), pool.topology.requirements());
    pools.push_back(&pool);
  });
  pool_index.finish();
}

VolumeSearch::Result VolumeSearch::find_pod_volumes(const Node& node, VolumePlan* plan,
                                                    Detail* detail) const {
  require_full_engine();
  Result result = check_bound(node, detail);
  result.obstacles |= check_unbound(node, plan, detail);
  return result;
}

VolumeSearch::Result VolumeSearch::check_bound(const Node& node, Detail* detail) const {
  for (const auto& [mount, claim, reach] : bound_) {
    const CsiNode* csi_node =
        reach && reach->depends_on_migration() ? csi_nodes_.first_on(node.id) : nullptr;
    if (csi_node && !reach->error_on(csi_node).empty()) return {0, reach->error_on(csi_node)};
    if (reach && volume_reaches(reach->affinity_on(csi_node), node.labels)) continue;
    if (detail) {
      add_clause(*detail, *mount,
                 reach ? Reason("VolumeBinding.OutOfReach")
                             .with("claim", claim->name())
                             .with("volume", claim->volume_name)
                             .with("wanted", describe_terms(*reach->affinity_on(csi_node)))
                       : Reason("Volumes.NoSuchVolume")
                             .with("claim", claim->name())
                             .with("volume", claim->volume_name));
    }
    return {reach ? kOutOfReach : kVolumeMissing};
  }
  return {};
}

unsigned VolumeSearch::check_unbound(const Node& node, VolumePlan* plan, Detail* detail) const {
  std::vector<const PersistentVolume*> taken;
  std::vector<const Unbound*> to_provision;
  for (const Unbound& need : unbound_) {
    if (!need.selected_node) continue;
    if (node.id != *need.selected_node) {
      if (detail) {
        add_clause(*detail, *need.mount,
                   Reason("VolumeBinding.ProvisionedElsewhere")
                       .with("claim", need.claim->name())
                       .with("node", *need.selected_node));
      }
      return kNoVolume;
    }
    to_provision.push_back(&need);
  }
  for (const std::size_t index : smallest_first_) {
    const Unbound& need = unbound_[index];
    const PersistentVolume* volume = need.best_on(node, taken);
    if (!volume) {
      to_provision.push_back(&need);
      continue;
    }
    taken.push_back(volume);
    if (plan) plan->matches.push_back({need.claim, objects_->find<PersistentVolume>(volume->key)});
  }
  for (const Unbound* need : to_provision) {
    if (const unsigned obstacle = need->provisioning_obstacle(node, detail)) return obstacle;
    if (plan) plan->to_provision.push_back(need->claim);
  }
  return 0;
}

const PersistentVolume* VolumeSearch::Unbound::best_on(
    const Node& node, std::span<const PersistentVolume* const> taken) const {
  const auto is_free = [&](const PersistentVolume* volume) {
    return std::ranges::count(taken, volume) == 0;
  };
  // A volume that was set aside for the claim leaves it no other choice.
  if (const auto own = std::ranges::find_if(set_aside, is_free); own != set_aside.end()) {
    return volume_reaches((*own)->node_affinity, node.labels) ? *own : nullptr;
  }
  if (!offer_index) return nullptr;
  const auto best = offer_index->reach().first(node.labels, [&](std::uint32_t i) {
    return offers[i] && is_free(offers[i]) && volume_reaches(offers[i]->node_affinity, node.labels);
  });
  return best ? offers[*best] : nullptr;
}

const CsiStorageCapacity* VolumeSearch::Unbound::pool_on(const Node& node) const {
  const auto first = pool_index.first(
      node.labels, [&](std::uint32_t i) { return pools[i]->topology.matches(node.labels); });
  return first ? pools[*first] : nullptr;
}

unsigned VolumeSearch::Unbound::provisioning_obstacle(const Node& node, Detail* detail) const {
  const auto blocked_by = [&](Obstacle obstacle, ReasonCode why) {
    if (!detail) return obstacle;
    add_clause(*detail, *mount,
               Reason(why)
                   .with("claim", claim->name())
                   .with("size", format_bytes(claim->size.units()))
                   .with("class", storage_class->key)
                   .with("topology", describe_terms(storage_class->allowed_topologies)));
    return obstacle;
  };
  if (!storage_class->can_provision())
    return blocked_by(kNoVolume, "VolumeBinding.CannotProvision");
  if (!storage_class->allows(node.labels))
    return blocked_by(kNoVolume, "VolumeBinding.OutsideTopology");
  if (!needs_space || pool_on(node)) return 0;
  return blocked_by(kNoSpace, "VolumeBinding.NoCapacity");
}

}  // namespace schedscope
