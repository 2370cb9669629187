#include "scheduler/batch.h"

namespace schedscope {
namespace {

// Nothing tells a ranking that the cluster has changed, so it is trusted only for a moment.
constexpr Millis kLongestBatch = 500;

}  // namespace

Batch* Batch::of(const Cycle& cycle) {
  if (!cycle.profile.sign_pod || cycle.number == 0) return nullptr;
  require_full_engine();
  return &batches_in(cycle.handle.state)[cycle.profile.name];
}

Symbol Batch::take_node_hint(const Cycle& cycle) {
  const bool rescores = cycle.handle.behaviour().batching_rescores_last_node;
  const bool is_fresh = cycle.handle.now - ranked_at_ <= kLongestBatch;
  if (ranking_.empty() || !is_fresh || !follows_last_cycle(cycle)) return {};
  if (rescores && !cycle.pod.nominated_node.empty()) return {};
  const NodeInfo* last = cycle.handle.cache().find_node(last_node_);
  if (!last || signature_of(cycle) != ranked_signature_) return {};

  // The last pod changed only its own node. If that is full now, the rest of the ranking stands.
  const bool is_full = cycle.run_filter_plugins(*last).status.is_rejection();
  if (!is_full && !rescores) return {};
  if (!is_heap_) {
    make_heap();
    remove(std::ranges::find(ranking_, last_node_, &RankedNode::name) - ranking_.begin());
  }
  if (!is_full && !rescore(cycle, *last)) {
    ranking_.clear();
    return {};
  }

  const Symbol hint = remove(0);
  if (cycle.detail) cycle.detail->batch_hint = {hint, ranked_for_};
  return hint;
}

bool Batch::wants_raw_scores(const Cycle& cycle) {
  return cycle.handle.behaviour().batching_rescores_last_node && !signature_of(cycle).empty();
}

void Batch::store_results(const Cycle& cycle, Symbol hint, NodeSpan feasible,
                          const NodeChoice& choice, RawScores raw) {
  last_cycle_ = cycle.number;
  last_node_ = choice.node->name;
  if (hint == last_node_) return;
  ranking_.clear();
  if (feasible.size() == 1 || signature_of(cycle).empty()) return;
  for (std::size_t i = 0; i < feasible.size(); ++i) {
    ranking_.push_back({feasible[i]->name, choice.totals[i], i});
  }
  is_heap_ = false;
  raw_scores_ = std::move(raw);
  ranked_signature_ = signature_;
  ranked_for_ = cycle.pod.key;
  ranked_at_ = cycle.handle.now;
}

// On 1.36 a group of several pods skips some numbers and then repeats one, so its members get no
// hint. On 1.37 it is popped as one, and each member follows the one before.
bool Batch::follows_last_cycle(const Cycle& cycle) const {
  const std::int64_t gap = cycle.number - last_cycle_;
  if (!cycle.handle.behaviour().group_is_one_queue_entry) return gap == 1;
  return gap == 0 || gap == cycle.group_turn.members;
}

const std::string& Batch::signature_of(const Cycle& cycle) {
  const Pod& pod = cycle.pod;
  if (pod.spec != signed_spec_ || pod.labels != signed_labels_) {
    signed_spec_ = pod.spec;
    signed_labels_ = pod.labels;
    signature_ = cycle.profile.sign_pod(cycle.handle, pod);
  }
  return signature_;
}

// Puts the last node back into the ranking, with new scores. Scores are normalized against each
// other, so every total is worked out again. False if a plugin fails.
bool Batch::rescore(const Cycle& cycle, const NodeInfo& last) {
  const Cache& cache = cycle.handle.cache();
  std::erase_if(ranking_, [&](const RankedNode& each) { return !cache.find_node(each.name); });
  ranking_.push_back({last.name, 0, last_column_});
  std::vector<const NodeInfo*> nodes;
  for (RankedNode& each : ranking_) {
    nodes.push_back(cache.find_node(each.name));
    each.total = 0;
  }

  Cycle trial = cycle;
  trial.detail = nullptr;
  if (!trial.run_pre_score_plugins(NodeSpan(nodes).last(1)).is_success()) return false;
  for (const PluginIndex index : cycle.profile.at(Point::Score)) {
    std::vector<Score>& raw = raw_scores_[index];
    if (raw.empty() || !trial.runs_score(index) || trial.lacks_state(Point::Score, index)) continue;
    const Plugin& plugin = cycle.profile.plugin(index);
    const ScoreResult fresh = plugin.score(trial, last);
    if (!fresh.status.is_success()) return false;
    raw[last_column_] = fresh.score;

    std::vector<Score> scores;
    scores.reserve(ranking_.size());
    for (const RankedNode& each : ranking_) scores.push_back(raw[each.column]);
    plugin.normalize_score(trial, nodes, scores);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      ranking_[i].total += scores[i] * cycle.profile.weights[index];
    }
  }
  make_heap();
  return true;
}

// The standard library's heap would order ties in another way than Kubernetes' does.
void Batch::make_heap() {
  for (std::size_t parent = ranking_.size() / 2; parent-- > 0;) sift_down(parent);
  is_heap_ = true;
}

void Batch::sift_down(std::size_t parent) {
  std::size_t highest = parent;
  for (const std::size_t child : {2 * parent + 1, 2 * parent + 2}) {
    if (child < ranking_.size() && ranking_[child].total > ranking_[highest].total) highest = child;
  }
  if (highest == parent) return;
  std::swap(ranking_[parent], ranking_[highest]);
  sift_down(highest);
}

// Only for a node with the highest total.
Symbol Batch::remove(std::size_t position) {
  const RankedNode removed = std::exchange(ranking_[position], ranking_.back());
  ranking_.pop_back();
  if (position < ranking_.size()) sift_down(position);
  last_column_ = removed.column;
  return removed.name;
}

}  // namespace schedscope
