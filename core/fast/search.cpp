#include "fast/search.h"

#include "fast/kept_answers.h"
#include "plugins/node_resources_fit.h"

namespace schedscope::fast {
namespace {

// All that the filters whose answers can be kept read of a pod.
struct FilterQuestion {
  std::uint64_t plan = 0;
  PluginSet plugins;
  std::int64_t milli_cpu = 0;
  std::int64_t memory = 0;
  std::pair<Symbol, std::int64_t> scalar;
  std::shared_ptr<const PodSpec> spec;

  std::size_t hash() const {
    const auto rules = static_cast<std::int64_t>(spec->node_rules_id.address());
    return hash_of_amounts(
        {milli_cpu, memory, scalar.second, rules, std::ssize(spec->tolerations)});
  }
  bool operator==(const FilterQuestion& other) const {
    const auto fields = [](const FilterQuestion& one) {
      return std::tie(one.plan, one.plugins, one.milli_cpu, one.memory, one.scalar,
                      one.spec->node_rules_id, one.spec->tolerations);
    };
    return fields(*this) == fields(other);
  }
};

}  // namespace

SearchPlan::SearchPlan(const Profile& profile) : quickest_order(profile.at(Point::Filter)) {
  for (const auto& plugin : profile.plugins) filters.push_back(block_filter_of(plugin->name()));
  const auto spread = std::find(quickest_order.begin(), quickest_order.end(),
                                profile.find(Symbol("PodTopologySpread")));
  if (spread != quickest_order.end()) std::rotate(quickest_order.begin(), spread, spread + 1);
  for (const PluginIndex plugin : quickest_order) {
    const Symbol name = profile.plugin(plugin).name();
    if (name == "NodeResourcesFit") fit = plugin;
    if (has_word("NodeUnschedulable NodeName TaintToleration NodeAffinity", name.view()))
      by_node_alone.add(plugin);
  }
}

Search::Search(const Cycle& cycle, const SearchPlan& plan)
    : cycle_(cycle),
      filters_(plan.filters),
      rows_(cycle.handle.cache().rows().data()),
      sifting_order_(plan.quickest_order) {
  for (const PluginIndex plugin : cycle.profile.at(Point::Filter)) {
    if (!cycle.runs_filter(plugin)) continue;
    running_.add(plugin);
    gives_up_ |= !filters_[plugin] || cycle.lacks_state(Point::Filter, plugin);
    is_pure_ &= filters_[plugin] != no_fast_path;
  }
  // A plain rule may fail with an error, which another order could hide.
  if (!is_pure_) sifting_order_ = cycle.profile.at(Point::Filter);
  if (!is_pure_ || gives_up_ || cycle.pod.is_assigned()) return;
  find_kept_outcomes(plan, true);
  // Pods that differ in size are often alike in all else.
  if (!kept_) find_kept_outcomes(plan, false);
}

void Search::find_kept_outcomes(const SearchPlan& plan, bool with_fit) {
  FilterQuestion question{plan.id, running_ & plan.by_node_alone};
  question.spec = cycle_.pod.spec;
  if (with_fit) {
    if (!plan.fit || !running_.has(*plan.fit)) return;
    question.plugins.add(*plan.fit);
    const auto& [request, provided] = cycle_.state.read<FitFilterState>();
    if (!provided.empty() || request.ephemeral_storage > 0 || request.scalars.size() > 1) return;
    question.milli_cpu = request.milli_cpu;
    question.memory = request.memory;
    if (!request.scalars.empty()) question.scalar = request.scalars.front();
  }
  const auto ask = [&](NodeIds nodes, Outcome* outcomes) {
    has_asked_plain_rule_ = false;
    judge_by(question.plugins, nodes);
    std::copy_n(outcomes_.begin(), nodes.size(), outcomes);
    return !has_asked_plain_rule_;  // What that says has a number only for this search.
  };
  kept_ = KeptAnswers<FilterQuestion, Outcome>::to(question, cycle_.handle.cache(), ask);
  if (kept_) kept_plugins_ = question.plugins;
}

std::optional<FilteredNodes> Search::walk(const NodeWalk& walk) {
  const std::size_t all = walk.nodes.size();
  const bool has_nominations = !cycle_.handle.state.nominator.empty();
  FilteredNodes found;
  auto& entries = found.rejected.entries;
  // Unless the filters are pure, no block may go past the node at which the plain search stops.
  const std::size_t smallest_block = is_pure_ && !has_nominations ? 32 : 1;
  found.feasible.reserve(walk.wanted + smallest_block);
  NodeSpan block;
  while (!gives_up_ && found.evaluated < all && found.feasible.size() <= walk.wanted) {
    const std::size_t from = (walk.start + found.evaluated) % all;
    const std::size_t needed = std::max(smallest_block, walk.wanted + 1 - found.feasible.size());
    std::size_t size = std::min({kBlockSize, all - from, all - found.evaluated, needed});
    // Once a node is feasible, nobody will ask why others were not. So look for that one first.
    constexpr std::size_t kFirstBlockSize = 8;
    if (found.feasible.empty()) size = std::min(size, kFirstBlockSize + found.evaluated);
    block = walk.nodes.subspan(from, size);
    found.evaluated += size;

    if (!found.feasible.empty() && !has_nominations) {
      sift(ids_of(block), found.feasible);
      continue;
    }
    judge(ids_of(block));
    if (std::all_of(outcomes_.begin(), outcomes_.begin() + size, std::identity())) {
      entries.reserve(all);
      entries.resize(entries.size() + size);
      NodeToStatus::Entry* const added = &entries[entries.size() - size];
      for (std::size_t i = 0; i < size; ++i) added[i] = {block[i], outcomes_[i]};
      continue;
    }
    for (std::size_t i = 0; i < size; ++i) {
      if (outcomes_[i] == kPasses) found.feasible.push_back(block[i]);
    }
  }
  if (gives_up_) return std::nullopt;

  if (found.feasible.size() > walk.wanted) {
    found.evaluated -= block.end() - std::ranges::find(block, found.feasible[walk.wanted]);
    found.feasible.resize(walk.wanted);
  }
  if (!found.feasible.empty()) entries.clear();
  find_words(found.rejected);
  return found;
}

std::optional<NodeToStatus> Search::rejections(NodeSpan nodes) {
  NodeToStatus rejected;
  for (std::size_t from = 0; !gives_up_ && from < nodes.size(); from += kBlockSize) {
    const NodeSpan block = nodes.subspan(from, std::min(kBlockSize, nodes.size() - from));
    judge(ids_of(block));
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (outcomes_[i] != kPasses) rejected.entries.push_back({block[i], outcomes_[i]});
    }
  }
  if (gives_up_) return std::nullopt;
  find_words(rejected);
  return rejected;
}

// Where the nodes are a part of the cache's own list, so are their numbers.
NodeIds Search::ids_of(NodeSpan nodes) {
  const Cache& cache = cycle_.handle.cache();
  const NodeSpan all = cache.nodes();
  const std::less<> is_before;
  if (!is_before(nodes.data(), all.data()) && is_before(nodes.data(), all.data() + all.size())) {
    return cache.node_ids().subspan(nodes.data() - all.data(), nodes.size());
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) ids_[i] = nodes[i]->id;
  return {ids_.data(), nodes.size()};
}

// Fills `verdicts_`, unless it returns false because all pass.
bool Search::run_filter(PluginIndex plugin, NodeIds nodes) {
  if (nodes.empty()) return false;
  const BlockResult result = filters_[plugin](cycle_, scratch_, nodes, verdicts_.data());
  has_asked_plain_rule_ |= result == BlockResult::Declined;
  for (std::size_t i = 0; result == BlockResult::Declined && i < nodes.size(); ++i) {
    verdicts_[i] = verdict_of({cycle_.run_filter_plugin(plugin, rows_[nodes[i]]), plugin});
  }
  return result != BlockResult::AllPass;
}

Verdict Search::verdict_of(FilterResult result) {
  if (result.status.is_success()) return kPasses;
  gives_up_ |= result.status.is_error();
  const std::uint32_t position = plain_.position_of(std::move(result));
  return std::min<std::uint32_t>(kFirstPlainVerdict + position, kRejectedInOwnWords);
}

void Search::sift(NodeIds nodes, std::vector<const NodeInfo*>& feasible) {
  std::array<NodeId, kBlockSize> passing;
  bool has_verdicts = false;
  for (const PluginIndex plugin : sifting_order_) {
    if (!running_.has(plugin) || kept_plugins_.has(plugin)) continue;
    if (has_verdicts) {
      std::size_t count = 0;
      // With no branch on the verdict, which the processor could not predict.
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        passing[count] = nodes[i];
        count += verdicts_[i] == kPasses ? 1 : 0;
      }
      nodes = {passing.data(), count};
    }
    has_verdicts = run_filter(plugin, nodes);
  }
  const std::size_t before = feasible.size();
  feasible.resize(before + nodes.size());
  const auto add_those = [nodes, added = feasible.data() + before,
                          rows = rows_](const auto& outcome) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const NodeId node = nodes[i];
      added[count] = rows + node;
      count += outcome(i, node) == kPasses ? 1 : 0;
    }
    return count;
  };
  const Verdict* const last = verdicts_.data();
  const Outcome* const kept = kept_;
  std::size_t count = 0;
  if (kept && has_verdicts) {
    count = add_those([=](std::size_t i, NodeId node) { return last[i] | kept[node]; });
  } else if (kept) {
    count = add_those([=](std::size_t, NodeId node) { return kept[node]; });
  } else if (has_verdicts) {
    count = add_those([=](std::size_t i, NodeId) { return last[i]; });
  } else {
    count = add_those([](std::size_t, NodeId) { return kPasses; });
  }
  feasible.resize(before + count);
}

// Each filter sees only the nodes that passed the one before, so a node has one rejector.
void Search::judge_by(PluginSet plugins, NodeIds nodes) {
  std::array<NodeId, kBlockSize> passing;
  std::array<std::uint32_t, kBlockSize> positions;
  std::size_t count = nodes.size();
  for (std::size_t i = 0; i < count; ++i) {
    passing[i] = nodes[i];
    positions[i] = i;
    outcomes_[i] = kPasses;
  }
  for (const PluginIndex plugin : cycle_.profile.at(Point::Filter)) {
    if (!plugins.has(plugin) || !run_filter(plugin, {passing.data(), count})) continue;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Verdict verdict = verdicts_[i];
      outcomes_[positions[i]] = verdict == kPasses ? kPasses : plugin << 8U | verdict;
      passing[kept] = passing[i];
      positions[kept] = positions[i];
      kept += verdict == kPasses ? 1 : 0;
    }
    count = kept;
  }
}

void Search::judge(NodeIds nodes) {
  if (kept_ && kept_plugins_ == running_) {
    for (std::size_t i = 0; i < nodes.size(); ++i) outcomes_[i] = kept_[nodes[i]];
  } else {
    judge_by(running_, nodes);
  }
  const Nominator& nominator = cycle_.handle.state.nominator;
  for (std::size_t i = 0; !nominator.empty() && i < nodes.size(); ++i) {
    const NodeInfo& node = rows_[nodes[i]];
    if (nominator.pods_on(node.name).empty()) continue;
    outcomes_[i] = verdict_of(cycle_.run_filter_plugins_with_nominated_pods(node));
  }
}

void Search::find_words(NodeToStatus& rejected) {
  // By Outcome. A collision only costs another question.
  struct Known {
    std::uint32_t outcome = kPasses;
    std::uint32_t result = 0;
  };
  constexpr std::size_t kSlots = 251;
  if (rejected.entries.empty()) return;
  std::array<Known, kSlots> known;
  for (NodeToStatus::Entry& entry : rejected.entries) {
    const std::uint32_t outcome = entry.result;
    Known& slot = known[outcome % kSlots];
    const auto verdict = static_cast<Verdict>(outcome & 0xFFU);
    if (slot.outcome != outcome || verdict == kRejectedInOwnWords) {
      const bool is_kept = verdict >= kFirstPlainVerdict && verdict != kRejectedInOwnWords;
      slot = {outcome, rejected.position_of(
                           is_kept ? plain_.results[verdict - kFirstPlainVerdict]
                                   : cycle_.run_filter_plugins_with_nominated_pods(*entry.node))};
    }
    entry.result = slot.result;
  }
}

}  // namespace schedscope::fast
