#include "diagnose/remedies/pod_origin.h"

#include "api/policies.h"
#include "apiserver/intake.h"
#include "controllers/revisions.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/readmission.h"
#include "diagnose/remedies/strategic_patch.h"

namespace schedscope {
namespace {

constexpr std::array kContainerLists{"initContainers", "containers"};
// Beside its containers and volumes, what a template can ask of the scheduler.
constexpr std::string_view kPlacementFields =
    "affinity hostNetwork hostUsers nodeSelector overhead preemptionPolicy priority "
    "priorityClassName "
    "resourceClaims resources runtimeClassName schedulerName schedulingGates tolerations "
    "topologySpreadConstraints";

Json template_spec_of(const Object& workload) {
  return json_at(parse_json(*workload.source), {"spec", "template", "spec"});
}

// As it is written, if admission would now refuse it.
Json admitted_template(const Json& spec, const Pod& pod, const World& world) {
  try {
    return after_admission(spec, pod, world);
  } catch (const InputError&) {
    return spec;
  }
}

const Workload* template_holder(const Pod& pod, const std::optional<Owner>& owner,
                                const ObjectStore& objects) {
  if (!owner) return nullptr;
  const auto find = [&](Symbol kind, const std::string& name) {
    return as_workload(objects.find(kind, object_key(pod.ns, name)).get());
  };
  const Workload* top = find(owner->kind, owner->name);
  return top || owner->kind == Deployment::kKind ? top
                                                 : find(pod.controller->kind, pod.controller->name);
}

bool is_of_older_revision(const Pod& pod, const Workload& workload) {
  if (const auto* set = as<StatefulSet>(&workload)) {
    const auto revision = pod.labels.find(kRevisionLabel);
    return revision && !set->stated_revision.empty() && revision != set->stated_revision;
  }
  const auto made_at = pod.labels.find(Symbol("pod-template-generation"));
  const auto latest = workload.annotation("deprecated.daemonset.template.generation");
  return made_at && latest && made_at->view() != latest;
}

// What the controller adds to its template is no change of the template.
void keep_controllers_additions(const Json& own, const Workload& workload, Json& now) {
  if (workload.kind != DaemonSet::kKind) return;
  const Json& pinned = json_at(own, {"affinity", "nodeAffinity", kRequiredRules});
  if (!pinned.is_null()) now["affinity"]["nodeAffinity"][kRequiredRules] = pinned;
  const auto is_about_state = [](const Json& toleration) {
    return toleration.value("key", "").starts_with("node.kubernetes.io/");
  };
  Json tolerations = Json::array();
  for (const Json& toleration : json_at(now, {"tolerations"})) {
    if (!is_about_state(toleration)) tolerations.push_back(toleration);
  }
  for (const Json& toleration : json_at(own, {"tolerations"})) {
    if (is_about_state(toleration)) tolerations.push_back(toleration);
  }
  now["tolerations"] = std::move(tolerations);
}

void follow_fields(Json& own, const Json& then, const Json& now, std::string_view fields) {
  for (const std::string_view field : split(fields, " ")) {
    const Json& value = json_at(now, {field});
    if (value == json_at(then, {field})) continue;
    own.erase(std::string(field));
    if (!value.is_null()) own[std::string(field)] = value;
  }
}

// The pod's spec, with what changed between two templates.
Json follow_template(Json own, const Json& then, const Json& now) {
  follow_fields(own, then, now, kPlacementFields);
  for (const char* list : kContainerLists) {
    for (const Json& container : json_at(now, {list})) {
      const Json& name = json_at(container, {"name"});
      if (find_item(json_at(own, {list}), "name", name).is_null()) own[list].push_back(container);
      for (Json& held : own[list]) {
        if (held["name"] != name) continue;
        follow_fields(held, find_item(json_at(then, {list}), "name", name), container,
                      "ports resources restartPolicy restartPolicyRules");
      }
    }
  }
  for (const Json& volume : json_at(now, {"volumes"})) {
    if (!volume.contains("persistentVolumeClaim") || !own.contains("volumes")) continue;
    for (Json& held : own["volumes"]) {
      if (held["name"] == volume["name"]) held = volume;
    }
  }
  return own;
}

// Where the cluster honours these annotations, each new pod gets the selector back.
bool changes_namespace_selector(const Json& patch, Symbol ns, const ObjectStore& objects) {
  const ObjectRef home = objects.find(Namespace::kKind, ns.view());
  if (!home) return false;
  for (const char* name :
       {"scheduler.alpha.kubernetes.io/node-selector", "openshift.io/node-selector"}) {
    const std::string selector = join(split(home->annotation(name).value_or(""), " "), "");
    for (const std::string_view label : split(selector, ",")) {
      if (json_at(patch, {"nodeSelector"}).contains(label.substr(0, label.find('=')))) return true;
    }
  }
  return false;
}

bool is_default_toleration(const Json& toleration) {
  const Json& key = json_at(toleration, {"key"});
  return (key == kNotReadyTaint.str() || key == kUnreachableTaint.str()) &&
         json_at(toleration, {"effect"}) == "NoExecute" &&
         json_at(toleration, {"tolerationSeconds"}) == 300;
}

}  // namespace

PodOrigin::PodOrigin(const World& world, const Pod& pod)
    : world_(world),
      pod_(pod),
      owner_(owner_of(pod, world.objects())),
      workload_(template_holder(pod, owner_, world.objects())),
      next_(parse_json(pod.spec->source)) {
  if (!workload_) return;
  written_ = template_spec_of(*workload_);
  expected_ = admitted_template(written_, pod, world);
  const Json own = next_;
  const ObjectRef maker =
      world.objects().find(pod.controller->kind, object_key(pod.ns, pod.controller->name));
  if (maker && maker.get() != workload_) {
    next_ =
        follow_template(own, admitted_template(template_spec_of(*maker), pod, world), expected_);
  } else if (is_of_older_revision(pod, *workload_)) {
    // The older template is not in a dump, so it is taken to have been as the pod is.
    keep_controllers_additions(own, *workload_, expected_);
    next_ = follow_template(own, own, expected_);
  }
  is_outdated_ = next_ != own;
}

bool PodOrigin::can_take(const Json& patch) const {
  if (changes_namespace_selector(patch, pod_.ns, world_.objects())) return false;
  if (!workload_ || patch.is_null()) return true;
  Json changes = before_admission(patch);
  changes.erase("tolerations");  // They are only ever added to.
  return agree_where_patched(changes, before_admission(next_), before_admission(expected_));
}

PodRef PodOrigin::successor(const Json& patch) const {
  if (!can_take(patch)) return nullptr;
  Json spec = next_;
  if (!patch.is_null()) apply_strategic_patch(spec, patch);
  // A class that the fix itself creates is not there to be looked up.
  const Json rank = only_fields(patch, "priorityClassName priority preemptionPolicy");
  for (const auto& [key, value] : rank.items()) spec.erase(key);
  try {
    spec = after_admission(spec, pod_, world_);
    spec.update(rank);
    Warnings ignored;
    Document document{spec, world_.scenario().behaviour, ignored};
    document.is_copy = true;
    auto next = std::make_shared<Pod>(pod_);
    next->spec = decode_prepared_spec(Field(document), pod_.ns);
    next->nominated_node = {};
    return next;
  } catch (const InputError&) {
    return nullptr;
  }
}

Json PodOrigin::for_template(const Json& patch) const {
  Json changes = before_admission(patch);
  for (const char* computed : {"priority", "preemptionPolicy"}) {
    if (patch.contains(computed) && written_.contains(computed)) changes[computed] = nullptr;
  }
  if (!patch.contains("tolerations")) return changes;
  const Json& held = json_at(next_, {"tolerations"});
  Json own = json_at(written_, {"tolerations"});
  for (const Json& toleration : patch["tolerations"]) {
    const bool is_new = std::count(held.begin(), held.end(), toleration) == 0;
    if (workload_ ? is_new : !is_default_toleration(toleration)) own.push_back(toleration);
  }
  changes["tolerations"] = std::move(own);
  return changes;
}

Reason account_of_injections(const World& world, const Pod& pod, const Survey& survey) {
  if (!pod.controller || survey.groups.empty()) return {};
  const PodOrigin origin(world, pod);
  if (!origin.workload()) return {};
  const std::string owner = cat(origin.workload()->kind, ' ', origin.workload()->name());
  if (origin.is_outdated()) return Reason("Pending.OlderTemplate").with("owner", owner);
  const Cache& cache = world.scheduler().state().cache;
  const NodeInfo& nearest = *cache.find_node(survey.groups.front().nearest().name);
  std::vector<Reason> added;
  for (const Shortfall& lack : shortfalls_on(pod, nearest)) {
    for (const Container& container : pod.spec->containers) {
      if (container.requests.find(lack.resource) &&
          !origin.can_take(container_patch(container, resources_patch(lack.resource, nullptr))))
        added.push_back(Reason("Pending.AddedRequest")
                            .with("resource", lack.resource)
                            .with("container", container.name));
    }
  }
  for (const auto& [key, value] : pod.spec->node_selector) {
    if (nearest.node->labels.find(key) != value &&
        !origin.can_take(json_field("nodeSelector", json_field(key.view(), nullptr))))
      added.push_back(Reason("Pending.AddedNodeSelector").with("label", cat(key, '=', value)));
  }
  if (added.empty()) return {};
  return Reason("Pending.AddedByAdmission").with("owner", owner).with("added", first_few(added));
}

}  // namespace schedscope
