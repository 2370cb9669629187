#pragma once

#include <set>

#include "framework/handle.h"

namespace schedscope {

// A flaw of 1.36, kept apart so that a reader can skip it. The snapshot lists the nodes that have
// pods with affinity terms, and the claims that are in use. A group cycle changes the snapshot's
// nodes, but not those lists. So a member can miss the terms and the claims of the members before
// it, and evicting a pod in thought frees no claim.
class StaleSnapshot {
 public:
  // Before the cycle changes anything.
  StaleSnapshot(const Handle& handle, std::span<const PodRef> members);

  // A member that is placed on trial, with only the terms that the next one will find.
  PodRef as_seen(const PodRef& placed, bool next_has_preferences) const;
  // Null if the release has no such flaw.
  const std::set<std::string>* claims_in_use() const {
    return is_stale_ ? &claims_in_use_ : nullptr;
  }

 private:
  bool is_stale_;
  std::set<Symbol> nodes_with_affinity_;
  std::set<Symbol> nodes_with_anti_affinity_;  // Required terms only.
  std::set<std::string> claims_in_use_;
};

}  // namespace schedscope
