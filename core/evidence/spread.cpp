// Topology spread constraints, with the count in each domain.

#include "evidence/ideas.h"
#include "plugins/spread_score.h"
#include "plugins/spread_skew.h"

namespace schedscope {
namespace {

// One constraint, as Filter or Score has counted it.
struct Tally {
  const SpreadConstraint& constraint;
  const LabelColumn& labels;
  const Topology& topology;
  std::span<const std::int32_t> pods_by_domain;
  const SpreadCount* hard = nullptr;
  const SpreadScoreState* soft = nullptr;

  bool includes(const NodeInfo& node) const {
    return topology.counted_in[node.id] != kNoDomain && labels.domain_of[node.id] != kNoDomain &&
           !(soft && soft->is_ignored(node.id));
  }
  std::int64_t pods_near(const NodeInfo& node) const {
    return pods_by_domain[topology.counted_in[node.id]];
  }
};

void write_tally(JsonWriter& out, const Examination& exam, const Tally& tally) {
  const Pod& pod = exam.pod();
  const SpreadConstraint& constraint = tally.constraint;
  std::vector<const NodeInfo*> one_of_each_domain;
  std::vector<std::uint8_t> is_seen(tally.labels.values.size());
  std::int64_t fewest = 0;
  for (const NodeInfo* node : exam.nodes()) {
    if (!tally.includes(*node) || std::exchange(is_seen[tally.labels.domain_of[node->id]], 1))
      continue;
    if (one_of_each_domain.empty() || tally.pods_near(*node) < fewest)
      fewest = tally.pods_near(*node);
    one_of_each_domain.push_back(node);
  }
  const bool is_default = pod.spec->spread.empty();
  // As when the cluster has no zones.
  if (is_default && tally.soft && one_of_each_domain.empty()) return;
  if (tally.hard) fewest = tally.hard->global_minimum(kNoDomain);
  const bool misses_min_domains =
      tally.hard && tally.hard->lacks_domains() && constraint.min_domains > 1;
  std::vector<std::uint8_t> is_shown(is_seen.size(), misses_min_domains);
  for (const NodeInfo* node : exam.shown()) {
    if (const Domain domain = tally.labels.domain_of[node->id]; domain != kNoDomain)
      is_shown[domain] = 1;
  }
  const int adds = constraint.selector.matches(pod.labels) ? 1 : 0;

  out.object([&] {
    out.field("topologyKey", constraint.topology_key);
    out.field("maxSkew", constraint.max_skew);
    out.field("whenUnsatisfiable", tally.hard ? "DoNotSchedule" : "ScheduleAnyway");
    out.field("selector", selector_text(constraint.selector));
    out.field_if("byDefault", is_default);
    if (misses_min_domains) out.field("missedMinDomains", constraint.min_domains);
    out.field("adds", adds);
    out.field("fewest", fewest);
    out.key("domains").object([&] {
      for (const NodeInfo* node : one_of_each_domain) {
        const Domain domain = tally.labels.domain_of[node->id];
        if (!is_shown[domain]) continue;
        out.key(tally.labels.values[domain]).object([&] {
          out.field("count", tally.pods_near(*node));
          out.field("skew", tally.pods_near(*node) + adds - fewest);
          out.field_if("overMaxSkew", tally.hard && tally.hard->skew(domain) > constraint.max_skew);
        });
      }
    });
    out.key("pods").array(exam.shown(), [&](const NodeInfo* node) {
      if (!tally.includes(*node)) return;
      for (const PodRef& other : node->pods) {
        if (is_peer(pod, constraint.selector, *other)) out.value(other->key);
      }
    });
  });
}

void write_hard_constraints(JsonWriter& out, const Examination& exam) {
  const auto* state = exam.filter_state<SpreadFilterState>("PodTopologySpread");
  if (!state) return;
  for (const SpreadCount& count : state->counts) {
    write_tally(
        out, exam,
        {count.constraint, *count.labels, count.topology(), count.pods_by_domain(), &count});
  }
}

void write_soft_constraints(JsonWriter& out, const Examination& exam) {
  const auto* state = exam.score_state<SpreadScoreState>();
  if (!state) return;
  for (std::size_t i = 0; i < state->terms.size(); ++i) {
    const SpreadScoreState::Term& term = state->terms[i];
    write_tally(out, exam,
                {state->constraints[i], *term.labels, *term.topology, term.counts->by_domain,
                 nullptr, state});
  }
}

}  // namespace

void write_spread(JsonWriter& out, const Examination& exam) {
  out.key("spread").array(std::array{write_hard_constraints, write_soft_constraints},
                          [&](const auto write_constraints) { write_constraints(out, exam); });
}

}  // namespace schedscope
