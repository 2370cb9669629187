#include "diagnose/loaded_cluster.h"

#include <nlohmann/json.hpp>

#include "api/devices.h"
#include "api/policies.h"
#include "api/storage.h"
#include "autoscaler/autoscaler.h"
#include "base/sort.h"
#include "diagnose/manifests.h"
#include "diagnose/shell.h"
#include "manifest/merge_patch.h"

namespace schedscope {
namespace {

constexpr std::string_view kSettings =
    "apiVersion kind kubernetes featureGates scheduler plugins autoscaler seed";

// `objects` under the other fields of `head`, without parsing them again.
std::shared_ptr<Scenario> with_head(const Scenario& objects, const Json& head, PluginHost* host) {
  const auto text = std::make_shared<const std::string>(json_text(head));
  auto scenario = std::make_shared<Scenario>(*decode_scenario(text, *text, {}, host));
  scenario->text = objects.text;
  scenario->release_choice = objects.release_choice;
  scenario->warnings = objects.warnings;
  scenario->steps = {{objects.steps.front().action}};
  return scenario;
}

// Such an input asks about pods that are yet to be made.
bool has_only_templates(const ObjectStore& objects) {
  bool any_workload = false;
  for (const Symbol kind : objects.kinds()) {
    for (const auto& [key, object] : objects.all(kind)) {
      if (!object->given_uid.empty()) continue;
      if (kind == Pod::kKind) return false;
      any_workload |= object->is_workload();
    }
  }
  return any_workload;
}

// Steps that make, unscheduled, the pods that controllers would, and their claims and volumes.
Json controllers_work(const std::shared_ptr<const Scenario>& scenario, const ObjectStore& given) {
  World world(scenario);
  run_untraced(world);
  Json made = Json::array();
  Json patches = Json::array();
  for (const Symbol kind :
       {PersistentVolume::kKind, PersistentVolumeClaim::kKind, ResourceClaim::kKind, Pod::kKind}) {
    std::vector<ObjectRef> objects;
    for (const auto& [key, object] : world.objects().all(kind)) objects.push_back(object);
    sort_stably(objects, {}, [](const ObjectRef& object) { return object->uid; });
    for (const ObjectRef& object : objects) {
      const ObjectRef old = given.find(kind, object->key);
      if (const Pod* pod = as<Pod>(object.get())) {
        if (!old && !pod->is_finished()) made.push_back(replica_of(*pod));
      } else if (!old) {
        made.push_back(plain_manifest(*object));
      } else if (*old->source != *object->source) {
        // Restating it would put the stand-ins for its private fields in their place.
        patches.push_back(
            patch_step(*old, merge_patch_between(plain_manifest(*old), plain_manifest(*object))));
      }
    }
  }
  if (made.empty()) return made;
  Json steps = Json::array({apply_step(std::move(made))});
  steps.front()["note"] = "Controllers make the pods of the workloads.";
  add_all(steps, patches);
  return in_one_go(std::move(steps));
}

// Returns the pods that waited before the scheduler had tried them.
std::vector<PodRef> play_opening(World& world, const Json& prelude) {
  std::vector<PodRef> waiting = waiting_pods(world.objects());
  run_untraced(world);
  if (prelude.empty()) return waiting;
  world.continue_with(sequel_to(world.scenario(), prelude));
  run_untraced(world);
  // Of the pods that were made, only those that found no place are of interest.
  std::set<Uid> given;
  std::erase_if(waiting, [&](const PodRef& pod) { return !world.objects().find<Pod>(pod->key); });
  for (const PodRef& pod : waiting) given.insert(pod->uid);
  std::ranges::copy_if(waiting_pods(world.objects()), std::back_inserter(waiting),
                       [&](const PodRef& pod) { return !given.contains(pod->uid); });
  sort_stably(waiting, {}, [](const PodRef& pod) { return std::string_view(pod->key); });
  return waiting;
}

World loaded(const std::shared_ptr<const Scenario>& scenario) {
  World world(scenario);
  Trace untraced;
  world.advance(untraced);
  return world;
}

}  // namespace

LoadedCluster::LoadedCluster(const std::shared_ptr<const std::string>& text, std::string_view json,
                             PluginHost* host)
    : given_(decode_scenario(text, json, {}, host)), host_(host) {
  const auto& given = given_;
  Json head = parse_json(given->head);
  is_run_ = given->steps.size() > 1 || !head["controllers"].empty() || given->steps.front().wait;
  head = only_fields(head, kSettings);
  settings_ = json_text(head);

  if (is_run_) {
    World world(given);
    run_untraced(world);
    waiting_ = waiting_pods(world.objects());
    sandbox_ = std::make_unique<Sandbox>(world);
    take_warnings();
    index_pods();
    look_around({});
    return;
  }

  const auto whole = with_head(*given, head, host);
  leave_out_autoscaler(whole->controllers);
  head["controllers"] = Json::array();
  Json prelude = Json::array();
  {
    World world = loaded(with_head(*given, head, host));
    if (has_only_templates(world.objects())) prelude = controllers_work(whole, world.objects());
    const std::size_t given_pods = world.objects().all(Pod::kKind).size();
    waiting_ = play_opening(world, prelude);
    if (const std::size_t left = world.objects().all(Pod::kKind).size(); left < given_pods) {
      warnings_.push_back(
          Reason("Diagnosis.JudgedAfterPreemption").with("count", given_pods - left));
    }
    sandbox_ = std::make_unique<Sandbox>(world);
  }
  // The pods of a workload are diagnosed even where the scenario has no controller to make them.
  if (prelude.empty()) whole->controllers = given->controllers;
  leave_out_autoscaler(whole->controllers);
  whole_ = whole;
  prelude_ = json_text(prelude);
  for (const Json& step : prelude) {
    for (const Json& object : json_at(step, {"apply"})) {
      const Json& metadata = object["metadata"];
      if (object["kind"] == "Pod")
        made_.insert(cat(metadata.value("namespace", ""), '/', metadata.value("name", "")));
    }
  }
  take_warnings();
  index_pods();
  look_around(std::get<Step::Apply>(given->steps.front().action).items);
}

LoadedCluster::LoadedCluster(const World& world)
    : sandbox_(std::make_unique<Sandbox>(world)),
      given_(std::make_shared<Scenario>(world.scenario())),
      waiting_(waiting_pods(world.objects())) {
  settings_ = json_text(only_fields(parse_json(world.scenario().head), kSettings));
  take_warnings();
  index_pods();
  look_around({});
}

const World& LoadedCluster::with_controllers() {
  if (!whole_) return world();
  if (!with_controllers_) {
    auto played = std::make_unique<World>(whole_);
    run_untraced(*played);
    with_controllers_ = std::move(played);
  }
  return *with_controllers_;
}

std::vector<Reason> LoadedCluster::warnings_added_by(const World& other) const {
  std::vector<Reason> added = other.warnings().reasons();
  std::erase_if(added, [&](const Reason& each) { return std::ranges::count(warnings_, each) > 0; });
  return added;
}

void LoadedCluster::take_warnings() {
  for (Reason& warning : world().warnings().reasons()) {
    // Without controllers, a pod that waits for its volume to be made is retried for ever.
    const bool never_settles =
        warning.is("Run.NeverSettles") || warning.is("Run.NeverSettlesWithoutNodes");
    if (warning.is("Run.GroupNeverFits")) continue;  // The diagnosis tells that itself.
    if (is_run_ || !never_settles || warning["step"] != "0")
      warnings_.push_back(std::move(warning));
  }
}

void LoadedCluster::look_around(std::span<const Step::Item> given) {
  surroundings_ = Surroundings(objects(), given);
  // The notes on Karpenter tell what is read of these, and what is not simulated.
  std::erase_if(warnings_, [&](const Reason& warning) {
    const Reason::Operand* what = warning.find("what");
    return surroundings_.has_karpenter() && what && !what->parts.empty() &&
           what->parts.front().is("Run.KindNotModelled") &&
           has_word("NodePool NodeClaim", what->parts.front()["kind"]);
  });
}

void LoadedCluster::index_pods() {
  const auto note_class = [&](std::int32_t value, bool may_preempt, const auto& name) {
    if (!may_preempt || value > kHighestUserPriority) return;
    if (!priority_classes_.contains(value)) priority_classes_[value] = name();
  };
  objects().each<PriorityClass>([&](const PriorityClass& each) {
    note_class(each.value, each.may_preempt, [&] { return each.key; });
  });
  Symbol last_namespace;
  for (const auto& [key, object] : objects().all(Pod::kKind)) {
    const Pod& pod = *as<Pod>(object.get());
    if (!is_dumped(pod)) continue;
    if (std::exchange(last_namespace, pod.ns) != pod.ns) dumped_namespaces_.insert(pod.ns);
    // A dump of pods alone still shows which classes there are.
    if (pod.priority() != 0) {
      note_class(pod.priority(), pod.spec->may_preempt,
                 [&] { return text_at(pod.spec->source, {"priorityClassName"}); });
    }
    if (!pod.spec->initial_node.empty() && pod.phase == PodPhase::Pending && !pod.is_terminating())
      not_started_.push_back(as<Pod>(object));
  }
  std::erase_if(priority_classes_, [](const auto& entry) { return entry.second.empty(); });
  if (is_run_) return;
  for (const PodRef& given : waiting_) {
    PodRef pod = objects().find<Pod>(given->key);
    if (const auto* attempt = world().scheduler().attempt_of(given->uid)) pod = attempt->assumed;
    if (pod && pod->is_assigned()) placed_first_.insert(pod->key);
  }
}

PodRef LoadedCluster::find_pod(std::string_view key) const {
  if (PodRef pod = objects().find<Pod>(key)) return pod;
  const std::string_view name = split(key, "/").back();
  const std::string of_workload = cat(name, '-');
  std::vector<std::string_view> keys;
  std::vector<std::string> namesakes;
  std::string_view replica;
  for (const auto& [other, pod] : objects().all(Pod::kKind)) {
    if (pod->name() == name) namesakes.emplace_back(other);
    if (replica.empty() && pod->controller && pod->name().starts_with(of_workload)) replica = other;
    keys.push_back(other);
  }
  if (!namesakes.empty())
    throw InputError(Reason("Diagnosis.PodInOtherNamespace")
                         .with("pod", key)
                         .with("pods", first_few(namesakes)));
  const Reason suggestion =
      replica.empty() ? did_you_mean(key, keys) : Reason("Input.DidYouMean").with("word", replica);
  throw InputError(Reason("Diagnosis.NoSuchPod").with("pod", key).with("suggestion", suggestion));
}

PodRef LoadedCluster::find_waiting(std::string_view key) const {
  const auto found = std::ranges::lower_bound(
      waiting_, key, {}, [](const PodRef& pod) { return std::string_view(pod->key); });
  if (found != waiting_.end() && (*found)->key == key) return *found;
  const PodRef pod = find_pod(key);
  const std::string command = cat("kubectl describe ", kubectl_target("pod", pod->ns, pod->name()));
  throw InputError(
      pod->is_finished()
          ? Reason("Diagnosis.PodHasFinished").with("pod", pod->title()).with("command", command)
          : Reason("Diagnosis.PodHasNode")
                .with("pod", pod->title())
                .with("node", pod->node_name)
                .with("command", command));
}

std::string why_waiting(const World& world, const Pod& pod) {
  const QueuedPodInfo* info = world.scheduler().info_of(pod.uid);
  if (!info) return {};
  return info->gated_by ? info->gate_message : info->last_failure;
}

std::string why_not_started(const Pod& pod) {
  const Json source = parse_json(*pod.source);
  for (const char* list : {"initContainerStatuses", "containerStatuses"}) {
    for (const Json& container : json_at(source, {"status", list})) {
      if (const Json& reason = json_at(container, {"state", "waiting", "reason"});
          reason.is_string())
        return reason;
    }
  }
  return pod.status_reason.str();
}

std::string_view without_preemption(std::string_view message) {
  const std::size_t end = message.find(". ");
  return end == std::string_view::npos ? message : message.substr(0, end + 1);
}

}  // namespace schedscope
