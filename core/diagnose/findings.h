#pragma once

// What a diagnosis finds.

#include "api/pod.h"
#include "trace/trace.h"

namespace schedscope {

// One filter's refusal of one node.
struct Blocker {
  Rejection rejection;
  bool beyond_first = false;    // The real scheduler stops at an earlier one.
  bool mirrors_cordon = false;  // It is the taint that every cordoned node gets.
};

struct NodeReport {
  Symbol name;
  std::vector<Blocker> blockers;
};

// Nodes that fail the same filters for the same reasons, nearest miss first.
struct LikeNodes {
  Reason title;
  std::size_t count = 0;
  std::vector<NodeReport> nodes;  // Never empty.
  // The smallest of them that would hold the pod beside its DaemonSet pods, if any would.
  Symbol smallest_to_hold;
  bool is_ruled_out = false;  // PreFilter names other nodes, so these were never candidates.

  const NodeReport& nearest() const { return nodes.front(); }
};

// Enough of a resource is free in all, but on no one node that would otherwise do.
struct Fragmentation {
  Symbol resource;
  std::int64_t requested = 0;
  std::int64_t total_free = 0;
  std::int64_t largest_free = 0;
  std::size_t nodes = 0;
};

struct Survey {
  std::vector<Rejection> pod_blockers;  // From PreFilter, so they hold for every node.
  std::vector<LikeNodes> groups;
  std::vector<Fragmentation> fragmentation;
  std::size_t groups_left_out = 0;
  std::size_t nodes_left_out = 0;  // In those groups.

  bool fits() const {
    return pod_blockers.empty() && !groups.empty() && groups.front().nearest().blockers.empty();
  }
};

// A change that places the pod on `node`, as a replay of `steps` has proved.
struct Fix {
  Reason summary;
  std::vector<std::string_view> kinds;
  std::string steps;  // As JSON.
  Symbol node;
  std::vector<std::string> commands;
  std::vector<Reason> side_effects;
  std::vector<std::string> victims;
  std::vector<std::string> also_placed;
  Reason guard;                  // The deliberate protection that it defeats, if any.
  bool waits_for_flush = false;  // The pod then fits, but no event wakes it.
  int cost = 0;
  std::string_view prelude = "[]";  // The cluster's, which comes before the steps.
  std::size_t victims_left_out = 0;
  std::size_t also_placed_left_out = 0;
};

inline constexpr std::size_t kPodsListedAbridged = 20;

// What makes the scheduler try the pod again.
struct Retries {
  struct Wake {
    Reason event;
    Symbol plugin;
    Reason when;
  };

  std::vector<Symbol> rejected_by;
  std::vector<Wake> wakes;
  std::vector<Reason> ignores;
  std::vector<Symbol> unheard;  // Filters that block some node, but are not blamed.
  bool flush = false;
};

// Something that cannot be judged from the input.
struct Gap {
  std::string_view topic;
  Reason message;
  std::string command;            // Fetches what is missing.
  bool decisive = false;          // Without it there is no verdict.
  bool may_hide_blocker = false;  // So it is decisive for a pod that seems to fit.
};

// Something outside the scheduler that bears on the answer.
struct Note {
  std::string_view topic;
  Reason message;
  bool is_finding = false;  // The pod's summary says it, too.
  std::string reported;     // An event's own words.
  std::vector<Reason> details;
  std::vector<std::string> commands;
};

// What to edit so that a change lasts.
struct Owner {
  Symbol kind;
  Symbol api_version;
  std::string name;
  bool inferred = false;  // The input does not hold it.
};

// How the group stands whose member the pod is.
struct GroupFigures {
  Symbol key;
  std::size_t min_count = 0;
  std::size_t members = 0;
  std::size_t placed = 0;
  std::optional<std::size_t> fit;  // If its members are tried.
  std::string domain;              // The one in which that many fit.
};

struct PodDiagnosis {
  PodRef pod;
  std::string_view status;
  Reason summary;
  std::optional<Owner> owner;
  std::optional<GroupFigures> pod_group;  // Set where the answer is the group's.
  Symbol node;
  std::string message;
  std::string reported;  // The message in the input's own condition.
  Reason disagreement;   // Why the two may differ.
  Survey survey;
  std::vector<Fix> fixes;
  std::vector<Fix> last_resorts;  // In place of `fixes`, where every one has a guard.
  std::optional<Retries> retries;
  std::vector<Note> notes;
  std::vector<Gap> gaps;
  bool abridged = false;
  std::vector<Fix> long_fixes;  // Their steps are too long to repeat for each pod.
};

// "a and b and c".
template <class Names>
Reason all_of_these(const Names& names) {
  std::vector<Reason> items;
  items.reserve(names.size());
  for (const auto& name : names) items.push_back(Reason::verbatim(cat(name)));
  return join_reasons(items, "List.And");
}

// For a list in a sentence: "a, b, c and 5 more". It never says "1 more". `unlisted`
// items follow those that are given.
template <class Item>
std::vector<Reason> first_few(const std::vector<Item>& items, std::size_t unlisted = 0) {
  constexpr std::size_t kMostNamed = 3;
  const std::size_t named = items.size() > kMostNamed + 1 ? kMostNamed : items.size();
  std::vector<Reason> few;
  for (const Item& item : std::span(items).first(named)) {
    if constexpr (std::same_as<Item, Reason>) {
      few.push_back(item);
    } else {
      few.push_back(Reason::verbatim(item));
    }
  }
  if (const std::size_t more = items.size() - named + unlisted; more > 0)
    few.push_back(Reason("List.More").with("count", more));
  return few;
}

}  // namespace schedscope
