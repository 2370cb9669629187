#include "autoscaler/cloud.h"

#include <nlohmann/json.hpp>

#include "api/storage.h"
#include "base/sort.h"
#include "controllers/drain.h"
#include "controllers/pod_actions.h"
#include "controllers/pod_owner.h"
#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

// A real node is there a while before it is Ready, and its DaemonSet pods come in that time.
constexpr Millis kDaemonsHeadStart = kSecond;

Fleet& fleet_of(const ControllerContext& context) { return context.state.get<Fleet>(); }

void wake_cloud(const ControllerContext& context, Symbol group) {
  if (!group.empty()) context.work.add(cloud_controller(), group.str(), context.now);
}

// No name is used twice, so that a story never has two nodes of one name.
Symbol next_node_name(const ControllerContext& context, const NodeGroup& group) {
  std::int32_t& last = fleet_of(context).last_numbers[group.id];
  while (true) {
    const std::string name = cat(group.id, '-', ++last);
    if (!context.objects().find<Node>(name)) return Symbol(name);
  }
}

Json cordon_taint() {
  Json taint;
  taint["key"] = kUnschedulableTaint.view();
  taint["effect"] = "NoSchedule";
  return taint;
}

void create_node(const ControllerContext& context, const NodeGroup& group, const Machine& machine,
                 const Reason& why) {
  Json node = parse_json(group.node_manifest);
  node["metadata"]["name"] = machine.name.view();
  Json& labels = node["metadata"]["labels"];
  labels[kHostnameLabel.str()] = machine.name.view();
  if (!machine.zone.empty()) {
    labels[kZoneLabel.str()] = machine.zone.view();
    if (labels.contains(kBetaZoneLabel.str())) labels[kBetaZoneLabel.str()] = machine.zone.view();
  }
  // A cordon is the one state that every DaemonSet tolerates.
  if (machine.has_joined) {
    node["spec"]["unschedulable"] = true;
    if (std::ranges::count(group.node.taints, kUnschedulableTaint, &Taint::key) == 0)
      node["spec"]["taints"].push_back(cordon_taint());
  }
  context.create(json_text(node), why);
}

void open_to_pods(const ControllerContext& context, const NodeGroup& group, const Node& node) {
  Json merge;
  const Json pattern = parse_json(group.node_manifest);
  merge["spec"]["unschedulable"] = json_at(pattern, {"spec", "unschedulable"});
  merge["spec"]["taints"] = json_at(pattern, {"spec", "taints"});
  context.api.patch(context.because(Reason("Cloud.NodeReady")), node, std::move(merge));
}

void bring_up_machines(const ControllerContext& context, const NodeGroup& group) {
  const bool has_daemons = !context.objects().all(DaemonSet::kKind).empty();
  std::vector<Machine>& booting = fleet_of(context).booting;
  for (Machine& machine : booting) {
    if (machine.group != group.id) continue;
    const bool is_ready = context.now >= machine.ready_at;
    const Millis joins_at = machine.ready_at - (has_daemons ? kDaemonsHeadStart : 0);
    if (machine.has_joined) {
      const NodeRef node = context.objects().find<Node>(machine.name.view());
      if (node && is_ready) open_to_pods(context, group, *node);
    } else if (context.now >= joins_at) {
      // Someone has taken its name meanwhile.
      if (context.objects().find<Node>(machine.name.view()))
        machine.name = next_node_name(context, group);
      machine.has_joined = !is_ready;
      create_node(context, group, machine,
                  (is_ready ? Reason("Cloud.NodeBooted") : Reason("Cloud.NodeJoins"))
                      .with("group", group.id));
    }
    if (!is_ready)
      context.enqueue(group.key, (machine.has_joined ? machine.ready_at : joins_at) - context.now);
  }
  std::erase_if(booting, [&](const Machine& machine) {
    return machine.group == group.id && context.now >= machine.ready_at;
  });
}

void delete_drained_nodes(const ControllerContext& context, const Roster& roster) {
  for (const NodeRef& node : roster.nodes) {
    if (!fleet_of(context).retiring.contains(node->id) || node->is_terminating()) continue;
    // No pod ever leaves a node that cannot be reached.
    if (readiness_of(*node) == "Unknown" || pods_to_drain(context, node->id).empty()) {
      context.api.remove(context.because(Reason("Cloud.NodeRetired")), *node, 0);
    } else if (pod_holding_drain(context.state, node->id).first.empty()) {
      // A pod has come since the drain began, or someone has uncordoned the node.
      start_drain(context.acting_as(drain_controller()), *node);
    }
  }
}

bool has_acted_on_size(const ControllerContext& context, const NodeGroup& group) {
  const auto& sizes = fleet_of(context).sizes_acted_on;
  return sizes.contains(group.id) && sizes.at(group.id) == group.size;
}

void follow_size(const ControllerContext& context, const NodeGroup& group) {
  Fleet& fleet = fleet_of(context);
  fleet.sizes_acted_on[group.id] = group.size;
  const Roster roster(group, context.objects(), fleet);
  const std::int32_t size = roster.size - roster.retiring;
  if (size == group.size) return;
  context.trace.add(NodeGroupRecord{
      .action = "resize",
      .message =
          Reason("Cloud.Resizes").with("group", group.id).with("from", size).with("to", group.size),
      .group = group.id});
  resize_node_group(context, roster, group.size);
}

void report_group_status(const ControllerContext& context, const Roster& roster) {
  const std::int64_t ready = std::ranges::count_if(
      roster.nodes, [](const NodeRef& node) { return readiness_of(*node) == kTrue; });
  const std::int64_t joined = std::ssize(roster.nodes) + roster.booting - roster.size;
  report_status(context, *roster.group,
                {{{"size", roster.size},
                  {"ready", std::max<std::int64_t>(0, ready - joined)},
                  {"booting", roster.booting},
                  {"min", roster.group->min},
                  {"max", roster.group->max}}});
}

// A real node's storage driver would register a limit, which is four disks on the smallest shapes.
void warn_of_many_disks(const ControllerContext& context, const Pod& arrival) {
  constexpr std::int64_t kLowestAttachLimit = 4;
  const auto claims_of = [](const Pod& pod) {
    return std::ranges::count_if(pod.spec->volumes, &PodVolume::has_claim);
  };
  if (claims_of(arrival) == 0) return;
  require_full_engine();
  const NodeInfo* info = context.scheduler.state().cache.find_node(arrival.node_name);
  if (!info || context.objects().find<CsiNode>(arrival.node_name.view())) return;
  const auto group = context.objects().find<NodeGroup>(node_group_of(*info->node).view());
  std::int64_t claims = 0;
  for (const PodRef& pod : info->pods) claims += claims_of(*pod);
  if (group && claims > kLowestAttachLimit)
    context.warnings.add(group->title(), Reason("Cloud.NoAttachLimit"));
}

class CloudController : public Controller {
 public:
  CloudController() : Controller("cloud") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (!concerns_node_groups(context.objects(), change)) return;
    const Object& object = change.subject();
    Fleet& fleet = fleet_of(context);
    if (const auto* group = as<NodeGroup>(&object)) {
      if (!change.after || !change.before || change.before->source != object.source)
        wake_cloud(context, group->id);
    } else if (const auto* node = as<Node>(&object)) {
      if (!change.after) {
        fleet.retiring.erase(node->id);
        std::erase_if(fleet.booting, [&](const Machine& machine) {
          return machine.has_joined && machine.name == node->id;
        });
      }
      for (const Node* version : {change.old_as<Node>(), change.new_as<Node>()}) {
        if (version) wake_cloud(context, node_group_of(*version));
      }
    } else if (const Pod* pod = as<Pod>(&object); pod && pod->is_assigned()) {
      if (change.after) warn_of_many_disks(context, *pod);
      if (!fleet.retiring.contains(pod->node_name)) return;
      if (const NodeRef node = context.objects().find<Node>(pod->node_name.view()))
        wake_cloud(context, node_group_of(*node));
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const auto group = context.objects().find<NodeGroup>(key);
    const Fleet& fleet = fleet_of(context);
    if (!group) {
      delete_group(context, Symbol(key));
      return;
    }
    if (!fleet.sizes_acted_on.contains(group->id)) start_node_group(context, *group);
    if (!has_acted_on_size(context, *group)) follow_size(context, *group);
    bring_up_machines(context, *group);
    delete_drained_nodes(context, Roster(*group, context.objects(), fleet));
    report_group_status(context, Roster(*group, context.objects(), fleet));
  }

 private:
  static void delete_group(const ControllerContext& context, Symbol group) {
    Fleet& fleet = fleet_of(context);
    if (fleet.sizes_acted_on.erase(group) == 0) return;
    std::erase_if(fleet.booting, [&](const Machine& machine) { return machine.group == group; });
    std::vector<ObjectRef> nodes;
    for (const auto& [name, node] : context.objects().all(Node::kKind)) {
      if (node_group_of(*as<Node>(node.get())) == group) nodes.push_back(node);
    }
    for (const ObjectRef& node : nodes) {
      context.api.remove(context.because(Reason("Cloud.GroupDeleted").with("group", group)), *node,
                         0);
    }
  }
};

// One that has yet to boot, if there is any. Otherwise the emptiest node of the fullest zone.
void give_up_one_machine(const ControllerContext& context, Roster& roster) {
  Fleet& fleet = fleet_of(context);
  for (auto at = fleet.booting.end(); at != fleet.booting.begin();) {
    if ((--at)->group != roster.group->id || at->has_joined) continue;
    --roster.by_zone[at->zone];
    fleet.booting.erase(at);
    return;
  }
  const Node* chosen = nullptr;
  std::tuple<bool, std::int32_t, std::int64_t, Uid> best;
  for (const NodeRef& node : roster.nodes) {
    if (fleet.retiring.contains(node->id)) continue;
    const NodeInfo* info = context.scheduler.state().cache.find_node(node->id);
    const std::tuple rank{readiness_of(*node) != kTrue, roster.by_zone[node->zone()],
                          info ? -info->requested.pods : 0, node->uid};
    if (chosen && rank < best) continue;
    chosen = node.get();
    best = rank;
  }
  --roster.by_zone[chosen->zone()];
  retire_node(context, *chosen);
}

}  // namespace

const Controller& cloud_controller() {
  static const CloudController controller;
  return controller;
}

void start_node_group(const ControllerContext& context, const NodeGroup& group) {
  fleet_of(context).sizes_acted_on[group.id] = group.size;
  // A dump has the nodes too, and their number may have changed since the start.
  if (!group.given_uid.empty()) return;
  Roster roster(group, context.objects(), fleet_of(context));
  while (roster.size < group.size && context.objects().all(Node::kKind).size() <= kMostNodes) {
    const std::vector<Symbol> zones = roster.zones_to_fill();
    if (zones.empty()) {
      context.warnings.add(group.title(), Reason("Cloud.NoZoneLeft"));
      return;
    }
    const Machine machine{next_node_name(context, group), group.id, zones.front()};
    create_node(context.acting_as(cloud_controller()), group, machine,
                Reason("Cloud.GroupStarts").with("group", group.id).with("count", group.size));
    roster.count_new(machine.zone);
  }
}

void restate_size(const ControllerContext& context, const NodeGroup& group) {
  if (has_acted_on_size(context, group)) follow_size(context, group);
}

void tell_of_kept_size(const ControllerContext& context, const NodeGroup& group) {
  const Roster roster(group, context.objects(), fleet_of(context));
  const std::int32_t size = roster.size - roster.retiring;
  if (!has_acted_on_size(context, group) || size == group.size || size > group.max) return;
  context.trace.add(NoticeRecord{Reason("Cloud.KeepsSize")
                                     .with("group", group.id)
                                     .with("size", group.size)
                                     .with("nodes", size)});
}

Symbol order_machine(const ControllerContext& context, Roster& roster, Symbol zone) {
  const NodeGroup& group = *roster.group;
  const Symbol name = next_node_name(context, group);
  fleet_of(context).booting.push_back({name, group.id, zone, context.now + group.boot_time});
  roster.count_new(zone);
  wake_cloud(context, group.id);
  return name;
}

void resize_node_group(const ControllerContext& context, Roster roster, std::int32_t size) {
  for (std::int32_t extra = roster.size - roster.retiring - size; extra > 0; --extra)
    give_up_one_machine(context, roster);
  while (roster.size - roster.retiring < size) {
    const std::vector<Symbol> zones = roster.zones_to_fill();
    if (zones.empty()) {
      context.warnings.add(roster.group->title(), Reason("Cloud.NoZoneLeft"));
      break;
    }
    order_machine(context, roster, zones.front());
  }
  wake_cloud(context, roster.group->id);
}

void retire_node(const ControllerContext& context, const Node& node) {
  fleet_of(context).retiring[node.id] = context.now;
  if (readiness_of(node) != "Unknown") start_drain(context.acting_as(drain_controller()), node);
  wake_cloud(context, node_group_of(node));
}

std::vector<PodRef> pods_to_drain(const ControllerContext& context, Symbol node) {
  const NodeInfo* info = context.scheduler.state().cache.find_node(node);
  if (!info) return {};
  std::vector<PodRef> pods;
  for (const PodRef& cached : info->pods) {
    // The scheduler may have missed a deletion, or be ahead of a binding.
    const PodRef pod = context.objects().find<Pod>(cached->key);
    if (pod && pod->node_name == node && !stays_through_drain(*pod)) pods.push_back(pod);
  }
  sort_stably(pods, {}, [](const PodRef& pod) { return pod->uid; });
  return pods;
}

}  // namespace schedscope
