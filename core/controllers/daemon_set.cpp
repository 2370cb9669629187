#include <nlohmann/json.hpp>

#include "base/sort.h"
#include "controllers/pod_owner.h"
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

Symbol daemon_node(const Pod& pod) {
  if (pod.is_assigned() || !pod.spec->node_affinity.required) return pod.node_name;
  for (const NodeSelectorTerm& term : pod.spec->node_affinity.required->terms) {
    for (const Requirement& name : term.names) {
      if (name.op == Operator::In && name.values.size() == 1) return name.values.front();
    }
  }
  return {};
}

struct Suitability {
  bool wants_pod = false;
  bool may_keep_pod = false;  // A NoSchedule taint bars a new pod, and spares one that is there.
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

bool calls_for_action(const DaemonSet& set, const Node& before, const Node& after) {
  const std::vector<Toleration> tolerations = all_tolerations(set);
  const Suitability was = suitability_of(before, set, tolerations);
  const Suitability is = suitability_of(after, set, tolerations);
  return (is.wants_pod && !was.wants_pod) || (was.may_keep_pod && !is.may_keep_pod);
}

class DaemonSetController : public PodOwner {
 public:
  DaemonSetController() : PodOwner(DaemonSet::kKind) {}

  // As in Kubernetes, a set looks again only if a node needs a pod made or deleted. After any other
  // change, a node's deletion included, its status and its pending pods stay as they are.
  void observe(const ControllerContext& context, const Change& change) const override {
    PodOwner::observe(context, change);
    const Node* before = change.old_as<Node>();
    const Node* after = change.new_as<Node>();
    if (!after) return;
    if (before && before->labels == after->labels && before->taints == after->taints) return;
    const Millis delay = 1 + delay_for(context.objects().all(Node::kKind).size());
    context.objects().each<DaemonSet>([&](const DaemonSet& set) {
      if (!before || calls_for_action(set, *before, *after)) context.wake(set.key, delay);
    });
  }

 private:
  // One node, and the set's pods on it.
  struct Post : Suitability {
    Symbol node;
    const Brood::Member* oldest = nullptr;  // In any state. The status goes by this one.
    // These two are active.
    const Brood::Member* fresh = nullptr;
    const Brood::Member* outdated = nullptr;
  };

  struct Look {
    const ControllerContext& context;
    const DaemonSet& set;
    Revisions revisions;
    Symbol latest;
    std::vector<Post> posts;

    bool is_up(const Brood::Member* member) const {
      return member && is_available(*member, context.now, set.min_ready);
    }
    bool surges() const { return set.rolling && set.rolling->max_surge.amount > 0; }
    void remove(const Pod& pod, std::string_view why) const {
      delete_pod(context, pod, cat("DaemonSet ", set.name(), ' ', why));
    }
  };

  void manage(const ControllerContext& context, const Workload& owner,
              Brood& brood) const override {
    const DaemonSet& set = *as<DaemonSet>(&owner);
    const Revisions revisions = Revisions::of(context, set, brood);
    Look look{context, set, revisions, revisions.name_of(set), survey(context, set)};
    seat_pods(look, brood);
    for (const Post& post : look.posts) {
      // A set that surges does not wait for a terminating pod to go.
      const bool is_vacant = !post.oldest || (look.surges() && !post.fresh && !post.outdated);
      if (post.wants_pod && is_vacant && !add(look, post, "wants a pod on ")) break;
    }
    if (set.rolling) roll(look);
    report(look);
  }

  static std::vector<Post> survey(const ControllerContext& context, const DaemonSet& set) {
    const std::vector<Toleration> tolerations = all_tolerations(set);
    std::vector<Post> posts;
    context.objects().each<Node>([&](const Node& node) {
      posts.push_back({suitability_of(node, set, tolerations), node.id});
    });
    return posts;
  }

  // Deletes the pods that have no seat.
  static void seat_pods(Look& look, const Brood& brood) {
    std::unordered_map<Symbol, Post*> by_node;
    for (Post& post : look.posts) by_node[post.node] = &post;
    // A dump lists pods by name, so their order here need not be their age.
    std::vector<const Brood::Member*> oldest_first;
    for (const auto& [uid, member] : brood.members()) oldest_first.push_back(&member);
    const auto birth = [](const Brood::Member* member) { return member->pod->created; };
    if (!std::ranges::is_sorted(oldest_first, {}, birth)) sort_stably(oldest_first, {}, birth);
    for (const Brood::Member* member : oldest_first) {
      const Pod& pod = *member->pod;
      const auto found = by_node.find(daemon_node(pod));
      if (found == by_node.end()) {
        // One that was bound there is node-lifecycle's to delete.
        if (!pod.is_assigned() && !pod.is_terminating())
          look.remove(pod, "has lost the pod's node");
        continue;
      }
      Post& post = *found->second;
      if (!post.oldest) post.oldest = member;
      if (pod.is_terminating()) continue;
      const Brood::Member*& seat =
          look.revisions.revision_of(pod) == look.latest ? post.fresh : post.outdated;
      if (!post.may_keep_pod) {
        look.remove(pod, cat("no longer belongs on ", post.node));
      } else if (pod.is_finished()) {
        look.remove(pod, "replaces a pod that ended");
      } else if (seat || (!look.surges() && (post.fresh || post.outdated))) {
        look.remove(pod, cat("already has a pod on ", post.node));
      } else {
        seat = member;
      }
    }
  }

  bool add(const Look& look, const Post& post, std::string_view why) const {
    return create_pod(look.context, look.set, daemon_pod(look.set, look.latest, post.node),
                      cat("DaemonSet ", look.set.name(), ' ', why, post.node));
  }

  void roll(const Look& look) const {
    const RolloutLimits& limits = *look.set.rolling;
    const std::int64_t wanted = std::ranges::count(look.posts, true, &Post::wants_pod);
    std::int64_t room = std::max<std::int64_t>(
        1, (look.surges() ? limits.max_surge : limits.max_unavailable).rounded_up(wanted));
    std::int64_t spare = -wanted;
    for (const Post& post : look.posts) {
      const bool is_up = look.is_up(post.fresh) || look.is_up(post.outdated);
      const bool is_down = (post.wants_pod || post.oldest) && !is_up;
      if (look.surges() ? post.fresh && post.outdated : is_down) --room;
      if (is_up) ++spare;
    }
    for (const Post& post : look.posts) {
      if (!post.outdated) continue;
      // Replacing a pod that is down takes nothing away.
      const bool is_free = !look.is_up(post.outdated);
      if (post.fresh) {
        if (is_free || look.is_up(post.fresh))
          look.remove(*post.outdated->pod, "rolls out a new template");
      } else if (!look.surges()) {
        if (is_free || room-- > 0) look.remove(*post.outdated->pod, "rolls out a new template");
      } else if (!post.wants_pod) {
        // No new pod may come here, so the old one goes once the others can do without it.
        if (!is_free && spare-- > 0) look.remove(*post.outdated->pod, "rolls out a new template");
      } else if ((is_free || room-- > 0) && !add(look, post, "rolls out a new template on ")) {
        return;
      }
    }
  }

  static void report(const Look& look) {
    std::int64_t desired = 0;
    std::int64_t scheduled = 0;
    std::int64_t misscheduled = 0;
    std::int64_t ready = 0;
    std::int64_t updated = 0;
    std::int64_t available = 0;
    for (const Post& post : look.posts) {
      if (post.wants_pod) ++desired;
      if (post.oldest) ++(post.wants_pod ? scheduled : misscheduled);
      if (!post.wants_pod || !post.oldest) continue;
      const Pod& pod = *post.oldest->pod;
      if (is_ready(look.context, pod)) ++ready;
      if (look.revisions.revision_of(pod) == look.latest) ++updated;
      if (look.is_up(post.oldest)) ++available;
    }
    report_status(look.context, look.set,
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

const Controller& daemon_set_controller() {
  static const DaemonSetController controller;
  return controller;
}

}  // namespace schedscope
