#include "plugins/scheduling_gates.h"

namespace schedscope {
namespace {

class SchedulingGates : public Plugin {
 public:
  SchedulingGates() : Plugin("SchedulingGates", {Point::PreEnqueue}) {}

  // The rule: a pod is not even tried until whoever set its gates has removed them (KEP-3521).
  Status pre_enqueue(Handle&, const Pod& pod) const override {
    if (pod.spec->gates.empty()) return Status::success();
    return Status::unresolvable(
        cat("waiting for scheduling gates: [", join(pod.spec->gates, " "), ']'));
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    if (!behaviour.queueing_hints) return std::vector<ClusterEventWithHint>();
    return {{{{resource::kPod, action::kUpdatePodSchedulingGatesEliminated},
              after_gates_removed,
              Reason("SchedulingGates.WhenGatesRemoved")}}};
  }

  static Hint after_gates_removed(const Handle&, const Pod& waiting, const Change& change) {
    return change.after->uid == waiting.uid ? Hint::queue("SchedulingGates.GatesRemoved")
                                            : Hint::skip("SchedulingGates.OtherPodsGates");
  }
};

}  // namespace

std::unique_ptr<Plugin> make_scheduling_gates() { return std::make_unique<SchedulingGates>(); }

}  // namespace schedscope
