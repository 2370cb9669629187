#include "diagnose/fixes/one_workload_controller.h"

#include "api/storage.h"
#include "api/workloads.h"
#include "controllers/pod_actions.h"
#include "controllers/workloads.h"
#include "diagnose/owner.h"
#include "plugins/volumes/pod_claims.h"
#include "sim/controller_registry.h"

namespace schedscope {
namespace {

struct ChosenWorkload {
  ObjectRef workload;
};

// The rest would draw wrong conclusions from the few objects that they are shown.
bool serves_workload(const Controller& controller) {
  return &controller != &disruption_controller() &&
         has_word("workloads volume-binder provisioner claims", controller.name().view());
}

class OneWorkloadController : public Controller {
 public:
  OneWorkloadController() : Controller(kKubelet.view(), "one-workload") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    ObjectRef& workload = context.state.get<ChosenWorkload>().workload;
    if (!workload) {
      workload = change.after;
      introduce(context, workload);
      return;
    }
    const Object& object = change.subject();
    const bool is_own =
        object.uid == workload->uid || belongs_to(object, *workload, context.objects());
    const bool is_others =
        object.kind == Pod::kKind || object.kind == Node::kKind || object.is_workload();
    if (is_own || !is_others) pass_on(context, change);
    if (const Pod* pod = change.new_as<Pod>(); pod && (is_own || pod->is_terminating()))
      look_after(context, *pod);
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const PodRef pod = context.objects().find<Pod>(key);
    if (!pod) return;
    if (pod->is_terminating()) {
      context.api.erase(context.because({}), *pod);
    } else if (is_to_start(*pod)) {
      context.api.update_pod(*pod, [](Pod& stored) { stored.phase = PodPhase::Running; });
    }
  }

 private:
  static bool is_to_start(const Pod& pod) {
    return pod.is_assigned() && pod.phase == PodPhase::Pending;
  }

  // A replacement is tried while the old pod is still there, and not every departure wakes it.
  static void look_after(const ControllerContext& context, const Pod& pod) {
    constexpr Millis kStoppingTime = 2 * kSecond;
    if (pod.is_terminating()) {
      context.enqueue(pod.key, kStoppingTime);
    } else if (is_to_start(pod)) {
      context.enqueue(pod.key);
    }
  }

  static void introduce(const ControllerContext& context, const ObjectRef& workload) {
    const ObjectStore& objects = context.objects();
    pass_on(context, {nullptr, workload});
    for (const ObjectRef& set : made_by(*workload, ReplicaSet::kKind, objects))
      pass_on(context, {nullptr, set});
    bool has_claims = false;
    for (const ObjectRef& object : made_by(*workload, Pod::kKind, objects)) {
      const Pod& pod = *as<Pod>(object.get());
      pass_on(context, {nullptr, object});
      look_after(context, pod);
      for (const PodVolume& volume : pod.spec->volumes) {
        const VolumeClaimRef claim = find_claim(objects, pod, volume);
        has_claims |= volume.has_claim();
        if (claim && !claim->is_bound()) pass_on(context, {nullptr, claim});
      }
    }
    if (!has_claims) return;
    for (const auto& [key, volume] : objects.all(PersistentVolume::kKind)) {
      if (as<PersistentVolume>(volume.get())->phase != PersistentVolume::Phase::Bound)
        pass_on(context, {nullptr, volume});
    }
  }

  static void pass_on(const ControllerContext& context, const Change& change) {
    for (const Controller* controller : all_controllers()) {
      if (!serves_workload(*controller)) continue;
      controller->observe({*controller, context.now, context.behaviour, context.api, context.work,
                           context.state, context.rng, context.trace, context.warnings,
                           context.running, context.scheduler, context.quota_retries},
                          change);
    }
  }
};

}  // namespace

const Controller& one_workload_controller() {
  static const OneWorkloadController controller;
  return controller;
}

}  // namespace schedscope
