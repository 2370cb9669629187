#pragma once

#include "framework/cycle.h"

namespace schedscope {

// How an attempt or a binding went wrong.
struct Failure {
  bool is_error = false;  // Rather than a rejection.
  std::string message;
  Rejectors rejectors;
  std::optional<Symbol> nominated_node = Symbol();  // Absent keeps the nomination; "" clears it.
  std::vector<PodRef> victims;
  bool node_was_chosen = false;  // The rejection came at Reserve or later.

  static Failure error(std::string message) { return {true, std::move(message)}; }
  // A plugin's refusal of the node that was chosen, at `point` ("Reserve").
  static Failure after_choice(const Profile& profile, PluginIndex plugin, std::string_view point,
                              const Status& status);
};

struct Decision {
  Symbol node;  // Empty if there is a failure.
  std::optional<Failure> failure;
};

// PreFilter to Score; or, if no node fits, PostFilter.
Decision decide(Cycle& cycle, std::size_t& next_start);

}  // namespace schedscope
