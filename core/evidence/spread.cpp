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

// A domain, as one of its nodes sees it.
struct DomainCount {
  const NodeInfo* node = nullptr;
  std::int64_t pods = 0;
  std::int64_t fewest = 0;
  std::vector<PodRef> nominated;  // Among `pods`.
};

// Filter counts the pods that are nominated to a node, but only when it judges that node.
DomainCount as_seen_from(const NodeInfo& node, const Examination& exam, const Tally& tally,
                         std::int64_t fewest) {
  DomainCount seen{&node, tally.pods_near(node), fewest};
  if (!tally.hard) return seen;
  const Domain domain = tally.hard->domain_of(node);
  SpreadCount trial = *tally.hard;
  for (const PodRef& other : exam.cycle().nominated_ahead(node)) {
    const std::int64_t before = trial.with_pod(domain);
    if (other->ns == exam.pod().ns) trial.update(*other, node, 1);
    if (trial.with_pod(domain) > before) seen.nominated.push_back(other);
  }
  seen.pods += std::ssize(seen.nominated);
  seen.fewest = trial.global_minimum(domain);
  return seen;
}

std::int64_t fewest_pods(const Examination& exam, const Tally& tally) {
  if (tally.hard) return tally.hard->global_minimum(kNoDomain);
  std::optional<std::int64_t> fewest;
  for (const NodeInfo* node : exam.nodes()) {
    if (tally.includes(*node))
      fewest = std::min(fewest.value_or(INT64_MAX), tally.pods_near(*node));
  }
  return fewest.value_or(0);
}

// Each as its most favourable node sees it, so that a domain is over maxSkew only if all are.
std::vector<DomainCount> count_domains(const Examination& exam, const Tally& tally,
                                       std::int64_t fewest) {
  std::vector<DomainCount> domains(tally.labels.values.size());
  for (const NodeInfo* node : exam.nodes()) {
    if (!tally.includes(*node)) continue;
    DomainCount seen = as_seen_from(*node, exam, tally, fewest);
    DomainCount& best = domains[tally.labels.domain_of[node->id]];
    if (!best.node || seen.pods < best.pods) best = std::move(seen);
  }
  std::erase_if(domains, [](const DomainCount& domain) { return !domain.node; });
  return domains;
}

void write_tally(JsonWriter& out, const Examination& exam, const Tally& tally) {
  const Pod& pod = exam.pod();
  const SpreadConstraint& constraint = tally.constraint;
  const std::int64_t fewest = fewest_pods(exam, tally);
  std::vector<DomainCount> domains = count_domains(exam, tally, fewest);
  const bool is_default = pod.spec->spread.empty();
  // As when the cluster has no zones.
  if (is_default && tally.soft && domains.empty()) return;
  const bool misses_min_domains =
      tally.hard && tally.hard->lacks_domains() && constraint.min_domains > 1;
  std::vector<std::uint8_t> is_shown(tally.labels.values.size(), misses_min_domains);
  for (const NodeInfo* node : exam.shown()) {
    if (const Domain domain = tally.labels.domain_of[node->id]; domain != kNoDomain)
      is_shown[domain] = 1;
  }
  std::erase_if(domains, [&](const DomainCount& domain) {
    return !is_shown[tally.labels.domain_of[domain.node->id]];
  });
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
      for (const DomainCount& domain : domains) {
        const std::int64_t skew = domain.pods + adds - domain.fewest;
        out.key(*tally.labels.value_of(domain.node->id)).object([&] {
          out.field("count", domain.pods);
          if (domain.fewest != fewest) out.field("fewest", domain.fewest);
          out.field("skew", skew);
          out.field_if("overMaxSkew", tally.hard && skew > constraint.max_skew);
        });
      }
    });
    std::vector<PodRef> counted;
    for (const NodeInfo* node : exam.shown()) {
      for (const PodRef& other : node->pods) {
        if (tally.includes(*node) && is_peer(pod, constraint.selector, *other))
          counted.push_back(other);
      }
    }
    for (const DomainCount& domain : domains) {
      for (const PodRef& other : domain.nominated) counted.push_back(other);
    }
    write_pod_keys(out.key("pods"), counted);
    write_other_namespaces(out, exam, [&](const Pod& other) {
      return other.ns != pod.ns && constraint.selector.matches(other.labels);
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
