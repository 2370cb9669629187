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
  // Only Portworx waits for the node to say that it has migrated.
  bool counts_on(const CsiNode& node) const {
    return !migrated_from ||
           (migrated_from->has_attach_limit && (migrated_from->type != Disk::Type::Portworx ||
                                                node.has_migrated(migrated_from->name)));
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

class NodeVolumeLimits : public Plugin {
 public:
  NodeVolumeLimits() : Plugin("NodeVolumeLimits", {Point::PreFilter, Point::Filter}) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    if (std::ranges::none_of(cycle.pod.spec->volumes, may_attach)) return {Status::skip()};
    wanted_.clear();
    failure_ = add_attachables(cycle.pod, cycle.handle.objects, true, wanted_);
    return {};
  }

  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    const ObjectStore& objects = cycle.handle.objects;
    if (failure_.is_success() && (wanted_.empty() || objects.all(CsiNode::kKind).empty()))
      return false;
    return filter_each(nodes, verdicts, [&](const NodeInfo& node) {
      if (!failure_.is_success()) return Verdict(failure_.code);
      const Count count = count_on(node, objects);
      if (count.error.is_success())
        return count.driver.empty() ? Verdict() : Verdict::unschedulable();
      neighbour_error_ = count.error;
      return Verdict(Code::Error);
    });
  }

  std::vector<std::string> reasons(const Cycle&, Verdict verdict) const override {
    if (!failure_.is_success()) return failure_.reasons;
    if (verdict.code() == Code::Error) return neighbour_error_.reasons;
    return {"node(s) exceed max volume count"};
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, Verdict) const override {
    if (!failure_.is_success())
      return Detail().say("one of the pod's claims does not exist").at("spec.volumes");
    const Count count = count_on(node, cycle.handle.objects);
    return Detail()
        .say("the node can attach ")
        .operand("limit", count.limit)
        .say(" of ")
        .operand("driver", count.driver)
        .say("'s volumes and has ")
        .operand("used", count.used)
        .say("; the pod needs ")
        .operand("wanted", count.added)
        .say(" more")
        .at("spec.volumes");
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    std::vector<Subscription> all{{{resource::kCsiNode, action::kAdd}},
                                  {{resource::kPod, action::kDelete},
                                   after_pod_deleted,
                                   "the deleted pod was on a node and had an attachable volume"},
                                  on_own_claim(action::kAdd, OwnClaims::NamedAndEphemeral)};
    const ClusterEvent detached{resource::kVolumeAttachment, action::kDelete};
    if (!behaviour.attach_limit_hints) {
      all.push_back({detached});
      return all;
    }
    all.push_back(
        {detached, after_detached, "the pod has a claim, or an inline volume of that driver"});
    all.push_back(
        {{resource::kCsiNode, action::kUpdate}, after_csi_node_updated, "a driver's limit rose"});
    return all;
  }

 private:
  struct Count {
    Symbol driver;  // The one that would be over its limit, if any.
    std::int64_t limit = 0;
    std::int64_t used = 0;
    std::int64_t added = 0;
    Status error;
  };

  static Hint after_pod_deleted(const Handle& handle, const Pod&, const Change& change) {
    const Pod& gone = *change.old_as<Pod>();
    if (!held_a_place(gone, handle.behaviour()))
      return Hint::skip("the deleted pod was on no node");
    return std::ranges::any_of(gone.spec->volumes, may_attach)
               ? Hint::queue("the deleted pod may have freed an attachment")
               : Hint::skip("the deleted pod had no volume to attach");
  }

  static Hint after_detached(const Handle&, const Pod& waiting, const Change& change) {
    for (const PodVolume& volume : waiting.spec->volumes) {
      if (volume.source == PodVolume::Source::Claim)
        return Hint::queue("an attachment was freed, and the pod's claim may need it");
      const InTreePlugin* plugin = in_tree_plugin(volume.disk.type);
      if (plugin && plugin->driver == change.old_as<VolumeAttachment>()->attacher) {
        return Hint::queue("an attachment of the pod's driver was freed");
      }
    }
    return Hint::skip("the pod names no claim, and no volume of that driver");
  }

  static Hint after_csi_node_updated(const Handle&, const Pod&, const Change& change) {
    for (const auto& [driver, limit] : change.new_as<CsiNode>()->attach_limits) {
      if (limit > change.old_as<CsiNode>()->attach_limit(driver).value_or(0))
        return Hint::queue("a driver's limit rose");
    }
    return Hint::skip("no driver's limit rose");
  }

  // Whether the pod would fit even if every volume on the node were a different one of its
  // driver's. This spares most nodes the look-up of each claim.
  bool is_far_from_limits(const NodeInfo& node, const CsiNode& limits,
                          const ObjectStore& objects) const {
    std::int64_t lowest = INT64_MAX;
    for (const Attachable& volume : wanted_) {
      if (const auto limit = limits.attach_limit(volume.driver))
        lowest = std::min<std::int64_t>(lowest, *limit);
    }
    if (lowest == INT64_MAX) return true;
    std::size_t most = wanted_.size() + attachments_.on(node.name, objects).size();
    for (const PodRef& pod : node.pods) most += pod->spec->volumes.size();
    return std::cmp_less_equal(most, lowest);
  }

  Count count_on(const NodeInfo& node, const ObjectStore& objects) const {
    const CsiNode* limits = csi_nodes_.first_on(node.name, objects);
    if (!limits || is_far_from_limits(node, *limits, objects)) return {};
    std::vector<Attachable> attached;
    for (const PodRef& pod : node.pods) {
      Status status = add_attachables(*pod, objects, false, attached);
      if (!status.is_success()) return {.error = std::move(status)};
    }
    std::erase_if(attached, [&](const Attachable& volume) { return !volume.counts_on(*limits); });
    // A volume that is attached but in no pod's use is counted again for a pod that wants it.
    std::vector<Attachable> added = wanted_;
    std::erase_if(added, [&](const Attachable& volume) {
      return !volume.counts_on(*limits) || holds(attached, volume);
    });
    for (const VolumeAttachment* attachment : attachments_.on(node.name, objects)) {
      const VolumeRef volume = objects.find<PersistentVolume>(attachment->volume_name);
      if (!volume || volume->disk.type != Disk::Type::Csi) continue;
      const Attachable lingering{attachment->attacher, volume->disk.id};
      if (!holds(attached, lingering)) attached.push_back(lingering);
    }
    for (const auto& [driver, limit] : limits->attach_limits) {
      const Count count{driver, limit, std::ranges::count(attached, driver, &Attachable::driver),
                        std::ranges::count(added, driver, &Attachable::driver)};
      if (count.added > 0 && count.used + count.added > limit) return count;
    }
    return {};
  }

  ByNode<CsiNode> csi_nodes_;
  ByNode<VolumeAttachment> attachments_;
  std::vector<Attachable> wanted_;
  Status failure_;
  Status neighbour_error_;
};

}  // namespace

std::unique_ptr<Plugin> make_node_volume_limits() { return std::make_unique<NodeVolumeLimits>(); }

}  // namespace schedscope
