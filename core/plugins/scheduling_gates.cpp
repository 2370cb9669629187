#include "plugins/scheduling_gates.h"

namespace schedscope {
namespace {

class SchedulingGates : public Plugin {
 public:
  SchedulingGates() : Plugin("SchedulingGates", {Point::PreEnqueue}) {}

  Status pre_enqueue(Handle&, const Pod& pod) override {
    if (pod.spec->gates.empty()) return {};
    return Status::unresolvable(
        cat("waiting for scheduling gates: [", join(pod.spec->gates, " "), ']'));
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    if (!behaviour.queueing_hints) return std::vector<Subscription>();
    return {{{{resource::kPod, action::kUpdatePodSchedulingGatesEliminated},
              after_gates_removed,
              "the pod's own last gate is removed"}}};
  }

 private:
  static Hint after_gates_removed(const Handle&, const Pod& waiting, const Change& change) {
    return change.after->uid == waiting.uid ? Hint::queue("its last gate was removed")
                                            : Hint::skip("the gates were another pod's");
  }
};

}  // namespace

std::unique_ptr<Plugin> make_scheduling_gates() { return std::make_unique<SchedulingGates>(); }

}  // namespace schedscope
