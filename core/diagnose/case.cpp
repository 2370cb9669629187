#include "diagnose/case.h"

#include <nlohmann/json.hpp>

#include "api/devices.h"
#include "api/policies.h"
#include "api/storage.h"
#include "base/sort.h"
#include "diagnose/manifests.h"
#include "diagnose/wording.h"
#include "release/releases.h"

namespace schedscope {
namespace {

std::string newest_kubelet(const Scenario& scenario) {
  std::string newest;
  for (const Step::Item& item : std::get<Step::Apply>(scenario.steps.front().action).items) {
    if (item.json.find("\"kubeletVersion\"") == std::string_view::npos) continue;
    const std::string version = text_at(item.json, {"status", "nodeInfo", "kubeletVersion"});
    if (is_newer_version(version, newest)) newest = version;
  }
  return newest;
}

// `objects` under the other fields of `head`, without parsing them again.
std::shared_ptr<Scenario> restage(const Scenario& objects, const Json& head, PluginHost* host) {
  const auto text = std::make_shared<const std::string>(json_text(head));
  auto scenario = std::make_shared<Scenario>(*decode_scenario(text, *text, {}, host));
  scenario->text = objects.text;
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

// The JSON merge patch that turns one value into the other.
Json merge_patch_between(const Json& before, const Json& after) {
  if (!before.is_object() || !after.is_object()) return after;
  Json patch = Json::object();
  for (const auto& [key, value] : before.items()) {
    if (!after.contains(key)) patch[key] = nullptr;
  }
  for (const auto& [key, value] : after.items()) {
    const Json& old = json_at(before, {key});
    if (old != value) patch[key] = merge_patch_between(old, value);
  }
  return patch;
}

// Steps that make, unscheduled, the pods that controllers would, and their claims and volumes.
Json controllers_work(const std::shared_ptr<const Scenario>& scenario, const ObjectStore& given) {
  World world(scenario);
  Trace untraced;
  world.run_to_end(untraced);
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
        made.push_back(without_annotations(*object));
      } else if (*old->source != *object->source) {
        // Restating it would put the stand-ins for its private fields in their place.
        patches.push_back(patch_step(
            *old, merge_patch_between(without_annotations(*old), without_annotations(*object))));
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
  Trace untraced;
  std::vector<PodRef> waiting = waiting_pods(world.objects());
  world.run_to_end(untraced);
  if (prelude.empty()) return waiting;
  world.continue_with(sequel_to(world.scenario(), prelude));
  world.run_to_end(untraced);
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

Case::Case(const std::shared_ptr<const std::string>& text, std::string_view json,
           PluginHost* host) {
  const auto given = decode_scenario(text, json, {}, host);
  Json head = Json::object();
  for (const auto& [key, value] : json_members(json)) {
    if (key != "cluster" && key != "steps") head[std::string(key)] = parse_json(value);
  }
  is_run_ = given->steps.size() > 1 || !head["controllers"].empty() || given->steps.front().wait;
  head = only_fields(head, "apiVersion kind kubernetes featureGates scheduler plugins seed");
  settle_release(head, *given);
  settings_ = json_text(head);

  if (is_run_) {
    World world(given);
    Trace untraced;
    world.run_to_end(untraced);
    waiting_ = waiting_pods(world.objects());
    sandbox_ = std::make_unique<Sandbox>(world);
    take_census();
    return;
  }

  const auto whole = restage(*given, head, host);
  head["controllers"] = Json::array();
  Json prelude = Json::array();
  {
    World world = loaded(restage(*given, head, host));
    if (has_only_templates(world.objects())) prelude = controllers_work(whole, world.objects());
    const std::size_t given_pods = world.objects().all(Pod::kKind).size();
    waiting_ = play_opening(world, prelude);
    if (const std::size_t left = world.objects().all(Pod::kKind).size(); left < given_pods) {
      warnings_.push_back(cat("Waiting pods were judged after preempting ",
                              counted(given_pods - left, "pod"), " with no grace period."));
    }
    sandbox_ = std::make_unique<Sandbox>(world);
  }
  // The pods of a workload are diagnosed even where the scenario has no controller to make them.
  if (prelude.empty()) whole->controllers = given->controllers;
  whole_ = whole;
  prelude_ = json_text(prelude);
  for (const Json& step : prelude) {
    for (const Json& object : json_at(step, {"apply"})) {
      const Json& metadata = object["metadata"];
      if (object["kind"] == "Pod")
        made_.insert(cat(metadata.value("namespace", ""), '/', metadata.value("name", "")));
    }
  }
  take_census();
}

Case::Case(const World& world)
    : sandbox_(std::make_unique<Sandbox>(world)), waiting_(waiting_pods(world.objects())) {
  const auto& release = world.scenario().release;
  release_ = {std::string(release.name), "stated"};
  Json head{{"apiVersion", "schedscope/v1"}, {"kind", "Scenario"}, {"kubernetes", release.name}};
  for (const FeatureGate& gate : release.gates) {
    if (!gate.is_locked) head["featureGates"][std::string(gate.name)] = gate.is_on;
  }
  settings_ = json_text(head);
  take_census();
}

const World& Case::with_controllers() {
  if (!whole_) return world();
  if (!with_controllers_) {
    auto played = std::make_unique<World>(whole_);
    Trace untraced;
    played->run_to_end(untraced);
    with_controllers_ = std::move(played);
  }
  return *with_controllers_;
}

std::vector<std::string> Case::warnings_added_by(const World& other) const {
  std::vector<std::string> added = other.warnings().list();
  std::erase_if(added,
                [&](const std::string& each) { return std::ranges::count(warnings_, each) > 0; });
  return added;
}

void Case::settle_release(Json& head, const Scenario& scenario) {
  release_ = {std::string(scenario.release.name), "stated"};
  if (head.contains("kubernetes")) return;
  release_.source = "default";
  if (!is_run_) release_.kubelet = newest_kubelet(scenario);
  if (release_.kubelet.empty()) return;
  release_.source = "kubelets";
  head["kubernetes"] = release_.name = nearest_release(release_.kubelet).name;
  if (is_modelled_version(release_.kubelet)) return;
  warnings_.push_back(cat("The newest kubelet is ", quote(release_.kubelet),
                          ", a release that is not modelled. The rules of ", release_.name,
                          " were used, so messages and retries may differ."));
}

void Case::take_census() {
  for (const Reason& warning : sandbox_->start().warnings().reasons()) {
    // Without controllers, a pod that waits for its volume to be made is retried for ever.
    const bool repeats =
        warning.is("Run.NeverSettles") || warning.is("Run.NeverSettlesWithoutNodes");
    if (is_run_ || !repeats || warning["step"] != "0") warnings_.push_back(in_english(warning));
  }
  const auto note_class = [&](std::int32_t value, bool may_preempt, const auto& name) {
    if (!may_preempt || value > kHighestUserPriority) return;
    if (!census_.priority_classes.contains(value)) census_.priority_classes[value] = name();
  };
  objects().each<PriorityClass>([&](const PriorityClass& each) {
    note_class(each.value, each.may_preempt, [&] { return each.key; });
  });
  Symbol last_namespace;
  for (const auto& [key, object] : objects().all(Pod::kKind)) {
    const Pod& pod = *as<Pod>(object.get());
    if (!is_dumped(pod)) continue;
    if (std::exchange(last_namespace, pod.ns) != pod.ns) census_.namespaces.insert(pod.ns);
    // A dump of pods alone still shows which classes there are.
    if (pod.priority() != 0) {
      note_class(pod.priority(), pod.spec->may_preempt,
                 [&] { return text_at(pod.spec->source, {"priorityClassName"}); });
    }
    if (!pod.spec->initial_node.empty() && pod.phase == PodPhase::Pending && !pod.is_terminating())
      census_.not_started.push_back(as<Pod>(object));
  }
  std::erase_if(census_.priority_classes, [](const auto& entry) { return entry.second.empty(); });
  if (is_run_) return;
  for (const PodRef& given : waiting_) {
    PodRef pod = objects().find<Pod>(given->key);
    if (const auto* attempt = world().scheduler().attempt_of(given->uid)) pod = attempt->assumed;
    if (pod && pod->is_assigned()) census_.placed_first[pod->key] = pod->node_name;
  }
}

PodRef Case::find_pod(std::string_view key) const {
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
  const std::string absence = cat("there is no pod ", quote(key), " in the input");
  if (!namesakes.empty())
    throw InputError(cat(absence, "; name the pod with its namespace: ", some_of(namesakes)));
  throw InputError(
      cat(absence, "; write NAMESPACE/NAME.",
          replica.empty() ? suggestion(key, keys) : cat(" Did you mean ", quote(replica), '?')));
}

PodRef Case::find_waiting(std::string_view key) const {
  const auto found = std::ranges::lower_bound(
      waiting_, key, {}, [](const PodRef& pod) { return std::string_view(pod->key); });
  if (found != waiting_.end() && (*found)->key == key) return *found;
  const PodRef pod = find_pod(key);
  throw InputError(cat(pod->title(), " does not wait for the scheduler: it ",
                       pod->is_finished() ? "has finished" : cat("is on ", pod->node_name),
                       ". For its state, run: kubectl describe ",
                       kubectl_target("pod", pod->ns, pod->name())));
}

std::string why_waiting(const World& world, const Pod& pod) {
  const QueuedPodInfo* info = world.scheduler().info_of(pod.uid);
  if (!info) return {};
  return info->gated_by ? info->gate_message : info->last_failure;
}

}  // namespace schedscope
