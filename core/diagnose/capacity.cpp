#include "diagnose/capacity.h"

#include <nlohmann/json.hpp>

#include "api/storage.h"
#include "diagnose/gaps.h"
#include "diagnose/manifests.h"
#include "diagnose/survey.h"

namespace schedscope {
namespace {

// Each copy of a StatefulSet's pod would get claims of its own, as would each ephemeral volume.
bool is_shared_by_copies(const Pod& pod, const PodVolume& volume, const ObjectStore& objects) {
  if (volume.source == PodVolume::Source::Inline) return true;
  const auto claim = objects.find<PersistentVolumeClaim>(pod.ns, volume.claim_name);
  return claim && claim->is_bound() && !volume.claim_name.ends_with(pod.name());
}

Json copy_of(const Case& subject, const Pod& pod, std::vector<std::string>& caveats) {
  Json copy = replica_of(pod);
  copy.erase("status");
  copy["metadata"].erase("ownerReferences");
  Json& spec = copy["spec"];
  spec["preemptionPolicy"] = "Never";
  spec.erase("schedulingGates");
  const SchedulerConfig& config = subject.world().scheduler().config();
  if (!config.profile_for(pod)) {
    spec["schedulerName"] = config.profiles.front().name.view();
    caveats.push_back(cat("The copies were placed by ", config.profiles.front().name, ", not by ",
                          pod.spec->scheduler_name, '.'));
  }
  Json shared = Json::array();
  for (std::size_t i = 0; i < pod.spec->volumes.size(); ++i) {
    const PodVolume& volume = pod.spec->volumes[i];
    if (is_shared_by_copies(pod, volume, subject.objects())) {
      shared.push_back(spec["volumes"][i]);
    } else {
      caveats.push_back(cat("The volume ", volume.name,
                            " was left out: its claim is unseen, unbound or one to a pod."));
    }
  }
  spec["volumes"] = std::move(shared);
  if (spec.erase("resourceClaims") > 0) {
    caveats.emplace_back("The pod's ResourceClaims were left out.");
    for (const char* list : {"initContainers", "containers"}) {
      for (Json& container : spec[list]) {
        if (container.contains("resources")) container["resources"].erase("claims");
      }
    }
  }
  for (const Gap& gap : gaps_of(subject, pod)) {
    if (gap.topic == "nodes" || gap.topic == "namespaces") caveats.push_back(gap.message);
  }
  return copy;
}

}  // namespace

Capacity capacity_for(Case& subject, std::string_view key, std::size_t limit) {
  const PodRef pod = subject.find_pod(key);
  Capacity capacity;
  Json copy = copy_of(subject, *pod, capacity.caveats);
  Sandbox& sandbox = subject.sandbox();
  sandbox.reset();
  for (std::size_t number = 1; capacity.copies < limit; ++number) {
    const std::string name = cat("copy-", number);
    if (sandbox.now().objects().find<Pod>(pod->ns, name)) continue;
    copy["metadata"]["name"] = copy["metadata"]["uid"] = name;
    const auto find_copy = [&] { return sandbox.now().objects().find<Pod>(pod->ns, name); };
    // Short, so that a long count does not run into the flush.
    Json steps = Json::array({apply_step(copy)});
    steps.back()["wait"] = "10ms";
    sandbox.play_alone(steps);
    if (!find_copy()->is_assigned()) sandbox.play_alone(in_one_go(Json::array()));
    const PodRef placed = find_copy();
    if (placed->is_assigned()) {
      ++capacity.copies;
      ++capacity.nodes[placed->node_name.str()];
      continue;
    }
    const std::string& failure = sandbox.now().scheduler().info_of(placed->uid)->last_failure;
    const std::size_t end = failure.find(". ");
    capacity.message = end == std::string::npos ? failure : failure.substr(0, end + 1);
    constexpr std::size_t kNodesShown = 20;
    capacity.groups = survey_nodes(sandbox, *placed, kNodesShown).groups;
    return capacity;
  }
  capacity.at_least = true;
  return capacity;
}

}  // namespace schedscope
