#pragma once

// Opportunistic batching (KEP-5598). Equal pods rank the nodes alike, so after one has been scored,
// the next can take the runner-up without a search of its own.

#include <map>

#include "scheduler/node_choice.h"

namespace schedscope {

// What one profile keeps from its last cycle.
class Batch {
 public:
  // Null if the cycle's profile never batches, or the cycle is only tried.
  static Batch* of(const Cycle& cycle);

  // After PreFilter: the node that the pod should try first, or "".
  Symbol take_node_hint(const Cycle& cycle);
  // Whether `store_results` will need raw scores.
  bool wants_raw_scores(const Cycle& cycle);
  // The cycle chose one of `feasible`. `hint` is what it was given.
  void store_results(const Cycle& cycle, Symbol hint, NodeSpan feasible, const NodeChoice& choice,
                     RawScores raw);

 private:
  struct RankedNode {
    Symbol name;
    Score total = 0;
    std::size_t column = 0;  // Where its scores are in `raw_scores_`.
  };

  bool follows_last_cycle(const Cycle& cycle) const;
  const std::string& signature_of(const Cycle& cycle);
  bool rescore(const Cycle& cycle, const NodeInfo& last);
  void make_heap();
  void sift_down(std::size_t parent);
  Symbol remove(std::size_t position);

  std::vector<RankedNode> ranking_;
  bool is_heap_ = false;  // Few rankings are ever used, so it is made one only then.
  RawScores raw_scores_;
  std::string ranked_signature_;
  std::string ranked_for_;
  Millis ranked_at_ = 0;

  std::int64_t last_cycle_ = 0;
  Symbol last_node_;
  std::size_t last_column_ = 0;  // Of the node that was last removed from the ranking.

  // Replicas follow each other, so the last signature usually holds for the next pod.
  std::shared_ptr<const PodSpec> signed_spec_;
  Labels signed_labels_;
  std::string signature_;
};

using Batches = std::map<Symbol, Batch>;  // By profile.
inline Batches& batches_in(SharedState& state) { return state.plugin_state.get<Batches>(); }

}  // namespace schedscope
