// Keeps the index of who owns what, and deletes the dependents of a deleted owner or namespace.
// Upstream: pkg/controller/garbagecollector and pkg/controller/namespace.

#include "controllers/ownership.h"

#include <nlohmann/json.hpp>

#include "api/policies.h"
#include "api/workloads.h"

namespace schedscope {
namespace {

// For a pod that was ready before the run began.
constexpr Millis kLongAgo = INT64_MIN / 4;

struct OwnerIndex {
  std::unordered_map<OwnerId, OwnedPods> pods;
  std::unordered_map<OwnerId, std::map<Uid, ObjectRef>> others;
  // Owners that were in the cluster, and whose pods are on their way out.
  std::set<OwnerId> deleted;
};

void index_pod(const ControllerContext& context, const Change& change) {
  const OwnerId owner = id_of_owner(change.subject());
  if (change.before && change.after && change.before->controller != change.after->controller) {
    const OwnerId former = id_of_owner(*change.before);
    if (former != owner) pods_owned_by(context, former).drop(change.before->uid);
  }
  if (change.after) {
    pods_owned_by(context, owner).put(context, as<Pod>(change.after), !change.before);
  } else {
    pods_owned_by(context, owner).drop(change.before->uid);
  }
}

void index_other(OwnerIndex& index, const Change& change) {
  const auto is_listed = [](const ObjectRef& object) {
    return object && (object->controller || object->kind == ReplicaSet::kKind);
  };
  if (is_listed(change.before)) index.others[id_of_owner(*change.before)].erase(change.before->uid);
  if (is_listed(change.after))
    index.others[id_of_owner(*change.after)][change.after->uid] = change.after;
}

// An owner that is missing from the start was left out of the input; a real cluster has it.
void warn_if_irreplaceable(const ControllerContext& context, const Change& change) {
  const Pod* before = change.old_as<Pod>();
  const Pod* after = change.new_as<Pod>();
  if (!before || !before->controller || !is_active(*before)) return;
  if ((after && !after->is_terminating()) || find_owner(context.objects(), *before)) return;
  if (!context.objects().find<Namespace>(before->ns.view())) return;
  if (context.state.get<OwnerIndex>().deleted.contains(id_of_owner(*before))) return;
  context.warnings.add(before->title(),
                       Reason("Ownership.OwnerNotInInput").with("kind", before->controller->kind));
}

class GarbageCollector : public Controller {
 public:
  GarbageCollector() : Controller("workloads", "garbage") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    auto& index = context.state.get<OwnerIndex>();
    const Object& object = change.subject();
    if (object.kind == Pod::kKind) {
      index_pod(context, change);
      warn_if_irreplaceable(context, change);
    } else {
      index_other(index, change);
    }
    if (change.after) return;
    const OwnerId id = id_as_owner(object);
    const bool has_pods = index.pods.contains(id);
    if (has_pods) index.deleted.insert(id);
    // With no delay, so that an owner made again under the same name starts afresh.
    if (has_pods || index.others.contains(id) || object.kind == Namespace::kKind)
      context.enqueue(id, 0);
  }

  void sync(const ControllerContext& context, const OwnerId& id) const override {
    std::vector<ObjectRef> dependents = dependents_of(context, id);
    for (const auto& [uid, member] : pods_owned_by(context, id).members())
      dependents.push_back(member.pod);
    if (const std::string prefix = cat(Namespace::kKind, ' '); id.starts_with(prefix)) {
      add_contents(context.objects(), Symbol(id.substr(prefix.size())), dependents);
    }
    const Reason why = Reason("Ownership.OwnerDeleted").with("owner", id);
    for (const ObjectRef& object : dependents) {
      const ObjectRef stored = context.objects().find(object->kind, object->key);
      if (!stored || stored->is_terminating()) continue;
      if (const Pod* pod = as<Pod>(stored.get())) {
        delete_pod(context, *pod, why);
      } else {
        context.api.remove(context.because(why), *stored, 0);
      }
    }
  }

 private:
  static void add_contents(const ObjectStore& objects, Symbol ns, std::vector<ObjectRef>& list) {
    for (const Symbol kind : objects.kinds()) {
      const ObjectStore::Table& table = objects.all(kind);
      for (auto at = table.lower_bound(object_key(ns, ""));
           at != table.end() && at->second->ns == ns; ++at) {
        list.push_back(at->second);
      }
    }
  }
};

}  // namespace

OwnerId id_of_owner(const Object& dependent) {
  if (!dependent.controller) return id_of_orphans(dependent.ns);
  const OwnerReference& owner = *dependent.controller;
  return cat(owner.kind, ' ',
             object_key(owner.kind == Node::kKind ? Symbol() : dependent.ns, owner.name));
}

bool are_siblings(const Pod& a, const Pod& b) {
  return a.controller && b.controller && a.ns == b.ns && a.controller->kind == b.controller->kind &&
         a.controller->name == b.controller->name;
}

ObjectRef find_owner(const ObjectStore& objects, const Object& dependent) {
  if (!dependent.controller) return nullptr;
  const OwnerReference& owner = *dependent.controller;
  const ObjectRef namespaced = objects.find(owner.kind, object_key(dependent.ns, owner.name));
  return namespaced ? namespaced : objects.find(owner.kind, owner.name);
}

std::int64_t OwnedPods::available(Millis now, Millis min_ready) {
  while (!newly_ready_.empty() && newly_ready_.begin()->first + min_ready <= now) {
    newly_ready_.erase(newly_ready_.begin());
  }
  return ready_ - std::ssize(newly_ready_);
}

std::optional<Millis> OwnedPods::next_available(Millis min_ready) const {
  if (newly_ready_.empty()) return std::nullopt;
  return newly_ready_.begin()->first + min_ready;
}

void OwnedPods::put(const ControllerContext& context, const PodRef& pod, bool is_new) {
  Member& member = members_[pod->uid];
  if (member.pod) count(member, -1);
  member.pod = pod;
  if (!is_active(*pod) || !is_ready(context, *pod)) {
    if (member.ready_since) newly_ready_.erase({*member.ready_since, pod->uid});
    member.ready_since.reset();
  } else if (!member.ready_since) {
    member.ready_since = is_new ? kLongAgo : context.now;
    if (!is_new && pod->controller) newly_ready_.emplace(context.now, pod->uid);
  }
  count(member, 1);
  if (is_active(*pod)) ranking.clear();
}

void OwnedPods::drop(Uid uid) {
  const auto found = members_.find(uid);
  if (found == members_.end()) return;
  count(found->second, -1);
  if (found->second.ready_since) newly_ready_.erase({*found->second.ready_since, uid});
  members_.erase(uid);
}

void OwnedPods::count(const Member& member, int sign) {
  if (is_active(*member.pod)) active_ += sign;
  if (member.ready_since) ready_ += sign;
  if (!member.pod->is_finished()) unfinished_ += sign;
}

OwnedPods& pods_owned_by(const ControllerContext& context, const OwnerId& owner) {
  return context.state.get<OwnerIndex>().pods[owner];
}

std::vector<ObjectRef> dependents_of(const ControllerContext& context, const OwnerId& owner) {
  std::vector<ObjectRef> list;
  for (const auto& [uid, object] : context.state.get<OwnerIndex>().others[owner]) {
    list.push_back(object);
  }
  return list;
}

void set_owner(const ControllerContext& context, const Object& object, const Object* owner,
               const Reason& why) {
  Json manifest = parse_json(*object.source);
  Json references = Json::array();
  for (Json& reference : manifest["metadata"]["ownerReferences"]) {
    if (!reference.contains("controller") || reference["controller"] != true)
      references.push_back(reference);
  }
  if (owner) references.push_back(owner_reference(*owner));
  Json merge;
  merge["metadata"]["ownerReferences"] = references.empty() ? Json() : references;
  context.api.patch(context.because(why), object, std::move(merge));
}

Json owner_reference(const Object& owner) {
  Json reference;
  reference["apiVersion"] = owner.api_version.view();
  reference["kind"] = owner.kind.view();
  reference["name"] = owner.name();
  reference["uid"] = owner.uid_text();
  reference["controller"] = true;
  reference["blockOwnerDeletion"] = true;
  return reference;
}

void remove_finalizer(const ControllerContext& context, const Object& object, const char* finalizer,
                      const Reason& why) {
  Json finalizers = std::move(parse_json(*object.source)["metadata"]["finalizers"]);
  const auto found = std::find(finalizers.begin(), finalizers.end(), finalizer);
  if (found == finalizers.end()) return;
  finalizers.erase(found);
  Json merge;
  merge["metadata"]["finalizers"] = std::move(finalizers);
  context.api.patch(context.because(why), object, std::move(merge));
}

const Controller& garbage_collector() {
  static const GarbageCollector controller;
  return controller;
}

}  // namespace schedscope
