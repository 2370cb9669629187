// The wake-ups that Kubernetes itself misses. Such a pod waits for another event, or for the flush.

#include "simulation/known_misses.h"

namespace schedscope::simulation {
namespace {

using Case = bool (*)(const Scene&, const Change&);

struct KnownMiss {
  std::string_view plugin;  // Empty: any.
  std::string_view kind;
  Actions actions = 0;
  std::string_view why;
  Case only_if = nullptr;
};

const Behaviour& behaviour_in(const Scene& scene) { return scene.world.scenario().behaviour; }

bool is_unheard_own_label(const Scene& scene, const Change& change) {
  return change.subject().uid == scene.pod.uid && !behaviour_in(scene).own_label_wakes_pod_affinity;
}

bool fails_pre_check(const Scene& scene, const Change& change) {
  const auto refuses = [&](const char* plugin) {
    return scene.refuses(plugin, Symbol(change.subject().name()));
  };
  return !behaviour_in(scene).queueing_hints &&
         std::ranges::any_of(
             std::array{"NodeResourcesFit", "NodeAffinity", "NodePorts", "TaintToleration"},
             refuses);
}

// The hint wants one pod to match every term of a kind, and takes its namespace to have no labels.
bool matches_every_term(const Pod& waiting, AffinityTerm::Role role, const Object* other) {
  int terms = 0;
  for (const AffinityTerm& term : waiting.spec->affinity_terms) {
    if (term.role != role) continue;
    if (!other || !term.matches(other->ns, {}, other->labels)) return false;
    ++terms;
  }
  return terms > 0;
}

bool escapes_affinity_hint(const Scene& scene, const Change& change) {
  const auto attracts = [&](const ObjectRef& other) {
    return matches_every_term(scene.pod, AffinityTerm::Role::Require, other.get());
  };
  const auto repels = [&](const ObjectRef& other) {
    return matches_every_term(scene.pod, AffinityTerm::Role::Forbid, other.get());
  };
  const bool is_seen = (attracts(change.after) && !attracts(change.before)) ||
                       (repels(change.before) && !repels(change.after));
  return behaviour_in(scene).queueing_hints && !is_seen;
}

// A key that the node lacks helps anti-affinity, but the hint of 1.32 does not know that.
bool joins_no_own_domain(const Scene& scene, const Change& change) {
  const Behaviour& behaviour = behaviour_in(scene);
  const auto is_seen = [&](const AffinityTerm& term) {
    if (term.role == AffinityTerm::Role::Prefer) return false;
    const auto domain = change.after->labels.find(term.topology_key);
    if (change.before && change.before->labels.find(term.topology_key) == domain) return false;
    return domain || (term.role == AffinityTerm::Role::Forbid &&
                      behaviour.affinity_node_hint_compares_labels);
  };
  return behaviour.queueing_hints && std::ranges::none_of(scene.pod.spec->affinity_terms, is_seen);
}

bool is_relabelled_without_hints(const Scene& scene, const Change& change) {
  return !behaviour_in(scene).queueing_hints && change.before->labels != change.after->labels;
}

bool starts_terminating(const Scene&, const Change& change) {
  return change.after->is_terminating() && !change.before->is_terminating();
}

using action::kAdd, action::kAll, action::kDelete, action::kUpdate;

constexpr KnownMiss kKnownMisses[] = {
    {"", "Node", kAdd | kUpdate,
     "with hints off, preCheck drops the event of a node that the pod does not fit",
     fails_pre_check},
    {"Gate", "Licence", kAdd, "a plugin that names no events hears of no custom resource"},
    {"InterPodAffinity", "Namespace", kAll, "a namespace's labels make no event"},
    {"InterPodAffinity", "Node", kDelete,
     "InterPodAffinity does not subscribe to a node's deletion"},
    {"InterPodAffinity", "Node", kAdd | kUpdate,
     "InterPodAffinity's hint sees only a node that joins a domain of the waiting pod's own terms",
     joins_no_own_domain},
    {"InterPodAffinity", "Pod", kUpdate,
     "InterPodAffinity's hint skips the waiting pod's own labels", is_unheard_own_label},
    {"InterPodAffinity", "Pod", kAll,
     "InterPodAffinity's hint sees only a pod that matches all of the waiting pod's terms",
     escapes_affinity_hint},
    {"InterPodAffinity", "Pod", kUpdate,
     "with hints off, a pod's new labels are told only to pods that they attract",
     is_relabelled_without_hints},
    {"PodTopologySpread", "Pod", kUpdate,
     "a pod that starts to terminate stops counting for the spread, with no event",
     starts_terminating},
};

Actions action_in(const Change& change) {
  if (!change.before) return kAdd;
  return change.after ? kUpdate : kDelete;
}

}  // namespace

std::string_view known_miss(Symbol plugin, const Scene& scene, const std::vector<Change>& changes) {
  for (const KnownMiss& miss : kKnownMisses) {
    const auto is_case = [&](const Change& change) {
      return change.subject().kind == miss.kind && (action_in(change) & miss.actions) != 0 &&
             (!miss.only_if || miss.only_if(scene, change));
    };
    if ((miss.plugin.empty() || plugin == miss.plugin) && std::ranges::any_of(changes, is_case)) {
      return miss.why;
    }
  }
  return {};
}

}  // namespace schedscope::simulation
