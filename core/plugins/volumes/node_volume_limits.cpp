#include "plugins/volumes/node_volume_limits.h"

#include "api/csi_migration.h"
#include "cluster/storage_classes.h"
#include "framework/cycle.h"
#include "plugins/volumes/by_node.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

// A volume that takes up one of a driver's slots.
struct Attachable {
  Symbol driver;
  Symbol handle;
  Uid unbound_claim = 0;  // Stands for the handle of a volume that is yet to be made.
  const InTreePlugin* migrated_from = nullptr;

  bool is_same(const Attachable& other) const {
    return driver == other.driver && handle == other.handle && unbound_claim == other.unbound_claim;
  }
  // `node` is null for a node that has no CSINode.
  bool counts_on(const CsiNode* node, const Behaviour& behaviour) const {
    if (!migrated_from) return true;
    if (!node || !migrated_from->has_attach_limit) return false;
    // Only Portworx waits for the node to say that it has migrated.
    return migrated_from->type != Disk::Type::Portworx || behaviour.portworx_counts_unannotated ||
           node->has_migrated(migrated_from->name);
  }
};

bool may_attach(const PodVolume& volume) {
  return volume.has_claim() || in_tree_plugin(volume.disk.type);
}

std::optional<Attachable> migrated_attachable(const Disk& disk, const Labels& labels) {
  const InTreePlugin* plugin = in_tree_plugin(disk.type);
  if (!plugin) return std::nullopt;
  const auto [handle, error] = migrated_handle(disk, labels);
  if (!error.empty()) return std::nullopt;
  return Attachable{plugin->driver, handle, 0, plugin};
}

std::optional<Attachable> attachable_of(const PersistentVolumeClaim& claim,
                                        const ObjectStore& objects) {
  if (const VolumeRef volume = objects.find<PersistentVolume>(claim.volume_name)) {
    if (volume->disk.type == Disk::Type::Csi)
      return Attachable{volume->disk.driver, volume->disk.id};
    return migrated_attachable(volume->disk, volume->labels);
  }
  const StorageClass* storage_class = class_of(claim, objects);
  if (!storage_class) return std::nullopt;
  const InTreePlugin* plugin = in_tree_plugin(storage_class->provisioner);
  return Attachable{plugin ? plugin->driver : storage_class->provisioner, {}, claim.uid, plugin};
}

bool holds(const std::vector<Attachable>& set, const Attachable& volume) {
  return std::ranges::any_of(set, [&](const Attachable& each) { return each.is_same(volume); });
}

// Adds the pod's volumes to `set`. A claim that is missing stops only the incoming pod.
Status add_attachables(const Pod& pod, const ObjectStore& objects, bool is_incoming,
                       std::vector<Attachable>& set) {
  for (const PodVolume& volume : pod.spec->volumes) {
    std::optional<Attachable> found;
    if (!volume.has_claim()) {
      found = migrated_attachable(volume.disk, {});
    } else if (const VolumeClaimRef claim = find_claim(objects, pod, volume)) {
      if (volume.source == PodVolume::Source::Ephemeral && !claim->is_owned_by(pod)) {
        return Status::error(not_owner(*claim, pod));
      }
      found = attachable_of(*claim, objects);
    } else if (is_incoming) {
      const std::string name = volume.claim_name_in(pod.name());
      return Status::unresolvable(cat("looking up PVC ", pod.ns, '/', name, ": ",
                                      not_found("persistentvolumeclaim", name)));
    }
    if (found && !holds(set, *found)) set.push_back(*found);
  }
  return {};
}

struct VolumeLimitsState {
  ByNode<CsiNode> csi_nodes;
  ByNode<VolumeAttachment> attachments;
  std::vector<Attachable> wanted;
  Status lookup;  // Whether the pod's claims could be read. Kubernetes says so only at Filter.
  const Behaviour* behaviour = nullptr;
  std::vector<Attachable> need_driver;  // Those of `wanted` whose driver must be installed.

  Symbol missing_driver(const NodeInfo& node) const {
    for (const Attachable& volume : need_driver) {
      const CsiNode* installed = csi_nodes.first_on(node.name);
      if (!volume.counts_on(installed, *behaviour)) continue;
      if (!installed || std::ranges::count(installed->drivers, volume.driver) == 0)
        return volume.driver;
    }
    return {};
  }

  // Of the driver that would be over its limit, if any.
  AttachCount over_limit(const NodeInfo& node, const ObjectStore& objects) const {
    require_full_engine();
    const CsiNode* limits = csi_nodes.first_on(node.name);
    if (!limits || is_far_from_limits(node, *limits)) return {};
    for (const AttachCount& count : count_by_driver(node, *limits, objects)) {
      if (count.error.is_error()) return count;
      if (count.added > 0 && count.used + count.added > count.limit) return count;
    }
    return {};
  }

  std::vector<AttachCount> count_by_driver(const NodeInfo& node, const CsiNode& limits,
                                           const ObjectStore& objects) const {
    std::vector<Attachable> attached;
    for (const PodRef& pod : node.pods) {
      Status status = add_attachables(*pod, objects, false, attached);
      if (!status.is_success()) return {AttachCount{.error = std::move(status)}};
    }
    std::erase_if(attached,
                  [&](const Attachable& volume) { return !volume.counts_on(&limits, *behaviour); });
    // A volume that is attached but in no pod's use is counted again for a pod that wants it.
    std::vector<Attachable> added = wanted;
    std::erase_if(added, [&](const Attachable& volume) {
      return !volume.counts_on(&limits, *behaviour) || holds(attached, volume);
    });
    for (const VolumeAttachment* attachment : attachments.on(node.name)) {
      const VolumeRef volume = objects.find<PersistentVolume>(attachment->volume_name);
      if (!volume || volume->disk.type != Disk::Type::Csi) continue;
      const Attachable lingering{attachment->attacher, volume->disk.id};
      if (!holds(attached, lingering)) attached.push_back(lingering);
    }
    std::vector<AttachCount> counts;
    for (const auto& [driver, limit] : limits.attach_limits) {
      if (std::ranges::count(wanted, driver, &Attachable::driver) == 0) continue;
      counts.push_back({driver, limit, std::ranges::count(attached, driver, &Attachable::driver),
                        std::ranges::count(added, driver, &Attachable::driver)});
    }
    return counts;
  }

  // Whether the pod would fit even if every volume on the node were a different one of its
  // driver's. This spares most nodes the look-up of each claim.
  bool is_far_from_limits(const NodeInfo& node, const CsiNode& limits) const {
    std::int64_t lowest = INT64_MAX;
    for (const Attachable& volume : wanted) {
      if (const auto limit = limits.attach_limit(volume.driver))
        lowest = std::min<std::int64_t>(lowest, *limit);
    }
    if (lowest == INT64_MAX) return true;
    std::size_t most = wanted.size() + attachments.on(node.name).size();
    for (const PodRef& pod : node.pods) most += pod->spec->volumes.size();
    return std::cmp_less_equal(most, lowest);
  }
};

class NodeVolumeLimits : public Plugin {
 public:
  NodeVolumeLimits() : Plugin("NodeVolumeLimits", {Point::PreFilter, Point::Filter}) {}

  // The rule: with the pod's, a node may have no more volumes of a driver than its CSINode allows.
  // A driver that is not there has no limit yet, and so may ask that pods wait for it.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    const auto& state = cycle.state.read<VolumeLimitsState>();
    if (!state.lookup.is_success()) return state.lookup;
    if (const Symbol driver = state.missing_driver(node); !driver.empty())
      return Status::unschedulable(cat(driver, " CSI driver is not installed on the node"));
    const AttachCount count = state.over_limit(node, cycle.handle.objects);
    if (count.error.is_error()) return count.error;
    if (count.driver.empty()) return Status::success();
    return Status::unschedulable("node(s) exceed max volume count");
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    if (std::ranges::none_of(cycle.pod.spec->volumes, may_attach)) return {Status::skip()};
    require_full_engine();
    auto& state = cycle.state.write(VolumeLimitsState{
        ByNode<CsiNode>::current(cycle.handle), ByNode<VolumeAttachment>::current(cycle.handle)});
    state.lookup = add_attachables(cycle.pod, cycle.handle.objects, true, state.wanted);
    state.behaviour = &cycle.handle.behaviour();
    for (const Attachable& volume : state.wanted) {
      const auto driver = cycle.handle.objects.find<CsiDriver>(volume.driver.view());
      if (driver && driver->must_be_installed) state.need_driver.push_back(volume);
    }
    return {};
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    std::vector<ClusterEventWithHint> all{{{resource::kCsiNode, action::kAdd}},
                                          {{resource::kPod, action::kDelete},
                                           after_pod_deleted,
                                           Reason("NodeVolumeLimits.WhenPodLeaves")},
                                          on_own_claim(action::kAdd, OwnClaims::NamedAndEphemeral)};
    const ClusterEvent detached{resource::kVolumeAttachment, action::kDelete};
    if (!behaviour.attach_limit_hints) {
      all.push_back({detached});
      return all;
    }
    all.push_back({detached, after_detached, Reason("NodeVolumeLimits.WhenDetached")});
    all.push_back({{resource::kCsiNode, action::kUpdate},
                   after_csi_node_updated,
                   Reason("NodeVolumeLimits.LimitRose")});
    return all;
  }

  static Hint after_pod_deleted(const Handle& handle, const Pod&, const Change& change) {
    const Pod& gone = *change.old_as<Pod>();
    if (!held_a_place(gone, handle.behaviour())) return Hint::skip("Hint.DeletedPodHadNoNode");
    return std::ranges::any_of(gone.spec->volumes, may_attach)
               ? Hint::queue("NodeVolumeLimits.PodMayFreeSlot")
               : Hint::skip("NodeVolumeLimits.PodHadNoVolume");
  }

  static Hint after_detached(const Handle&, const Pod& waiting, const Change& change) {
    for (const PodVolume& volume : waiting.spec->volumes) {
      if (volume.source == PodVolume::Source::Claim)
        return Hint::queue("NodeVolumeLimits.SlotFreedForClaim");
      const InTreePlugin* plugin = in_tree_plugin(volume.disk.type);
      if (plugin && plugin->driver == change.old_as<VolumeAttachment>()->attacher) {
        return Hint::queue("NodeVolumeLimits.SlotOfDriverFreed");
      }
    }
    return Hint::skip("NodeVolumeLimits.OtherDriver");
  }

  static Hint after_csi_node_updated(const Handle&, const Pod&, const Change& change) {
    for (const auto& [driver, limit] : change.new_as<CsiNode>()->attach_limits) {
      if (limit > change.old_as<CsiNode>()->attach_limit(driver).value_or(0))
        return Hint::queue("NodeVolumeLimits.LimitRose");
    }
    return Hint::skip("NodeVolumeLimits.NoLimitRose");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    const auto& state = cycle.state.read<VolumeLimitsState>();
    if (!state.lookup.is_success()) return {Reason("NodeVolumeLimits.NoSuchClaim"), "spec.volumes"};
    if (const Symbol driver = state.missing_driver(node); !driver.empty())
      return {Reason("NodeVolumeLimits.DriverMissing").with("driver", driver), "spec.volumes"};
    const AttachCount count = state.over_limit(node, cycle.handle.objects);
    return {Reason("NodeVolumeLimits.OverLimit")
                .with("limit", count.limit)
                .with("driver", count.driver)
                .with("used", count.used)
                .with("wanted", count.added),
            "spec.volumes"};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_node_volume_limits() { return std::make_unique<NodeVolumeLimits>(); }

std::vector<AttachCount> attach_counts(const Cycle& cycle, const NodeInfo& node) {
  const auto* state = cycle.state.find<VolumeLimitsState>();
  if (!state) return {};
  require_full_engine();
  const CsiNode* limits = state->csi_nodes.first_on(node.name);
  if (!limits) return {};
  return state->count_by_driver(node, *limits, cycle.handle.objects);
}

}  // namespace schedscope
