#pragma once

// A rejected pod sleeps until something happens that could change the answer. Each plugin names the
// events that could, and may add a hint that looks closer at each one (KEP-4247).

#include <functional>

#include "api/cluster_event.h"
#include "framework/handle.h"

namespace schedscope {

struct Hint {
  HintAnswer answer = HintAnswer::QueueSkip;
  Reason reason;

  static Hint queue(ReasonCode reason);
  static Hint skip(ReasonCode reason);
};

// `waiting` is a pod that the plugin rejected. When in doubt a hint says Queue: a needless attempt
// costs little, and a missed one leaves the pod asleep for five minutes.
using QueueingHintFn = std::function<Hint(const Handle&, const Pod& waiting, const Change&)>;

struct ClusterEventWithHint {
  ClusterEvent event;
  QueueingHintFn hint;  // Empty: always Queue.
  Reason when;          // For people: when the hint answers Queue.
  bool never_queues = false;
  bool implicit = false;  // The framework added it; the plugin did not ask.
};

// How the built-in plugins register for nodes. With hints off, preCheck may drop a NodeAdd, since a
// new node is often still tainted. So they also take the label and taint changes that follow one.
ClusterEventWithHint on_node(const Behaviour& behaviour, Actions actions, QueueingHintFn hint = {},
                             Reason when = {});

// Whether a pod that is gone had been taking up room on some node.
bool held_a_place(const Pod& pod, const Behaviour& behaviour);
// The same question as the hints of pod affinity and spreading ask it.
bool counts_as_placed(const Pod& pod, const Behaviour& behaviour);

}  // namespace schedscope
