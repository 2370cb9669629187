#include "diagnose/fixes/rollout_trial.h"

#include "diagnose/fixes/one_workload_controller.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/readmission.h"
#include "diagnose/remedies/strategic_patch.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

// An abridged diagnosis has many pods to get through.
constexpr std::int64_t kMostPodsAbridged = 20;
constexpr std::int64_t kMostTicksAbridged = 500;

// Where the pods of a workload are.
struct WorkloadPods {
  std::map<std::string, Symbol> placed;
  std::set<Uid> waiting;
  std::vector<std::string> victims;
  bool is_unknown = false;
};

// The replicas of one owner mostly get the same fix.
struct KnownResults {
  std::map<std::string, WorkloadPods> by_steps;
};

WorkloadPods pods_of_workload(const Workload& workload, const ObjectStore& objects) {
  WorkloadPods pods;
  for (const ObjectRef& object : made_by(workload, Pod::kKind, objects)) {
    const Pod& pod = *as<Pod>(object.get());
    if (pod.is_finished() || pod.is_terminating()) continue;
    if (pod.is_assigned()) {
      pods.placed[pod.key] = pod.node_name;
    } else {
      pods.waiting.insert(pod.uid);
    }
  }
  return pods;
}

// No webhook runs here, so the template is given what one would add to its pods.
Json changed_workload(const RolloutTrial& rollout, const Delivery& way) {
  const PodOrigin& origin = rollout.origin;
  Json manifest = render(*origin.workload());
  manifest.erase("status");
  if (!way.strategy.empty()) manifest["spec"].merge_patch(way.strategy);
  if (rollout.patch.is_null()) return manifest;
  Json& spec = manifest["spec"]["template"]["spec"];
  apply_strategic_patch(spec, origin.for_template(rollout.patch));
  const Json next = before_admission(parse_json(origin.successor(rollout.patch)->spec->source));
  spec.update(only_fields(next, "containers initContainers nodeSelector tolerations volumes"));
  return manifest;
}

class RolloutPlayer {
 public:
  RolloutPlayer(Sandbox& sandbox, const Workload& workload)
      : sandbox_(sandbox), workload_(workload) {
    if (!runs_workload_controllers(sandbox.start())) controller_ = &one_workload_controller();
  }

  WorkloadPods play(const RolloutTrial& rollout, const Delivery& way, Json manifest) {
    sandbox_.reset();
    // The controllers first take in the cluster as it is.
    act(patch_step(workload_, parse_json(R"({"metadata":{"annotations":{"touched":"yes"}}})")));
    // The dump and its controllers disagree, so what would follow says nothing of this pod.
    if (!sandbox_.now().objects().find<Pod>(rollout.origin.pod().key)) return {.is_unknown = true};
    if (!rollout.before.empty()) sandbox_.play(in_one_go(rollout.before), {}, controller_);
    Json steps = Json::array({apply_step(std::move(manifest))});
    for (const PodRef& pod : way.deleted) {
      if (sandbox_.now().objects().find<Pod>(pod->key)) add_removal(steps, *pod);
    }
    steps = in_one_go(std::move(steps));
    steps.back().erase("wait");

    // A step that never settles, because of some other pod, is over once no pod has changed for
    // long.
    const Millis patience = 2 * kMinute + workload_.min_ready;
    std::int64_t ticks_left = rollout.thorough ? 200'000 : kMostTicksAbridged;
    std::uint64_t version = 0;
    Millis changed_at = 0;
    const auto is_over = [&] {
      const World& world = sandbox_.now();
      const std::uint64_t latest = world.objects().version_of(Pod::kKind);
      if (std::exchange(version, latest) != latest) changed_at = world.now();
      return --ticks_left == 0 || world.now() - changed_at > patience;
    };
    sandbox_.play(steps, is_over, controller_);

    WorkloadPods pods = pods_of_workload(workload_, sandbox_.now().objects());
    pods.is_unknown = ticks_left == 0;
    pods.victims = sandbox_.effects().victims;
    const ObjectStore& start = sandbox_.start().objects();
    std::erase_if(pods.victims, [&](const std::string& key) {
      return belongs_to(*start.find<Pod>(key), workload_, start);
    });
    return pods;
  }

 private:
  void act(Json step) {
    step["wait"] = "100ms";
    sandbox_.play(Json::array({std::move(step)}), {}, controller_);
  }

  Sandbox& sandbox_;
  const Workload& workload_;
  const Controller* controller_ = nullptr;
};

bool has_placed(const RolloutTrial& rollout, const WorkloadPods& before,
                const WorkloadPods& after) {
  const Pod& pod = rollout.origin.pod();
  const Workload& workload = *rollout.origin.workload();
  if (after.placed.size() < before.placed.size() || after.waiting.contains(pod.uid)) return false;
  if (workload.kind == StatefulSet::kKind) return after.placed.contains(pod.key);
  if (workload.kind == DaemonSet::kKind) {
    return std::ranges::any_of(after.placed,
                               [&](const auto& entry) { return entry.second == rollout.node; });
  }
  return after.placed.size() > before.placed.size() ||
         (after.waiting.empty() && std::ssize(after.placed) >= workload.replicas);
}

}  // namespace

RolloutResult try_rollout(Sandbox& sandbox, const RolloutTrial& rollout, const Delivery& way) {
  const Workload* workload = rollout.origin.workload();
  const ObjectStore& objects = sandbox.start().objects();
  if (!workload) return {.is_unknown = true};
  const ReplicaCount replicas =
      count_replicas(rollout.origin.pod(), workload, objects, sandbox.notes());
  if (!rollout.thorough && replicas.waiting + replicas.placed > kMostPodsAbridged)
    return {.is_unknown = true};
  const WorkloadPods before = pods_of_workload(*workload, objects);
  if (!before.waiting.contains(rollout.origin.pod().uid) ||
      !has_classes_of(parse_json(rollout.origin.pod().spec->source), objects))
    return {.is_unknown = true};

  Json manifest = changed_workload(rollout, way);
  std::string key =
      cat(rollout.thorough ? "+" : "-", json_text(rollout.before), json_text(manifest));
  for (const PodRef& pod : way.deleted) key += cat(' ', pod->key);
  auto& known = sandbox.notes().get<KnownResults>().by_steps;
  try {
    if (!known.contains(key))
      known[key] = RolloutPlayer(sandbox, *workload).play(rollout, way, std::move(manifest));
  } catch (const InputError&) {
    // The API server refuses the change.
    return {};
  }
  const WorkloadPods& after = known[key];
  const std::size_t untouched =
      std::ranges::count_if(after.waiting, [&](Uid pod) { return before.waiting.contains(pod); });
  return {after.is_unknown, has_placed(rollout, before, after), after.waiting.size(), untouched,
          after.victims};
}

}  // namespace schedscope
