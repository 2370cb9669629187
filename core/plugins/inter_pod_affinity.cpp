#include "plugins/inter_pod_affinity.h"

#include "framework/cycle.h"
#include "plugins/affinity_counts.h"
#include "plugins/affinity_details.h"

namespace schedscope {
namespace {

class InterPodAffinity : public Plugin {
 public:
  explicit InterPodAffinity(InterPodAffinityArgs args)
      : Plugin("InterPodAffinity",
               {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}),
        args_(args) {}

  // The rule has three parts. "Near" means in the same domain of a term's topology key.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    const auto& state = cycle.state.read<AffinityFilterState>();
    // Evicting pods cannot bring a wanted one near, so this part alone is unresolvable.
    if (unmet_affinity(state, node)) {
      return Status::unresolvable("node(s) didn't match pod affinity rules");
    }
    if (state.anti_affinity.any_near(node)) {
      return Status::unschedulable("node(s) didn't match pod anti-affinity rules");
    }
    // Anti-affinity works both ways: a placed pod's terms keep this one away.
    if (state.existing_anti_affinity.any_near(node)) {
      return Status::unschedulable("node(s) didn't satisfy existing pods anti-affinity rules");
    }
    return Status::success();
  }

  // A required term that has no matching pod near the node, or null.
  static const TermCount* unmet_affinity(const AffinityFilterState& state, const NodeInfo& node) {
    const auto& [terms, added] = state.affinity;
    const TermCount* unmet = nullptr;
    for (const TermCount& count : terms) {
      if (!count.has_key(node)) return &count;
      if (count.near(node) + added <= 0) unmet = &count;
    }
    return state.starts_group() ? nullptr : unmet;
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    const Handle& handle = cycle.handle;
    const Pod& pod = cycle.pod;
    AffinityFilterState state{.matches_itself = matches_all_required(pod, pod, handle)};
    for (const AffinityTerm& term : pod.spec->affinity_terms) {
      if (term.role == Role::Require) {
        state.affinity.terms.push_back(count_full_matches(pod, term, handle));
      } else if (term.role == Role::Forbid) {
        state.anti_affinity.terms.push_back(count_matches(term, handle));
      }
    }
    for (const auto& [term, groups] : handle.cache().pod_index().held_terms()) {
      if (term->role != Role::Forbid || !held_term_matches(*term, pod, handle)) continue;
      const TermCount holders = count_holders(*term, handle);
      if (holders.counts->total > 0) state.existing_anti_affinity.terms.push_back(holders);
    }
    if (state.affinity.terms.empty() && state.anti_affinity.terms.empty() &&
        state.existing_anti_affinity.terms.empty()) {
      return {Status::skip()};
    }
    cycle.state.write(std::move(state));
    return {};
  }

  void add_pod(Cycle& cycle, const Pod& other, const NodeInfo& node) const override {
    update_counts(cycle, other, node, 1);
  }

  void remove_pod(Cycle& cycle, const Pod& other, const NodeInfo& node) const override {
    update_counts(cycle, other, node, -1);
  }

  // Each pod near the node adds the weight of each preference between it and this pod, whichever of
  // the two states it. Anti-affinity has a negative weight.
  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    Score sum = 0;
    for (const auto& [count, weight] : cycle.state.read<AffinityScoreState>().weighted_terms) {
      sum += count.near(node) * weight;
    }
    return {sum};
  }

  Status pre_score(Cycle& cycle, NodeSpan) const override {
    const Handle& handle = cycle.handle;
    const auto& own = cycle.pod.spec->affinity_terms;
    if (args_.ignores_preferences_of_placed_pods &&
        std::ranges::count(own, Role::Prefer, &AffinityTerm::role) == 0) {
      return Status::skip();
    }
    AffinityScoreState state;
    const auto add = [&](const TermCount& count, Score weight) {
      if (count.counts->total > 0) state.weighted_terms.emplace_back(count, weight);
    };
    for (const AffinityTerm& term : own) {
      if (term.role == Role::Prefer) add(count_matches(term, handle), term.weight);
    }
    for (const auto& [term, groups] : handle.cache().pod_index().held_terms()) {
      const Score weight = term->role == Role::Require ? args_.hard_affinity_weight : term->weight;
      if (weight != 0 && held_term_matches(*term, cycle.pod, handle)) {
        add(count_holders(*term, handle), weight);
      }
    }
    if (state.weighted_terms.empty()) return Status::skip();
    cycle.state.write(std::move(state));
    return Status::success();
  }

  void normalize_score(const Cycle&, NodeSpan, std::span<Score> scores) const override {
    const auto [lowest, highest] = std::ranges::minmax(scores);
    const auto range = static_cast<double>(std::max<Score>(highest - lowest, 1));
    // Dividing first, as Kubernetes does, sometimes gives one less than exact arithmetic would.
    for (Score& score : scores) {
      score = static_cast<Score>(kMaxNodeScore * (static_cast<double>(score - lowest) / range));
    }
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    using namespace action;
    return {
        {{{resource::kPod, kAdd | kDelete | kUpdatePodLabel},
          after_pod_change,
          behaviour.departed_anti_affinity_wakes ? Reason("InterPodAffinity.WhenPodMatchesOrLeaves")
                                                 : Reason("InterPodAffinity.WhenPodMatches")},
         on_node(behaviour, kAdd | kUpdateNodeLabel, after_node_change,
                 Reason("InterPodAffinity.WhenNodeJoinsDomain"))}};
  }

  // Before 1.36 only the waiting pod's own terms are asked. So when a pod leaves whose own
  // anti-affinity was the obstacle, nobody is woken.
  static Hint after_pod_change(const Handle& handle, const Pod& waiting, const Change& change) {
    using enum AffinityTerm::Role;
    const Behaviour& behaviour = handle.behaviour();
    const Pod* before = change.old_as<Pod>();
    const Pod* after = change.new_as<Pod>();
    if (behaviour.own_label_wakes_pod_affinity && before && after && after->uid == waiting.uid) {
      return Hint::queue("InterPodAffinity.OwnLabelsChanged");
    }
    for (const Pod* pod : {before, after}) {
      if (pod && !counts_as_placed(*pod, behaviour)) return Hint::skip("Hint.PodHasNoNode");
    }
    if (fits_every_term(waiting, Require, after) && !fits_every_term(waiting, Require, before)) {
      return Hint::queue("InterPodAffinity.AffinityMatched");
    }
    if (avoids(waiting, before, behaviour) && !avoids(waiting, after, behaviour)) {
      return Hint::queue("InterPodAffinity.AvoidedPodGone");
    }
    if (after) return Hint::skip("InterPodAffinity.NoNewMatch");
    return behaviour.departed_anti_affinity_wakes && avoids(*before, &waiting, behaviour)
               ? Hint::queue("InterPodAffinity.AvoidingPodGone")
               : Hint::skip("InterPodAffinity.DeletedPodNotAvoided");
  }

  static Hint after_node_change(const Handle& handle, const Pod& waiting, const Change& change) {
    const Node* before = change.old_as<Node>();
    const bool compares = handle.behaviour().affinity_node_hint_compares_labels;
    for (const AffinityTerm& term : waiting.spec->affinity_terms) {
      if (term.role == Role::Prefer) continue;
      const bool repels = term.role == Role::Forbid;
      const auto now = change.after->labels.find(term.topology_key);
      if (!compares || !before) {
        if (now) return Hint::queue("InterPodAffinity.NodeHasKey");
        if (compares && repels) return Hint::queue("InterPodAffinity.NodeWithoutKeyIsFree");
        continue;
      }
      const auto old = before->labels.find(term.topology_key);
      if (old != now && (repels ? old : now)) return Hint::queue("InterPodAffinity.NodeMoved");
    }
    return compares && before ? Hint::skip("InterPodAffinity.NoHelpfulKeyChange")
                              : Hint::skip("InterPodAffinity.NodeHasNoKey");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    const TermCount* unmet = unmet_affinity(cycle.state.read<AffinityFilterState>(), node);
    return unmet ? describe_unmet_affinity(cycle, *unmet, node)
                 : describe_anti_affinity(cycle, node);
  }

 private:
  using Role = AffinityTerm::Role;

  static void update_counts(Cycle& cycle, const Pod& other, const NodeInfo& node, int sign) {
    const Handle& handle = cycle.handle;
    auto& state = cycle.state.change<AffinityFilterState>();
    if (matches_all_required(cycle.pod, other, handle)) state.affinity.added += sign;
    for (const TermCount& count : state.anti_affinity.terms) {
      if (count.has_key(node) && incoming_term_matches(*count.term, other, handle)) {
        state.anti_affinity.added += sign;
      }
    }
    for (const AffinityTerm& term : other.spec->affinity_terms) {
      if (term.role == Role::Forbid && node.node->labels.has(term.topology_key) &&
          held_term_matches(term, cycle.pod, handle)) {
        state.existing_anti_affinity.added += sign;
      }
    }
  }

  // The hints want all terms of a role to match, and never look at a namespace's labels.
  static bool fits_every_term(const Pod& waiting, Role role, const Pod* other) {
    bool any = false;
    for (const AffinityTerm& term : waiting.spec->affinity_terms) {
      if (term.role != role) continue;
      if (!other || !term.matches(other->ns, {}, other->labels)) return false;
      any = true;
    }
    return any;
  }

  // One matching term is enough to keep a pod away, but only the hint of 1.37 knows that.
  static bool avoids(const Pod& pod, const Pod* other, const Behaviour& behaviour) {
    if (!behaviour.any_anti_affinity_term_wakes) return fits_every_term(pod, Role::Forbid, other);
    return other && std::ranges::any_of(pod.spec->affinity_terms, [&](const AffinityTerm& term) {
             return term.role == Role::Forbid && term.matches(other->ns, {}, other->labels);
           });
  }

  InterPodAffinityArgs args_;
};

}  // namespace

std::unique_ptr<Plugin> make_inter_pod_affinity(InterPodAffinityArgs args) {
  return std::make_unique<InterPodAffinity>(args);
}

}  // namespace schedscope
