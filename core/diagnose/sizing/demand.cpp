#include "diagnose/sizing/demand.h"

#include <nlohmann/json.hpp>

#include "api/storage.h"
#include "api/workloads.h"
#include "diagnose/manifests.h"
#include "diagnose/platform/node_marks.h"
#include "sim/steps.h"

namespace schedscope {
namespace {

constexpr std::string_view kKindsOfNodes =
    "Node NodeGroup CSINode VolumeAttachment CSIStorageCapacity ResourceSlice Event";
constexpr std::string_view kKindsThatMakePods =
    "Deployment ReplicaSet ReplicationController StatefulSet Job CronJob";

const Json& controller_in(const Json& manifest) {
  static const Json kNone;
  for (const Json& owner : json_at(manifest, {"metadata", "ownerReferences"})) {
    if (json_at(owner, {"controller"}) == true) return owner;
  }
  return kNone;
}

// What the controller added to pin the pod is dropped.
Json daemon_set_behind(const Json& pod, const Json& owner) {
  Json spec = json_at(pod, {"spec"});
  spec.erase("nodeName");
  if (!json_at(spec, {"affinity", "nodeAffinity", kRequiredRules}).is_null()) {
    Json& rules = spec["affinity"]["nodeAffinity"];
    Json& terms = rules[kRequiredRules]["nodeSelectorTerms"];
    for (Json& term : terms) term.erase("matchFields");
    if (std::ranges::any_of(terms, &Json::empty)) rules.erase(kRequiredRules);
  }
  // Admission sets these, and would look for classes that the input may lack.
  for (const std::string_view key :
       split("overhead preemptionPolicy priority priorityClassName runtimeClassName", " "))
    spec.erase(std::string(key));
  const Json& own_labels = json_at(pod, {"metadata", "labels"});
  Json labels = own_labels.empty() ? json_field("daemon", owner["name"]) : own_labels;
  labels.erase("controller-revision-hash");
  labels.erase("pod-template-generation");
  Json daemons = {{"apiVersion", "apps/v1"}, {"kind", "DaemonSet"}};
  daemons["metadata"] = only_fields(owner, "name uid");
  daemons["metadata"]["namespace"] = json_at(pod, {"metadata", "namespace"});
  daemons["spec"]["selector"]["matchLabels"] = labels;
  daemons["spec"]["template"] = {{"metadata", json_field("labels", labels)}, {"spec", spec}};
  return daemons;
}

class DemandReader {
 public:
  explicit DemandReader(const LoadedCluster& cluster)
      : objects_(cluster.objects()),
        profiles_(cluster.given().scheduler->profiles),
        lacks_claims_(!cluster.dumped_namespaces().empty() &&
                      objects_.all(PersistentVolumeClaim::kKind).empty()) {}

  void read(std::string_view json) {
    const std::string kind = text_at(json, {"kind"});
    if (kind == "ResourceSlice" || kind == "CSINode") has_driver_objects = true;
    if (has_word(kKindsOfNodes, kind)) return;
    if (kind == "Pod") return read_pod(parse_json(json));
    if (!has_word(kKindsThatMakePods, kind)) return add(demand.setting, json);
    Json workload = parse_json(json);
    // To change the template of a cluster's own workload would start a rollout.
    if (json_at(workload, {"metadata", "uid"}).is_null() &&
        json_at(workload, {"spec", "template", "spec"}).is_object())
      release(workload["spec"]["template"]["spec"]);
    add(demand.workloads, json_text(workload));
  }

  SizingInput demand;
  bool has_driver_objects = false;
  bool has_left_out_claims = false;
  bool has_released_pods = false;

 private:
  static void add(std::string& list, std::string_view json) {
    list += cat(list.empty() ? "" : ",", json);
  }

  void read_pod(Json pod) {
    const Json owner = controller_in(pod);
    const Json& phase = json_at(pod, {"status", "phase"});
    const Json& owner_kind = json_at(owner, {"kind"});
    if (owner_kind == "Node" || !json_at(pod, {"metadata", "deletionTimestamp"}).is_null()) return;
    if (owner_kind == "DaemonSet") {
      const std::string key =
          cat(pod["metadata"].value("namespace", "default"), '/', owner.value("name", ""));
      if (!objects_.find<DaemonSet>(key) && inferred_.insert(key).second)
        add(demand.setting, json_text(daemon_set_behind(pod, owner)));
      return;
    }
    if (phase == "Succeeded" || phase == "Failed") return;
    pod["spec"].erase("nodeName");
    pod["spec"].erase("activeDeadlineSeconds");
    release(pod["spec"]);
    if (lacks_claims_) leave_out_claims(pod["spec"]);
    pod["status"] = only_fields(json_at(pod, {"status"}), "resourceClaimStatuses");
    // So that it comes back if it is preempted or its node is lost, and still needs room.
    if (owner.is_null()) {
      const Json& name = json_at(pod, {"metadata", "name"});
      pod["metadata"]["ownerReferences"].push_back({{"apiVersion", "schedscope/v1"},
                                                    {"kind", "Pod"},
                                                    {"name", name.is_null() ? Json("pod") : name},
                                                    {"uid", "itself"},
                                                    {"controller", true}});
    }
    add(demand.workloads, json_text(pod));
  }

  // A pod needs room whoever lets it in.
  void release(Json& spec) {
    const Json& name = json_at(spec, {"schedulerName"});
    const bool is_foreign =
        name.is_string() &&
        std::ranges::count(profiles_, Symbol(name.get<std::string>()), &Profile::name) == 0;
    has_released_pods |= is_foreign || !json_at(spec, {"schedulingGates"}).empty();
    spec.erase("schedulingGates");
    if (is_foreign) spec["schedulerName"] = profiles_.front().name.view();
  }

  void leave_out_claims(Json& spec) {
    Json kept = Json::array();
    for (const Json& volume : spec["volumes"]) {
      if (!volume.contains("persistentVolumeClaim") && !volume.contains("ephemeral"))
        kept.push_back(volume);
    }
    has_left_out_claims |= kept.size() < spec["volumes"].size();
    spec["volumes"] = std::move(kept);
  }

  const ObjectStore& objects_;
  const std::vector<Profile>& profiles_;
  const bool lacks_claims_;
  std::set<std::string> inferred_;
};

// Manifests count on the cluster's classes, and seldom bring their own.
std::vector<Json> classes_to_assume(const LoadedCluster& cluster) {
  const ObjectStore& objects = cluster.objects();
  if (!cluster.dumped_namespaces().empty() || !objects.all(StorageClass::kKind).empty() ||
      !objects.all(PersistentVolume::kKind).empty())
    return {};
  std::set<std::string> names;
  objects.each<PersistentVolumeClaim>(
      [&](const PersistentVolumeClaim& claim) { names.insert(claim.storage_class.str()); });
  std::vector<Json> classes;
  for (const std::string& name : names) {
    Json& made = classes.emplace_back(parse_json(
        R"({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "provisioner": "disk.example.com", "volumeBindingMode": "WaitForFirstConsumer"})"));
    made["metadata"]["name"] = name.empty() ? "assumed-default" : name;
    if (name.empty())
      made["metadata"]["annotations"]["storageclass.kubernetes.io/is-default-class"] = "true";
  }
  return classes;
}

void add_disk_zone_keys(const NodeSelector& selector, std::set<Symbol>& keys) {
  for (const NodeSelectorTerm& term : selector.terms) {
    for (const Requirement& each : term.labels) {
      if (is_disk_zone_key(each.key)) keys.insert(each.key);
    }
  }
}

}  // namespace

SizingInput demand_of(const LoadedCluster& cluster) {
  DemandReader reader(cluster);
  const std::vector<Json> classes = classes_to_assume(cluster);
  for (const Json& each : classes) reader.read(json_text(each));
  bool skips_steps = false;
  for (const Step& step : cluster.given().steps) {
    const auto* apply = std::get_if<Step::Apply>(&step.action);
    skips_steps |= !apply && !std::holds_alternative<Step::Wait>(step.action);
    if (!apply || step.refused) continue;
    for (const Step::Item& item : apply->items) {
      if (apply->copies == 0) reader.read(item.json);
      for (std::int32_t number = 1; number <= apply->copies; ++number)
        reader.read(numbered_copy(item.json, number));
    }
  }
  SizingInput& demand = reader.demand;
  cluster.objects().each<PersistentVolume>([&](const PersistentVolume& volume) {
    if (volume.node_affinity) add_disk_zone_keys(*volume.node_affinity, demand.disk_zone_keys);
  });
  cluster.objects().each<StorageClass>([&](const StorageClass& each) {
    add_disk_zone_keys(each.allowed_topologies, demand.disk_zone_keys);
  });
  if (!classes.empty()) demand.caveats.push_back(Reason("Sizing.ClassesAssumed"));
  if (reader.has_left_out_claims) demand.caveats.push_back(Reason("Sizing.ClaimsLeftOut"));
  if (reader.has_released_pods) demand.caveats.push_back(Reason("Sizing.HeldPodsCounted"));
  if (skips_steps) demand.caveats.push_back(Reason("Sizing.StepsLeftOut"));
  if (reader.has_driver_objects) demand.caveats.push_back(Reason("Sizing.DriversLeftOut"));
  return std::move(demand);
}

}  // namespace schedscope
