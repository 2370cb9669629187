// Keeps one pod of a DaemonSet on each node that should run it, and rolls out new templates node
// by node. Upstream: pkg/controller/daemon.

#include <nlohmann/json.hpp>

#include "base/parts.h"
#include "base/sort.h"
#include "controllers/pod_owner.h"
#include "controllers/quota_retries.h"
#include "controllers/revisions.h"
#include "controllers/workloads.h"

namespace schedscope {
namespace {

// A daemon belongs on a node whatever state that is in.
std::vector<Toleration> daemon_tolerations(const DaemonSet& set) {
  std::vector<Toleration> list{{kNotReadyTaint, {}, TaintEffect::NoExecute},
                               {kUnreachableTaint, {}, TaintEffect::NoExecute}};
  for (const std::string_view state : {"disk-pressure", "memory-pressure", "pid-pressure",
                                       "unschedulable", "network-unavailable"}) {
    if (state == "network-unavailable" && !set.host_network) continue;
    list.push_back({Symbol(cat("node.kubernetes.io/", state)), {}, TaintEffect::NoSchedule});
  }
  return list;
}

void add_daemon_tolerations(const DaemonSet& set, Json& list) {
  for (const Toleration& toleration : daemon_tolerations(set)) {
    Json entry;
    entry["key"] = toleration.key.view();
    entry["operator"] = "Exists";
    entry["effect"] = name_of(*toleration.effect);
    // The template's own gives way, and with it any tolerationSeconds.
    const auto same = std::find_if(list.begin(), list.end(), [&](Json other) {
      if (other.is_object()) other.erase("tolerationSeconds");
      return other == entry;
    });
    (same == list.end() ? list.emplace_back() : *same) = entry;
  }
}

// The scheduler still places the pod: the controller only leaves it no other choice.
std::string daemon_pod(const DaemonSet& set, Symbol revision, Symbol node) {
  Json pod = pod_from_template(set);
  pod["metadata"]["labels"][kRevisionLabel.str()] = revision.view();
  add_daemon_tolerations(set, pod["spec"]["tolerations"]);
  Json term;
  Json& field = term["matchFields"].emplace_back();
  field["key"] = "metadata.name";
  field["operator"] = "In";
  field["values"].push_back(node.view());
  pod["spec"]["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]
     ["nodeSelectorTerms"] = Json::array({term});
  return json_text(pod);
}

Symbol target_node_of(const Pod& pod) {
  if (pod.is_assigned() || !pod.spec->node_affinity.required) return pod.node_name;
  for (const NodeSelectorTerm& term : pod.spec->node_affinity.required->terms) {
    for (const Requirement& name : term.names) {
      if (name.op == Operator::In && name.values.size() == 1) return name.values.front();
    }
  }
  return {};
}

struct Suitability {
  bool should_run = false;
  // A NoSchedule taint bars a new pod, and spares one that is there.
  bool should_continue_running = false;
};

std::vector<Toleration> all_tolerations(const DaemonSet& set) {
  std::vector<Toleration> tolerations = daemon_tolerations(set);
  std::ranges::copy(set.pod->tolerations, std::back_inserter(tolerations));
  return tolerations;
}

Suitability suitability_of(const Node& node, const DaemonSet& set,
                           const std::vector<Toleration>& tolerations) {
  const bool suits =
      set.pod->accepts(node) && (set.pod->initial_node.empty() || set.pod->initial_node == node.id);
  const bool evicts = std::ranges::any_of(node.taints, [&](const Taint& taint) {
    return taint.effect == TaintEffect::NoExecute && !tolerates(tolerations, taint);
  });
  return {suits && !first_barring_taint(node.taints, tolerations), suits && !evicts};
}

bool needs_sync(const DaemonSet& set, const Node& before, const Node& after) {
  const std::vector<Toleration> tolerations = all_tolerations(set);
  const Suitability was = suitability_of(before, set, tolerations);
  const Suitability is = suitability_of(after, set, tolerations);
  return (is.should_run && !was.should_run) ||
         (was.should_continue_running && !is.should_continue_running);
}

class DaemonSetController : public PodOwner {
 public:
  DaemonSetController() : PodOwner(DaemonSet::kKind) {}

  // As in Kubernetes, a set syncs again only if a node needs a pod made or deleted. After any other
  // change, a node's deletion included, its status and its pending pods stay as they are.
  void observe(const ControllerContext& context, const Change& change) const override {
    PodOwner::observe(context, change);
    const Node* before = change.old_as<Node>();
    const Node* after = change.new_as<Node>();
    if (!after) return;
    if (before && before->labels == after->labels && before->taints == after->taints) return;
    const Millis delay = 1 + delay_for(context.objects().all(Node::kKind).size());
    context.objects().each<DaemonSet>([&](const DaemonSet& set) {
      require_full_engine();
      if (!before || needs_sync(set, *before, *after)) context.enqueue(set.key, delay);
    });
  }

 private:
  // One node, and the set's pods on it.
  struct DaemonNode : Suitability {
    Symbol name;
    const OwnedPods::Member* oldest = nullptr;  // In any state. The status goes by this one.
    // These two are active.
    const OwnedPods::Member* new_pod = nullptr;
    const OwnedPods::Member* old_pod = nullptr;
  };

  struct SyncState {
    const ControllerContext& context;
    const DaemonSet& set;
    Revisions revisions;
    Symbol latest;
    std::vector<DaemonNode> nodes;

    bool is_available(const OwnedPods::Member* member) const {
      return member && schedscope::is_available(*member, context.now, set.min_ready);
    }
    bool surges() const { return set.rolling && set.rolling->max_surge.amount > 0; }
    void remove(const Pod& pod, const Reason& why) const { delete_pod(context, pod, why); }
    Reason reason(ReasonCode code, Symbol node) const {
      return Reason(code).with("name", set.name()).with("node", node);
    }
  };

  void manage(const ControllerContext& context, const Workload& owner,
              OwnedPods& owned) const override {
    require_full_engine();
    const DaemonSet& set = *as<DaemonSet>(&owner);
    const Revisions revisions = Revisions::of(context, set, owned);
    SyncState state{context, set, revisions, revisions.name_of(set), list_nodes(context, set)};
    match_pods_to_nodes(state, owned);
    SlowStart batches;
    for (const DaemonNode& node : state.nodes) {
      // A set that surges does not wait for a terminating pod to go.
      const bool lacks_pod = !node.oldest || (state.surges() && !node.new_pod && !node.old_pod);
      if (!node.should_run || !lacks_pod) continue;
      if (!batches.goes_on_after(add(state, node, "DaemonSet.WantsPod"))) break;
    }
    // A refusal ends the sync, so no rollout goes on while a node is denied its pod.
    if (set.rolling && !context.quota_retries.refusal_in_sync()) rolling_update(state);
    report(state);
  }

  static std::vector<DaemonNode> list_nodes(const ControllerContext& context,
                                            const DaemonSet& set) {
    const std::vector<Toleration> tolerations = all_tolerations(set);
    std::vector<DaemonNode> nodes;
    context.objects().each<Node>([&](const Node& node) {
      nodes.push_back({suitability_of(node, set, tolerations), node.id});
    });
    return nodes;
  }

  // Finds the new and the old pod of each node, and deletes any other.
  static void match_pods_to_nodes(SyncState& state, const OwnedPods& owned) {
    std::unordered_map<Symbol, DaemonNode*> by_node;
    for (DaemonNode& node : state.nodes) by_node[node.name] = &node;
    // A dump lists pods by name, so their order here need not be their age.
    std::vector<const OwnedPods::Member*> oldest_first;
    for (const auto& [uid, member] : owned.members()) oldest_first.push_back(&member);
    const auto created = [](const OwnedPods::Member* member) { return member->pod->created; };
    if (!std::ranges::is_sorted(oldest_first, {}, created)) sort_stably(oldest_first, {}, created);
    for (const OwnedPods::Member* member : oldest_first) {
      const Pod& pod = *member->pod;
      const auto found = by_node.find(target_node_of(pod));
      if (found == by_node.end()) {
        // One that was bound there is node-lifecycle's to delete.
        if (!pod.is_assigned() && !pod.is_terminating())
          state.remove(pod, state.reason("DaemonSet.NodeGone", target_node_of(pod)));
        continue;
      }
      DaemonNode& node = *found->second;
      if (!node.oldest) node.oldest = member;
      if (pod.is_terminating()) continue;
      const OwnedPods::Member*& place =
          state.revisions.revision_of(pod) == state.latest ? node.new_pod : node.old_pod;
      if (!node.should_continue_running) {
        state.remove(pod, state.reason("DaemonSet.ShouldNotRun", node.name));
      } else if (pod.is_finished()) {
        state.remove(pod, replaces_ended_pod(state.set));
      } else if (place || (!state.surges() && (node.new_pod || node.old_pod))) {
        state.remove(pod, state.reason("DaemonSet.HasPodAlready", node.name));
      } else {
        place = member;
      }
    }
  }

  Creation add(const SyncState& state, const DaemonNode& node, ReasonCode why) const {
    return create_pod(state.context, state.set, daemon_pod(state.set, state.latest, node.name),
                      state.reason(why, node.name));
  }

  void rolling_update(const SyncState& state) const {
    const RolloutLimits& limits = *state.set.rolling;
    const std::int64_t wanted = std::ranges::count(state.nodes, true, &DaemonNode::should_run);
    std::int64_t room = std::max<std::int64_t>(
        1, (state.surges() ? limits.max_surge : limits.max_unavailable).rounded_up(wanted));
    std::int64_t spare = -wanted;
    for (const DaemonNode& node : state.nodes) {
      const bool is_served = state.is_available(node.new_pod) || state.is_available(node.old_pod);
      const bool is_unavailable = (node.should_run || node.oldest) && !is_served;
      if (state.surges() ? node.new_pod && node.old_pod : is_unavailable) --room;
      if (is_served) ++spare;
    }
    for (const DaemonNode& node : state.nodes) {
      if (!node.old_pod) continue;
      // Replacing a pod that is down takes nothing away.
      const bool is_old_unavailable = !state.is_available(node.old_pod);
      if (node.new_pod) {
        if (is_old_unavailable || state.is_available(node.new_pod))
          state.remove(*node.old_pod->pod, rolls_out(state.set));
      } else if (!state.surges()) {
        if (is_old_unavailable || room-- > 0)
          state.remove(*node.old_pod->pod, rolls_out(state.set));
      } else if (!node.should_run) {
        // No new pod may come here, so the old one goes once the others can do without it.
        if (!is_old_unavailable && spare-- > 0)
          state.remove(*node.old_pod->pod, rolls_out(state.set));
      } else if ((is_old_unavailable || room-- > 0) &&
                 add(state, node, "DaemonSet.Surges") != Creation::Made) {
        return;
      }
    }
  }

  static void report(const SyncState& state) {
    std::int64_t desired = 0;
    std::int64_t scheduled = 0;
    std::int64_t misscheduled = 0;
    std::int64_t ready = 0;
    std::int64_t updated = 0;
    std::int64_t available = 0;
    for (const DaemonNode& node : state.nodes) {
      if (node.should_run) ++desired;
      if (node.oldest) ++(node.should_run ? scheduled : misscheduled);
      if (!node.should_run || !node.oldest) continue;
      const Pod& pod = *node.oldest->pod;
      if (is_ready(state.context, pod)) ++ready;
      if (state.revisions.revision_of(pod) == state.latest) ++updated;
      if (state.is_available(node.oldest)) ++available;
    }
    report_status(state.context, state.set,
                  {{{"desiredNumberScheduled", desired},
                    {"currentNumberScheduled", scheduled},
                    {"numberMisscheduled", misscheduled},
                    {"numberReady", ready},
                    {"updatedNumberScheduled", updated},
                    {"numberAvailable", available},
                    {"numberUnavailable", desired - available}}});
  }
};

}  // namespace

bool daemon_should_run(const DaemonSet& set, const Node& node) {
  return suitability_of(node, set, all_tolerations(set)).should_run;
}

const Controller& daemon_set_controller() {
  static const DaemonSetController controller;
  return controller;
}

}  // namespace schedscope
