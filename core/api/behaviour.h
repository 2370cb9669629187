#pragma once

namespace schedscope {

// Every way in which the modelled releases differ, by name. `release/release_table.h` says where
// each holds. A Behaviour with nothing set is that of no release: get one from `behaviour_of`.
struct Behaviour {
  // The queue.
  bool queueing_hints = false;
  // An idle scheduler takes pods from backoffQ early; backoff ends on whole seconds; PreEnqueue
  // runs on entry to backoffQ.
  bool pop_from_backoff = false;
  // Backoff grows with errors or with rejections, counted apart, instead of with attempts.
  bool separate_error_backoff = false;
  // A gated pod hears only the events that its gating plugin registered.
  bool gate_filters_events = false;
  bool flight_ends_before_pre_bind = false;
  bool activation_skips_pre_enqueue = false;
  bool flush_reaches_gated_pods = false;
  bool gated_nomination_holds = false;

  // Events.
  // A subscription must cover the event's whole mask, and a pod update that changes nothing
  // specific carries the whole Update mask.
  bool strict_event_masks = false;
  bool toleration_event_is_singular = false;
  bool edit_without_hints_is_an_update = false;
  // A nomination that ends counts as a pod leaving its node.
  bool nomination_holds_a_place = false;
  bool bound_nominee_wakes_nobody = false;
  bool assumed_pod_leaves_at_once = false;
  bool target_pod_events = false;

  // Accounting.
  bool in_place_resize = false;
  bool pod_level_resources = false;
  bool pod_level_refuses_huge_pages = false;
  bool pod_level_covers_containers = false;
  bool pod_level_refuses_windows = false;
  bool sidecar_host_ports = false;

  // Plugins.
  bool dynamic_resources = false;
  bool async_preemption = false;
  bool taint_message_names_taint = false;
  bool oversized_request_is_unresolvable = false;
  bool balance_skips_empty_requests = false;
  bool namespace_selector_sees_empty_labels = false;
  bool affinity_node_hint_compares_labels = false;
  bool pre_bind_rejection_names_plugin = false;
  bool volume_affinity_message_reworded = false;
  // NodeVolumeLimits hears CSINode updates, and has a hint for deleted VolumeAttachments.
  bool attach_limit_hints = false;
  bool single_pod_claim_message_reworded = false;
  bool device_scoring = false;
  bool device_post_filter_is_silent = false;
  bool balance_scores_the_change = false;
  bool ratio_only_with_its_strategy = false;
  bool own_label_wakes_pod_affinity = false;
  bool departed_anti_affinity_wakes = false;
  bool nominees_count_in_hints = false;
  bool any_anti_affinity_term_wakes = false;

  // The choice of a node.
  bool ties_go_by_order = false;
  bool opportunistic_batching = false;
  bool batching_rescores_last_node = false;
  bool extended_resources_stop_batching = false;

  // Preemption.
  bool no_post_filter_clears_nomination = false;
  bool terminating_victim_is_left_alone = false;
  bool preemptor_waits_for_last_victim = false;
  bool preemption_cancels_binding = false;
  bool preemption_message_names_node = false;

  // Binding, and calls to the API server.
  bool nomination_for_expectation = false;
  bool error_keeps_nomination = false;
  bool failed_binding_stays_announced = false;
  bool pre_binds_run_together = false;
  bool bind_is_retried = false;
  bool async_api_calls = false;

  // Devices.
  bool device_alternatives = false;
  bool incomplete_pools_passed_over = false;
  bool device_search_keeps_its_place = false;
  bool device_timeout_is_error = false;
  bool device_extended_resources = false;
  bool device_taints = false;
  bool device_taint_rules = false;
  bool taint_rules_have_selectors = false;
  bool partitionable_devices = false;
  bool counters_span_the_pool = false;
  bool consumable_capacity = false;
  bool distinct_attribute_sees_all_picks = false;
  bool fractional_capacity_steps = false;
  bool device_binding_conditions = false;
  bool device_binding_errors_reworded = false;

  // Pod groups.
  // A pod may name a group, and a profile has the points for placements.
  bool knows_pod_groups = false;
  bool pod_groups = false;
  bool gang_scheduling = false;
  bool workload_aware_preemption = false;
  bool group_placements = false;
  bool pod_groups_are_beta = false;
  // A member can miss the affinity terms and the claims of those before it in the cycle.
  bool group_snapshot_is_stale = false;
  bool group_is_one_queue_entry = false;
  // On the group's priority, and on a preemption policy.
  bool group_members_must_agree = false;
  // It runs no Permit and no PostFilter for its members.
  bool group_cycle_stops_early = false;
  bool group_preemption_places_once = false;
  bool pod_preempts_whole_groups = false;

  // The API server.
  bool volume_attributes_classes = false;
  bool server_merges_spread_label_keys = false;
  bool server_checks_required_node_values = false;
  bool sidecars = false;
  bool node_inclusion_policies = false;
  bool spread_label_keys = false;
  bool affinity_label_keys = false;
  // Without `container_restart_rules`, their fields are dropped instead of refused.
  bool server_drops_container_restart_policy = false;
  // It validates a StatefulSet's templates.
  bool server_checks_stateful_sets = false;
  bool server_checks_stateful_service_name = false;
  bool stateful_history_limit_is_mutable = false;
  bool user_namespaces = false;
  bool user_namespaces_forbid_raw_devices = false;

  // What a pod may ask of a node.
  // Node and pod fields, and toleration operators, that a gate below turns on. A dump may hold
  // them whatever the scenario's gates are.
  bool server_knows_gated_fields = false;
  bool numeric_tolerations = false;
  bool node_declared_features = false;
  bool feature_message_names_features = false;
  bool container_restart_rules = false;
  bool restart_all_containers = false;
  bool user_namespaces_with_host_network = false;
  bool host_network_users_are_declared = false;
  bool image_volumes = false;
  bool image_locality_counts_volumes = false;
  bool image_volumes_raise_locality_ceiling = false;

  // Resizing.
  bool resize_may_lower_memory_limit = false;
  bool pod_level_resize = false;
  bool init_container_resize = false;
  bool server_checks_init_resize_policy = false;
  bool server_checks_resize_against_node = false;
  bool resize_compares_whole_pods = false;
  bool pod_level_defaults_follow_admission = false;

  // Volumes.
  bool portworx_counts_unannotated = false;
  bool storage_capacity_scoring = false;
  bool missing_csi_driver_rejects = false;
  bool missing_csi_driver_is_opt_in = false;
  bool attach_limits_are_mutable = false;
  bool volume_affinity_is_mutable = false;
  bool class_parameters_may_become_empty = false;

  // Binding, and other writes to the API server.
  bool pods_take_topology_labels = false;
  bool binding_clears_nomination = false;
  bool hostname_override = false;
  bool server_knows_hostname_override = false;
  bool sleep_may_be_zero = false;
  bool service_name_may_start_with_digit = false;
  bool suspended_job_can_be_resized = false;
  bool started_job_template_is_mutable = false;

  // Cluster Autoscaler, whose releases follow those of Kubernetes.
  bool autoscaler_wastes_least = false;
  bool autoscaler_cordons = false;
  bool autoscaler_limits_are_quotas = false;
  // Controllers.
  bool stateful_events_are_capitalised = false;
};

}  // namespace schedscope
