#include "plugins/inter_pod_affinity.h"

#include <map>

#include "framework/cycle.h"
#include "plugins/affinity_counts.h"
#include "plugins/affinity_hints.h"

namespace schedscope {
namespace {

class InterPodAffinity : public Plugin {
 public:
  explicit InterPodAffinity(InterPodAffinityArgs args)
      : Plugin("InterPodAffinity",
               {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}),
        args_(args) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    const Handle& handle = cycle.handle;
    const Pod& pod = cycle.pod;
    for (Rule* rule : {&affinity_, &anti_affinity_, &repelled_}) rule->clear();
    culprits_.clear();
    for (const AffinityTerm& term : pod.spec->affinity_terms) {
      if (term.role == Role::Require)
        affinity_.counts.push_back(count_full_matches(pod, term, handle));
      if (term.role == Role::Forbid) anti_affinity_.counts.push_back(count_matches(term, handle));
    }
    for (const auto& [term, cohorts] : handle.cache().census().held_terms()) {
      if (term->role != Role::Forbid || !held_term_matches(*term, pod, handle)) continue;
      const TermCount holders = count_holders(*term, handle);
      if (holders.tally->total > 0) repelled_.counts.push_back(holders);
    }
    matches_itself_ = matches_all_required(pod, pod, handle);
    const bool idle =
        affinity_.counts.empty() && anti_affinity_.counts.empty() && repelled_.counts.empty();
    return {idle ? Status::skip() : Status()};
  }

  void imagine(Cycle& cycle, const Pod& other, const NodeInfo& node, int sign) override {
    const Handle& handle = cycle.handle;
    if (matches_all_required(cycle.pod, other, handle)) affinity_.imagined += sign;
    for (const TermCount& count : anti_affinity_.counts) {
      if (count.has_key(node) && incoming_term_matches(*count.term, other, handle)) {
        anti_affinity_.imagined += sign;
      }
    }
    for (const AffinityTerm& term : other.spec->affinity_terms) {
      if (repels(term, cycle, *node.node)) repelled_.imagined += sign;
    }
  }

  bool filter(Cycle&, NodeSpan nodes, std::span<Verdict> verdicts) override {
    // From the last rule to the first, which so has the final word.
    std::ranges::fill(verdicts, Verdict());
    repelled_.reject_near(nodes, verdicts, Verdict::unschedulable(kRepelled));
    anti_affinity_.reject_near(nodes, verdicts, Verdict::unschedulable());
    for (std::size_t i = 0; !affinity_.counts.empty() && i < nodes.size(); ++i) {
      if (unmet_affinity(*nodes[i])) verdicts[i] = Verdict::unresolvable();
    }
    return true;
  }

  std::vector<std::string> reasons(const Cycle&, Verdict verdict) const override {
    if (verdict.code() != Code::Unschedulable) return {"node(s) didn't match pod affinity rules"};
    return {verdict.cause() == kRepelled
                ? "node(s) didn't satisfy existing pods anti-affinity rules"
                : "node(s) didn't match pod anti-affinity rules"};
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, Verdict verdict) const override {
    Detail detail;
    if (verdict.code() != Code::Unschedulable) {
      const TermCount& unmet = *unmet_affinity(node);
      detail.at("spec.affinity.podAffinity");
      if (!unmet.has_key(node))
        return detail.say("has no label ").operand("key", unmet.term->topology_key);
      detail.say("no pod matching ").operand("selector", unmet.term->selector.id());
      if (affinity_.counts.size() > 1) detail.say(" and the other terms");
      return detail.say(" in ").operand("domain", domain_text(*unmet.term, node));
    }
    const bool repelled = verdict.cause() == kRepelled;
    if (!repelled) detail.at("spec.affinity.podAntiAffinity");
    for (const TermCount& count : (repelled ? repelled_ : anti_affinity_).counts) {
      const Pod* culprit =
          count.near(node) > 0 ? find_culprit(cycle, count, node, repelled) : nullptr;
      if (!culprit) continue;
      detail.operand("pod", culprit->key);
      detail.say(repelled ? " has anti-affinity to this pod, in " : " is already in ");
      return detail.operand("domain", domain_text(*count.term, node));
    }
    return detail.say("anti-affinity with a pod that is nominated here");
  }

  Status pre_score(Cycle& cycle, NodeSpan) override {
    const Handle& handle = cycle.handle;
    const auto& own = cycle.pod.spec->affinity_terms;
    pulls_.clear();
    const auto pull = [&](const TermCount& count, Score weight) {
      if (count.tally->total > 0) pulls_.emplace_back(count, weight);
    };
    if (args_.ignores_preferences_of_placed_pods &&
        std::ranges::count(own, Role::Prefer, &AffinityTerm::role) == 0) {
      return Status::skip();
    }
    for (const AffinityTerm& term : own) {
      if (term.role == Role::Prefer) pull(count_matches(term, handle), term.weight);
    }
    for (const auto& [term, cohorts] : handle.cache().census().held_terms()) {
      const Score weight = term->role == Role::Require ? args_.hard_affinity_weight : term->weight;
      if (weight != 0 && held_term_matches(*term, cycle.pod, handle)) {
        pull(count_holders(*term, handle), weight);
      }
    }
    return pulls_.empty() ? Status::skip() : Status();
  }

  Status score(Cycle&, NodeSpan nodes, std::span<Score> scores) override {
    return score_each(nodes, scores, [&](const NodeInfo& node) {
      Score sum = 0;
      for (const auto& [count, weight] : pulls_) sum += count.near(node) * weight;
      return sum;
    });
  }

  void normalize(NodeSpan, std::span<Score> scores) const override {
    const auto [lowest, highest] = std::ranges::minmax(scores);
    const auto range = static_cast<double>(std::max<Score>(highest - lowest, 1));
    // Dividing first, as Kubernetes does, sometimes gives one less than exact arithmetic would.
    for (Score& score : scores) {
      score = static_cast<Score>(kMaxScore * (static_cast<double>(score - lowest) / range));
    }
  }

  std::string missing_state_error(Point point) const override {
    return point == Point::Filter
               ? "error reading \"PreFilterInterPodAffinity\" from cycleState: not found"
               : "failed to read \"PreScoreInterPodAffinity\" from cycleState: not found";
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    return affinity_subscriptions(behaviour);
  }

 private:
  using Role = AffinityTerm::Role;
  static constexpr std::uint64_t kRepelled = 1;

  struct Rule {
    std::vector<TermCount> counts;
    std::int64_t imagined = 0;

    void clear() {
      counts.clear();
      imagined = 0;
    }
    void reject_near(NodeSpan nodes, std::span<Verdict> verdicts, Verdict verdict) const {
      if (counts.empty() && imagined <= 0) return;
      std::array<std::int64_t, Cycle::kBlockSize> pods;
      std::fill_n(pods.begin(), nodes.size(), imagined);
      for (const TermCount& count : counts) {
        const Domain* const counted_in = count.scope->counted_in.data();
        const std::int32_t* const by_domain = count.tally->by_domain.data();
        for (std::size_t i = 0; i < nodes.size(); ++i) {
          const Domain domain = counted_in[nodes[i]->id];
          pods[i] += domain == kNoDomain ? 0 : by_domain[domain];
        }
      }
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Verdict so_far = verdicts[i];
        verdicts[i] = pods[i] > 0 ? verdict : so_far;
      }
    }
  };

  const TermCount* unmet_affinity(const NodeInfo& node) const {
    const TermCount* unmet = nullptr;
    std::int64_t anywhere = 0;
    for (const TermCount& count : affinity_.counts) {
      if (!count.has_key(node)) return &count;
      if (count.near(node) + affinity_.imagined <= 0) unmet = &count;
      anywhere += count.tally->total + affinity_.imagined;
    }
    // The first of a group that wants to be together has to be able to go somewhere.
    return anywhere == 0 && matches_itself_ ? nullptr : unmet;
  }

  static bool repels(const AffinityTerm& term, const Cycle& cycle, const Node& node) {
    return term.role == Role::Forbid && node.labels.has(term.topology_key) &&
           held_term_matches(term, cycle.pod, cycle.handle);
  }

  static std::string domain_text(const AffinityTerm& term, const NodeInfo& node) {
    return cat(term.topology_key, '=',
               node.node->labels.find(term.topology_key).value_or(Symbol()));
  }

  const Pod* find_culprit(const Cycle& cycle, const TermCount& count, const NodeInfo& node,
                          bool holds_term) const {
    const auto search = [&](const NodeInfo& row) -> const Pod* {
      for (const PodRef& pod : row.pods) {
        const auto& terms = pod->spec->affinity_terms;
        if (holds_term ? std::ranges::count(terms, count.term->id, &AffinityTerm::id) > 0
                       : incoming_term_matches(*count.term, *pod, cycle.handle)) {
          return pod.get();
        }
      }
      return nullptr;
    };
    if (const Pod* here = search(node)) return here;
    const Domain domain = count.scope->counted_in[node.id];
    const Pod*& nearby = culprits_[{&count, domain}];
    for (const NodeInfo& row : cycle.handle.cache().rows()) {
      if (nearby) break;
      if (count.scope->counted_in[row.id] == domain) nearby = search(row);
    }
    return nearby;
  }

  InterPodAffinityArgs args_;
  Rule affinity_;
  Rule anti_affinity_;
  Rule repelled_;  // The anti-affinity of placed pods to this one.
  // So that a zone's pods are searched once in a cycle, and not once for each of its nodes.
  mutable std::map<std::pair<const TermCount*, Domain>, const Pod*> culprits_;
  bool matches_itself_ = false;
  std::vector<std::pair<TermCount, Score>> pulls_;
};

}  // namespace

std::unique_ptr<Plugin> make_inter_pod_affinity(InterPodAffinityArgs args) {
  return std::make_unique<InterPodAffinity>(args);
}

}  // namespace schedscope
