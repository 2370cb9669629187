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
// of them: alike pods form one group, and recent updates are kept so that a count can catch up.
class PodIndex {
 public:
  struct Update {
    PodRef pod;
    NodeId node = 0;
    int sign = 0;
    // An arrival that was soon taken back, and its removal, both have the number of that arrival.
    // A count that has seen neither can pass over both.
    std::optional<std::uint64_t> pair;
  };
  struct HeldTerm {
    std::shared_ptr<const AffinityTerm> term;
    std::int32_t groups = 0;
  };

  // Whether no query can tell them apart.
  static bool are_alike(const Pod& a, const Pod& b);

  void add(const PodRef& pod, NodeId node);
  void remove(const PodRef& pod, NodeId node);

  // Calls `visit` with the nodes of the matching pods, a node once for each pod on it.
  void find(const PodQuery& query, const std::function<void(std::span<const NodeId>)>& visit) const;

  std::uint64_t update_count() const { return update_count_; }
  // The last few thousand, oldest first.
  const std::deque<Update>& recent_updates() const { return updates_; }
  // Each distinct affinity term that some pod in the cluster has.
  const std::vector<HeldTerm>& held_terms() const { return held_terms_; }

 private:
  struct Group {
    PodRef sample;
    std::vector<NodeId> nodes;
  };
  struct SameGroup {
    std::size_t operator()(const PodRef& pod) const;
    bool operator()(const PodRef& a, const PodRef& b) const { return are_alike(*a, *b); }
  };
  using Token = std::array<Symbol, 2>;  // A label, or {"", a term's id}.
  using GroupId = std::uint32_t;

  GroupId add_group(const PodRef& pod);
  void remove_group(GroupId id);
  void log(Update update);
  std::optional<std::uint64_t> pair_with_arrival(const PodRef& pod, NodeId node);
  std::optional<std::vector<Token>> narrowest_tokens(const PodQuery& query) const;
  static std::vector<Token> tokens_of(const Pod& pod);

  std::vector<Group> groups_;
  std::vector<GroupId> vacant_;
  std::unordered_map<PodRef, GroupId, SameGroup, SameGroup> group_ids_;
  std::unordered_map<Token, std::vector<GroupId>, SymbolsHash> groups_with_;
  std::vector<HeldTerm> held_terms_;
  std::unordered_map<Symbol, std::size_t> held_term_positions_;
  std::deque<Update> updates_;
  std::uint64_t update_count_ = 0;
};

}  // namespace schedscope
