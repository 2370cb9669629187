#include "wire/view_json.h"

#include "api/amounts_json.h"
#include "controllers/drain.h"
#include "controllers/node_lifecycle.h"
#include "controllers/pod_actions.h"
#include "evidence/evidence.h"
#include "wire/availability_json.h"
#include "wire/pod_groups_json.h"

namespace schedscope {
namespace {

void write_moment(JsonWriter& out, const World& world) {
  out.field("time", world.now());
  out.field("epoch", world.epoch() * kSecond);
  out.field("step", world.step());
}

void write_node(JsonWriter& out, const NodeInfo& info) {
  const Node& node = *info.node;
  out.field("name", node.id);
  out.field_if("zone", node.zone());
  out.key("labels").map(node.labels);
  out.key("taints").objects(node.taints, [&](const Taint& taint) {
    out.field("key", taint.key);
    out.field_if("value", taint.value);
    out.field("effect", name_of(taint.effect));
    out.field_if("ofCordon", mirrors_cordon(node, taint));
  });
  out.field("unschedulable", node.unschedulable);
  out.field("ready", readiness_of(node) == kTrue);
  write_amounts(out.key("allocatable"), info.allocatable, true);
  write_amounts(out.key("requested"), info.requested, true);
}

std::string_view state_of(const Pod& pod, const Scheduler& scheduler) {
  if (pod.is_finished()) return "Finished";
  if (pod.is_assigned()) return "Bound";
  if (const Scheduler::Attempt* attempt = scheduler.attempt_of(pod.uid)) {
    if (!attempt->cycle_ended) return "Scheduling";
    return attempt->permitted ? "Binding" : "Permit";
  }
  const QueuedPodInfo* info = scheduler.queue().queues().find(pod.uid);
  return info ? name_of(info->queue) : "Ignored";
}

void write_queue_state(JsonWriter& out, const QueuedPodInfo& info, const World& world) {
  const SchedulingQueue& queue = world.scheduler().queue();
  out.field("attempts", info.attempts);
  if (world.scheduler().attempt_of(info.pod->uid)) return;
  out.list_if("rejectedBy", info.profile->names(info.rejectors.all()));
  out.field_if("message", info.gated_by ? info.gate_message : info.last_failure);
  if (info.is_in_unschedulable_pods()) out.field_if("flushAt", queue.timeout_of(info, world.now()));
  if (info.queue != QueueName::Backoff || info.is_resting) return;
  out.key("backoff").object([&] {
    out.field("since", info.timestamp);
    out.field("until", queue.queues().backoff().flushed_at(info));
  });
}

void write_disruption(JsonWriter& out, const Pod& pod, const World& world) {
  const StateByType& controllers = world.controller_state();
  if (const auto eviction = coming_eviction(controllers, pod, world.now())) {
    out.field("evictAt", eviction->at);
    out.field("evictedFor", eviction->taint->text());
  }
  out.field_if("mayStay", outlasts_taints(controllers, pod));
  if (const auto* budget = budget_against_drain(controllers, pod, world.objects()))
    out.field("evictionRefused", budget->name());
}

std::vector<const Pod*> pods_in_view_order(const World& world) {
  const PodQueues& queues = world.scheduler().queue().queues();
  std::vector<const Pod*> pods;
  for (const QueuedPodInfo* info : queues.all()) {
    if (!info->is_in_unschedulable_pods()) pods.push_back(info->pod.get());
  }
  world.objects().each<Pod>([&](const Pod& pod) {
    const QueuedPodInfo* info = queues.find(pod.uid);
    if (!info || info->is_in_unschedulable_pods()) pods.push_back(&pod);
  });
  return pods;
}

}  // namespace

std::string top_owner(const Pod& pod, const ObjectStore& objects) {
  constexpr int kLongestChain = 8;  // Owners can be made to form a loop.
  std::string found;
  const OwnerReference* owner = pod.controller.get();
  for (int depth = 0; owner && depth < kLongestChain; ++depth) {
    const ObjectRef object = objects.find(owner->kind, object_key(pod.ns, owner->name));
    if (object || found.empty()) found = cat(owner->kind, '/', owner->name);
    owner = object ? object->controller.get() : nullptr;
  }
  return found;
}

void write_pod_view(JsonWriter& out, const Pod& pod, const World& world) {
  const Scheduler& scheduler = world.scheduler();
  const Scheduler::Attempt* attempt = scheduler.attempt_of(pod.uid);
  out.field("key", pod.key);
  out.field("name", pod.name());
  out.field("namespace", pod.ns);
  out.field("state", state_of(pod, scheduler));
  out.field("phase", name_of(pod.phase));
  out.field_if("workload", top_owner(pod, world.objects()));
  out.field_if("group", pod.spec->pod_group);
  out.key("labels").map(pod.labels);
  out.field("priority", pod.priority());
  write_amounts(out.key("requests"), pod.request().total);
  out.field_if("node", attempt && attempt->assumed ? attempt->assumed->node_name : pod.node_name);
  out.field_if("nominatedNode", scheduler.nomination_of(pod.uid));
  out.field_if("terminating", pod.is_terminating());
  out.field_if("victim", pod.is_being_preempted());
  // A pod that is only starting has no condition yet, and so is not marked.
  out.field_if("notReady", pod.is_assigned() && !pod.is_finished() && !is_ready(pod, false));
  if (pod.phase == PodPhase::Failed) out.field_if("failedFor", pod.status_reason);
  out.field_if("permitUntil", scheduler.permit_deadline(pod.uid));
  out.list_if("gates", pod.spec->gates);
  write_disruption(out, pod, world);
  if (const QueuedPodInfo* info = scheduler.info_of(pod.uid)) write_queue_state(out, *info, world);
}

void write_view(JsonWriter& out, const World& world) {
  const Scheduler& scheduler = world.scheduler();
  out.object([&] {
    write_moment(out, world);
    out.key("nodes").objects(world.objects().all(Node::kKind), [&](const auto& entry) {
      write_node(out, *scheduler.state().cache.find_node(as<Node>(entry.second)->id));
    });
    const Rollouts rollouts(world);
    out.key("pods").objects(pods_in_view_order(world), [&](const Pod* pod) {
      write_pod_view(out, *pod, world);
      rollouts.write_revision(out, *pod);
    });
    rollouts.write(out.key("rollouts"));
    write_budgets(out.key("budgets"), world.objects());
    write_group_views(out, world);
    out.key("inFlightEvents")
        .array(scheduler.queue().in_flight().events(), [&](const EventWithObjects& kept) {
          out.value(kept.event.label(scheduler.state().behaviour));
        });
    out.field_if("nextTimer", world.next_due());
  });
}

void write_view_of(JsonWriter& out, const World& world, NodeSpan nodes, const Pod& waiting) {
  std::set<std::string_view> keys{waiting.key};
  const PodGroupStates& groups = world.scheduler().state().pod_groups;
  for (const auto& [uid, member] : groups.members(waiting.spec->pod_group)) {
    if (!member->is_assigned()) keys.insert(member->key);
  }
  for (const NodeInfo* node : nodes) {
    for (const PodRef& pod : node->pods) keys.insert(pod->key);
    for (const PodRef& pod : world.scheduler().state().nominator.pods_on(node->name))
      keys.insert(pod->key);
  }
  out.object([&] {
    write_moment(out, world);
    out.key("nodes").objects(nodes, [&](const NodeInfo* node) { write_node(out, *node); });
    out.key("pods").array(keys, [&](std::string_view key) {
      // The scheduler may not have heard yet that a pod is gone.
      if (const PodRef pod = world.objects().find<Pod>(key))
        out.object([&] { write_pod_view(out, *pod, world); });
    });
    if (!waiting.spec->pod_group.empty()) write_group_views(out, world);
    out.key("budgets").raw("[]");
    out.key("rollouts").raw("[]");
    out.key("inFlightEvents").raw("[]");
  });
}

}  // namespace schedscope
