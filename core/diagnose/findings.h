#pragma once

// What a diagnosis finds. `web/src/engine/diagnosis.ts` documents the fields.

#include "api/pod.h"
#include "trace/trace.h"

namespace schedscope {

struct Blocker {
  Rejection rejection;
  bool beyond_first = false;
  bool mirrors_cordon = false;  // It is the taint that every cordoned node gets.
};

struct NodeReport {
  Symbol name;
  std::vector<Blocker> blockers;
};

struct NodeGroup {
  Reason title;
  std::size_t count = 0;
  std::vector<NodeReport> nodes;  // Never empty.
  // The smallest of them that would hold the pod beside its DaemonSet pods, if any would.
  Symbol smallest_to_hold;
  bool is_ruled_out = false;  // PreFilter names other nodes, so these were never candidates.

  const NodeReport& nearest() const { return nodes.front(); }
};

struct Fragmentation {
  Symbol resource;
  std::int64_t requested = 0;
  std::int64_t total_free = 0;
  std::int64_t largest_free = 0;
  std::size_t nodes = 0;
};

struct Survey {
  std::vector<Rejection> pod_blockers;
  std::vector<NodeGroup> groups;
  std::vector<Fragmentation> fragmentation;

  bool fits() const {
    return pod_blockers.empty() && !groups.empty() && groups.front().nearest().blockers.empty();
  }
};

struct Fix {
  Reason summary;
  std::vector<std::string_view> kinds;
  std::string steps;  // As JSON.
  Symbol node;
  std::vector<std::string> commands;
  std::vector<Reason> side_effects;
  std::vector<std::string> victims;
  std::vector<std::string> also_placed;
  Reason guard;
  bool waits_for_flush = false;
  int cost = 0;
};

struct Retries {
  struct Wake {
    Reason event;
    Symbol plugin;
    Reason when;
  };

  std::vector<Symbol> rejected_by;
  std::vector<Wake> wakes;
  std::vector<Reason> ignores;
  std::vector<Symbol> unheard;
  bool flush = false;
};

struct Gap {
  std::string_view topic;
  Reason message;
  std::string command;
  bool decisive = false;
  bool may_hide_blocker = false;  // So it is decisive for a pod that seems to fit.
};

struct Owner {
  Symbol kind;
  Symbol api_version;
  std::string name;
  bool inferred = false;
};

struct PodDiagnosis {
  PodRef pod;
  std::string_view status;
  Reason summary;
  std::optional<Owner> owner;
  Symbol node;
  std::string message;
  std::string reported;
  Reason disagreement;
  Survey survey;
  std::vector<Fix> fixes;
  std::vector<Fix> last_resorts;
  std::optional<Retries> retries;
  std::vector<Gap> gaps;
  bool abridged = false;
};

// "a and b and c".
template <class Names>
Reason all_of_these(const Names& names) {
  std::vector<Reason> items;
  items.reserve(names.size());
  for (const auto& name : names) items.push_back(Reason::verbatim(cat(name)));
  return join_reasons(items, "List.And");
}

// For a list in a sentence: "a, b, c and 5 more". It never says "1 more".
template <class Item>
std::vector<Reason> first_few(const std::vector<Item>& items) {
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
  if (named < items.size()) few.push_back(Reason("List.More").with("count", items.size() - named));
  return few;
}

}  // namespace schedscope
