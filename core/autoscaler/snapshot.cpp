#include "autoscaler/snapshot.h"

#include <nlohmann/json.hpp>

#include "controllers/pod_owner.h"
#include "controllers/workloads.h"
#include "release/profile_builder.h"

namespace schedscope {
namespace {

// The autoscaler takes these to be gone once the node has started.
bool is_passing_taint(const Taint& taint) {
  return std::ranges::any_of(std::array{"startup", "status", "ignore"}, [&](const char* kind) {
    return taint.key.view().starts_with(cat(kind, "-taint.cluster-autoscaler.kubernetes.io/"));
  });
}

// One that runs has been through admission, which may have added to its requests.
PodRef daemon_pod_on(const NodeInfo* node, const DaemonSet& set) {
  if (!node) return nullptr;
  const auto found = std::ranges::find_if(node->pods, [&](const PodRef& pod) {
    return pod->ns == set.ns && pod->controller && pod->controller->kind == set.kind &&
           pod->controller->name == set.name();
  });
  return found == node->pods.end() ? nullptr : *found;
}

Pod imagine_daemon_pod(const DaemonSet& set) {
  Pod pod;
  pod.kind = Pod::kKind;
  pod.ns = set.ns;
  pod.key = set.key;
  pod.controller = std::make_shared<const OwnerReference>(
      OwnerReference{set.api_version, set.kind, cat(set.name())});
  const Json manifest = pod_from_template(set);
  for (const auto& [key, value] : json_at(manifest, {"metadata", "labels"}).items()) {
    if (value.is_string()) pod.labels.set(Symbol(key), Symbol(value.get<std::string>()));
  }
  // The API server gives a pod the requests that only its limits state, but not a template.
  auto spec = std::make_shared<PodSpec>(*set.pod);
  for (Container& container : spec->containers) {
    for (const auto& [resource, limit] : container.limits) {
      if (!container.requests.find(resource)) container.requests.set(resource, limit);
    }
  }
  spec->request = compute_request(*spec, spec->containers);
  pod.spec = std::move(spec);
  return pod;
}

}  // namespace

ClusterSnapshot::ClusterSnapshot(const Situation& situation)
    : situation_(situation), trial_(situation.scheduler, situation.objects, situation.now) {
  const SharedState& real = situation.scheduler.state();
  situation.objects.each<Node>([&](const Node& node) {
    const NodeInfo* row = real.cache.find_node(node.id);
    if (!row) return;
    nodes_.push_back(node.id);
    if (row->lowest_priority < situation.settings.expendable_below) {
      for (const PodRef& pod : row->pods) {
        if (situation.is_expendable(*pod)) take_off(pod);
      }
    }
    for (const PodRef& pod : real.nominator.pods_on(node.id)) {
      if (!situation.is_expendable(*pod) && !real.cache.find_pod(pod->uid)) put(*pod, node.id);
    }
  });
  for (const Machine& machine : situation.fleet.booting) {
    const auto group = situation.objects.find<NodeGroup>(machine.group.view());
    if (!group) continue;
    if (std::erase(nodes_, machine.name) > 0) remove_node(machine.name);
    add_node(*group, machine.zone, machine.name);
    nodes_.push_back(machine.name);
  }
}

Symbol ClusterSnapshot::first_fit(const Pod& pod, std::span<const Symbol> nodes,
                                  std::size_t& start) {
  if (nodes.empty()) return {};
  Cycle cycle = begin_cycle(pod);
  if (!cycle.run_every_pre_filter_plugin().empty()) return {};
  for (std::size_t tried = 0; tried < nodes.size(); ++tried) {
    const std::size_t at = (start + tried) % nodes.size();
    const NodeInfo* node = trial_.cache().find_node(nodes[at]);
    if (!node || !cycle.run_filter_plugins(*node).status.is_success()) continue;
    start = at + 1;
    return node->name;
  }
  return {};
}

std::optional<Rejection> ClusterSnapshot::why_not_on(const Pod& pod, Symbol node) {
  Cycle cycle = begin_cycle(pod);
  std::vector<Rejection> rejections = cycle.run_every_pre_filter_plugin();
  if (!rejections.empty()) return std::move(rejections.front());
  NodeVerdict verdict;
  cycle.run_filter_plugins(info(node), &verdict);
  return std::move(verdict.rejection);
}

Symbol ClusterSnapshot::add_new_node(const NodeGroup& group, Symbol zone) {
  // A name with spaces, for the sentences of filters. The number tells it from those still there.
  Symbol name("the new node");
  for (std::size_t number = journal_.size(); trial_.cache().find_node(name); ++number)
    name = Symbol(cat("new node ", number));
  add_node(group, zone, name);
  return name;
}

void ClusterSnapshot::add_node(const NodeGroup& group, Symbol zone, Symbol name) {
  auto node = std::make_shared<Node>(group.node);
  node->id = name;
  node->key = name.str();
  node->labels.set(kHostnameLabel, name);
  if (!zone.empty()) node->labels.set(kZoneLabel, zone);
  if (!zone.empty() && node->labels.has(kBetaZoneLabel)) node->labels.set(kBetaZoneLabel, zone);
  std::erase_if(node->taints, is_passing_taint);
  trial_.add_node(node);
  journal_.push_back({nullptr, node});
  const auto [daemons, is_new] = daemon_pods_.try_emplace({group.id, zone});
  if (is_new) daemons->second = daemon_pods_for(*node, group);
  for (Pod& daemon : daemons->second) {
    daemon.uid = --last_imagined_uid_;
    put(daemon, name);
  }
}

std::vector<Pod> ClusterSnapshot::daemon_pods_for(const Node& node, const NodeGroup& group) const {
  const Roster& roster = *std::ranges::find(situation_.rosters, &group, &Roster::group);
  const NodeInfo* sample =
      roster.nodes.empty() ? nullptr
                           : situation_.scheduler.state().cache.find_node(roster.nodes.front()->id);
  std::vector<Pod> pods;
  situation_.objects.each<DaemonSet>([&](const DaemonSet& set) {
    if (!daemon_should_run(set, node)) return;
    const PodRef running = daemon_pod_on(sample, set);
    pods.push_back(running ? *running : imagine_daemon_pod(set));
  });
  return pods;
}

PodRef ClusterSnapshot::put(const Pod& pod, Symbol node) {
  auto placed = std::make_shared<Pod>(pod);
  placed->node_name = node;
  trial_.add_pod(placed);
  journal_.push_back({nullptr, placed});
  return placed;
}

PodRef ClusterSnapshot::take_off(PodRef pod) {
  trial_.remove_pod(*pod);
  auto loose = std::make_shared<Pod>(*pod);
  loose->node_name = {};
  journal_.push_back({std::move(pod), nullptr});
  return loose;
}

void ClusterSnapshot::taint(Symbol node, const Taint& taint) {
  auto tainted = std::make_shared<Node>(*info(node).node);
  tainted->taints.push_back(taint);
  journal_.push_back({info(node).node, tainted});
  trial_.add_node(tainted);
}

void ClusterSnapshot::remove_node(Symbol node) {
  while (!info(node).pods.empty()) take_off(info(node).pods.back());
  const NodeRef removed = info(node).node;
  journal_.push_back({removed, nullptr});
  trial_.remove_node(*removed);
}

void ClusterSnapshot::undo(std::size_t mark) {
  for (; journal_.size() > mark; journal_.pop_back()) {
    const auto& [before, after] = journal_.back();
    if (const NodeRef node = as<Node>(before)) {
      trial_.add_node(node);
    } else if (before) {
      trial_.add_pod(as<Pod>(before));
    } else if (after->kind == Node::kKind) {
      trial_.remove_node(*as<Node>(after));
    } else {
      trial_.remove_pod(*as<Pod>(after));
    }
  }
}

Cycle ClusterSnapshot::begin_cycle(const Pod& pod) {
  const Profile& own = trial_.profile_for(pod);
  const auto [entry, is_new] = built_in_profiles_.try_emplace(&own);
  if (is_new) entry->second = with_only_built_in_plugins(own, situation_.behaviour());
  return trial_.begin_cycle(pod, entry->second);
}

}  // namespace schedscope
