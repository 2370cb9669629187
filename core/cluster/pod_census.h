#pragma once

#include <array>
#include <deque>
#include <functional>
#include <unordered_map>
#include <vector>

#include "cluster/node_info.h"

namespace schedscope {

// A question about pods. It may read only their namespace, labels, affinity terms and whether
// they are terminating.
struct PodQuery {
  std::array<Symbol, 3> id;  // Equal for equal questions.
  std::function<bool(const Pod&)> matches;
  // Optional, to narrow the search: what every match is known to satisfy, or to hold.
  const Selector* selector = nullptr;
  Symbol held_term;
};

// Where the pods are, arranged so that counting those that match a query needs no pass over all
// of them: alike pods form one cohort, and recent moves are kept so that a count can catch up.
class PodCensus {
 public:
  struct Move {
    PodRef pod;
    NodeId node = 0;
    int sign = 0;
  };
  struct HeldTerm {
    std::shared_ptr<const AffinityTerm> term;
    std::int32_t cohorts = 0;
  };

  // Whether no query can tell them apart.
  static bool are_alike(const Pod& a, const Pod& b);

  void add(const PodRef& pod, NodeId node);
  void remove(const PodRef& pod, NodeId node);

  // Calls `visit` with the nodes of the matching pods, a node once for each pod on it.
  void find(const PodQuery& query, const std::function<void(std::span<const NodeId>)>& visit) const;

  std::uint64_t move_count() const { return move_count_; }
  // The last few thousand, oldest first.
  const std::deque<Move>& recent_moves() const { return moves_; }
  // Each distinct affinity term that some pod in the cluster has.
  const std::vector<HeldTerm>& held_terms() const { return held_terms_; }

 private:
  struct Cohort {
    PodRef sample;
    std::vector<NodeId> nodes;
  };
  struct Likeness {
    std::size_t operator()(const PodRef& pod) const;
    bool operator()(const PodRef& a, const PodRef& b) const { return are_alike(*a, *b); }
  };
  using Token = std::array<Symbol, 2>;  // A label, or {"", a term's id}.
  using CohortId = std::uint32_t;

  CohortId found_cohort(const PodRef& pod);
  void dissolve_cohort(CohortId id);
  void note(Move move);
  std::optional<std::vector<Token>> narrowest_tokens(const PodQuery& query) const;
  static std::vector<Token> tokens_of(const Pod& pod);

  std::vector<Cohort> cohorts_;
  std::vector<CohortId> vacant_;
  std::unordered_map<PodRef, CohortId, Likeness, Likeness> cohort_ids_;
  std::unordered_map<Token, std::vector<CohortId>, SymbolsHash> cohorts_with_;
  std::vector<HeldTerm> held_terms_;
  std::unordered_map<Symbol, std::size_t> held_term_positions_;
  std::deque<Move> moves_;
  std::uint64_t move_count_ = 0;
};

}  // namespace schedscope
