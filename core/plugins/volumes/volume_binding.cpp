#include "plugins/volumes/volume_binding.h"

#include "cluster/storage_classes.h"
#include "framework/cycle.h"
#include "plugins/volumes/pod_claims.h"
#include "plugins/volumes/storage_score.h"
#include "plugins/volumes/volume_commit.h"
#include "plugins/volumes/volume_search.h"

namespace schedscope {
namespace {

constexpr Millis kVolumePollInterval = kSecond;

bool has_claims(const Pod& pod) {
  const bool has_any = std::ranges::any_of(pod.spec->volumes, &PodVolume::has_claim);
  if (has_any) require_full_engine();
  return has_any;
}

class VolumeBinding : public Plugin {
 public:
  explicit VolumeBinding(VolumeBindingArgs args)
      : Plugin("VolumeBinding", {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score,
                                 Point::Reserve, Point::PreBind}),
        args_(std::move(args)) {}

  // The rule: the node must reach the volume of each bound claim. For each other claim it must have
  // a free volume, or be able to get a new one.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    const auto [obstacles, error] = cycle.state.read<VolumeSearch>().find_pod_volumes(*node.node);
    if (!error.empty()) return Status::error(std::string(error));
    if (obstacles == 0) return Status::success();

    Status status(Code::UnschedulableAndUnresolvable);
    const auto add = [&, found = obstacles](VolumeSearch::Obstacle obstacle, const char* reason) {
      if ((found & obstacle) != 0) status.reasons.emplace_back(reason);
    };
    add(VolumeSearch::kOutOfReach, cycle.handle.behaviour().volume_affinity_message_reworded
                                       ? "node(s) didn't match PersistentVolume's node affinity"
                                       : "node(s) had volume node affinity conflict");
    add(VolumeSearch::kNoVolume, "node(s) didn't find available persistent volumes to bind");
    add(VolumeSearch::kNoSpace, "node(s) did not have enough free storage");
    add(VolumeSearch::kVolumeMissing,
        "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)");
    return status;
  }

  // A claim is either bound, or waits for the scheduler (WaitForFirstConsumer). Any other is for
  // the volume controller to bind, and no node will do until it has.
  PreFilterResult pre_filter(Cycle& cycle) const override {
    const Pod& pod = cycle.pod;
    const ObjectStore& objects = cycle.handle.objects;
    if (!has_claims(pod)) return {Status::skip()};
    require_full_engine();
    VolumeSearch& search = cycle.state.write(VolumeSearch(cycle.handle));
    PreFilterResult result;
    for (const PodVolume& volume : pod.spec->volumes) {
      if (!volume.has_claim()) continue;
      const VolumeClaimRef claim = find_claim(objects, pod, volume);
      PreFilterResult usable = check_usable(pod, volume, claim.get());
      if (!usable.status.is_success()) return usable;
      if (claim->is_bound()) {
        search.add_bound(volume, claim);
      } else if (claim->volume_name.empty() && waits_for_consumer(*claim, objects)) {
        search.add_unbound(volume, claim, reservations(cycle.handle));
      } else if (result.status.is_success()) {
        result = reject_volume(volume, "pod has unbound immediate PersistentVolumeClaims",
                               why_not_bound(*claim, objects));
      }
    }
    return result;
  }

  Status pre_score(Cycle& cycle, NodeSpan) const override {
    if (!cycle.handle.behaviour().storage_capacity_scoring) return Status::skip();
    return cycle.ran_pre_filter(*this) ? Status::success() : Status::error("not found");
  }

  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    if (!has_chosen_volumes(cycle)) return {};
    require_full_engine();
    return {storage_score(cycle.state.read<VolumeSearch>(), *node.node, args_.shape)};
  }

  // Sets the chosen volumes aside, so that the next pod does not choose them too.
  Status reserve(Cycle& cycle, const Pod& pod) const override {
    if (!cycle.ran_pre_filter(*this)) return Status::error("not found");
    if (!has_chosen_volumes(cycle)) return Status::success();
    require_full_engine();
    VolumePlan plan;
    cycle.state.read<VolumeSearch>().find_pod_volumes(
        *cycle.handle.cache().find_node(pod.node_name)->node, &plan);
    reservations(cycle.handle).assume(pod, std::move(plan));
    return Status::success();
  }

  void unreserve(Handle& handle, const Pod& pod) const override {
    if (has_claims(pod)) reservations(handle).forget(pod);
  }

  PreBindPreFlight pre_bind_pre_flight(Handle& handle, const Pod& pod) const override {
    return {.has_work = has_claims(pod) && reservations(handle).plan_for(pod) != nullptr,
            .allows_parallel = true};
  }

  TimedStatus pre_bind(Handle& handle, const Pod& pod, Millis waited) const override {
    const VolumePlan* plan = has_claims(pod) ? reservations(handle).plan_for(pod) : nullptr;
    if (!plan) return {};
    require_full_engine();
    Status status(Code::Wait);
    if (waited == 0) {
      if (Status written = publish_plan(handle, pod, *plan); !written.is_success())
        return {written};
    } else if (waited < args_.bind_timeout) {
      status = check_plan(handle.objects, pod, *plan);
    }
    if (status.code == Code::Wait && waited >= args_.bind_timeout)
      status = Status::error("context deadline exceeded");

    if (status.code == Code::Wait) return {status, kVolumePollInterval, awaited(*plan)};
    if (!status.is_success()) return {Status::error(cat("binding volumes: ", status.message()))};
    reservations(handle).forget(pod);
    return {};
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    constexpr Actions kAddOrUpdate = action::kAdd | action::kUpdate;
    return {{{{resource::kStorageClass, kAddOrUpdate},
              after_storage_class_changed,
              Reason("VolumeBinding.WhenClassChanges")},
             on_own_claim(kAddOrUpdate, OwnClaims::NamedAndEphemeral),
             {{resource::kPersistentVolume, kAddOrUpdate}},
             on_node(behaviour, action::kAdd | action::kUpdateNodeLabel),
             {{resource::kCsiNode, kAddOrUpdate},
              after_migration_changed,
              Reason("VolumeBinding.WhenMigrationChanges")},
             {{resource::kCsiDriver, action::kUpdate},
              after_driver_updated,
              Reason("VolumeBinding.WhenCapacityUnreported")},
             {{resource::kCsiStorageCapacity, kAddOrUpdate},
              after_capacity_changed,
              Reason("VolumeBinding.WhenCapacityGrows")}}};
  }

  static Hint after_storage_class_changed(const Handle&, const Pod&, const Change& change) {
    if (!change.before) return Hint::queue("VolumeBinding.NewClass");
    return change.old_as<StorageClass>()->allowed_topologies ==
                   change.new_as<StorageClass>()->allowed_topologies
               ? Hint::skip("VolumeBinding.TopologiesUnchanged")
               : Hint::queue("VolumeBinding.TopologiesChanged");
  }

  static Hint after_migration_changed(const Handle&, const Pod&, const Change& change) {
    if (!change.before) return Hint::queue("VolumeBinding.NewCsiNode");
    return change.old_as<CsiNode>()->migrated_plugins == change.new_as<CsiNode>()->migrated_plugins
               ? Hint::skip("VolumeBinding.MigrationUnchanged")
               : Hint::queue("VolumeBinding.MigrationChanged");
  }

  static Hint after_capacity_changed(const Handle&, const Pod&, const Change& change) {
    if (!change.before) return Hint::queue("VolumeBinding.NewCapacity");
    return change.new_as<CsiStorageCapacity>()->largest_volume >
                   change.old_as<CsiStorageCapacity>()->largest_volume
               ? Hint::queue("VolumeBinding.CapacityGrew")
               : Hint::skip("VolumeBinding.CapacityDidNotGrow");
  }

  // Kubernetes looks only at inline volumes here, although it is claims that need the capacity.
  static Hint after_driver_updated(const Handle&, const Pod& waiting, const Change& change) {
    const CsiDriver& driver = *change.new_as<CsiDriver>();
    if (driver.reports_capacity || !change.old_as<CsiDriver>()->reports_capacity) {
      return Hint::skip("VolumeBinding.CapacityStillReported");
    }
    for (const PodVolume& volume : waiting.spec->volumes) {
      if (volume.disk.driver == driver.key) return Hint::queue("VolumeBinding.CapacityUnreported");
    }
    return Hint::skip("VolumeBinding.OtherDriver");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    Detail detail;
    cycle.state.read<VolumeSearch>().find_pod_volumes(*node.node, nullptr, &detail);
    return detail;
  }

 private:
  // A profile may leave Filter out, and then nothing was chosen.
  bool has_chosen_volumes(const Cycle& cycle) const {
    return has_claims(cycle.pod) && cycle.runs_filter(*cycle.profile.find(name())) &&
           cycle.state.read<VolumeSearch>().has_unbound();
  }

  // `claim` is null if it does not exist.
  static PreFilterResult check_usable(const Pod& pod, const PodVolume& volume,
                                      const PersistentVolumeClaim* claim) {
    const bool is_ephemeral = volume.source == PodVolume::Source::Ephemeral;
    if (!claim && !is_ephemeral) return reject_missing_claim(pod, volume);
    const std::string name = volume.claim_name_in(pod.name());
    const std::string subject = cat("persistentvolumeclaim \"", name, '"');
    if (!claim) {
      return reject_volume(volume,
                           cat("waiting for ephemeral volume controller to create the ", subject),
                           Reason("VolumeBinding.ClaimNotMadeYet").with("claim", name));
    }
    if (claim->phase == PersistentVolumeClaim::Phase::Lost) {
      return reject_volume(
          volume,
          cat(subject, " bound to non-existent persistentvolume \"", claim->volume_name, '"'),
          Reason("VolumeBinding.ClaimLost").with("claim", name).with("volume", claim->volume_name));
    }
    if (claim->is_terminating()) {
      return reject_volume(volume, cat(subject, " is being deleted"),
                           Reason("VolumeBinding.ClaimTerminating").with("claim", name));
    }
    if (is_ephemeral && !claim->is_owned_by(pod)) {
      return reject_volume(volume, not_owner(*claim, pod),
                           Reason("VolumeBinding.ClaimOfOtherPod").with("claim", name));
    }
    return {};
  }

  static Reason why_not_bound(const PersistentVolumeClaim& claim, const ObjectStore& objects) {
    Reason why = class_of(claim, objects) ? Reason("VolumeBinding.ClassBindsAtOnce")
                                          : Reason("VolumeBinding.NoSuchClass");
    if (claim.storage_class.empty()) why = Reason("VolumeBinding.NoClass");
    if (claim.volume_name.empty()) {
      return std::move(why).with("claim", claim.name()).with("class", claim.storage_class);
    }
    return Reason("VolumeBinding.NotBoundYet")
        .with("claim", claim.name())
        .with("volume", claim.volume_name);
  }

  static VolumeReservations& reservations(Handle& handle) {
    return handle.state.plugin_state.get<VolumeReservations>();
  }

  static Reason awaited(const VolumePlan& plan) {
    std::vector<Reason> parts;
    parts.reserve(plan.matches.size() + plan.to_provision.size());
    for (const auto& [claim, volume] : plan.matches) {
      parts.push_back(
          Reason("VolumeBinding.Binding").with("claim", claim->name()).with("volume", volume->key));
    }
    for (const VolumeClaimRef& claim : plan.to_provision) {
      parts.push_back(Reason("VolumeBinding.Provisioning").with("claim", claim->name()));
    }
    return Reason("VolumeBinding.Waiting").with("awaited", parts);
  }

  VolumeBindingArgs args_;
};

}  // namespace

std::unique_ptr<Plugin> make_volume_binding(VolumeBindingArgs args) {
  return std::make_unique<VolumeBinding>(std::move(args));
}

}  // namespace schedscope
