#include "diagnose/owner.h"

#include <map>

#include "api/workloads.h"
#include "controllers/ownership.h"

namespace schedscope {
namespace {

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

// Until `visit` gives false.
void each_named_after(std::string_view name, Symbol ns, const ObjectStore::Table& table,
                      const std::function<bool(const ObjectRef&)>& visit) {
  constexpr std::size_t kLongestStem = 50;  // Generated names cut a long one short.
  const std::string prefix = object_key(ns, name.substr(0, kLongestStem));
  for (auto at = table.lower_bound(prefix); at != table.end() && at->first.starts_with(prefix);
       ++at) {
    if (!visit(at->second)) return;
  }
}

struct ReplicaCounts {
  std::map<std::string, ReplicaCount> by_owner;
};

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

bool is_daemon(const Pod& pod) {
  return pod.controller && pod.controller->kind == DaemonSet::kKind;
}

bool share_owner(const Pod& a, const Pod& b, const ObjectStore& objects) {
  if (a.ns != b.ns) return false;
  const auto first = owner_of(a, objects);
  const auto second = owner_of(b, objects);
  return first && second && first->kind == second->kind && first->name == second->name;
}

bool belongs_to(const Object& object, const Object& owner, const ObjectStore& objects) {
  if (!object.controller || object.ns != owner.ns) return false;
  if (object.controller->kind == owner.kind) return object.controller->name == owner.name();
  const Pod* pod = as<Pod>(&object);
  const auto top = pod ? owner_of(*pod, objects) : std::nullopt;
  return top && top->kind == owner.kind && top->name == owner.name();
}

std::vector<ObjectRef> made_by(const Object& owner, Symbol kind, const ObjectStore& objects) {
  std::vector<ObjectRef> made;
  each_named_after(owner.name(), owner.ns, objects.all(kind), [&](const ObjectRef& object) {
    if (belongs_to(*object, owner, objects)) made.push_back(object);
    return true;
  });
  return made;
}

void each_sibling(const Pod& pod, const ObjectStore& objects,
                  const std::function<bool(const PodRef&)>& visit) {
  if (!pod.controller) return;
  each_named_after(pod.controller->name, pod.ns, objects.all(Pod::kKind),
                   [&](const ObjectRef& object) {
                     const PodRef other = as<Pod>(object);
                     return other->key == pod.key || !are_siblings(pod, *other) || visit(other);
                   });
}

ReplicaCount count_replicas(const Pod& pod, const Object* workload, const ObjectStore& objects,
                            StateByType& notes) {
  const auto [known, is_new] = notes.get<ReplicaCounts>().by_owner.try_emplace(
      workload ? id_as_owner(*workload) : id_of_owner(pod));
  ReplicaCount& count = known->second;
  if (!is_new) return count;
  const auto note = [&](const Pod& each) {
    count.succeeded += each.phase == PodPhase::Succeeded ? 1 : 0;
    if (!each.is_finished()) ++(each.is_assigned() ? count.placed : count.waiting);
    return true;
  };
  if (workload) {
    for (const ObjectRef& each : made_by(*workload, Pod::kKind, objects))
      note(*as<Pod>(each.get()));
  } else {
    note(pod);
    each_sibling(pod, objects, [&](const PodRef& other) { return note(*other); });
  }
  return count;
}

}  // namespace schedscope
