#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "cluster/pod_index.h"

namespace schedscope {

// A label value, numbered within its key. 0 is always the empty value.
using Domain = std::int32_t;
inline constexpr Domain kNoDomain = -1;

// One label of every node, so that a scan reads an array instead of each node's labels.
struct LabelColumn {
  std::vector<Domain> domain_of;  // By NodeId.
  std::vector<Symbol> values;     // By Domain.
  bool has_gaps = false;          // Some node lacks the label.

  std::optional<Symbol> value_of(NodeId node) const {
    const Domain domain = domain_of[node];
    return domain == kNoDomain ? std::nullopt : std::optional(values[domain]);
  }
};

// Which nodes' pods are counted, and under which label.
struct TopologyQuery {
  Symbol topology_key;                      // Empty: each node is a domain of its own.
  std::array<Symbol, 3> admits_id;          // Equal for equal `admits`.
  std::function<bool(const Node&)> admits;  // Empty: all. It may read only names, labels, taints.
  bool missing_label_counts_as_empty = false;
};

// The domains of one topology key, such as the zones, and the nodes that count in each.
struct Topology {
  std::vector<Domain> counted_in;  // By NodeId.
  std::vector<Domain> domains;     // Those that have an admitted node.
  std::size_t domain_limit = 0;    // Above every Domain of the key.
};

// The matching pods in each domain.
struct PodCounts {
  std::vector<std::int32_t> by_domain;
  std::int32_t total = 0;
  std::optional<std::uint64_t> updates_seen;

  std::int32_t at(Domain domain) const { return domain == kNoDomain ? 0 : by_domain[domain]; }
};

// Remembers columns, topologies and counts from cycle to cycle. All of it can be thrown away; the
// cache does so when nodes or namespaces change. References last until the next snapshot.
class TopologyIndex {
 public:
  const LabelColumn& column(Symbol key, std::span<const NodeInfo> rows);
  const Topology& topology(const TopologyQuery& query, std::span<const NodeInfo> rows);
  const PodCounts& count_pods(const PodQuery& query, const Topology& topology,
                              const PodIndex& pods);
  bool is_over_budget() const;

 private:
  using CountsByQuery = std::unordered_map<std::array<Symbol, 3>, PodCounts, SymbolsHash>;

  std::unordered_map<Symbol, LabelColumn> columns_;
  std::array<std::unordered_map<std::array<Symbol, 4>, Topology, SymbolsHash>, 2> topologies_;
  std::unordered_map<const Topology*, CountsByQuery> counts_;
  std::size_t cells_ = 0;
};

}  // namespace schedscope
