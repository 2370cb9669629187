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

const Topology& TopologyIndex::topology(const TopologyQuery& query,
                                        std::span<const NodeInfo> rows) {
  const auto& id = query.admits_id;
  const auto [entry, is_new] = topologies_.at(query.missing_label_counts_as_empty ? 1 : 0)
                                   .try_emplace({query.topology_key, id[0], id[1], id[2]});
  Topology& topology = entry->second;
  if (!is_new) return topology;

  const LabelColumn* labels =
      query.topology_key.empty() ? nullptr : &column(query.topology_key, rows);
  topology.domain_limit = labels ? labels->values.size() : rows.size();
  topology.counted_in.assign(rows.size(), kNoDomain);
  std::vector<bool> listed(topology.domain_limit);
  for (const NodeInfo& row : rows) {
    if (!row.node || (query.admits && !query.admits(*row.node))) continue;
    Domain domain = labels ? labels->domain_of[row.id] : static_cast<Domain>(row.id);
    if (domain == kNoDomain && query.missing_label_counts_as_empty) domain = 0;
    if (domain == kNoDomain) continue;
    topology.counted_in[row.id] = domain;
    if (!listed[domain]) topology.domains.push_back(domain);
    listed[domain] = true;
  }
  cells_ += rows.size();
  return topology;
}

const PodCounts& TopologyIndex::count_pods(const PodQuery& query, const Topology& topology,
                                           const PodIndex& pods) {
  PodCounts& counts = counts_[&topology][query.id];
  const auto count = [&](NodeId node, int sign) {
    if (topology.counted_in[node] == kNoDomain) return;
    counts.by_domain[topology.counted_in[node]] += sign;
    counts.total += sign;
  };

  // Catch up on the updates since it was last asked for, unless counting afresh is less work.
  const auto& updates = pods.recent_updates();
  const std::uint64_t behind = pods.update_count() - counts.updates_seen.value_or(0);
  const auto worthwhile = std::min<std::uint64_t>(updates.size(), 128 + counts.total / 4);
  if (counts.updates_seen && behind <= worthwhile) {
    for (auto update = updates.end() - static_cast<std::ptrdiff_t>(behind); update != updates.end();
         ++update) {
      if (update->pair && *update->pair >= *counts.updates_seen) continue;
      if (query.matches(*update->pod)) count(update->node, update->sign);
    }
  } else {
    if (!counts.updates_seen) cells_ += topology.domain_limit + 32;
    counts.by_domain.assign(topology.domain_limit, 0);
    counts.total = 0;
    pods.find(query, [&](std::span<const NodeId> nodes) {
      for (const NodeId node : nodes) count(node, 1);
    });
  }
  counts.updates_seen = pods.update_count();
  return counts;
}

bool TopologyIndex::is_over_budget() const {
  constexpr std::size_t kMostCells = 8'000'000;  // 32 MB.
  return cells_ > kMostCells;
}

}  // namespace schedscope
