#include "controllers/pod_owner.h"

#include <nlohmann/json.hpp>

#include "api/policies.h"

namespace schedscope {
namespace {

// A real owner goes on for ever, and fills the cluster with failed pods.
constexpr int kMostTimesTurnedAway = 5;

// Each by the owner's kind, and then its key.
struct OwnerNotes {
  struct TurnedAway {
    Symbol node;
    int times = 0;
    Uid last_pod_then = 0;  // Pods that were made together are turned away together, which is once.
  };
  struct OfKind {
    Uid last_pod = 0;
    std::set<std::string> must_claim;
    std::set<std::string> refused_by_admission;
    std::map<std::string, TurnedAway> turned_away;
  };
  std::unordered_map<Symbol, OfKind> kinds;
};

OwnerNotes::OfKind& notes_on(const ControllerContext& context, Symbol kind) {
  return context.memory.get<OwnerNotes>().kinds[kind];
}

// The kubelet refused it, or a taint evicted it before it could start.
bool was_turned_away(const Pod& before, const Pod& after) {
  if (!is_active(before) || is_active(after) || before.phase != PodPhase::Pending) return false;
  const Condition* disruption = find_condition(after.conditions, kDisruptionTarget);
  return after.phase == PodPhase::Failed ||
         (disruption && disruption->reason == "DeletionByTaintManager");
}

// The node that may take pods now which it would not before, or "".
Symbol node_with_news(const Change& change) {
  if (const Node* node = change.new_as<Node>()) return node->id;
  const Pod* before = change.old_as<Pod>();
  const Pod* after = change.new_as<Pod>();
  const bool left =
      before && before->phase == PodPhase::Running && (!after || after->is_finished());
  return left ? before->node_name : Symbol();
}

}  // namespace

void PodOwner::observe(const ControllerContext& context, const Change& change) const {
  const Object& object = change.subject();
  if (object.kind == Pod::kKind) observe_pod(context, change);
  if (object.kind == kind_ &&
      (!change.before || !change.after || change.before->source != change.after->source)) {
    auto& notes = notes_on(context, kind_);
    if (!change.before) notes.must_claim.insert(object.key);
    notes.turned_away.erase(object.key);
    context.wake(object.key);
  }
  retry_where_mended(context, change);
}

void PodOwner::observe_pod(const ControllerContext& context, const Change& change) const {
  const Pod* before = change.old_as<Pod>();
  const Pod* after = change.new_as<Pod>();
  const bool relabelled = before && after && before->labels != after->labels;
  for (const Pod* pod : {before, after}) {
    if (!pod || !pod->controller || pod->controller->kind != kind_) continue;
    if (pod == after && before && before->controller == after->controller) continue;
    const std::string key = object_key(pod->ns, pod->controller->name);
    auto& notes = notes_on(context, kind_);
    if (relabelled) notes.must_claim.insert(key);
    if (pod == before && after && kind_ != Job::kKind && was_turned_away(*before, *after)) {
      auto& turned_away = notes.turned_away[key];
      if (after->uid > turned_away.last_pod_then)
        turned_away = {after->node_name, turned_away.times + 1,
                       std::max(notes.last_pod, after->uid)};
    }
    const bool scans_pods = kind_ == StatefulSet::kKind || kind_ == DaemonSet::kKind;
    const Millis delay = delay_for(brood_of(context, id_of_owner(*pod)).members().size());
    context.wake(key, scans_pods ? delay : std::min<Millis>(delay, 100));
  }

  if (!after || after->controller || (before && !relabelled && !before->controller)) return;
  const ObjectStore::Table& owners = context.objects().all(kind_);
  if (owners.empty()) return;
  for (auto at = owners.lower_bound(object_key(after->ns, ""));
       at != owners.end() && at->second->ns == after->ns; ++at) {
    if (!selects(static_cast<const Workload&>(*at->second), *after)) continue;
    notes_on(context, kind_).must_claim.insert(at->second->key);
    context.wake(at->second->key);
  }
}

void PodOwner::retry_where_mended(const ControllerContext& context, const Change& change) const {
  const Symbol kind = change.subject().kind;
  if (kind == PriorityClass::kKind || kind == RuntimeClass::kKind || kind == LimitRange::kKind) {
    for (const std::string& key :
         std::exchange(notes_on(context, kind_).refused_by_admission, {})) {
      context.wake(key);
    }
  } else if (const Symbol node = node_with_news(change); !node.empty()) {
    std::erase_if(notes_on(context, kind_).turned_away, [&](const auto& entry) {
      if (entry.second.node == node) context.wake(entry.first);
      return entry.second.node == node;
    });
  }
}

void PodOwner::sync(const ControllerContext& context, const std::string& key) const {
  const auto owner = std::static_pointer_cast<const Workload>(context.objects().find(kind_, key));
  if (!owner || owner->is_terminating()) return;
  Brood& brood = brood_of(context, id_as_owner(*owner));
  if (notes_on(context, kind_).must_claim.erase(key) > 0 && claim_pods(context, *owner, brood)) {
    context.wake(key);
    return;
  }
  manage(context, *owner, brood);
  brood.available(context.now, owner->min_ready);
  if (const auto due = brood.next_available(owner->min_ready))
    context.wake(key, *due - context.now);
}

// Whether any pod changed hands.
bool PodOwner::claim_pods(const ControllerContext& context, const Workload& owner,
                          const Brood& brood) const {
  bool changed = false;
  for (const auto& [uid, member] : brood.members()) {
    if (!is_active(*member.pod) || selects(owner, *member.pod)) continue;
    set_owner(context, *member.pod, nullptr,
              cat("it no longer matches the selector of ", owner.kind, ' ', owner.name()));
    changed = true;
  }
  if (owner.selector.is_absent()) return changed;
  for (const auto& [uid, member] : brood_of(context, id_of_nobody(owner.ns)).members()) {
    if (!is_active(*member.pod) || !selects(owner, *member.pod)) continue;
    set_owner(context, *member.pod, &owner,
              cat(owner.kind, ' ', owner.name(), " adopts a pod that matches its selector"));
    changed = true;
  }
  return changed;
}

bool PodOwner::create_pod(const ControllerContext& context, const Workload& owner,
                          std::string_view manifest, std::string why) const {
  auto& notes = notes_on(context, kind_);
  const auto turned_away = notes.turned_away.find(owner.key);
  if (turned_away != notes.turned_away.end() && turned_away->second.times >= kMostTimesTurnedAway) {
    context.warnings.add(owner.title(),
                         cat("node ", turned_away->second.node,
                             " keeps turning its pods away. A real cluster would make more for "
                             "ever; this one waits until the node or the owner changes"));
    return false;
  }
  try {
    notes.last_pod = context.api.apply(context.because(std::move(why)), manifest)->uid;
    return true;
  } catch (const InputError& error) {
    // The message begins with a generated name, which would make each warning a new one.
    const std::string_view message = error.what();
    const std::string cause = cat("its pods are refused: ", message.substr(message.find(": ") + 2));
    context.warnings.add(owner.title(), cause);
    if (notes.refused_by_admission.insert(owner.key).second) {
      context.trace.add(NoticeRecord{cat(owner.title(), ": ", cause)});
    }
    return false;
  }
}

Json pod_from_template(const Workload& owner) {
  Json pattern = std::move(parse_json(*owner.source)["spec"]["template"]);
  Json pod;
  pod["apiVersion"] = "v1";
  pod["kind"] = "Pod";
  pod["spec"] = std::move(pattern["spec"]);
  Json& metadata = pod["metadata"];
  for (const char* key : {"labels", "annotations", "finalizers"}) {
    if (!pattern["metadata"][key].is_null()) metadata[key] = std::move(pattern["metadata"][key]);
  }
  metadata["namespace"] = owner.ns.view();
  metadata["generateName"] = cat(owner.name(), '-');
  metadata["ownerReferences"].push_back(owner_reference(owner));
  return pod;
}

}  // namespace schedscope
