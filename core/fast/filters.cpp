#include "fast/filters.h"

#include "fast/node_matcher.h"
#include "framework/by_plugin.h"
#include "plugins/affinity_counts.h"
#include "plugins/node_affinity.h"
#include "plugins/node_resources_fit.h"
#include "plugins/spread_skew.h"

namespace schedscope::fast {
namespace {

using Summary = NodeSummaries::Summary;

template <class Rule>
BlockResult filter_each(NodeIds nodes, Verdict* verdicts, const Rule& rule) {
  unsigned any = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto verdict = static_cast<Verdict>(rule(nodes[i]));
    verdicts[i] = verdict;
    any |= verdict;
  }
  return any == kPasses ? BlockResult::AllPass : BlockResult::Filled;
}

BlockResult filter_node_name(const Cycle& cycle, CycleState&, NodeIds, Verdict*) {
  return cycle.pod.is_assigned() ? BlockResult::Declined : BlockResult::AllPass;
}

BlockResult filter_cordons(const Cycle& cycle, CycleState&, NodeIds nodes, Verdict* verdicts) {
  const NodeSummaries& all = cycle.handle.cache().summaries();
  if (!all.any_unschedulable() ||
      tolerates(cycle.pod.spec->tolerations, {kUnschedulableTaint, {}, TaintEffect::NoSchedule})) {
    return BlockResult::AllPass;
  }
  return filter_each(nodes, verdicts,
                     [each = all.summaries()](NodeId node) { return each[node].unschedulable; });
}

// Tainted nodes come in pools, so the last verdict usually holds for the next.
struct LastTaints {
  Symbol taints;
  Verdict verdict = kPasses;
};

BlockResult filter_taints(const Cycle& cycle, CycleState& scratch, NodeIds nodes,
                          Verdict* verdicts) {
  const Cache& cache = cycle.handle.cache();
  if (!cache.summaries().any_barring_taint()) return BlockResult::AllPass;
  const Verdict barred =
      cycle.handle.behaviour().taint_message_names_taint ? kRejectedInOwnWords : Verdict{1};
  // First list the tainted ones, with no branch that the processor could not predict.
  const Summary* const each = cache.summaries().summaries();
  std::array<std::uint32_t, kBlockSize> tainted;
  std::size_t count = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    verdicts[i] = kPasses;
    tainted[count] = i;
    count += each[nodes[i]].barring_taints.empty() ? 0 : 1;
  }
  if (count == 0) return BlockResult::AllPass;
  auto& [last_taints, last_verdict] =
      scratch.find<LastTaints>() ? scratch.change<LastTaints>() : scratch.write(LastTaints());
  for (const std::uint32_t i : std::span(tainted).first(count)) {
    const Symbol taints = each[nodes[i]].barring_taints;
    if (std::exchange(last_taints, taints) != taints) {
      const auto& all = cache.rows()[nodes[i]].node->taints;
      last_verdict = first_barring_taint(all, cycle.pod.spec->tolerations) ? barred : kPasses;
    }
    verdicts[i] = last_verdict;
  }
  return BlockResult::Filled;
}

BlockResult filter_ports(const Cycle& cycle, CycleState&, NodeIds nodes, Verdict* verdicts) {
  return filter_each(nodes, verdicts, [&, rows = cycle.handle.cache().rows()](NodeId node) {
    return first_clash(cycle.pod.spec->host_ports, rows[node].used_ports) != nullptr;
  });
}

// A verdict has a bit for each of pod slots, cpu, memory and one scalar resource that is lacking,
// and one for a request that exceeds the whole node.
BlockResult filter_resources(const Cycle& cycle, CycleState&, NodeIds nodes, Verdict* verdicts) {
  const auto& [request, provided] = cycle.state.read<FitFilterState>();
  if (!provided.empty()) return BlockResult::Declined;
  std::optional<std::pair<Symbol, std::int64_t>> scalar;
  for (const auto& each : request.scalars) {
    if (each.second == 0) continue;
    if (scalar) return BlockResult::Declined;
    scalar = each;
  }
  if (request.ephemeral_storage > 0) return BlockResult::Declined;

  constexpr unsigned kLacksScalar = 8;
  constexpr unsigned kOversized = 16;
  // A request of 0 must fit even where less than nothing is left.
  const auto threshold = [](std::int64_t amount) { return amount > 0 ? amount : INT64_MIN; };
  const DoublePair wanted = pair_of(threshold(request.milli_cpu), threshold(request.memory));
  const NodeSummaries& all = cycle.handle.cache().summaries();
  unsigned is_usual = 1;
  const auto cpu_and_memory = [&, wanted, each = all.summaries()](NodeId id) -> unsigned {
    const Summary& node = each[id];
    is_usual &= static_cast<unsigned>(node.is_ordinary);
    const unsigned lacking = static_cast<unsigned>(!node.has_pod_slot) |
                             where_greater(wanted, node.allocatable - node.requested) << 1U;
    if (lacking == 0) [[likely]] {
      return kPasses;
    }
    return lacking | (where_greater(wanted, node.allocatable) != 0 ? kOversized : 0);
  };
  const auto with_scalar = [&, scalar, each = all.scalars()](NodeId id) {
    const NodeSummaries::Scalar& held = each[id];
    is_usual &= static_cast<unsigned>(!held.has_others);
    const auto exceeds = [&](std::int64_t room) {
      return static_cast<unsigned>(held.name != scalar->first) |
             static_cast<unsigned>(scalar->second > room);
    };
    return cpu_and_memory(id) | exceeds(held.free) * kLacksScalar |
           exceeds(held.allocatable) * kOversized;
  };
  const BlockResult result = scalar ? filter_each(nodes, verdicts, with_scalar)
                                    : filter_each(nodes, verdicts, cpu_and_memory);
  return is_usual != 0 ? result : BlockResult::Declined;
}

// The node selector is joined to each term, so that a node need match only one list.
struct RequiredTerms {
  std::vector<std::vector<Requirement>> terms;
  std::vector<NodeMatcher> matchers;
  bool names_nodes = false;
};

const RequiredTerms& required_terms(const Cycle& cycle, CycleState& scratch) {
  if (const auto* made = scratch.find<RequiredTerms>()) return *made;
  auto& [terms, matchers, names_nodes] = scratch.write(RequiredTerms());
  const PodSpec& spec = *cycle.pod.spec;
  const std::vector<Requirement> selector = equality_requirements(spec.node_selector);
  if (!spec.node_affinity.required) {
    terms.push_back(selector);
  } else {
    for (const NodeSelectorTerm& term : spec.node_affinity.required->terms) {
      if (!term.can_match()) continue;
      names_nodes |= !term.names.empty();
      std::ranges::copy(selector, std::back_inserter(terms.emplace_back(term.labels)));
    }
  }
  for (const auto& term : terms) matchers.emplace_back(term, cycle.handle.cache());
  return scratch.read<RequiredTerms>();
}

BlockResult filter_node_affinity(const Cycle& cycle, CycleState& scratch, NodeIds nodes,
                                 Verdict* verdicts) {
  const RequiredTerms& required = required_terms(cycle, scratch);
  if (required.names_nodes || cycle.state.read<NodeAffinityFilterState>().enforced) {
    return BlockResult::Declined;
  }
  std::fill_n(verdicts, nodes.size(), 1);
  for (const NodeMatcher& matcher : required.matchers) {
    matcher.each_node(nodes,
                      [verdicts](std::size_t i, int matches) { verdicts[i] &= matches ^ 1; });
  }
  return BlockResult::Filled;
}

// A verdict tells the constraint, and whether the node lacks its key.
BlockResult filter_spread(const Cycle& cycle, CycleState&, NodeIds nodes, Verdict* verdicts) {
  const auto& counts = cycle.state.read<SpreadFilterState>().counts;
  if (counts.size() >= kFirstPlainVerdict / 2) return BlockResult::Declined;
  // From the last, so that the first constraint that a node breaks has the final word.
  for (std::size_t at = counts.size(); at-- > 0;) {
    const Domain* const domain_of = counts[at].labels->domain_of.data();
    const std::int32_t* const pods = counts[at].pods_by_domain().data();
    // No pod is on trial, so the skew is a domain's count plus a constant.
    const std::int64_t most = counts[at].constraint.max_skew - counts[at].skew(kNoDomain);
    const auto too_full = static_cast<Verdict>(2 * at + 1);
    if (counts.size() == 1 && !counts[at].labels->has_gaps) {
      for (std::size_t i = 0; i < nodes.size(); ++i)
        verdicts[i] = pods[domain_of[nodes[i]]] > most ? 1 : kPasses;
      break;
    }
    if (at + 1 == counts.size()) std::fill_n(verdicts, nodes.size(), kPasses);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Domain domain = domain_of[nodes[i]];
      const Verdict so_far = verdicts[i];
      verdicts[i] = domain == kNoDomain ? too_full + 1 : pods[domain] <= most ? so_far : too_full;
    }
  }
  return BlockResult::Filled;
}

BlockResult filter_pod_affinity(const Cycle& cycle, CycleState&, NodeIds nodes, Verdict* verdicts) {
  const auto& state = cycle.state.read<AffinityFilterState>();
  const auto reject_where = [&](bool has_pods, const TermCount& count, Verdict verdict) {
    const Domain* const counted_in = count.topology->counted_in.data();
    const std::int32_t* const by_domain = count.counts->by_domain.data();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Domain domain = counted_in[nodes[i]];
      const Verdict so_far = verdicts[i];
      verdicts[i] = (domain != kNoDomain && by_domain[domain] > 0) == has_pods ? verdict : so_far;
    }
  };
  const auto has_no_match = [](const TermCount& count) { return count.counts->total == 0; };
  const auto& required = state.affinity.terms;
  if (!required.empty() && std::ranges::all_of(required, has_no_match)) {
    return BlockResult::Declined;  // It may be the first of its group.
  }
  // From the rule's last part to its first, which so has the final word.
  std::fill_n(verdicts, nodes.size(), kPasses);
  for (const TermCount& count : state.existing_anti_affinity.terms) reject_where(true, count, 3);
  for (const TermCount& count : state.anti_affinity.terms) reject_where(true, count, 2);
  for (const TermCount& count : required) reject_where(false, count, 1);
  return BlockResult::Filled;
}

}  // namespace

BlockResult no_fast_path(const Cycle&, CycleState&, NodeIds, Verdict*) {
  return BlockResult::Declined;
}

BlockFilter block_filter_of(Symbol plugin) {
  constexpr ByPlugin<BlockFilter> kFilters[] = {
      {"DynamicResources", no_fast_path},     {"InterPodAffinity", filter_pod_affinity},
      {"NodeAffinity", filter_node_affinity}, {"NodeDeclaredFeatures", no_fast_path},
      {"NodeName", filter_node_name},         {"NodePorts", filter_ports},
      {"NodeResourcesFit", filter_resources}, {"NodeUnschedulable", filter_cordons},
      {"NodeVolumeLimits", no_fast_path},     {"PodTopologySpread", filter_spread},
      {"TaintToleration", filter_taints},     {"VolumeBinding", no_fast_path},
      {"VolumeRestrictions", no_fast_path},   {"VolumeZone", no_fast_path},
  };
  return function_for<BlockFilter>(plugin, kFilters);
}

}  // namespace schedscope::fast
