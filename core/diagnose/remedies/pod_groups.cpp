#include "diagnose/remedies/pod_groups.h"

#include "api/workloads.h"
#include "apiserver/pod_group_rules.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/typos.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

Json gang_of(std::size_t min_count) {
  return json_field("gang", json_field("minCount", min_count));
}

// For a field that cannot be changed. A null `value` removes it.
void make_group_again(const PodGroup& group, const char* field, const Json& value, Remedy& remedy) {
  Json manifest = only_fields(plain_manifest(group), "apiVersion kind metadata spec");
  Json edit{{"op", value.is_null() ? "remove" : "replace"}, {"path", cat("/spec/", field)}};
  if (value.is_null()) {
    manifest["spec"].erase(field);
  } else {
    manifest["spec"][field] = edit["value"] = value;
  }
  add_removal(remedy.steps, group);
  remedy.steps.push_back(apply_step(std::move(manifest)));

  // A cluster's own finalizer keeps a PodGroup for as long as a pod names it.
  remedy.script.act(cat("kubectl patch ", kubectl_target("podgroup", group.ns, group.name()),
                        " --type merge -p ", shell_word(R"({"metadata":{"finalizers":null}})")));
  remedy.script.replace({"podgroup", group.ns, group.name(), {}, Json::array({edit})});
  remedy.side_effects.push_back(Reason("SideEffect.PodGroupMadeAgain"));
  if (group.controller) {
    remedy.guard = Reason("Guard.PodGroupHasOwner")
                       .with("kind", group.controller->kind)
                       .with("owner", group.controller->name);
  }
}

// What the pod's owner would make if it were scaled up.
Json more_like(const Pod& pod, std::size_t count, const ObjectStore& objects) {
  Json made = Json::array();
  for (int number = 1; made.size() < count; ++number) {
    const std::string name = cat("new-member-", number);
    if (objects.find<Pod>(pod.ns, name)) continue;
    Json& replica = made.emplace_back(replica_of(pod));
    replica["metadata"]["name"] = replica["metadata"]["uid"] = name;
    replica.erase("status");
  }
  return made;
}

// Null if the owner cannot be scaled by that much.
Json scaling_patch(const Workload& owner, std::int64_t replicas) {
  if (owner.kind == DaemonSet::kKind) return nullptr;
  const auto* job = as<Job>(&owner);
  if (job && job->completions && *job->completions < replicas) return nullptr;
  return json_field("spec", json_field(job ? "parallelism" : "replicas", replicas));
}

}  // namespace

Remedies provide_pod_group(const LoadedCluster& cluster, const GroupStanding& standing) {
  const Symbol ns = standing.waiting.front()->ns;
  const std::string_view name = group_name(standing.key);
  Remedies out;
  if (const auto meant = intended_object<PodGroup>(name, cluster.objects(), ns)) {
    out.push_back({"correct-label", cost::kTypo,
                   Reason("Remedy.CorrectPodGroup").with("change", from_to(name, *meant)),
                   json_field("schedulingGroup", json_field("podGroupName", *meant))});
  }
  const std::string_view versions = served_group_versions(cluster.world().scenario().behaviour);
  const Json group{{"apiVersion", split(versions, " ").front()},
                   {"kind", "PodGroup"},
                   {"metadata", {{"name", name}, {"namespace", ns.view()}}},
                   {"spec", json_field("schedulingPolicy", gang_of(standing.members()))}};
  Remedy& remedy = out.emplace_back(Remedy{
      "create-pod-group", cost::kOperation,
      Reason("Remedy.CreatePodGroup").with("group", name).with("count", standing.members())});
  remedy.steps.push_back(apply_step(group));
  remedy.commands = {cat("printf %s ", shell_word(json_text(group)), " | kubectl create -f -")};
  return out;
}

Remedies add_members(const LoadedCluster& cluster, const GroupStanding& standing) {
  constexpr std::size_t kMostAdded = 1000;
  const Pod& pod = *standing.waiting.front();
  const std::size_t missing = standing.min_count() - standing.members();
  if (missing > kMostAdded) return {};
  Remedy remedy{"add-members", cost::kTweak};
  const PodOrigin origin(cluster.world(), pod);
  const Workload* owner = origin.workload();
  if (!owner) {
    remedy.summary = Reason("Remedy.AddMembers").with("count", missing).with("pod", pod.name());
    remedy.commands = {
        shell_comment(in_english(Reason("Remedy.AddMembersByHand").with("count", missing))),
        cat("kubectl get ", kubectl_target("pod", pod.ns, pod.name()), " -o yaml")};
    remedy.steps.push_back(apply_step(more_like(pod, missing, cluster.objects())));
    return {remedy};
  }
  // An owner that already wants enough pods is held back by something else.
  const std::int64_t replicas = owner->replicas + missing;
  const Json patch = scaling_patch(*owner, replicas);
  if (patch.is_null() || std::cmp_greater_equal(owner->replicas, standing.min_count())) return {};
  remedy.summary = Reason("Remedy.ScaleOwner")
                       .with("kind", owner->kind)
                       .with("owner", owner->name())
                       .with("change", from_to(cat(owner->replicas), cat(replicas)));
  remedy.commands = {
      patching_command(kubectl_target(owner->kind.view(), owner->ns, owner->name()), patch)};
  remedy.steps.push_back(patch_step(*owner, patch));
  if (!runs_workload_controllers(cluster.world()))
    remedy.steps.push_back(apply_step(more_like(pod, missing, cluster.objects())));
  return {remedy};
}

Remedies lower_min_count(const LoadedCluster& cluster, const GroupStanding& standing,
                         std::size_t count) {
  if (count <= standing.placed || count >= standing.min_count()) return {};
  const PodGroup& group = *standing.group;
  Remedy remedy{"lower-min-count", cost::kEviction,
                Reason("Remedy.LowerMinCount")
                    .with("group", group.name())
                    .with("change", from_to(cat(group.min_count), cat(count)))};
  remedy.side_effects = {Reason("SideEffect.StartsWithFewer").with("count", count)};
  if (!cluster.world().scenario().behaviour.pod_groups_are_beta) {
    make_group_again(group, "schedulingPolicy", gang_of(count), remedy);
    return {remedy};
  }
  const Json patch = json_field("spec", json_field("schedulingPolicy", gang_of(count)));
  remedy.steps.push_back(patch_step(group, patch));
  remedy.commands = {patching_command(kubectl_target("podgroup", group.ns, group.name()), patch)};
  return {remedy};
}

Remedies drop_topology(const GroupStanding& standing) {
  if (!standing.group || standing.group->topology_key.empty()) return {};
  const Symbol key = standing.group->topology_key;
  Remedy remedy{
      "drop-topology", cost::kEviction - 5,
      Reason("Remedy.DropTopology").with("group", standing.group->name()).with("key", key)};
  remedy.side_effects = {Reason("SideEffect.SpansDomains").with("key", key)};
  make_group_again(*standing.group, "schedulingConstraints", nullptr, remedy);
  return {remedy};
}

Remedies lift_gates(const GroupStanding& standing) {
  Remedy remedy{"remove-gate", cost::kTypo};
  const Json patch = json_field("spec", json_field("schedulingGates", nullptr));
  std::vector<std::string> names;
  for (const PodRef& pod : standing.held) {
    if (pod->spec->gates.empty()) continue;
    names.emplace_back(pod->name());
    remedy.steps.push_back(patch_step(*pod, patch));
    remedy.script.act(patching_command(kubectl_target("pod", pod->ns, pod->name()), patch));
  }
  if (names.empty()) return {};
  remedy.summary = Reason("Remedy.RemoveMembersGates").with("pods", first_few(names));
  remedy.side_effects = {Reason("SideEffect.GatedOnPurpose")};
  return {remedy};
}

std::vector<std::string> victims_of(const LoadedCluster& cluster, const GroupStanding& standing) {
  std::set<std::string> keys;
  if (const PlacementTrial* nearest = standing.nearest_placement()) {
    for (const MemberTrial& trial : nearest->trials)
      keys.insert(trial.victims.begin(), trial.victims.end());
  }
  if (const auto& preemption = standing.cycle->preemption) {
    for (const auto& unit : preemption->units) {
      if (unit.is_victim) keys.insert(unit.pods.begin(), unit.pods.end());
    }
  }
  // A group that waits for its victims need not look for them again.
  for (const PodRef& member : standing.waiting) {
    const Cache& cache = cluster.world().scheduler().state().cache;
    const NodeInfo* node = cache.find_node(member->nominated_node);
    if (!node) continue;
    for (const PodRef& other : node->pods) {
      if (other->is_being_preempted()) keys.insert(other->key);
    }
  }
  return {keys.begin(), keys.end()};
}

Remedies wait_for_victims(const LoadedCluster& cluster, const GroupStanding& standing) {
  Remedy remedy{"wait", 0, Reason("Remedy.WaitForGroupsVictims")};
  for (const std::string& key : victims_of(cluster, standing)) {
    const PodRef victim = cluster.objects().find<Pod>(key);
    if (victim && victim->is_terminating()) add_removal(remedy.steps, *victim);
  }
  return {remedy};
}

}  // namespace schedscope
