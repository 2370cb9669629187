#include "diagnose/owner.h"

#include <nlohmann/json.hpp>

#include "api/workloads.h"
#include "diagnose/manifests.h"
#include "diagnose/wording.h"

namespace schedscope {
namespace {

const Symbol kCronJob{"CronJob"};

// A Deployment's ReplicaSet ends in the template's hash, and a CronJob's Job in its start minute.
std::optional<Owner> infer_parent(const Owner& child, const Pod& pod) {
  const std::size_t dash = child.name.rfind('-');
  if (dash == std::string::npos || dash == 0) return std::nullopt;
  const std::string_view suffix = std::string_view(child.name).substr(dash + 1);
  const std::string stem = child.name.substr(0, dash);
  if (child.kind == ReplicaSet::kKind && pod.labels.find(kPodTemplateHash) == Symbol(suffix))
    return Owner{Deployment::kKind, child.api_version, stem};
  const bool is_minute =
      suffix.size() == 8 && suffix.front() >= '2' && suffix.front() <= '3' && parse_integer(suffix);
  if (child.kind == Job::kKind && is_minute) return Owner{kCronJob, child.api_version, stem};
  return std::nullopt;
}

// The API server adds an expression to the selector for each of these keys.
void unmerge_label_keys(Json& json) {
  if (!json.is_structured()) return;
  for (Json& child : json) unmerge_label_keys(child);
  if (!json_at(json, {"labelSelector", "matchExpressions"}).is_array()) return;
  Json keys = Json::array();
  for (const char* list : {"matchLabelKeys", "mismatchLabelKeys"})
    add_all(keys, json_at(json, {list}));
  Json own = Json::array();
  for (const Json& expression : json["labelSelector"]["matchExpressions"]) {
    if (std::count(keys.begin(), keys.end(), json_at(expression, {"key"})) == 0)
      own.push_back(expression);
  }
  json["labelSelector"]["matchExpressions"] = std::move(own);
}

// Takes out of a patch what admission put into the pod, and will put into the next one.
Json before_admission(Json patch, bool is_template) {
  unmerge_label_keys(patch);
  for (const char* key : {"priority", "preemptionPolicy"}) {
    if (patch.erase(key) > 0 && !is_template) patch[key] = nullptr;
  }
  if (!patch.contains("tolerations")) return patch;
  Json own = Json::array();
  for (const Json& toleration : patch["tolerations"]) {
    const Json& key = json_at(toleration, {"key"});
    const bool is_default = (key == kNotReadyTaint.str() || key == kUnreachableTaint.str()) &&
                            json_at(toleration, {"tolerationSeconds"}) == 300;
    if (!is_default) own.push_back(toleration);
  }
  patch["tolerations"] = std::move(own);
  return patch;
}

std::string patching_command(std::string_view target, const Json& patch) {
  return cat("kubectl patch ", target, " -p ", shell_word(json_text(patch)));
}

// A Job that is made again must not carry the selector that was generated for the old one.
Json without_job_identity(Json patch) {
  patch["spec"]["selector"] = nullptr;
  for (const char* label : {"controller-uid", "batch.kubernetes.io/controller-uid"}) {
    patch["metadata"]["labels"][label] = nullptr;
    patch["spec"]["template"]["metadata"]["labels"][label] = nullptr;
  }
  return patch;
}

bool is_built_in(const Owner& owner) {
  const bool in_core_group = owner.api_version.empty() || owner.api_version == "v1" ||
                             owner.api_version == "apps/v1" || owner.api_version == "batch/v1";
  const std::array kinds{Deployment::kKind,
                         ReplicaSet::kKind,
                         ReplicationController::kKind,
                         StatefulSet::kKind,
                         DaemonSet::kKind,
                         Job::kKind,
                         kCronJob};
  return in_core_group && std::ranges::count(kinds, owner.kind) > 0;
}

void add_pod_commands(Fix& fix, const Pod& pod, const SpecChange& change) {
  const std::string target = kubectl_target("pod", pod.ns, pod.name());
  Json patch;
  patch["spec"] = change.in_place ? change.patch : before_admission(change.patch, false);
  if (change.in_place) {
    fix.commands.push_back(patching_command(target, patch));
    return;
  }
  if (pod.has_finalizers)
    fix.side_effects.emplace_back("The pod's finalizers must let it go first.");
  fix.commands.push_back(replacing_command(target, patch));
  fix.side_effects.emplace_back("The field is immutable, so the pod is deleted and made again.");
}

}  // namespace

std::optional<Owner> owner_of(const Pod& pod, const ObjectStore& objects) {
  constexpr int kDeepest = 4;
  std::optional<Owner> owner;
  const OwnerReference* reference = pod.controller.get();
  for (int depth = 0; reference && depth < kDeepest; ++depth) {
    owner = {reference->kind, reference->api_version, reference->name};
    const ObjectRef object = objects.find(owner->kind, object_key(pod.ns, owner->name));
    reference = object ? object->controller.get() : nullptr;
    if (auto parent = object ? std::nullopt : infer_parent(*owner, pod)) {
      owner = std::move(parent);
      owner->inferred = !objects.find(owner->kind, object_key(pod.ns, owner->name));
    }
  }
  return owner;
}

bool are_siblings(const Pod& a, const Pod& b) {
  return a.controller && b.controller && a.ns == b.ns && a.controller->kind == b.controller->kind &&
         a.controller->name == b.controller->name;
}

void add_commands(Fix& fix, const Pod& pod, const ObjectStore& objects, const SpecChange& change) {
  const auto owner = owner_of(pod, objects);
  if (!owner) {
    add_pod_commands(fix, pod, change);
    return;
  }
  const Symbol kind = owner->kind;
  const std::string title = cat(kind, ' ', owner->name);
  Json patch;
  patch["spec"]["template"]["spec"] = before_admission(change.patch, true);
  if (!is_built_in(*owner)) {
    const auto group = split(owner->api_version.view(), "/");
    const std::string resource = group.size() > 1 ? cat(kind, '.', group[0]) : kind.str();
    fix.commands.push_back(cat("kubectl edit ", kubectl_target(resource, pod.ns, owner->name)));
    fix.side_effects.push_back(cat(title, " makes this pod. Give its pod template this change: ",
                                   json_text(patch["spec"]["template"]["spec"])));
    return;
  }
  const std::string target = kubectl_target(kind.view(), pod.ns, owner->name);
  if (kind == kCronJob) {
    Json outer;
    outer["spec"]["jobTemplate"] = patch;
    fix.commands.push_back(patching_command(target, outer));
  }
  if (kind == kCronJob || kind == Job::kKind) {
    fix.commands.push_back(replacing_command(kubectl_target("job", pod.ns, pod.controller->name),
                                             without_job_identity(patch)));
    fix.side_effects.push_back(
        cat("A Job's template is immutable, so Job ", pod.controller->name, " starts again."));
    return;
  }
  const bool rolls_out = kind == Deployment::kKind || kind == DaemonSet::kKind;
  if (kind == Deployment::kKind && !change.siblings.empty()) {
    patch["spec"]["strategy"] = parse_json(R"({"type":"Recreate","rollingUpdate":null})");
    fix.side_effects.emplace_back(
        "A rolling update would stall on the old replicas, so the strategy becomes Recreate: all "
        "of them stop first.");
  }
  fix.commands.push_back(patching_command(target, patch));
  if (rolls_out || kind == StatefulSet::kKind)
    fix.side_effects.push_back(cat(title, " replaces all of its pods."));
  if (rolls_out) return;
  // These controllers do not replace a pod that never started.
  for (const PodRef& sibling : change.siblings)
    fix.commands.push_back(cat("kubectl delete ", kubectl_target("pod", pod.ns, sibling->name())));
  fix.commands.push_back(cat("kubectl delete ", kubectl_target("pod", pod.ns, pod.name())));
}

std::string replacing_command(std::string_view target, const Json& patch) {
  return cat("kubectl get ", target, " -o json | kubectl patch --local -f - -o json -p ",
             shell_word(json_text(patch)), " | kubectl replace --force -f -");
}

}  // namespace schedscope
