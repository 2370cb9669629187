// Remedies for a node where other pods are in the way: outrank them, avoid them, or delete them.

#include "api/policies.h"
#include "api/workloads.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/strategic_patch.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

std::int32_t free_port_after(HostPort port, const RemedyContext& context) {
  constexpr std::int32_t kFirstUnprivileged = 1024;
  port.port += port.port < kFirstUnprivileged ? 8000 : 1;
  while (first_clash({&port, 1}, context.node.used_ports) ||
         first_clash({&port, 1}, context.pod.spec->host_ports))
    ++port.port;
  return port.port;
}

// The plugins whose refusals can end when another pod leaves.
std::vector<Symbol> plugins_about_room() {
  return {Symbol("NodeResourcesFit"), Symbol("NodePorts"), Symbol("PodTopologySpread"),
          Symbol("VolumeRestrictions"), Symbol("NodeVolumeLimits")};
}

// What its controller makes at once, which may take the room back.
void add_substitute(const Pod& pod, Remedy& remedy) {
  Json replica = replica_of(pod);
  const std::string name = cat(pod.name().substr(0, 200), "next");
  replica["metadata"]["name"] = replica["metadata"]["uid"] = name;
  replica.erase("status");
  remedy.displaced = object_key(pod.ns, name);
  remedy.steps.push_back(apply_step(Json::array({std::move(replica)})));
  remedy.steps.back()["note"] = "Its controller makes another.";
}

}  // namespace

void raise_priority(const RemedyContext& context, const Rejection&, Remedies& out) {
  std::int32_t highest = INT32_MIN;
  for (const PodRef& other : context.node.pods) {
    if (other->priority() < kHighestUserPriority) highest = std::max(highest, other->priority());
  }
  if (highest == INT32_MIN) return;
  const auto offer = [&](const std::string& name, std::int32_t value, int extra_cost) -> Remedy& {
    Remedy remedy{"raise-priority", cost::kEviction + extra_cost,
                  Reason("Remedy.UsePriorityClass").with("class", name).with("value", value)};
    remedy.pod_patch = {{"priorityClassName", name},
                        {"priority", value},
                        {"preemptionPolicy", "PreemptLowerPriority"}};
    remedy.also_clears = plugins_about_room();
    return out.emplace_back(std::move(remedy));
  };
  const auto& classes = context.cluster.priority_classes();
  const std::int32_t own = context.pod.priority();
  const auto lowest = classes.upper_bound(std::max(own, context.node.lowest_priority));
  const auto enough = classes.upper_bound(std::max(own, highest));
  if (lowest != enough) offer(lowest->second, lowest->first, 0);
  if (enough != classes.end()) {
    offer(enough->second, enough->first, 1);
  } else if (own <= highest) {
    const std::int32_t value = std::min(std::max(highest, 0) + 1000, kHighestUserPriority);
    const std::string name = cat("priority-", value);
    Remedy& remedy = offer(name, value, 5);
    remedy.summary = Reason("Remedy.CreatePriorityClass").with("value", value);
    remedy.steps.push_back(apply_step({{"apiVersion", "scheduling.k8s.io/v1"},
                                       {"kind", "PriorityClass"},
                                       {"metadata", json_field("name", name)},
                                       {"value", value}}));
    remedy.commands = {cat("kubectl create priorityclass ", name, " --value=", value)};
  }
}

void move_port(const RemedyContext& context, const Rejection&, Remedies& out) {
  constexpr std::int32_t kHighestPort = 65535;
  const bool host_network = json_at(context.spec, {"hostNetwork"}) == true;
  Remedy remedy{"free-port", host_network ? cost::kEviction : cost::kConcession};
  std::vector<Reason> moves;
  std::map<std::int32_t, std::int32_t> moved;  // A port moves alike for each of its protocols.
  std::int32_t last = 0;
  for (const char* list : {"initContainers", "containers"}) {
    for (const Json& container : json_at(context.spec, {list})) {
      ItemEdits edits;
      for (const Json& port : json_at(container, {"ports"})) {
        const auto& own = context.pod.spec->host_ports;
        auto wanted = std::ranges::find_if(own, [&](const HostPort& each) {
          return json_at(port, {"hostPort"}) == each.port &&
                 (host_network || first_clash({&each, 1}, context.node.used_ports));
        });
        if (wanted == own.end() || !port.contains("containerPort")) continue;
        if (!moved.contains(wanted->port)) {
          last = free_port_after({wanted->ip, wanted->protocol, std::max(last, wanted->port)},
                                 context);
          if (last > kHighestPort && !host_network) return;
          moved[wanted->port] = last;
          moves.push_back(from_to(cat(wanted->port), cat(last)));
        }
        edits.emplace_back(
            &port, json_field("hostPort", host_network ? Json() : Json(moved[wanted->port])));
      }
      if (edits.empty()) continue;
      Json edit = item_patch(container, "ports", edits);
      // Restating the list would erase its ports' names, which the import does not keep.
      const auto is_named = [](const Json& port) { return port.contains("name"); };
      if (is_whole_list_patch(edit["ports"]) &&
          (context.cluster.is_dumped(context.pod) ||
           std::ranges::any_of(json_at(container, {"ports"}), is_named))) {
        return;
      }
      edit["name"] = json_at(container, {"name"});
      extend_strategic_patch(remedy.pod_patch, json_field(list, Json::array({edit})));
    }
  }
  if (moves.empty()) return;
  if (host_network) remedy.pod_patch["hostNetwork"] = false;
  remedy.summary = host_network ? Reason("Remedy.LeaveHostNetwork")
                                : Reason("Remedy.MoveHostPorts").with("changes", together(moves));
  remedy.side_effects = {host_network ? Reason("SideEffect.NeedsService")
                                      : Reason("SideEffect.NewPort")};
  out.push_back(std::move(remedy));
}

void delete_culprit(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  const PodRef culprit = context.objects().find<Pod>(operand_of(rejection, "pod"));
  if (!culprit || !culprit->is_assigned()) return;
  const Symbol kind = culprit->controller ? culprit->controller->kind : Symbol();
  // Another replica would only wait in its turn, and these two kinds come straight back.
  const bool is_futile = share_owner(context.pod, *culprit, context.objects()) ||
                         kind == DaemonSet::kKind || kind == Node::kKind;
  if (is_futile && !culprit->is_terminating()) return;
  out.push_back(
      deletion_of(context, *culprit, rejection.plugin == "NodePorts" ? "free-port" : "delete-pod"));
}

Remedy deletion_of(const RemedyContext& context, const Pod& pod, std::string_view kind) {
  Remedy remedy{kind, cost::kEviction, Reason("Remedy.DeletePod").with("pod", pod.key)};
  const std::string target = kubectl_target("pod", pod.ns, pod.name());
  add_removal(remedy.steps, pod);
  if (pod.is_terminating()) {
    remedy.summary = Reason("Remedy.WaitForTermination").with("pod", pod.key);
    remedy.commands = {shell_comment("If it stays, its finalizers or its node are holding it."),
                       cat("kubectl describe ", target)};
    return remedy;
  }
  remedy.script.check(copy_of(pod));
  remedy.script.act(cat("kubectl delete ", target));
  if (!pod.controller) {
    remedy.guard = Reason("Guard.PodHasNoController").with("pod", pod.key);
    return remedy;
  }
  remedy.side_effects = {Reason("SideEffect.OwnerMakesAnother")
                             .with("kind", pod.controller->kind)
                             .with("owner", pod.controller->name)};
  if (!runs_workload_controllers(context.world)) add_substitute(pod, remedy);
  return remedy;
}

void stop_old_replica(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  const auto* deployment = as<Deployment>(context.origin.workload());
  if (!deployment || !deployment->rolling) return;
  const auto is_old = [&](const PodRef& other) {
    return other && other->is_assigned() && !other->is_terminating() &&
           !are_siblings(context.pod, *other) && belongs_to(*other, *deployment, context.objects());
  };
  PodRef old = context.objects().find<Pod>(operand_of(rejection, "pod"));
  for (const PodRef& other : context.node.pods) {
    if (!is_old(old)) old = other;
  }
  if (!is_old(old)) return;
  Remedy remedy{kRollOut, cost::kTweak,
                Reason("Remedy.StopOldPodFirst").with("owner", deployment->name())};
  remedy.also_clears = plugins_about_room();
  remedy.also_clears.emplace_back("InterPodAffinity");
  add_removal(remedy.steps, *old);
  out.push_back(std::move(remedy));
}

}  // namespace schedscope
