#include "fast/scorers.h"

#include <cstring>

#include "fast/node_matcher.h"
#include "framework/by_plugin.h"
#include "plugins/balanced_allocation.h"
#include "plugins/node_affinity.h"
#include "plugins/node_resources_fit.h"
#include "plugins/spread_score.h"

namespace schedscope::fast {
namespace {

DoublePair pair_at(const double* scores) {
  DoublePair pair;
  std::memcpy(&pair, scores, sizeof pair);
  return pair;
}

// Replaces the scores, two at a time.
template <class Change>
void change_scores(double* scores, std::size_t count, const Change& change) {
  scores[count] = scores[count - 1];
  for (std::size_t i = 0; i < count; i += 2) {
    const DoublePair changed = change(pair_at(scores + i));
    std::memcpy(scores + i, &changed, sizeof changed);
  }
}

// For when the resources are cpu and memory. `per_resource` takes a node and the pod's request;
// `combine` takes its results for two nodes, as the cpu of both and the memory of both, and
// then the nodes.
template <class PerResource, class Combine>
ScoresResult score_cpu_and_memory(const Cycle& cycle, std::span<const ScoredResource> resources,
                                  NodeIds nodes, double* scores, const PerResource& per_resource,
                                  const Combine& combine) {
  if (!are_cpu_and_memory(resources)) return ScoresResult::Declined;
  const NodeSummaries::Summary* const summaries = cycle.handle.cache().summaries().summaries();
  const DoublePair request = pair_of(resources[0].request, resources[1].request);
  unsigned all_ordinary = 1;
  const auto score_two = [&, request](std::size_t i, std::size_t j) {
    const auto& first = summaries[nodes[i]];
    const auto& second = summaries[nodes[j]];
    all_ordinary &=
        static_cast<unsigned>(first.is_ordinary) & static_cast<unsigned>(second.is_ordinary);
    const DoublePair a = per_resource(first, request);
    const DoublePair b = per_resource(second, request);
    const DoublePair both = combine(firsts(a, b), seconds(a, b), first, second);
    std::memcpy(scores + i, &both, sizeof both);
  };
  std::size_t i = 0;
  for (; i + 1 < nodes.size(); i += 2) score_two(i, i + 1);
  if (i < nodes.size()) score_two(i, i);
  return all_ordinary != 0 ? ScoresResult::Filled : ScoresResult::Declined;
}

ScoresResult score_allocation(const Cycle& cycle, NodeIds nodes, double* scores) {
  using enum ScoringStrategy::Type;
  const auto& [strategy, resources] = cycle.state.read<FitScoreState>();
  if (strategy->type == RequestedToCapacityRatio || resources.size() != 2) {
    return ScoresResult::Declined;
  }
  const DoublePair weights = pair_of(resources[0].weight, resources[1].weight);
  const auto percentages = [least = strategy->type == LeastAllocated](
                               const NodeSummaries::Summary& node, DoublePair request) {
    const DoublePair used = lesser(node.non_zero_requested + request, node.allocatable);
    return rounded_down((least ? node.allocatable - used : used) * 100.0 / node.allocatable);
  };
  if (weights[0] == weights[1]) {
    const auto half = [](DoublePair cpu, DoublePair memory, const auto&...) {
      return rounded_down((cpu + memory) * 0.5);
    };
    return score_cpu_and_memory(cycle, resources, nodes, scores, percentages, half);
  }
  const auto mean = [weights](DoublePair cpu, DoublePair memory, const auto&...) {
    return rounded_down((cpu * weights[0] + memory * weights[1]) / (weights[0] + weights[1]));
  };
  return score_cpu_and_memory(cycle, resources, nodes, scores, percentages, mean);
}

DoublePair balance_of(DoublePair cpu, DoublePair memory) {
  const DoublePair half = (cpu - memory) * 0.5;
  return rounded_down((1.0 - greater(half, -half)) * 100.0);
}

ScoresResult score_balance(const Cycle& cycle, NodeIds nodes, double* scores) {
  const auto& resources = cycle.state.read<BalanceState>().resources;
  const auto shares = [](const NodeSummaries::Summary& node, DoublePair request) {
    return lesser(node.requested + request, node.allocatable) / node.allocatable;
  };
  if (!cycle.handle.behaviour().balance_scores_the_change) {
    const auto balance = [](DoublePair cpu, DoublePair memory, const auto&...) {
      return balance_of(cpu, memory);
    };
    return score_cpu_and_memory(cycle, resources, nodes, scores, shares, balance);
  }
  const auto change = [](DoublePair cpu, DoublePair memory, const NodeSummaries::Summary& first,
                         const NodeSummaries::Summary& second) {
    const DoublePair before = widened(first.balance, second.balance);
    return rounded_down((balance_of(cpu, memory) - before) * 0.5) + 75.0;
  };
  return score_cpu_and_memory(cycle, resources, nodes, scores, shares, change);
}

ScoresResult score_taints(const Cycle& cycle, NodeIds, double*) {
  return cycle.handle.cache().summaries().any_preference_taint() ? ScoresResult::Declined
                                                                 : ScoresResult::AllEqual;
}

ScoresResult score_devices(const Cycle& cycle, NodeIds, double*) {
  static const Symbol kName{"DynamicResources"};
  // Without its PreFilter, the plain rule fails.
  return cycle.pod.spec->resource_claims.empty() &&
                 cycle.ran_pre_filter(cycle.profile.plugin(*cycle.profile.find(kName)))
             ? ScoresResult::AllEqual
             : ScoresResult::Declined;
}

ScoresResult score_images(const Cycle& cycle, NodeIds, double*) {
  for (const Symbol image : cycle.pod.spec->images) {
    if (cycle.handle.cache().is_image_anywhere(image)) return ScoresResult::Declined;
  }
  return ScoresResult::AllEqual;
}

ScoresResult score_storage(const Cycle& cycle, NodeIds, double*) {
  const bool has_claims = std::ranges::any_of(cycle.pod.spec->volumes, &PodVolume::has_claim);
  return has_claims ? ScoresResult::Declined : ScoresResult::AllEqual;
}

ScoresResult score_node_affinity(const Cycle& cycle, NodeIds nodes, double* scores) {
  const auto& preferred = cycle.state.read<NodeAffinityScoreState>().preferred;
  const auto is_unusual = [](const PreferredNodeTerm* each) {
    return !each->term.can_match() || !each->term.names.empty() || each->weight <= 0;
  };
  if (std::ranges::any_of(preferred, is_unusual)) return ScoresResult::Declined;
  // With one term, whatever matches is the highest.
  if (preferred.size() == 1) {
    NodeMatcher(preferred[0]->term.labels, cycle.handle.cache())
        .each_node(nodes, [scores](std::size_t i, int matches) {
          static constexpr double kScores[] = {0, kMaxNodeScore};
          scores[i] = kScores[matches];
        });
    return ScoresResult::Filled;
  }
  std::fill_n(scores, nodes.size(), 0);
  for (const PreferredNodeTerm* each : preferred) {
    NodeMatcher(each->term.labels, cycle.handle.cache())
        .each_node(nodes, [scores, weight = each->weight](std::size_t i, int matches) {
          scores[i] += weight * matches;
        });
  }
  const double highest = range_of(scores, nodes.size())[1];
  if (highest == 0) return ScoresResult::AllEqual;
  change_scores(scores, nodes.size(),
                [highest](DoublePair sum) { return rounded_down(sum * 100.0 / highest); });
  return ScoresResult::Filled;
}

ScoresResult score_spread(const Cycle& cycle, NodeIds nodes, double* scores) {
  const auto& state = cycle.state.read<SpreadScoreState>();
  if (!state.needed_labels.empty()) return ScoresResult::Declined;
  std::fill_n(scores, nodes.size(), 0);
  for (const SpreadScoreState::Term term : state.terms) {
    const Domain* const domain_of = term.labels->domain_of.data();
    const std::int32_t* const peers = term.counts->by_domain.data();
    if (term.by_node && !term.labels->has_gaps) {
      for (std::size_t i = 0; i < nodes.size(); ++i)
        scores[i] += peers[nodes[i]] * term.weight + term.offset;
      continue;
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Domain domain = domain_of[nodes[i]];
      if (domain == kNoDomain) continue;
      scores[i] += peers[term.by_node ? nodes[i] : domain] * term.weight + term.offset;
    }
  }
  // To the nearest, and a half upwards.
  change_scores(scores, nodes.size(), [](DoublePair sum) {
    const DoublePair whole = rounded_down(sum);
    return whole + rounded_down((sum - whole) * 2.0);
  });
  const DoublePair range = range_of(scores, nodes.size());
  if (range[0] == range[1]) return ScoresResult::AllEqual;
  change_scores(scores, nodes.size(), [range](DoublePair sum) {
    return rounded_down((range[0] + range[1] - sum) * 100.0 / range[1]);
  });
  return ScoresResult::Filled;
}

}  // namespace

DoublePair range_of(double* scores, std::size_t count) {
  scores[count] = scores[count - 1];
  DoublePair lowest = pair_at(scores);
  DoublePair highest = lowest;
  for (std::size_t i = 2; i < count; i += 2) {
    lowest = lesser(lowest, pair_at(scores + i));
    highest = greater(highest, pair_at(scores + i));
  }
  return DoublePair{std::min(lowest[0], lowest[1]), std::max(highest[0], highest[1])};
}

Scorer scorer_of(Symbol plugin) {
  constexpr ByPlugin<Scorer> kScorers[] = {
      {"DynamicResources", score_devices},    {"ImageLocality", score_images},
      {"NodeAffinity", score_node_affinity},  {"NodeResourcesBalancedAllocation", score_balance},
      {"NodeResourcesFit", score_allocation}, {"PodTopologySpread", score_spread},
      {"TaintToleration", score_taints},      {"VolumeBinding", score_storage},
  };
  return function_for<Scorer>(plugin, kScorers);
}

}  // namespace schedscope::fast
