// Turns the API server's changes into updates of the cache and events for the queue.

#include "api/policies.h"
#include "api/storage.h"
#include "api/update_events.h"
#include "base/sort.h"
#include "cluster/device_selection.h"
#include "scheduler/admission_check.h"
#include "scheduler/scheduler.h"

namespace schedscope {
namespace {

// The scheduler's watch leaves out finished pods, so finishing looks like being deleted.
PodRef if_assigned(const PodRef& pod) {
  return pod && !pod->is_finished() && pod->is_assigned() ? pod : nullptr;
}

PodRef if_ours_to_place(const PodRef& pod, const SchedulerConfig& config) {
  const bool pending = pod && !pod->is_finished() && !pod->is_assigned();
  return pending && config.profile_for(*pod) ? pod : nullptr;
}

Actions action_of(const Change& change) {
  if (!change.before) return action::kAdd;
  return change.after ? action::kUpdate : action::kDelete;
}

// With hints off, a new class is news only if its claims wait for a pod: those of any other class
// will be bound first, and that is an event of its own.
bool is_unheard_class(const Change& change, const Behaviour& behaviour) {
  const auto* added = change.before ? nullptr : change.new_as<StorageClass>();
  return added && !added->waits_for_consumer && !behaviour.queueing_hints;
}

// Plugins see no DeviceTaintRule, but an update of each slice whose taints it changes.
std::vector<ObjectRef> slices_retainted_by(const Change& change, const ObjectStore& objects) {
  require_full_engine();
  std::vector<ObjectRef> slices;
  for (const auto& [key, object] : objects.all(ResourceSlice::kKind)) {
    const ResourceSlice& slice = *as<ResourceSlice>(object.get());
    const auto is_retainted = [&](const Device& device) {
      const auto taint_from = [&](const DeviceTaintRule* rule) {
        return rule && rule_selects(*rule, slice, device, objects) ? rule->taint : std::nullopt;
      };
      return taint_from(change.old_as<DeviceTaintRule>()) !=
             taint_from(change.new_as<DeviceTaintRule>());
    };
    if (std::ranges::any_of(slice.devices, is_retainted)) slices.push_back(object);
  }
  return slices;
}

void count_handling(Handle& handle, const ClusterEvent& event) {
  // Handlers take no simulated time.
  handle.state.metrics.observe(Metric::EventHandlingDuration, {event.label(handle.behaviour())}, 0);
}

// With hints off, a pod's arrival or change is put only to the pods that it could attract.
PreCheck pods_drawn_to(const Pod& arrival, const Labels& namespace_labels) {
  const auto excludes = [&](const QueuedPodInfo& info) -> Reason {
    static const Symbol kSpread{"PodTopologySpread"};
    const auto spread = info.profile->find(kSpread);
    if (spread && info.rejectors.unschedulable.has(*spread) && info.pod->ns == arrival.ns)
      return {};
    for (const AffinityTerm& term : info.pod->spec->affinity_terms) {
      if (term.role == AffinityTerm::Role::Require &&
          term.matches(arrival.ns, namespace_labels, arrival.labels)) {
        return {};
      }
    }
    return Reason("PreCheck.NotAttracted");
  };
  return {excludes, WakeReason::PreCheck};
}

}  // namespace

void Scheduler::load_initial_objects(Handle& handle) {
  // All of this comes before the first cycle, and no pod is unschedulable yet for an event to wake.
  for (const auto& [key, node] : handle.objects.all(Node::kKind)) {
    state_.cache.set_node(as<Node>(node));
    count_handling(handle, {resource::kNode, action::kAdd});
  }
  for (const auto& [key, device_class] : handle.objects.all(DeviceClass::kKind)) {
    if (state_.behaviour.device_extended_resources)
      state_.provided_resources.observe({nullptr, device_class});
  }
  std::vector<PodRef> pending;
  for (const auto& [key, object] : handle.objects.all(Pod::kKind)) {
    const PodRef pod = as<Pod>(object);
    if (if_ours_to_place(pod, *config_)) pending.push_back(pod);
    if (!if_assigned(pod)) continue;
    track_membership(nullptr, pod);
    state_.cache.set_pod(pod);
    count_handling(handle, {resource::kAssignedPod, action::kAdd});
  }
  sort_stably(pending, {}, [](const PodRef& pod) { return pod->uid; });
  for (const PodRef& pod : pending) {
    track_membership(nullptr, pod);
    on_pending_pod_change(handle, nullptr, pod);
  }
}

void Scheduler::on_change(Handle& handle, const Change& change, Symbol resource) {
  note_change_for_groups(change, handle.now);
  const Symbol kind = change.subject().kind;
  if (kind == DeviceClass::kKind && state_.behaviour.device_extended_resources)
    state_.provided_resources.observe(change);
  if (kind == Node::kKind) {
    on_node_change(handle, change);
  } else if (kind == Pod::kKind) {
    // A binding is an add for the cache, and then a delete for the queue. Before 1.35 the queue
    // cannot tell that from a real deletion.
    const PodRef before = as<Pod>(change.before);
    const PodRef after = as<Pod>(change.after);
    track_membership(before, after);
    on_assigned_pod_change(handle, if_assigned(before), if_assigned(after));
    const PodRef was_pending = if_ours_to_place(before, *config_);
    if (was_pending && if_assigned(after) && state_.behaviour.bound_nominee_wakes_nobody) {
      count_handling(handle, {resource::kUnschedulablePod, action::kDelete});
      queue_.remove(handle, *before);
    } else {
      on_pending_pod_change(handle, was_pending, if_ours_to_place(after, *config_));
    }
  } else if (kind == Namespace::kKind) {
    state_.cache.namespaces_changed();
  } else if (kind == DeviceTaintRule::kKind) {
    if (!state_.behaviour.device_taint_rules) return;
    for (const ObjectRef& slice : slices_retainted_by(change, handle.objects))
      on_change(handle, {slice, slice}, resource::kResourceSlice);
  } else if (const ClusterEvent event{resource, action_of(change)}; config_->watches(event)) {
    if (is_unheard_class(change, state_.behaviour)) {
      count_handling(handle, event);
    } else {
      handle_event(handle, {event, change});
    }
  }
}

void Scheduler::on_missed_delete(Handle& handle, const ObjectRef& last_seen, Symbol resource) {
  const PodRef pod = as<Pod>(last_seen);
  if (!pod) {
    on_change(handle, {last_seen, nullptr}, resource);
  } else if (!pod->is_finished()) {
    note_change_for_groups({pod, nullptr}, handle.now);
    track_membership(pod, nullptr);
    // The last state seen may be stale, so neither handler trusts its nodeName.
    on_assigned_pod_change(handle, pod, nullptr);
    if (config_->profile_for(*pod)) on_pending_pod_change(handle, pod, nullptr);
  }
}

void Scheduler::track_membership(const PodRef& before, const PodRef& after) {
  const Pod& pod = after ? *after : *before;
  if (pod.spec->pod_group.empty()) return;
  require_full_engine();
  if (if_assigned(after) || if_ours_to_place(after, *config_)) {
    state_.pod_groups.set(after);
  } else {
    state_.pod_groups.remove(pod);
  }
}

void Scheduler::on_node_change(Handle& handle, const Change& change) {
  const NodeRef after = as<Node>(change.after);
  if (!after) {
    handle_event(handle, {{resource::kNode, action::kDelete}, change});
    state_.cache.remove_node(*change.old_as<Node>());
    return;
  }
  const NodeInfo& row = state_.cache.set_node(after);
  PreCheck check;
  if (!state_.behaviour.queueing_hints) {
    check = {[&](const QueuedPodInfo& info) { return pre_check(*info.pod, row); },
             WakeReason::PreCheck};
  }
  const auto events = change.before ? node_update_events(*change.old_as<Node>(), *after)
                                    : std::vector<ClusterEvent>{{resource::kNode, action::kAdd}};
  for (const ClusterEvent& event : events) handle_event(handle, {event, change}, check);
}

void Scheduler::on_assigned_pod_change(Handle& handle, const PodRef& before, const PodRef& after) {
  if (!after) {
    if (!before) return;
    // An assumed pod stays until its binding fails, and is unreserved then.
    if (!state_.cache.is_assumed(before->uid)) state_.cache.remove_pod(before->uid);
    handle_event(handle, {kAssignedPodDelete, {before, nullptr}});
    return;
  }
  state_.cache.set_pod(after);
  const auto events = before ? pod_update_events(*before, *after, state_.behaviour)
                             : std::vector<ClusterEvent>{{resource::kAssignedPod, action::kAdd}};
  for (const ClusterEvent& event : events) {
    const bool to_all =
        state_.behaviour.queueing_hints || event.actions == action::kUpdatePodScaleDown;
    handle_event(
        handle, {event, {before, after}},
        to_all ? PreCheck() : pods_drawn_to(*after, handle.objects.namespace_labels(after->ns)));
  }
}

void Scheduler::on_pending_pod_change(Handle& handle, const PodRef& before, const PodRef& after) {
  if (!before && !after) return;
  if (before && after && before->resource_version == after->resource_version) return;
  count_handling(handle, {resource::kUnschedulablePod, action_of({before, after})});
  const bool leaves_at_once =
      before && state_.behaviour.assumed_pod_leaves_at_once && state_.cache.is_assumed(before->uid);
  if (!before) {
    queue_.add(handle, after);
    // It may be the pod that completes a gang.
    if (state_.behaviour.gang_scheduling) {
      queue_.move_all_to_active_or_backoff_queue(
          handle, {{resource::kUnschedulablePod, action::kAdd}, {nullptr, after}});
    }
  } else if (!after) {
    queue_.remove(handle, *before);
    if (leaves_at_once) {
      on_assumed_pod_leaving(handle, before->uid);
    } else if (state_.waiting.reject(before->uid, Symbol(), "removed")) {
      queue_.move_all_to_active_or_backoff_queue(handle, {kAssignedPodDelete, {before, nullptr}});
    } else {
      free_nominated_place(handle, before);
    }
  } else {
    for (const ClusterEvent& event : pod_update_events(*before, *after, state_.behaviour)) {
      if ((event.actions & action::kUpdatePodOther) == 0) count_handling(handle, event);
    }
    if (leaves_at_once && after->is_terminating() && !before->is_terminating()) {
      on_assumed_pod_leaving(handle, after->uid);
      return;
    }
    if (state_.cache.is_assumed(after->uid)) return;
    queue_.update(handle, before, after);
    if (before->nominated_node != after->nominated_node) free_nominated_place(handle, before);
  }
}

// Its binding is sure to fail, but that may take minutes, and others could use the room now.
void Scheduler::on_assumed_pod_leaving(Handle& handle, Uid pod) {
  const PodRef assumed = state_.cache.find_pod(pod);
  if (!state_.waiting.reject(pod, Symbol(), "removed")) state_.cache.remove_pod(pod);
  queue_.move_all_to_active_or_backoff_queue(handle, {kAssignedPodDelete, {assumed, nullptr}});
}

void Scheduler::free_nominated_place(Handle& handle, const PodRef& pod) {
  if (!state_.behaviour.nomination_holds_a_place || pod->nominated_node.empty()) return;
  const auto outranks = [&](const QueuedPodInfo& info) {
    return info.pod->priority() > pod->priority() ? Reason("PreCheck.OutranksNomination")
                                                  : Reason();
  };
  queue_.move_all_to_active_or_backoff_queue(handle, {kAssignedPodDelete, {pod, nullptr}},
                                             {outranks});
}

void Scheduler::handle_event(Handle& handle, const EventWithObjects& event, const PreCheck& check) {
  count_handling(handle, event.event);
  queue_.move_all_to_active_or_backoff_queue(handle, event, check);
}

}  // namespace schedscope
