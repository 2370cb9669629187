#include "diagnose/questions/capacity.h"

#include <nlohmann/json.hpp>

#include "admission/resource_quota.h"
#include "api/devices.h"
#include "api/storage.h"
#include "api/workloads.h"
#include "controllers/ownership.h"
#include "diagnose/blockers/gaps.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"

namespace schedscope {
namespace {

// Makes what scaling up would: pods like one that exists, each with the claims that it needs.
class ReplicaMaker {
 public:
  ReplicaMaker(LoadedCluster& cluster, const Pod& pod, std::vector<Reason>& caveats)
      : cluster_(cluster),
        objects_(cluster.with_controllers().objects()),
        pod_(pod),
        gaps_(gaps_of(cluster, pod)),
        caveats_(caveats),
        pattern_(replica_of(pod)) {
    pattern_.erase("status");
    // Under any other owner, or none, the pod's own would take the copies and scale them away.
    pattern_["metadata"]["ownerReferences"] = parse_json(
        R"([{"apiVersion":"schedscope/v1","kind":"Count","name":"copies","uid":"copies","controller":true}])");
    pattern_["metadata"].erase("annotations");
    Json& spec = pattern_["spec"];
    spec["preemptionPolicy"] = "Never";
    spec.erase("schedulingGates");
    spec.erase("activeDeadlineSeconds");
    choose_placer(spec);
    choose_volumes(spec);
    choose_devices(spec);
    for (const Gap& gap : gaps_) caveats_.push_back(gap.message);
  }

  // A StatefulSet's next pods find the claims that earlier ones of their names left.
  std::string name(std::size_t number) const {
    return cat(is_stateful() ? pod_.controller->name : "copy", '-', number);
  }

  // The pod comes last.
  Json objects_for(const std::string& name, const ObjectStore& now) const {
    Json made = Json::array();
    Json copy = pattern_;
    copy["metadata"]["name"] = copy["metadata"]["uid"] = name;
    // A uid spares the copy admission, which its original has been through. It would also spare one
    // that names its node the kubelet's check.
    if (copy["spec"].contains("nodeName")) copy["metadata"].erase("uid");
    for (Json& volume : copy["spec"]["volumes"]) {
      const auto own = own_claims_.find(volume["name"].get<std::string>());
      if (own == own_claims_.end()) continue;
      const std::string claim_name = cat(own->first, '-', name);
      volume["persistentVolumeClaim"]["claimName"] = claim_name;
      if (now.find<PersistentVolumeClaim>(pod_.ns, claim_name)) continue;
      Json& claim = made.emplace_back(own->second);
      claim["metadata"] = {
          {"name", claim_name}, {"namespace", pod_.ns.view()}, {"uid", claim_name}};
    }
    made.push_back(std::move(copy));
    return made;
  }

 private:
  bool is_stateful() const {
    return pod_.controller && pod_.controller->kind == StatefulSet::kKind;
  }
  bool lacks(std::string_view topic) const {
    return std::ranges::any_of(gaps_,
                               [&](const Gap& gap) { return gap.decisive && gap.topic == topic; });
  }
  bool lacks_all(Symbol kind) const {
    return cluster_.is_dumped(pod_) && objects_.all(kind).empty();
  }

  void choose_placer(Json& spec) {
    const ObjectRef owner = find_owner(objects_, pod_);
    const std::string pinned =
        owner ? text_at(*owner->source, {"spec", "template", "spec", "nodeName"}) : "";
    const SchedulerConfig& config = cluster_.world().scheduler().config();
    if (!pinned.empty()) {
      spec["nodeName"] = pinned;
      for (const std::string_view key :
           split("overhead preemptionPolicy priority priorityClassName", " "))
        spec.erase(std::string(key));  // Admission sets these, and refuses them if they are given.
    } else if (!config.profile_for(pod_)) {
      spec["schedulerName"] = config.profiles.front().name.view();
      caveats_.push_back(Reason("Capacity.OtherScheduler")
                             .with("used", config.profiles.front().name)
                             .with("named", pod_.spec->scheduler_name));
    }
  }

  void choose_volumes(Json& spec) {
    Json kept = Json::array();
    for (std::size_t i = 0; i < pod_.spec->volumes.size(); ++i) {
      const PodVolume& volume = pod_.spec->volumes[i];
      const bool is_own = is_stateful() && volume.claim_name == cat(volume.name, '-', pod_.name());
      const bool is_made_anew = is_own || volume.source == PodVolume::Source::Ephemeral;
      const auto claim = objects_.find<PersistentVolumeClaim>(pod_.ns, volume.claim_name);
      if ((volume.has_claim() && lacks("volumes")) || (is_own && !claim) ||
          (is_made_anew && lacks_all(StorageClass::kKind))) {
        caveats_.push_back(Reason("Capacity.VolumeLeftOut").with("volume", volume.name));
        continue;
      }
      kept.push_back(spec["volumes"][i]);
      if (!is_own) continue;
      const Json original = plain_manifest(*claim);
      Json& blank = own_claims_[volume.name.str()] = only_fields(original, "apiVersion kind");
      blank["spec"] = only_fields(json_at(original, {"spec"}),
                                  "accessModes resources selector storageClassName volumeMode");
    }
    spec["volumes"] = std::move(kept);
  }

  void choose_devices(Json& spec) {
    const bool uses_template = std::ranges::any_of(
        pod_.spec->resource_claims,
        [](const PodResourceClaim& claim) { return !claim.template_name.empty(); });
    if (!lacks("devices") && !(uses_template && lacks_all(ResourceClaimTemplate::kKind))) return;
    spec.erase("resourceClaims");
    caveats_.push_back(Reason("Capacity.DevicesLeftOut"));
    for (const char* list : {"initContainers", "containers"}) {
      for (Json& container : spec[list]) {
        if (container.contains("resources")) container["resources"].erase("claims");
      }
    }
  }

  const LoadedCluster& cluster_;
  const ObjectStore& objects_;
  const Pod& pod_;
  const std::vector<Gap> gaps_;
  std::vector<Reason>& caveats_;
  Json pattern_;
  std::map<std::string, Json> own_claims_;  // Unbound and nameless, by the name of their volume.
};

// Null if something has deleted it.
PodRef try_copy(Sandbox& sandbox, const std::string& key, Json objects) {
  const auto find_copy = [&] { return sandbox.now().objects().find<Pod>(key); };
  // Short, so that a long count does not run into the flush.
  Json steps = Json::array({apply_step(std::move(objects))});
  steps.back()["wait"] = "10ms";
  sandbox.play(steps);
  if (const PodRef copy = find_copy(); copy && !copy->is_assigned())
    sandbox.play(Json::array({Json::object()}));
  return find_copy();
}

void tell_what_stops(Sandbox& sandbox, const Pod& copy, Capacity& capacity) {
  constexpr std::size_t kNodesShown = 20;
  if (copy.is_assigned()) {
    capacity.message = Reason("Capacity.KubeletRefuses")
                           .with("node", copy.node_name)
                           .with("message", copy.status_message);
    return;
  }
  // Preemption was ruled out.
  capacity.message = Reason::verbatim(without_preemption(why_waiting(sandbox.now(), copy)));
  capacity.groups = survey_nodes(sandbox, copy, kNodesShown).groups;
}

}  // namespace

Capacity capacity_for(LoadedCluster& cluster, std::string_view key, std::size_t limit) {
  const World& start = cluster.with_controllers();
  PodRef pod = start.objects().find<Pod>(key);
  if (!pod) pod = cluster.find_pod(key);
  Capacity capacity{.caveats = cluster.warnings_added_by(start)};
  const ReplicaMaker maker(cluster, *pod, capacity.caveats);
  Sandbox sandbox(start);
  for (std::size_t number = 0; capacity.copies < limit; ++number) {
    const std::string name = maker.name(number);
    const ObjectStore& objects = sandbox.now().objects();
    if (objects.find<Pod>(pod->ns, name)) continue;
    PodRef copy;
    try {
      copy = try_copy(sandbox, object_key(pod->ns, name), maker.objects_for(name, objects));
    } catch (const InputError& error) {
      if (!is_quota_refusal(error)) throw;
      capacity.message = error.cause();
      return capacity;
    }
    if (!copy || !copy->is_assigned() || copy->is_finished()) {
      if (copy) tell_what_stops(sandbox, *copy, capacity);
      return capacity;
    }
    ++capacity.copies;
    ++capacity.nodes[copy->node_name.str()];
  }
  capacity.at_least = true;
  return capacity;
}

}  // namespace schedscope
