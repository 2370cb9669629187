#pragma once

// What a diagnosis finds. `web/src/engine/diagnosis.ts` documents the fields.

#include "api/pod.h"
#include "trace/trace.h"

namespace schedscope {

struct Blocker {
  Rejection rejection;
  bool beyond_first = false;
};

struct NodeReport {
  Symbol name;
  std::vector<Blocker> blockers;
};

struct NodeGroup {
  std::string title;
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
  std::string summary;
  std::vector<std::string_view> kinds;
  std::string steps;  // As JSON.
  Symbol node;
  std::vector<std::string> commands;
  std::vector<std::string> side_effects;
  std::vector<std::string> victims;
  std::vector<std::string> also_placed;
  std::string guard;
  bool waits_for_flush = false;
  int cost = 0;
};

struct Retries {
  struct Wake {
    std::string_view event;
    Symbol plugin;
    std::string when;
  };

  std::vector<Symbol> rejected_by;
  std::vector<Wake> wakes;
  std::vector<std::string_view> ignores;
  std::vector<Symbol> unheard;
  bool flush = false;
};

struct Gap {
  std::string_view topic;
  std::string message;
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
  std::string summary;
  std::optional<Owner> owner;
  Symbol node;
  std::string message;
  std::string reported;
  std::string disagreement;
  Survey survey;
  std::vector<Fix> fixes;
  std::vector<Fix> last_resorts;
  std::optional<Retries> retries;
  std::vector<Gap> gaps;
  bool abridged = false;
};

}  // namespace schedscope
