#pragma once

#include <unordered_map>
#include <vector>

#include "base/derived.h"
#include "base/paged_map.h"
#include "cluster/node_order.h"
#include "cluster/node_summaries.h"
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
  PodRef find_pod(Uid pod) const;  // Null unless it is bound or assumed.
  std::size_t count_in_group(Symbol pod_group) const;

  // Namespace labels take part in affinity counts.
  void namespaces_changed() { index_.reset(); }

  // Brings the node list and image counts up to date for a new cycle.
  void take_snapshot();
  // After trial placements, which in Kubernetes change only the snapshot and so age no count.
  void keep_image_counts() { stale_images_.clear(); }
  // In visiting order, as of the last snapshot.
  NodeSpan nodes() const;
  // Null unless the node exists.
  const NodeInfo* find_node(Symbol name) const;
  // All rows by NodeId, including those with no node.
  std::span<const NodeInfo> rows() const { return rows_; }

  // Counting pods by topology. The answers are kept up from cycle to cycle, so asking is cheap.
  const PodIndex& pod_index() const { return pod_index_; }
  const LabelColumn& column(Symbol key) const { return index_->column(key, rows_); }
  const Topology& topology(const TopologyQuery& query) const {
    return index_->topology(query, rows_);
  }
  const PodCounts& count_pods(const PodQuery& query, const Topology& topology) const {
    return index_->count_pods(query, topology, pod_index_);
  }

  // For the fast paths.
  std::span<const NodeId> node_ids() const { return listed_; }  // Those of nodes().
  const NodeSummaries& summaries() const { return summaries_; }
  bool is_image_anywhere(Symbol image) const { return images_.contains(image); }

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
  void index_pod(const PodRef& pod, NodeId node);
  void unindex_pod(const PodRef& pod, NodeId node);
  NodeInfo& row_named(Symbol name);
  void touch(NodeInfo& row);
  void release_if_unused(NodeInfo& row);
  void add_images(NodeInfo& row);
  void remove_images(NodeInfo& row);

  std::vector<NodeInfo> rows_;
  std::vector<NodeId> vacant_rows_;
  std::unordered_map<Symbol, NodeId> row_ids_;
  PagedMap<Uid, Placement> placements_;
  std::unordered_map<Symbol, ImageSpread> images_;
  PodIndex pod_index_;
  std::unordered_map<Symbol, std::uint32_t> group_sizes_;
  std::uint64_t generation_ = 0;
  NodeSummaries summaries_;

  NodeOrder order_;
  std::vector<NodeId> listed_;
  bool membership_changed_ = false;
  std::vector<NodeId> stale_images_;

  Derived<std::vector<const NodeInfo*>> listed_rows_;
  Derived<TopologyIndex> index_;
};

}  // namespace schedscope
