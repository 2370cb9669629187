#include "framework/queueing_hint.h"

namespace schedscope {

Hint Hint::queue(ReasonCode reason) { return {HintAnswer::Queue, Reason(reason)}; }

Hint Hint::skip(ReasonCode reason) { return {HintAnswer::QueueSkip, Reason(reason)}; }

ClusterEventWithHint on_node(const Behaviour& behaviour, Actions actions, QueueingHintFn hint,
                             Reason when) {
  if (!behaviour.queueing_hints) actions |= action::kUpdateNodeLabel | action::kUpdateNodeTaint;
  return {{resource::kNode, actions}, std::move(hint), std::move(when)};
}

bool held_a_place(const Pod& pod, const Behaviour& behaviour) {
  return pod.is_assigned() || (behaviour.nomination_holds_a_place && !pod.nominated_node.empty());
}

bool counts_as_placed(const Pod& pod, const Behaviour& behaviour) {
  return pod.is_assigned() || (behaviour.nominees_count_in_hints && !pod.nominated_node.empty());
}

}  // namespace schedscope
