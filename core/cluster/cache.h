#pragma once

#include <unordered_map>
#include <vector>

#include "base/derived.h"
#include "base/paged_map.h"
#include "cluster/node_order.h"
#include "cluster/topology_index.h"

namespace schedscope {

// What the scheduler believes: the API server's nodes and assigned pods, plus the pods that it has
// placed and not yet seen bound. A cycle is decided in an instant, so it needs no copy of this.
class Cache {
 public:
  // Adds or updates.
  const NodeInfo& set_node(const NodeRef& node);
  // Its pods stay, unseen by cycles, until they are deleted too.
  void remove_node(const Node& node);

  // Adds or updates a pod that has a node, confirming it if it was assumed.
  void set_pod(const PodRef& pod) { place(pod, false); }
  void assume_pod(const PodRef& pod) { place(pod, true); }
  // Removes or forgets. An unknown pod is ignored.
  void remove_pod(Uid pod);
  bool is_assumed(Uid pod) const;

  // Namespace labels take part in affinity counts.
  void namespaces_changed() { index_.reset(); }

  // Brings the node list and image counts up to date for a new cycle.
  void take_snapshot();
  // In visiting order, as of the last snapshot.
  NodeSpan nodes() const;
  // Null unless the node exists.
  const NodeInfo* find_node(Symbol name) const;
  // All rows by NodeId, including those with no node.
  std::span<const NodeInfo> rows() const { return rows_; }

  int cordoned_nodes() const { return cordoned_nodes_; }
  int nodes_with_preference_taints() const { return nodes_with_preference_taints_; }
  bool is_image_anywhere(Symbol image) const { return images_.contains(image); }
  const PodCensus& census() const { return census_; }
  const LabelColumn& column(Symbol key) const { return index_->column(key, rows_); }
  const Scope& scope(const ScopeQuery& query) const { return index_->scope(query, rows_); }
  const Tally& tally(const PodQuery& query, const Scope& scope) const {
    return index_->tally(query, scope, census_);
  }

  // `earlier` is what this cache was copied from. Costs little unless nodes have changed since.
  void rewind_to(const Cache& earlier);

 private:
  struct Placement {
    PodRef pod;
    NodeId node = 0;
    bool assumed = false;
  };
  struct ImageSpread {
    std::int64_t size = 0;  // As first reported.
    std::int32_t nodes = 0;
  };

  void place(const PodRef& pod, bool assumed);
  void rewind_pods(const NodeInfo& row, const NodeInfo& old, const Cache& earlier);
  NodeInfo& row_named(Symbol name);
  void count_traits(const NodeInfo& row, int sign);
  void touch(NodeInfo& row);
  void release_if_unused(NodeInfo& row);
  void add_images(NodeInfo& row);
  void remove_images(NodeInfo& row);

  std::vector<NodeInfo> rows_;
  std::vector<NodeId> vacant_rows_;
  std::unordered_map<Symbol, NodeId> row_ids_;
  PagedMap<Uid, Placement> placements_;
  std::unordered_map<Symbol, ImageSpread> images_;
  PodCensus census_;
  std::uint64_t generation_ = 0;
  int cordoned_nodes_ = 0;
  int nodes_with_preference_taints_ = 0;

  NodeOrder order_;
  std::vector<NodeId> listed_;
  bool membership_changed_ = false;
  std::vector<NodeId> stale_images_;

  Derived<std::vector<const NodeInfo*>> listed_rows_;
  Derived<TopologyIndex> index_;
};

}  // namespace schedscope
