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
  bool fits_nowhere = false;     // Every node was rejected by PreFilter or Filter.
  bool node_was_chosen = false;  // The rejection came at Reserve or later.
  std::string_view point;        // Where it failed, if that was Reserve or later.

  static Failure error(std::string message) { return {true, std::move(message)}; }
  // A plugin's refusal of the node that was chosen, at `point` ("Reserve").
  static Failure after_choice(const Profile& profile, PluginIndex plugin, std::string_view point,
                              const Status& status);
};

struct Decision {
  Symbol node;  // Empty if there is a failure.
  std::optional<Failure> failure;
};

enum class RunsPostFilter : std::uint8_t { Yes, No };

// Filters the nodes and scores those that pass; or, if none does, runs PostFilter.
Decision schedule_pod(Cycle& cycle, std::size_t& next_start_node_index,
                      RunsPostFilter post_filter = RunsPostFilter::Yes);

// Binding takes a while. So that the next cycle need not wait, the cache takes the pod to be on its
// node already. Returns the pod with that node.
PodRef assume(Handle& handle, const Pod& pod, Symbol node);
// Plugins do the same for what else the pod needs, such as volumes.
std::optional<Failure> run_reserve_plugins(Cycle& cycle, const Pod& assumed);
// Undoes both.
void unreserve_and_forget(Handle& handle, const Profile& profile, const Pod& assumed);

}  // namespace schedscope
