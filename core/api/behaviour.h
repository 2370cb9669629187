#pragma once

namespace schedscope {

// Every way in which the supported releases differ, by name. `release/` sets these from a version
// and its feature gates; no other code compares versions. The defaults are those of 1.34.
struct Behaviour {
  // The queue.
  bool queueing_hints = true;
  // An idle scheduler takes pods from backoffQ early; backoff ends on whole seconds; PreEnqueue
  // runs on entry to backoffQ.
  bool pop_from_backoff = true;
  // Backoff grows with errors or with rejections, counted apart, instead of with attempts.
  bool separate_error_backoff = true;
  // A gated pod hears only the events that its gating plugin registered.
  bool gate_filters_events = true;
  bool flight_ends_before_pre_bind = true;

  // Events.
  // A subscription must cover the event's whole mask, and a pod update that changes nothing
  // specific carries the whole Update mask.
  bool strict_event_masks = true;
  bool toleration_event_is_singular = true;
  // A nomination that ends counts as a pod leaving its node.
  bool nomination_holds_a_place = true;

  // Accounting.
  bool in_place_resize = true;
  bool pod_level_resources = true;
  bool sidecar_host_ports = true;

  // Plugins.
  bool dynamic_resources = true;
  bool async_preemption = true;
  bool taint_message_names_taint = false;
  bool oversized_request_is_unresolvable = true;
  bool balance_skips_empty_requests = true;
  bool namespace_selector_sees_empty_labels = true;
  bool affinity_node_hint_compares_labels = true;
  bool pre_bind_rejection_names_plugin = false;
  // The messages for a volume's node affinity and for a ReadWriteOncePod claim.
  bool volume_messages_reworded = true;
  // NodeVolumeLimits hears CSINode updates, and has a hint for deleted VolumeAttachments.
  bool attach_limit_hints = true;

  // The API server.
  bool volume_attributes_classes = true;
  bool server_merges_spread_label_keys = true;
  bool server_checks_required_node_values = true;
  // A restartPolicy that does not make a sidecar is dropped instead of refused.
  bool server_drops_container_restart_policy = true;
  // It validates a StatefulSet's templates and serviceName.
  bool server_checks_stateful_sets = true;
  bool stateful_history_limit_is_mutable = true;
  bool user_namespaces = true;

  bool operator==(const Behaviour&) const = default;
};

}  // namespace schedscope
