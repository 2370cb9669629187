#include "plugins/volumes/volume_binding.h"

#include "cluster/storage_classes.h"
#include "framework/cycle.h"
#include "plugins/volumes/pod_claims.h"
#include "plugins/volumes/volume_commit.h"
#include "plugins/volumes/volume_search.h"

namespace schedscope {
namespace {

constexpr Millis kVolumePollInterval = kSecond;

bool has_claims(const Pod& pod) {
  return std::ranges::any_of(pod.spec->volumes, &PodVolume::has_claim);
}

// `claim` is null if it does not exist.
PreFilterResult check_usable(const Pod& pod, const PodVolume& volume,
                             const PersistentVolumeClaim* claim) {
  const bool is_ephemeral = volume.source == PodVolume::Source::Ephemeral;
  if (!claim && !is_ephemeral) return reject_missing_claim(pod, volume);
  const std::string name = volume.claim_name_in(pod.name());
  const std::string subject = cat("persistentvolumeclaim \"", name, '"');
  Detail detail;
  detail.say("claim ").operand("claim", name);
  if (!claim) {
    return reject_volume(volume,
                         cat("waiting for ephemeral volume controller to create the ", subject),
                         detail.say(" has not been made from its template yet"));
  }
  if (claim->phase == PersistentVolumeClaim::Phase::Lost) {
    return reject_volume(
        volume, cat(subject, " bound to non-existent persistentvolume \"", claim->volume_name, '"'),
        detail.say(" has lost its volume ").operand("volume", claim->volume_name));
  }
  if (claim->is_terminating()) {
    return reject_volume(volume, cat(subject, " is being deleted"),
                         detail.say(" is being deleted"));
  }
  if (is_ephemeral && !claim->is_owned_by(pod)) {
    return reject_volume(
        volume, not_owner(*claim, pod),
        detail.say(
            " has the name that this ephemeral volume needs, but was not made for this pod"));
  }
  return {};
}

PreFilterResult reject_unbound(const PodVolume& volume, const PersistentVolumeClaim& claim,
                               const ObjectStore& objects) {
  Detail detail;
  detail.say("claim ").operand("claim", claim.name());
  if (!claim.volume_name.empty()) {
    detail.say(" names volume ")
        .operand("volume", claim.volume_name)
        .say(", but is not bound to it yet");
  } else if (claim.storage_class.empty()) {
    detail.say(" is not bound, and has no class to make it a volume");
  } else {
    detail.say(" is not bound, and its class ")
        .operand("class", claim.storage_class)
        .say(class_of(claim, objects) ? " binds before a node is chosen" : " does not exist");
  }
  return reject_volume(volume, "pod has unbound immediate PersistentVolumeClaims", detail);
}

Hint after_storage_class_changed(const Handle&, const Pod&, const Change& change) {
  if (!change.before) return Hint::queue("the new class may be one that a claim names");
  return change.old_as<StorageClass>()->allowed_topologies ==
                 change.new_as<StorageClass>()->allowed_topologies
             ? Hint::skip("the class's allowed topologies are unchanged")
             : Hint::queue("the class's allowed topologies changed");
}

Hint after_migration_changed(const Handle&, const Pod&, const Change& change) {
  if (!change.before) return Hint::queue("a node has reported its storage drivers");
  return change.old_as<CsiNode>()->migrated_plugins == change.new_as<CsiNode>()->migrated_plugins
             ? Hint::skip("the node's migrated plugins are unchanged")
             : Hint::queue("the node's migrated plugins changed");
}

Hint after_capacity_changed(const Handle&, const Pod&, const Change& change) {
  if (!change.before) return Hint::queue("a driver has reported storage capacity");
  return change.new_as<CsiStorageCapacity>()->largest_volume >
                 change.old_as<CsiStorageCapacity>()->largest_volume
             ? Hint::queue("a larger volume can now be made")
             : Hint::skip("no larger volume can be made than before");
}

// Kubernetes looks only at inline volumes here, although it is claims that need the capacity.
Hint after_driver_updated(const Handle&, const Pod& waiting, const Change& change) {
  const CsiDriver& driver = *change.new_as<CsiDriver>();
  if (driver.reports_capacity || !change.old_as<CsiDriver>()->reports_capacity) {
    return Hint::skip("the driver has not stopped reporting capacity");
  }
  for (const PodVolume& volume : waiting.spec->volumes) {
    if (volume.disk.driver == driver.key)
      return Hint::queue("the pod's driver has stopped reporting capacity");
  }
  return Hint::skip("the pod has no inline volume of this driver");
}

class VolumeBinding : public Plugin {
 public:
  explicit VolumeBinding(Millis bind_timeout)
      : Plugin("VolumeBinding", {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score,
                                 Point::Reserve, Point::PreBind}),
        bind_timeout_(bind_timeout) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    const Pod& pod = cycle.pod;
    const ObjectStore& objects = cycle.handle.objects;
    was_filtered_ = false;
    if (!has_claims(pod)) return {Status::skip()};
    search_.clear();
    PreFilterResult result;
    for (const PodVolume& volume : pod.spec->volumes) {
      if (!volume.has_claim()) continue;
      const VolumeClaimRef claim = find_claim(objects, pod, volume);
      PreFilterResult usable = check_usable(pod, volume, claim.get());
      if (!usable.status.is_success()) return usable;
      if (claim->is_bound()) {
        search_.add_bound(volume, claim, objects);
      } else if (claim->volume_name.empty() && waits_for_consumer(*claim, objects)) {
        search_.add_unbound(volume, claim, objects, reservations(cycle.handle));
      } else if (result.status.is_success()) {
        result = reject_unbound(volume, *claim, objects);
      }
    }
    return result;
  }

  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    was_filtered_ = true;
    return filter_each(nodes, verdicts, [&](const NodeInfo& node) {
      const unsigned obstacles =
          search_.obstacles_on(*node.node, cycle.handle.objects, nullptr, nullptr);
      if ((obstacles & VolumeSearch::kError) != 0) return Verdict(Code::Error);
      return obstacles == 0 ? Verdict() : Verdict::unresolvable(obstacles);
    });
  }

  std::vector<std::string> reasons(const Cycle& cycle, Verdict verdict) const override {
    if (verdict.code() == Code::Error) return {search_.error()};
    std::vector<std::string> all;
    const auto add = [&](VolumeSearch::Obstacle obstacle, const char* reason) {
      if ((verdict.cause() & obstacle) != 0) all.emplace_back(reason);
    };
    add(VolumeSearch::kOutOfReach, cycle.handle.behaviour().volume_messages_reworded
                                       ? "node(s) didn't match PersistentVolume's node affinity"
                                       : "node(s) had volume node affinity conflict");
    add(VolumeSearch::kNoVolume, "node(s) didn't find available persistent volumes to bind");
    add(VolumeSearch::kNoSpace, "node(s) did not have enough free storage");
    add(VolumeSearch::kVolumeMissing,
        "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)");
    return all;
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, Verdict) const override {
    Detail detail;
    search_.obstacles_on(*node.node, cycle.handle.objects, nullptr, &detail);
    return detail;
  }

  // Scoring by capacity needs a feature gate that is off.
  Status pre_score(Cycle&, NodeSpan) override { return Status::skip(); }

  std::string missing_state_error(Point point) const override {
    return point == Point::Filter ? "not found" : "";
  }

  Status reserve(Cycle& cycle, const Pod& pod) override {
    if (!cycle.was_pre_filtered(*this)) return Status::error("not found");
    if (!was_filtered_ || !search_.has_unbound()) return {};
    VolumePlan plan;
    const Node& node = *cycle.handle.cache().find_node(pod.node_name)->node;
    search_.obstacles_on(node, cycle.handle.objects, &plan, nullptr);
    reservations(cycle.handle).assume(pod, std::move(plan));
    return {};
  }

  void unreserve(Handle& handle, const Pod& pod) override {
    if (has_claims(pod)) reservations(handle).forget(pod);
  }

  TimedStatus pre_bind(Handle& handle, const Pod& pod, Millis waited) override {
    const VolumePlan* plan = has_claims(pod) ? reservations(handle).plan_for(pod) : nullptr;
    if (!plan) return {};
    Status status(Code::Wait);
    if (waited == 0) {
      if (Status written = publish_plan(handle, pod, *plan); !written.is_success())
        status = written;
    } else if (waited < bind_timeout_) {
      status = check_plan(handle.objects, pod, *plan);
    }
    if (status.code == Code::Wait && waited >= bind_timeout_)
      status = Status::error("context deadline exceeded");

    if (status.code == Code::Wait) return {{Code::Wait, awaited(*plan)}, kVolumePollInterval};
    if (!status.is_success()) return {Status::error(cat("binding volumes: ", status.message()))};
    reservations(handle).forget(pod);
    return {};
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    constexpr Actions kAddOrUpdate = action::kAdd | action::kUpdate;
    return {{{{resource::kStorageClass, kAddOrUpdate},
              after_storage_class_changed,
              "the class is new, or its allowed topologies changed"},
             on_own_claim(kAddOrUpdate, OwnClaims::NamedAndEphemeral),
             {{resource::kPersistentVolume, kAddOrUpdate}},
             on_node(behaviour, action::kAdd | action::kUpdateNodeLabel),
             {{resource::kCsiNode, kAddOrUpdate},
              after_migration_changed,
              "the CSINode is new, or its migrated plugins changed"},
             {{resource::kCsiDriver, action::kUpdate},
              after_driver_updated,
              "the driver of an inline volume stops reporting capacity"},
             {{resource::kCsiStorageCapacity, kAddOrUpdate},
              after_capacity_changed,
              "the report is new, or allows a larger volume"}}};
  }

 private:
  static VolumeReservations& reservations(Handle& handle) {
    return handle.state.memory.get<VolumeReservations>();
  }

  static std::string awaited(const VolumePlan& plan) {
    std::vector<std::string> parts;
    parts.reserve(plan.matches.size() + plan.to_provision.size());
    for (const auto& [claim, volume] : plan.matches) {
      parts.push_back(cat("claim ", claim->name(), " to be bound to volume ", volume->key));
    }
    for (const VolumeClaimRef& claim : plan.to_provision) {
      parts.push_back(cat("a volume to be made for claim ", claim->name()));
    }
    return cat("waiting for ", join(parts, " and "));
  }

  Millis bind_timeout_;
  VolumeSearch search_;
  bool was_filtered_ = false;  // A profile may leave Filter out, and then nothing is reserved.
};

}  // namespace

std::unique_ptr<Plugin> make_volume_binding(VolumeBindingArgs args) {
  return std::make_unique<VolumeBinding>(args.bind_timeout);
}

}  // namespace schedscope
