#include "cluster/topology_index.h"

namespace schedscope {

const LabelColumn& TopologyIndex::column(Symbol key, std::span<const NodeInfo> rows) {
  const auto [entry, is_new] = columns_.try_emplace(key);
  LabelColumn& column = entry->second;
  if (!is_new) return column;

  std::unordered_map<Symbol, Domain> numbers{{Symbol(), 0}};
  column.values = {Symbol()};
  column.domain_of.assign(rows.size(), kNoDomain);
  for (const NodeInfo& row : rows) {
    const auto value = row.node ? row.node->labels.find(key) : std::nullopt;
    column.has_gaps |= row.node && !value;
    if (!value) continue;
    const auto [number, first] = numbers.try_emplace(*value, static_cast<Domain>(numbers.size()));
    if (first) column.values.push_back(*value);
    column.domain_of[row.id] = number->second;
  }
  cells_ += rows.size();
  return column;
}

const Scope& TopologyIndex::scope(const ScopeQuery& query, std::span<const NodeInfo> rows) {
  const auto& id = query.admits_id;
  const auto [entry, is_new] = scopes_.at(query.missing_label_counts_as_empty ? 1 : 0)
                                   .try_emplace({query.topology_key, id[0], id[1], id[2]});
  Scope& scope = entry->second;
  if (!is_new) return scope;

  const LabelColumn* labels =
      query.topology_key.empty() ? nullptr : &column(query.topology_key, rows);
  scope.domain_limit = labels ? labels->values.size() : rows.size();
  scope.counted_in.assign(rows.size(), kNoDomain);
  std::vector<bool> listed(scope.domain_limit);
  for (const NodeInfo& row : rows) {
    if (!row.node || (query.admits && !query.admits(*row.node))) continue;
    Domain domain = labels ? labels->domain_of[row.id] : static_cast<Domain>(row.id);
    if (domain == kNoDomain && query.missing_label_counts_as_empty) domain = 0;
    if (domain == kNoDomain) continue;
    scope.counted_in[row.id] = domain;
    if (!listed[domain]) scope.domains.push_back(domain);
    listed[domain] = true;
  }
  cells_ += rows.size();
  return scope;
}

const Tally& TopologyIndex::tally(const PodQuery& query, const Scope& scope,
                                  const PodCensus& census) {
  Tally& tally = tallies_[&scope][query.id];
  const auto count = [&](NodeId node, int sign) {
    if (scope.counted_in[node] == kNoDomain) return;
    tally.by_domain[scope.counted_in[node]] += sign;
    tally.total += sign;
  };

  // Catch up on the moves since it was last asked for, unless counting afresh is less work.
  const auto& moves = census.recent_moves();
  const std::uint64_t behind = census.move_count() - tally.moves_seen.value_or(0);
  const auto worthwhile = std::min<std::uint64_t>(moves.size(), 128 + tally.total / 4);
  if (tally.moves_seen && behind <= worthwhile) {
    for (auto move = moves.end() - static_cast<std::ptrdiff_t>(behind); move != moves.end();
         ++move) {
      if (query.matches(*move->pod)) count(move->node, move->sign);
    }
  } else {
    if (!tally.moves_seen) cells_ += scope.domain_limit + 32;
    tally.by_domain.assign(scope.domain_limit, 0);
    tally.total = 0;
    census.find(query, [&](std::span<const NodeId> nodes) {
      for (const NodeId node : nodes) count(node, 1);
    });
  }
  tally.moves_seen = census.move_count();
  return tally;
}

bool TopologyIndex::is_over_budget() const {
  constexpr std::size_t kMostCells = 8'000'000;  // 32 MB.
  return cells_ > kMostCells;
}

}  // namespace schedscope
