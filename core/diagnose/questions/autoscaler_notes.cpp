// What Cluster Autoscaler and Karpenter have said, and what their objects allow.

#include "api/amounts.h"
#include "autoscaler/scale_up.h"
#include "controllers/ownership.h"
#include "diagnose/messages/message.h"
#include "diagnose/owner.h"
#include "diagnose/questions/around_the_scheduler.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostPoolsTold = 8;

std::string describing(const Object& object) {
  return cat("kubectl describe ", kubectl_target(object.kind.view(), object.ns, object.name()));
}

// Empty if it may grow.
Reason trouble_of(const ScalingGroup& group) {
  if (group.backs_off && !group.error_code.empty())
    return Reason("Around.GroupBacksOffWithCode")
        .with("group", group.name)
        .with("code", group.error_code);
  if (group.backs_off) return Reason("Around.GroupBacksOff").with("group", group.name);
  if (group.is_unhealthy) return Reason("Around.GroupUnhealthy").with("group", group.name);
  if (group.is_at_max())
    return Reason("Around.GroupAtMax").with("group", group.name).with("max", group.max);
  return {};
}

// The event's own words, and then what each of its clauses means.
Note note_on_event(std::string_view topic, Reason finding, const ReportedEvent& event) {
  Note note{topic, std::move(finding), true, event.message};
  for (const DecodedMessage& message : decode_messages(event.message)) {
    for (const Clause& clause : message.clauses) {
      if (!clause.is_known) continue;
      std::vector<Reason> sentences{clause.meaning, clause.advice};
      std::erase(sentences, Reason());
      Reason detail = Reason("Around.Clause").with("sentences", sentences);
      if (!clause.pool.empty())
        detail = Reason("Around.ClauseOfPool").with("pool", clause.pool).with("clause", detail);
      if (std::ranges::count(note.details, detail) == 0) note.details.push_back(std::move(detail));
    }
  }
  return note;
}

void add_scale_up_notes(const Surroundings& around, const Pod& pod, std::vector<Note>& notes) {
  const ReportedEvent* event = around.scale_up_event(pod);
  if (!event) return;
  Reason finding("Around.DidNotScaleUp");
  if (event->reason == "TriggeredScaleUp") finding = Reason("Around.ScaledUp");
  if (event->reason == "FailedScaleUp") finding = Reason("Around.ScaleUpFailed");
  Note note = note_on_event("cluster-autoscaler", finding, *event);
  for (const ScalingGroup& group : around.reports.scaling_groups()) {
    const bool is_meant =
        event->message.find(group.name) != std::string::npos
            ? group.backs_off || group.is_unhealthy
            : event->reason != "TriggeredScaleUp" && (group.is_at_max() || group.backs_off);
    if (is_meant && note.details.size() < 2 * kMostPoolsTold)
      note.details.push_back(trouble_of(group));
  }
  notes.push_back(std::move(note));
}

Reason account_of_verdict(const PoolVerdict& verdict, const Pod& pod) {
  const KarpenterPool& pool = *verdict.pool;
  if (verdict.allows()) return Reason("Karpenter.Allows").with("pool", pool.name);
  if (!verdict.obstacle.empty())
    return Reason("Karpenter.Refuses").with("pool", pool.name).with("obstacle", verdict.obstacle);
  const Symbol resource = verdict.over_limit;
  const auto amounts = format_comparable(
      resource,
      {pool.limits.get(resource), pool.used.get(resource), pod.spec->request.total.get(resource)});
  return Reason("Karpenter.AtLimit")
      .with("pool", pool.name)
      .with("resource", resource)
      .with("limit", amounts[0])
      .with("used", amounts[1])
      .with("requested", amounts[2]);
}

Reason account_of_claim(const NodeClaim& claim) {
  Reason stage("Karpenter.NotInitialized");
  if (claim.awaited == "Launched") stage = Reason("Karpenter.NotLaunched");
  if (claim.awaited == "Registered") stage = Reason("Karpenter.NotRegistered");
  if (!claim.reason.empty())
    stage = Reason("Karpenter.StageWithReason").with("stage", stage).with("reason", claim.reason);
  return Reason("Karpenter.Claim").with("claim", claim.object->name()).with("stage", stage);
}

Note note_on_node_pools(const LoadedCluster& cluster, const Pod& pod) {
  const auto verdicts = cluster.surroundings().karpenter.verdicts_on(pod, cluster.objects());
  Note note{"karpenter", Reason("Karpenter.PoolsUnseen"), true};
  if (verdicts.empty()) {
    note.commands = {
        "kubectl get nodepools.karpenter.sh,nodeclaims.karpenter.sh,events -A -o yaml"};
    return note;
  }
  const PoolVerdict& best = verdicts.front();
  note.message = Reason("Karpenter.NoPool");
  if (best.obstacle.empty())
    note.message = Reason("Karpenter.OnlyLimit")
                       .with("pool", best.pool->name)
                       .with("resource", best.over_limit);
  if (best.allows()) note.message = Reason("Karpenter.MayLaunch").with("pool", best.pool->name);
  for (const PoolVerdict& verdict :
       std::span(verdicts).first(std::min(verdicts.size(), kMostPoolsTold)))
    note.details.push_back(account_of_verdict(verdict, pod));
  if (verdicts.size() > kMostPoolsTold)
    note.details.push_back(
        Reason("Karpenter.MorePools").with("more", verdicts.size() - kMostPoolsTold));
  note.details.push_back(Reason("Karpenter.NotSimulated"));
  return note;
}

void add_karpenter_notes(const LoadedCluster& cluster, const Pod& pod, std::vector<Note>& notes) {
  const Surroundings& around = cluster.surroundings();
  const ReportedEvent* event = around.karpenter_event(pod);
  if (event) {
    const bool is_nominated = event->reason == "Nominated";
    Note& note = notes.emplace_back(note_on_event(
        "karpenter", is_nominated ? Reason("Karpenter.Nominated") : Reason("Karpenter.Failed"),
        *event));
    for (const NodeClaim& claim : around.karpenter.unfinished_claims()) {
      if (cat(event->message, ',').find(cat("nodeclaim/", claim.object->name(), ',')) ==
          std::string::npos)
        continue;
      note.details.push_back(account_of_claim(claim));
      note.commands.push_back(describing(*claim.object));
    }
  }
  if (!around.has_karpenter() && !event) return;
  notes.push_back(note_on_node_pools(cluster, pod));
  // Its own word counts for more than our reading of its pools, unless that names the obstacle.
  if (event && (event->reason == "Nominated" || notes.back().message.is("Karpenter.MayLaunch")))
    notes.back().is_finding = false;
}

// These are modelled, so the autoscaler's own rules are asked.
Note note_on_node_groups(const World& world, const Pod& pod) {
  const Situation situation(world.now(), world.epoch(), world.objects(), world.scheduler(),
                            world.controller_state());
  if (situation.is_expendable(pod)) return {"node-groups", Reason("Around.Expendable"), true};
  ClusterSnapshot snapshot(situation);
  const std::vector<GroupVerdict> verdicts = verdicts_for(situation, snapshot, pod);
  const auto fitting = std::ranges::find_if(verdicts, &GroupVerdict::fits);
  if (fitting != verdicts.end())
    return {"node-groups", Reason("Around.NodeGroupWouldDo").with("group", fitting->group->id),
            true};
  return {.topic = "node-groups",
          .message = Reason("Around.NoNodeGroup"),
          .is_finding = true,
          .details = {Reason("Around.Verdicts").with("why", why_no_scale_up(verdicts))}};
}

// A snapshot costs as much as the cluster is large, so replicas share one answer.
struct NodeGroupNotes {
  std::map<std::pair<std::string, const PodSpec*>, Note> by_owner_and_spec;
};

}  // namespace

std::vector<Note> notes_on_autoscalers(LoadedCluster& cluster, const Pod& pod) {
  // No autoscaler adds a node for a DaemonSet's pod.
  if (is_daemon(pod)) return {};
  const Surroundings& around = cluster.surroundings();
  std::vector<Note> notes;
  add_scale_up_notes(around, pod, notes);
  if (notes.empty() && !around.karpenter_event(pod) && !around.reports.scaling_groups().empty()) {
    constexpr std::int32_t kLowestToScaleUp = -10;
    const bool is_expendable = pod.priority() < kLowestToScaleUp;
    Note& note = notes.emplace_back(Note{
        "cluster-autoscaler",
        is_expendable ? Reason("Around.Expendable") : Reason("Around.NoWordOnPod"), is_expendable});
    for (const ScalingGroup& group : around.reports.scaling_groups()) {
      if (Reason trouble = trouble_of(group);
          !trouble.empty() && note.details.size() < kMostPoolsTold)
        note.details.push_back(std::move(trouble));
    }
    note.commands = {describing(pod)};
  }
  add_karpenter_notes(cluster, pod, notes);
  if (cluster.objects().all(NodeGroup::kKind).empty()) return notes;
  const auto [known, is_new] =
      cluster.sandbox().notes().get<NodeGroupNotes>().by_owner_and_spec.try_emplace(
          {pod.controller ? id_of_owner(pod) : pod.key, pod.spec.get()});
  if (is_new) known->second = note_on_node_groups(cluster.world(), pod);
  notes.push_back(known->second);
  return notes;
}

std::vector<Note> notes_on_cluster(const LoadedCluster& cluster) {
  const Surroundings& around = cluster.surroundings();
  std::vector<Note> notes;
  if (const auto& groups = around.reports.scaling_groups(); !groups.empty()) {
    Note& note = notes.emplace_back(
        Note{"cluster-autoscaler", Reason("Around.Groups").with("count", groups.size())});
    for (const ScalingGroup& group : groups) {
      Reason account = trouble_of(group);
      if (account.empty()) {
        account = Reason("Around.GroupHasRoom")
                      .with("group", group.name)
                      .with("size", group.target)
                      .with("max", group.max);
      }
      note.details.push_back(std::move(account));
    }
  }
  if (around.has_karpenter()) {
    Note& note = notes.emplace_back(Note{"karpenter", Reason("Karpenter.Runs")});
    for (const NodeClaim& claim : around.karpenter.unfinished_claims())
      note.details.push_back(account_of_claim(claim));
  }
  if (around.platform == Platform::GkeAutopilot)
    notes.push_back({"platform", Reason("Around.Autopilot")});
  return notes;
}

}  // namespace schedscope
