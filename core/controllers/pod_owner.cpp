// What the controllers that own pods share. Adopting and releasing is upstream's
// ControllerRefManager, and making a pod is its PodControl (both in pkg/controller).

#include "controllers/pod_owner.h"

#include <bit>
#include <nlohmann/json.hpp>

#include "controllers/quota_retries.h"
#include "controllers/refusal.h"

namespace schedscope {
namespace {

// A real owner goes on for ever, and fills the cluster with failed pods.
constexpr int kMostRejections = 5;

// Each by the owner's kind, and then its key.
struct OwnerStates {
  struct Rejections {
    Symbol node;
    int times = 0;
    Uid last_pod_then = 0;  // Pods that were made together are rejected together, which is once.
  };
  struct OfKind {
    Uid last_pod = 0;
    std::set<std::string> must_claim;
    std::map<std::string, std::string> refused_by_admission;  // With the real message, if known.
    std::map<std::string, Rejections> rejections;
  };
  std::unordered_map<Symbol, OfKind> kinds;
};

OwnerStates::OfKind& state_of(const ControllerContext& context, Symbol kind) {
  return context.state.get<OwnerStates>().kinds[kind];
}

// The kubelet refused it, or a taint evicted it before it could start.
bool was_rejected_by_node(const Pod& before, const Pod& after) {
  if (!is_active(before) || is_active(after) || before.phase != PodPhase::Pending) return false;
  const Condition* disruption = find_condition(after.conditions, kDisruptionTarget);
  return after.phase == PodPhase::Failed ||
         (disruption && disruption->reason == "DeletionByTaintManager");
}

// The node that may take pods now which it would not before, or "".
Symbol node_that_changed(const Change& change) {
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
    auto& state = state_of(context, kind_);
    if (!change.before) state.must_claim.insert(object.key);
    state.rejections.erase(object.key);
    context.enqueue(object.key);
  }
  retry_if_cause_is_gone(context, change);
}

void PodOwner::observe_pod(const ControllerContext& context, const Change& change) const {
  const Pod* before = change.old_as<Pod>();
  const Pod* after = change.new_as<Pod>();
  const bool relabelled = before && after && before->labels != after->labels;
  for (const Pod* pod : {before, after}) {
    if (!pod || !pod->controller || pod->controller->kind != kind_) continue;
    if (pod == after && before && before->controller == after->controller) continue;
    const std::string key = object_key(pod->ns, pod->controller->name);
    auto& state = state_of(context, kind_);
    if (relabelled && !is_bound_and_still_selected(context, *before, *after))
      state.must_claim.insert(key);
    if (pod == before && after && kind_ != Job::kKind && was_rejected_by_node(*before, *after)) {
      auto& rejections = state.rejections[key];
      if (after->uid > rejections.last_pod_then)
        rejections = {after->node_name, rejections.times + 1, std::max(state.last_pod, after->uid)};
    }
    const bool scans_pods = kind_ == StatefulSet::kKind || kind_ == DaemonSet::kKind;
    const Millis delay = delay_for(pods_owned_by(context, id_of_owner(*pod)).members().size());
    context.enqueue(key, scans_pods ? delay : std::min<Millis>(delay, 100));
  }

  if (!after || after->controller || (before && !relabelled && !before->controller)) return;
  const ObjectStore::Table& owners = context.objects().all(kind_);
  if (owners.empty()) return;
  for (auto at = owners.lower_bound(object_key(after->ns, ""));
       at != owners.end() && at->second->ns == after->ns; ++at) {
    if (!selects(static_cast<const Workload&>(*at->second), *after)) continue;
    state_of(context, kind_).must_claim.insert(at->second->key);
    context.enqueue(at->second->key);
  }
}

// Binding may add topology labels to every pod, and claiming looks at all of an owner's pods.
bool PodOwner::is_bound_and_still_selected(const ControllerContext& context, const Pod& before,
                                           const Pod& after) const {
  if (before.node_name == after.node_name) return false;
  const Workload* owner = as_workload(find_owner(context.objects(), after).get());
  return owner && selects(*owner, after);
}

void PodOwner::retry_if_cause_is_gone(const ControllerContext& context,
                                      const Change& change) const {
  if (may_lift_refusal(context.api.admission_chain(), change.subject().kind)) {
    for (const auto& [key, message] :
         std::exchange(state_of(context, kind_).refused_by_admission, {})) {
      context.enqueue(key);
    }
  }
  if (const Symbol node = node_that_changed(change); !node.empty()) {
    std::erase_if(state_of(context, kind_).rejections, [&](const auto& entry) {
      if (entry.second.node == node) context.enqueue(entry.first);
      return entry.second.node == node;
    });
  }
}

void PodOwner::sync(const ControllerContext& context, const std::string& key) const {
  const auto owner = std::static_pointer_cast<const Workload>(context.objects().find(kind_, key));
  if (!owner || owner->is_terminating()) return;
  OwnedPods& owned = pods_owned_by(context, id_as_owner(*owner));
  if (state_of(context, kind_).must_claim.erase(key) > 0 && claim_pods(context, *owner, owned)) {
    context.enqueue(key);
    return;
  }
  manage(context, *owner, owned);
  owned.available(context.now, owner->min_ready);
  if (const auto due = owned.next_available(owner->min_ready))
    context.enqueue(key, *due - context.now);
}

// Whether any pod changed hands.
bool PodOwner::claim_pods(const ControllerContext& context, const Workload& owner,
                          const OwnedPods& owned) const {
  bool changed = false;
  for (const auto& [uid, member] : owned.members()) {
    if (!is_active(*member.pod) || selects(owner, *member.pod)) continue;
    set_owner(context, *member.pod, nullptr,
              Reason("Owner.ReleasesPod").with("kind", owner.kind).with("name", owner.name()));
    changed = true;
  }
  if (owner.selector.is_absent()) return changed;
  for (const auto& [uid, member] : pods_owned_by(context, id_of_orphans(owner.ns)).members()) {
    if (!is_active(*member.pod) || !selects(owner, *member.pod)) continue;
    set_owner(context, *member.pod, &owner,
              Reason("Owner.AdoptsPod").with("kind", owner.kind).with("name", owner.name()));
    changed = true;
  }
  return changed;
}

Creation PodOwner::create_pod(const ControllerContext& context, const Workload& owner,
                              std::string_view manifest, const Reason& why) const {
  auto& state = state_of(context, kind_);
  const auto rejections = state.rejections.find(owner.key);
  if (rejections != state.rejections.end() && rejections->second.times >= kMostRejections) {
    context.warnings.add(owner.title(),
                         Reason("Owner.NodeKeepsRejecting").with("node", rejections->second.node));
    return Creation::Failed;
  }
  try {
    state.last_pod = context.api.apply(context.because(why), manifest)->uid;
    state.refused_by_admission.erase(owner.key);
    return Creation::Made;
  } catch (const InputError& error) {
    const std::string message = real_refusal_of_pod(manifest, error);
    if (!message.empty()) {
      report_failed_create(context, owner, cat("Pod ", text_at(manifest, {"metadata", "name"})),
                           message);
    }
    if (context.retry_if_over_quota(manifest, error)) return Creation::OverQuota;
    // Without the pod's generated name, which would make each warning a new one.
    context.warnings.add(owner.title(), Reason("Owner.PodsRefused").with("cause", error.cause()));
    if (state.refused_by_admission.insert_or_assign(owner.key, message).second)
      context.trace.add(refusal_of(manifest, context.objects(), context.self.name(), error));
    return Creation::Failed;
  }
}

std::string_view PodOwner::last_refusal(const ControllerContext& context,
                                        const Workload& owner) const {
  if (const auto& by_quota = context.quota_retries.refusal_in_sync())
    return by_quota->message["message"];
  const auto& refused = state_of(context, kind_).refused_by_admission;
  const auto found = refused.find(owner.key);
  return found == refused.end() ? std::string_view() : found->second;
}

bool SlowStart::goes_on_after(Creation creation) {
  was_refused_ |= creation == Creation::OverQuota;
  const bool ends_batch = std::has_single_bit(++tried_ + 1);
  return creation != Creation::Failed && !(was_refused_ && ends_batch);
}

void report_failed_create(const ControllerContext& context, const Workload& owner,
                          std::string_view what, std::string_view error) {
  const char* verb = context.behaviour.stateful_events_are_capitalised ? "Create " : "create ";
  std::string message =
      owner.kind == StatefulSet::kKind
          ? cat(verb, what, " in StatefulSet ", owner.name(), " failed error: ", error)
          : cat("Error creating: ", error);
  context.trace.add(
      KubernetesEvent{"Warning", "FailedCreate", {}, std::move(message), object_name(owner)});
}

Reason wants_replicas(const Workload& owner) {
  return Reason("Owner.WantsPods")
      .with("kind", owner.kind)
      .with("name", owner.name())
      .with("count", owner.replicas);
}

Reason rolls_out(const Workload& owner) {
  return Reason("Owner.RollsOut").with("kind", owner.kind).with("name", owner.name());
}

Reason replaces_ended_pod(const Workload& owner) {
  return Reason("Owner.ReplacesEndedPod").with("kind", owner.kind).with("name", owner.name());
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
