#pragma once

// The clauses that are known, in each wording that they have had.

#include <span>

#include "diagnose/messages/message.h"
#include "diagnose/messages/pasted_text.h"

namespace schedscope {

// Where a wording is found.
enum class Place : std::uint8_t {
  Filter,     // With a count of nodes, or of node groups.
  OldFilter,  // The same, from a release whose filters ran in another order.
  Predicate,  // The same, from one that counted a node under all of its failures.
  EveryNode,  // It holds for every node, and may be the whole message.
  PostFilter,
  GroupCause,  // Cluster Autoscaler's.
  PoolCause,   // Karpenter's.
  Admission,
  OwnersRefusal,  // Admission's too, but about a pod only where an owner reports it.
  CloudFailure,   // Cluster Autoscaler's, about a node that it asked for.
  Fargate,
  Kubelet,
  Victim,  // The scheduler's, to a pod that it evicts.
};

// A literal cannot become a std::optional<ReasonCode> by itself: that constructor is not consteval.
struct OptionalCode {
  OptionalCode() = default;
  consteval OptionalCode(const char* text) : code(ReasonCode(text)) {}

  std::optional<ReasonCode> code;
};

struct Wording {
  Place place;
  std::string_view pattern;  // For Cursor::take.
  std::string_view plugin;
  ReasonCode meaning;
  OptionalCode advice;
  std::string_view command;
};

struct KnownClause {
  Clause clause;
  Place place;
};

// Takes the longest wording of those places that is next, if any is.
std::optional<KnownClause> take_known_clause(Cursor& cursor, std::initializer_list<Place> places);

bool is_resource_name(std::string_view word);

}  // namespace schedscope
