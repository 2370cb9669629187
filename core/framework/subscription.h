#pragma once

#include <functional>
#include <string_view>

#include "api/cluster_event.h"
#include "framework/handle.h"

namespace schedscope {

// Whether an event might have made room for a pod that the plugin rejected.
struct Hint {
  HintAnswer answer = HintAnswer::QueueSkip;
  std::string_view reason;  // A literal, or text that lasts until the plugin's next call.

  static Hint queue(std::string_view reason) { return {HintAnswer::Queue, reason}; }
  static Hint skip(std::string_view reason) { return {HintAnswer::QueueSkip, reason}; }
  // Counts as Queue, so that a faulty hint strands no pod.
  static Hint error(std::string_view reason) { return {HintAnswer::Error, reason}; }
};

using QueueingHint = std::function<Hint(const Handle&, const Pod& waiting, const Change&)>;

struct Subscription {
  ClusterEvent pattern;
  QueueingHint hint;  // Empty: always Queue.
  std::string when;   // For people: when the hint answers Queue.
  bool implicit = false;
};

// How the built-in plugins subscribe to nodes. With hints off, preCheck may swallow a NodeAdd, so
// they also listen for the label and taint changes that tend to follow one.
inline Subscription on_node(const Behaviour& behaviour, Actions actions, QueueingHint hint = {},
                            std::string when = {}) {
  if (!behaviour.queueing_hints) actions |= action::kUpdateNodeLabel | action::kUpdateNodeTaint;
  return {{resource::kNode, actions}, std::move(hint), std::move(when)};
}

// Whether a pod that is gone had been taking up room on some node.
inline bool held_a_place(const Pod& pod, const Behaviour& behaviour) {
  return pod.is_assigned() || (behaviour.nomination_holds_a_place && !pod.nominated_node.empty());
}

}  // namespace schedscope
