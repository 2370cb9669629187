#include "autoscaler/situation.h"

#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

template <class T>
const T& stored_or_default(const StateByType& state) {
  static const T kDefault;
  const T* stored = state.find<T>();
  return stored ? *stored : kDefault;
}

}  // namespace

Situation::Situation(Millis now, UnixSeconds epoch, const ObjectStore& objects,
                     const Scheduler& scheduler, const StateByType& state)
    : now(now),
      epoch(epoch),
      objects(objects),
      scheduler(scheduler),
      state(state),
      settings(settings_in(state)),
      fleet(fleet_in(state)),
      memory(stored_or_default<ScaleDownMemory>(state)),
      rosters(rosters_of(objects, fleet)) {}

Situation::Situation(const ControllerContext& context)
    : Situation(context.now, context.api.wall_clock(0), context.objects(), context.scheduler,
                context.state) {}

Reason Situation::why_halted() const {
  std::int64_t unready = 0;
  objects.each<Node>([&](const Node& node) { unready += readiness_of(node) != kTrue ? 1 : 0; });
  const std::int64_t nodes = std::ssize(objects.all(Node::kKind));
  if (!has_too_many_unready(unready, nodes)) return {};
  return Reason("Autoscaler.ClusterUnhealthy").with("unready", unready).with("nodes", nodes);
}

const AutoscalerSettings& settings_in(const StateByType& state) {
  return stored_or_default<AutoscalerSettings>(state);
}

bool has_too_many_unready(std::int64_t unready, std::int64_t nodes) {
  return unready > 3 && unready * 100 > nodes * 45;
}

}  // namespace schedscope
