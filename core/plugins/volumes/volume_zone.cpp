#include "plugins/volumes/volume_zone.h"

#include "base/sort.h"
#include "cluster/storage_classes.h"
#include "framework/cycle.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

std::array<Symbol, 4> location_labels() {
  return {kBetaZoneLabel, kBetaRegionLabel, kZoneLabel, kRegionLabel};
}

std::vector<Requirement> location_of(const Object& volume) {
  std::vector<Requirement> location;
  for (const Symbol key : location_labels()) {
    const auto label = volume.labels.find(key);
    if (!label) continue;
    std::vector<Symbol> places = split_zones(*label);
    // Kubernetes passes over a label that it cannot parse.
    if (places.empty() || std::ranges::count(places, Symbol()) > 0) continue;
    sort_stably(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    location.push_back({key, Operator::In, std::move(places)});
  }
  return location;
}

// A volume's older label is also compared with a node's newer one, but not the other way round.
std::optional<Symbol> node_location(const Labels& labels, Symbol key) {
  if (const auto value = labels.find(key)) return value;
  if (key == kBetaZoneLabel) return labels.find(kZoneLabel);
  return key == kBetaRegionLabel ? labels.find(kRegionLabel) : std::nullopt;
}

class VolumeZone : public Plugin {
 public:
  VolumeZone() : Plugin("VolumeZone", {Point::PreFilter, Point::Filter}) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    needs_.clear();
    failure_ = {};
    for (const PodVolume& volume : cycle.pod.spec->volumes) {
      if (volume.source != PodVolume::Source::Claim) continue;
      failure_ = add_needs(cycle, volume);
      if (!failure_.status.is_success()) return failure_;
    }
    return {needs_.empty() ? Status::skip() : Status()};
  }

  bool filter(Cycle&, NodeSpan nodes, std::span<Verdict> verdicts) override {
    const auto keys = location_labels();
    return filter_each(nodes, verdicts, [&](const NodeInfo& node) {
      // Reached only in a profile that leaves out this plugin's PreFilter.
      if (!failure_.status.is_success()) return Verdict::unresolvable();
      const Labels& labels = node.node->labels;
      for (std::size_t i = 0; i < needs_.size(); ++i) {
        if (needs_[i].rule.accepts(node_location(labels, needs_[i].rule.key))) continue;
        // A node that says nothing of where it is may be anywhere.
        const bool is_located =
            std::ranges::any_of(keys, [&](Symbol key) { return labels.has(key); });
        return is_located ? Verdict::unresolvable(i) : Verdict();
      }
      return Verdict();
    });
  }

  std::vector<std::string> reasons(const Cycle&, Verdict) const override {
    if (!failure_.status.is_success()) return failure_.status.reasons;
    return {"node(s) had no available volume zone"};
  }

  Detail explain(const Cycle&, const NodeInfo& node, Verdict verdict) const override {
    if (!failure_.status.is_success()) return failure_.detail;
    const Need& need = needs_[verdict.cause()];
    Detail detail;
    detail.say("volume ")
        .operand("volume", need.volume->key)
        .say(" is in ")
        .operand("wanted", join(need.rule.values, " and "));
    if (const auto place = node_location(node.node->labels, need.rule.key)) {
      detail.say(", and the node is in ").operand("found", *place);
    } else {
      detail.say(", and the node has no label ").operand("key", need.rule.key);
    }
    return detail.at(need.mount->field());
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    return {{{{resource::kStorageClass, action::kAdd},
              after_class_added,
              "the class waits for a claim's first pod"},
             on_node(behaviour, action::kAdd | action::kUpdateNodeLabel),
             on_own_claim(action::kAdd | action::kUpdate, OwnClaims::Named),
             {{resource::kPersistentVolume, action::kAdd | action::kUpdate},
              after_volume_changed,
              "the volume is new, or its zone or region labels changed"}}};
  }

 private:
  struct Need {
    Requirement rule;
    const PersistentVolume* volume;
    const PodVolume* mount;
  };

  static Hint after_class_added(const Handle&, const Pod&, const Change& change) {
    return change.new_as<StorageClass>()->waits_for_consumer
               ? Hint::queue("claims of the new class need no volume until a node is chosen")
               : Hint::skip("claims of the new class must be bound first");
  }

  static Hint after_volume_changed(const Handle&, const Pod&, const Change& change) {
    if (!change.before) return Hint::queue("the new volume may be one that the pod lacks");
    return location_of(*change.before) == location_of(*change.after)
               ? Hint::skip("the volume's zone and region labels are unchanged")
               : Hint::queue("the volume's zone or region labels changed");
  }

  PreFilterResult add_needs(const Cycle& cycle, const PodVolume& mount) {
    const ObjectStore& objects = cycle.handle.objects;
    const VolumeClaimRef claim = find_claim(objects, cycle.pod, mount);
    if (!claim) return reject_missing_claim(cycle.pod, mount);
    Detail detail;
    detail.say("claim ").operand("claim", claim->name());
    if (claim->volume_name.empty()) {
      if (waits_for_consumer(*claim, objects)) return {};
      return reject_volume(mount, why_unbound(*claim, objects), detail.say(" has no volume yet"));
    }
    const VolumeRef volume = objects.find<PersistentVolume>(claim->volume_name);
    if (!volume) {
      return reject_volume(mount, not_found("persistentvolume", claim->volume_name),
                           detail.say(" is bound to volume ")
                               .operand("volume", claim->volume_name)
                               .say(", which does not exist"));
    }
    for (Requirement& rule : location_of(*volume))
      needs_.push_back({std::move(rule), volume.get(), &mount});
    return {};
  }

  static std::string why_unbound(const PersistentVolumeClaim& claim, const ObjectStore& objects) {
    if (claim.storage_class.empty())
      return "PersistentVolumeClaim had no pv name and storageClass name";
    if (class_of(claim, objects)) return "PersistentVolume had no name";
    return not_found("storageclass.storage.k8s.io", claim.storage_class.view());
  }

  std::vector<Need> needs_;
  PreFilterResult failure_;
};

}  // namespace

std::unique_ptr<Plugin> make_volume_zone() { return std::make_unique<VolumeZone>(); }

}  // namespace schedscope
