#pragma once

#include "scheduler/group_decision.h"
#include "scheduler/scheduler.h"

namespace schedscope {

// Answers "what if?" with the real plugins, on a copy of what the scheduler believes. Nodes can be
// imagined, and several pods placed one after another, each seeing those before it. Nothing reaches
// the cluster, the queue or the trace. A scenario's own plugin code is called as in any cycle.
//
// Making one copies the cache. To ask many questions, make one, and `revert` between them.
class Trial {
 public:
  // Neither `scheduler` nor `objects` may change while the trial lasts.
  Trial(const Scheduler& scheduler, const ObjectStore& objects, Millis now);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  void add_node(const NodeRef& node) { state_.cache.set_node(node); }
  void remove_node(const Node& node) { state_.cache.remove_node(node); }
  void add_pod(const PodRef& pod) { state_.cache.set_pod(pod); }  // On the node that it names.
  void remove_pod(const Pod& pod) { state_.cache.remove_pod(pod.uid); }
  const Cache& cache() const { return state_.cache; }

  // Another scheduler's pod is judged by the first profile.
  const Profile& profile_for(const Pod& pod) const;
  // For running plugins oneself. It lasts until the trial next changes.
  Cycle begin_cycle(const Pod& pod, const Profile& profile);

  // Whether the pod passes PreFilter and every filter on that node, and if not, why.
  std::optional<Rejection> why_not_on(const Pod& pod, Symbol node);
  // Finds it the best node, and holds that for it as Reserve would. It preempts nobody.
  Decision place(const Pod& pod);
  // Where these waiting members of one group would go, in each placement. It holds nothing, and
  // evicts nobody. `with_detail` keeps each member's verdicts.
  GroupDecision try_group(std::span<const PodRef> members, bool with_detail,
                          GroupQuestion question = GroupQuestion::HowManyFit);

  // Forgets all of the above.
  void revert();

 private:
  const Scheduler& scheduler_;
  SharedState state_;
  std::size_t next_start_node_index_ = 0;
  DryRunClient client_;
  Trace untraced_;
  Warnings warnings_;
  Handle handle_;
};

}  // namespace schedscope
