#include "cluster/cache.h"

#include "base/sort.h"

namespace schedscope {

const NodeInfo& Cache::set_node(const NodeRef& node) {
  NodeInfo& row = row_named(node->id);
  if (!row.node || row.node->labels != node->labels || row.node->taints != node->taints) {
    index_.reset();
  }
  if (row.node) {
    order_.update(*row.node, *node, row.id);
  } else {
    order_.add(*node, row.id);
    membership_changed_ = true;
  }
  remove_images(row);
  row.set_node(node);
  summaries_.update_node(row);
  add_images(row);
  touch(row);
  return row;
}

void Cache::remove_node(const Node& node) {
  if (!find_node(node.id)) return;
  NodeInfo& row = row_named(node.id);
  order_.remove(*row.node, row.id);
  membership_changed_ = true;
  index_.reset();
  remove_images(row);
  row.node = nullptr;
  summaries_.update_node(row);
  touch(row);
  release_if_unused(row);
}

void Cache::place(const PodRef& pod, bool assumed) {
  // A binding or a new status changes nothing that the pod index holds.
  if (const auto held = placements_.find(pod->uid); held != placements_.end() &&
                                                    held->second.pod->node_name == pod->node_name &&
                                                    PodIndex::are_alike(*held->second.pod, *pod)) {
    NodeInfo& row = rows_[held->second.node];
    const bool is_resized = !held->second.pod->takes_same_room_as(*pod);
    row.update_pod(held->second.pod, pod);
    if (is_resized) summaries_.update_pods(row);
    touch(row);
    placements_[pod->uid] = {pod, row.id, assumed};
    return;
  }
  remove_pod(pod->uid);
  NodeInfo& row = row_named(pod->node_name);
  row.add_pod(pod);
  summaries_.update_pods(row);
  touch(row);
  index_pod(pod, row.id);
  placements_[pod->uid] = {pod, row.id, assumed};
}

void Cache::remove_pod(Uid pod) {
  const auto found = placements_.find(pod);
  if (found == placements_.end()) return;
  NodeInfo& row = rows_[found->second.node];
  row.remove_pod(*found->second.pod);
  summaries_.update_pods(row);
  touch(row);
  unindex_pod(found->second.pod, row.id);
  placements_.erase(pod);
  release_if_unused(row);
}

bool Cache::is_assumed(Uid pod) const {
  const auto found = placements_.find(pod);
  return found != placements_.end() && found->second.assumed;
}

PodRef Cache::find_pod(Uid pod) const {
  const auto found = placements_.find(pod);
  return found == placements_.end() ? nullptr : found->second.pod;
}

std::size_t Cache::count_in_group(Symbol pod_group) const {
  const auto found = group_sizes_.find(pod_group);
  return found == group_sizes_.end() ? 0 : found->second;
}

void Cache::take_snapshot() {
  // As in Kubernetes, a change of zone shows only once some node comes or goes.
  if (membership_changed_) {
    listed_ = order_.interleave();
    listed_rows_.reset();
    membership_changed_ = false;
  }
  // As in Kubernetes, a node that has not changed keeps its old counts.
  for (const NodeId id : stale_images_) {
    for (ImageState& image : rows_[id].images) image.nodes = images_.at(image.name).nodes;
  }
  stale_images_.clear();
  if (index_->is_over_budget()) index_.reset();
}

NodeSpan Cache::nodes() const {
  if (listed_rows_->empty()) {
    for (const NodeId id : listed_) listed_rows_->push_back(&rows_[id]);
  }
  return *listed_rows_;
}

const NodeInfo* Cache::find_node(Symbol name) const {
  const auto found = row_ids_.find(name);
  return found != row_ids_.end() && rows_[found->second].node ? &rows_[found->second] : nullptr;
}

void Cache::rewind_to(const Cache& earlier) {
  const NodeInfo none;
  bool nodes_changed = rows_.size() != earlier.rows_.size();
  for (std::size_t id = 0; id < rows_.size(); ++id) {
    const NodeInfo& old = id < earlier.rows_.size() ? earlier.rows_[id] : none;
    if (rows_[id].generation == old.generation) continue;
    nodes_changed |= rows_[id].node != old.node || rows_[id].name != old.name;
    rewind_pods(rows_[id], old, earlier);
    rows_[id] = old;
    if (&old != &none) summaries_.update_pods(old);
  }
  rows_.resize(earlier.rows_.size());
  // A snapshot changes these rows, and not their generations.
  stale_images_ = earlier.stale_images_;
  for (const NodeId id : stale_images_) rows_[id].images = earlier.rows_[id].images;
  if (!nodes_changed && membership_changed_ == earlier.membership_changed_) return;

  vacant_rows_ = earlier.vacant_rows_;
  row_ids_ = earlier.row_ids_;
  images_ = earlier.images_;
  summaries_ = earlier.summaries_;
  order_ = earlier.order_;
  listed_ = earlier.listed_;
  membership_changed_ = earlier.membership_changed_;
  listed_rows_.reset();
  index_.reset();
}

void Cache::rewind_pods(const NodeInfo& row, const NodeInfo& old, const Cache& earlier) {
  for (const PodRef& pod : row.pods) {
    if (std::ranges::count(old.pods, pod) > 0) continue;
    unindex_pod(pod, row.id);
    // If it came from another row, that one may have been rewound already.
    if (placements_.at(pod->uid).node == row.id) placements_.erase(pod->uid);
  }
  for (const PodRef& pod : old.pods) {
    if (std::ranges::count(row.pods, pod) > 0) continue;
    index_pod(pod, old.id);
    placements_[pod->uid] = earlier.placements_.at(pod->uid);
  }
}

void Cache::index_pod(const PodRef& pod, NodeId node) {
  pod_index_.add(pod, node);
  if (!pod->spec->pod_group.empty()) ++group_sizes_[pod->spec->pod_group];
}

void Cache::unindex_pod(const PodRef& pod, NodeId node) {
  pod_index_.remove(pod, node);
  const Symbol group = pod->spec->pod_group;
  if (!group.empty() && --group_sizes_[group] == 0) group_sizes_.erase(group);
}

NodeInfo& Cache::row_named(Symbol name) {
  if (const auto found = row_ids_.find(name); found != row_ids_.end()) return rows_[found->second];
  if (vacant_rows_.empty()) {
    vacant_rows_.push_back(static_cast<NodeId>(rows_.size()));
    rows_.emplace_back().id = vacant_rows_.back();
    listed_rows_.reset();
    index_.reset();
  }
  NodeInfo& row = rows_[vacant_rows_.back()];
  vacant_rows_.pop_back();
  row.name = name;
  row_ids_[name] = row.id;
  return row;
}

void Cache::touch(NodeInfo& row) {
  // One counter for all nodes, so that a node made again under its old name repeats no generation.
  row.generation = ++generation_;
  if (!row.images.empty() && (stale_images_.empty() || stale_images_.back() != row.id)) {
    stale_images_.push_back(row.id);
  }
}

void Cache::release_if_unused(NodeInfo& row) {
  if (row.node || !row.pods.empty()) return;
  row_ids_.erase(row.name);
  vacant_rows_.push_back(row.id);
  row = NodeInfo{.id = row.id};
}

void Cache::add_images(NodeInfo& row) {
  for (const NodeImage& image : row.node->images) {
    if (std::ranges::count(row.images, image.name, &ImageState::name) > 0) continue;
    ImageSpread& spread = images_.try_emplace(image.name, ImageSpread{image.size}).first->second;
    row.images.push_back({image.name, spread.size, ++spread.nodes});
  }
  sort_stably(row.images, {}, [](const ImageState& image) { return image.name.address(); });
}

void Cache::remove_images(NodeInfo& row) {
  for (const ImageState& image : row.images) {
    if (--images_.at(image.name).nodes == 0) images_.erase(image.name);
  }
  row.images.clear();
}

}  // namespace schedscope
