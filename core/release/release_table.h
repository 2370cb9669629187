#pragma once

// How the releases differ. A new release, gate or behaviour is only more rows. Numbers are minor
// versions: 34 is 1.34. `since` is the first release of a range, and `until` the first after it.

#include <limits>
#include <string_view>

#include "api/behaviour.h"

namespace schedscope {

inline constexpr int kNoRelease = std::numeric_limits<int>::max();
// Figures and Compare switch this one.
inline constexpr std::string_view kQueueingHintsGate = "SchedulerQueueingHints";

struct ReleaseRow {
  std::string_view name;
  bool is_recorded = false;
};

inline constexpr ReleaseRow kReleaseRows[]{
    {.name = "1.37"},
    {.name = "1.36", .is_recorded = true},
    {.name = "1.35", .is_recorded = true},
    {.name = "1.34", .is_recorded = true},
    {.name = "1.33", .is_recorded = true},
    {.name = "1.32", .is_recorded = true},
};

struct GateRow {
  std::string_view name;
  int since = 0;
  int until = kNoRelease;
  int on_since = kNoRelease;  // By default.
  int locked_since = kNoRelease;
  // Before this release the feature had an earlier form, which is not modelled.
  int exact_since = 0;
};

// The gates that are modelled. real_gates.txt has the others, and a test holds these rows to it.
inline constexpr GateRow kGateRows[]{
    // The queue, the cycle and binding.
    {.name = kQueueingHintsGate, .until = 37, .on_since = 32, .locked_since = 34},
    {.name = "SchedulerPopFromBackoffQ", .since = 33, .on_since = 33},
    {.name = "SchedulerAsyncPreemption", .since = 32, .on_since = 33},
    {.name = "SchedulerAsyncAPICalls", .since = 34},
    {.name = "NominatedNodeNameForExpectation", .since = 34, .on_since = 35},
    {.name = "OpportunisticBatching", .since = 35, .on_since = 35},

    // Older fields of pods and claims.
    {.name = "PodSchedulingReadiness", .on_since = 0, .locked_since = 0},
    {.name = "SidecarContainers", .until = 37, .on_since = 0, .locked_since = 33},
    {.name = "InPlacePodVerticalScaling", .on_since = 33, .locked_since = 35, .exact_since = 33},
    {.name = "PodLevelResources", .on_since = 34},
    {.name = "NodeInclusionPolicyInPodTopologySpread", .on_since = 0, .locked_since = 33},
    {.name = "MatchLabelKeysInPodAffinity", .on_since = 0, .locked_since = 33},
    {.name = "MatchLabelKeysInPodTopologySpread", .on_since = 0},
    {.name = "MatchLabelKeysInPodTopologySpreadSelectorMerge", .since = 34, .on_since = 34},
    {.name = "UserNamespacesSupport", .on_since = 33, .locked_since = 36},
    {.name = "VolumeAttributesClass", .on_since = 34, .locked_since = 36},

    // Gangs.
    {.name = "GenericWorkload", .since = 35},
    {.name = "GangScheduling", .since = 35, .until = 37},
    {.name = "WorkloadAwarePreemption", .since = 36, .until = 37},
    {.name = "TopologyAwareWorkloadScheduling", .since = 36},

    // Devices.
    {.name = "DynamicResourceAllocation", .on_since = 34, .locked_since = 35, .exact_since = 34},
    {.name = "DRAPrioritizedList", .since = 33, .on_since = 34, .locked_since = 37},
    {.name = "DRAPartitionableDevices", .since = 33, .on_since = 36, .exact_since = 36},
    {.name = "DRADeviceTaints", .since = 33, .on_since = 36},
    {.name = "DRADeviceTaintRules", .since = 35, .on_since = 37},
    {.name = "DRAFractionalCapacityRange", .since = 37, .on_since = 37},
    {.name = "DRAExtendedResource",
     .since = 34,
     .on_since = 36,
     .locked_since = 37,
     .exact_since = 35},
    {.name = "DRAConsumableCapacity", .since = 34, .on_since = 36, .exact_since = 36},
    {.name = "DRADeviceBindingConditions", .since = 34, .on_since = 36, .exact_since = 35},

    // Pods, nodes and volumes.
    {.name = "TaintTolerationComparisonOperators", .since = 35},
    {.name = "NodeDeclaredFeatures", .since = 35, .on_since = 36, .locked_since = 37},
    {.name = "PodTopologyLabelsAdmission", .since = 33, .on_since = 35},
    {.name = "StorageCapacityScoring", .since = 33, .on_since = 37},
    {.name = "VolumeLimitScaling", .since = 35, .on_since = 37},
    {.name = "MutableCSINodeAllocatableCount", .since = 33, .on_since = 35, .locked_since = 36},
    {.name = "MutablePVNodeAffinity", .since = 35},
    {.name = "ImageVolume", .on_since = 35, .locked_since = 36},
    {.name = "ContainerRestartRules", .since = 34, .on_since = 35},
    {.name = "RestartAllContainersOnContainerExits", .since = 35, .on_since = 36},
    {.name = "UserNamespacesHostNetworkSupport", .since = 35},
    {.name = "InPlacePodLevelResourcesVerticalScaling", .since = 35, .on_since = 36},
    {.name = "InPlacePodVerticalScalingInitContainers", .since = 36, .on_since = 36},
    {.name = "PodLevelResourcesFixDefaulting", .since = 37, .on_since = 37},
    {.name = "ClearingNominatedNodeNameAfterBinding", .since = 34, .on_since = 35},
    {.name = "HostnameOverride", .since = 34, .on_since = 35},
    {.name = "RelaxedServiceNameValidation", .since = 34, .on_since = 36},
    {.name = "MutablePodResourcesForSuspendedJobs", .since = 35, .on_since = 36},
    {.name = "MutableSchedulingDirectivesForSuspendedJobs", .since = 35, .on_since = 36},
};

// The flag is set in the releases of the range, while the gate, if there is one, is on. A flag may
// have several rows, and then any of them sets it.
struct BehaviourRow {
  bool Behaviour::* flag;
  int since = 0;
  int until = kNoRelease;
  std::string_view gate;
};

inline constexpr BehaviourRow kBehaviourRows[]{
    // The queue.
    {.flag = &Behaviour::queueing_hints, .gate = kQueueingHintsGate},
    {.flag = &Behaviour::queueing_hints, .since = 37},
    {.flag = &Behaviour::pop_from_backoff, .gate = "SchedulerPopFromBackoffQ"},
    {.flag = &Behaviour::separate_error_backoff, .since = 34},
    {.flag = &Behaviour::gate_filters_events, .since = 34},
    {.flag = &Behaviour::flight_ends_before_pre_bind, .since = 33},
    {.flag = &Behaviour::activation_skips_pre_enqueue, .since = 35},
    {.flag = &Behaviour::flush_reaches_gated_pods, .since = 37},
    {.flag = &Behaviour::gated_nomination_holds, .since = 37},
    // Events.
    {.flag = &Behaviour::strict_event_masks, .since = 34},
    {.flag = &Behaviour::toleration_event_is_singular, .since = 33},
    {.flag = &Behaviour::edit_without_hints_is_an_update, .since = 33},
    {.flag = &Behaviour::nomination_holds_a_place, .since = 33},
    {.flag = &Behaviour::bound_nominee_wakes_nobody, .since = 35},
    {.flag = &Behaviour::assumed_pod_leaves_at_once, .since = 35},
    {.flag = &Behaviour::target_pod_events, .since = 37},
    // Accounting.
    {.flag = &Behaviour::in_place_resize, .gate = "InPlacePodVerticalScaling"},
    {.flag = &Behaviour::pod_level_resources, .gate = "PodLevelResources"},
    {.flag = &Behaviour::pod_level_refuses_huge_pages, .until = 33, .gate = "PodLevelResources"},
    {.flag = &Behaviour::pod_level_covers_containers, .until = 34, .gate = "PodLevelResources"},
    {.flag = &Behaviour::pod_level_refuses_windows, .since = 34, .gate = "PodLevelResources"},
    {.flag = &Behaviour::sidecar_host_ports, .since = 34},
    // Plugins.
    {.flag = &Behaviour::dynamic_resources, .gate = "DynamicResourceAllocation"},
    {.flag = &Behaviour::async_preemption, .gate = "SchedulerAsyncPreemption"},
    {.flag = &Behaviour::taint_message_names_taint, .until = 34},
    {.flag = &Behaviour::oversized_request_is_unresolvable, .since = 34},
    {.flag = &Behaviour::balance_skips_empty_requests, .since = 33},
    {.flag = &Behaviour::namespace_selector_sees_empty_labels, .since = 34, .until = 37},
    {.flag = &Behaviour::affinity_node_hint_compares_labels, .since = 33},
    {.flag = &Behaviour::pre_bind_rejection_names_plugin, .until = 33},
    {.flag = &Behaviour::volume_affinity_message_reworded, .since = 33},
    {.flag = &Behaviour::attach_limit_hints, .since = 33},
    {.flag = &Behaviour::single_pod_claim_message_reworded, .since = 34},
    {.flag = &Behaviour::device_scoring, .since = 35},
    {.flag = &Behaviour::device_post_filter_is_silent, .since = 37},
    {.flag = &Behaviour::balance_scores_the_change, .since = 36},
    {.flag = &Behaviour::ratio_only_with_its_strategy, .since = 36},
    {.flag = &Behaviour::own_label_wakes_pod_affinity, .since = 36},
    {.flag = &Behaviour::departed_anti_affinity_wakes, .since = 36},
    {.flag = &Behaviour::nominees_count_in_hints, .since = 36},
    {.flag = &Behaviour::any_anti_affinity_term_wakes, .since = 37},
    // The choice of a node.
    {.flag = &Behaviour::ties_go_by_order, .since = 35},
    {.flag = &Behaviour::opportunistic_batching, .gate = "OpportunisticBatching"},
    {.flag = &Behaviour::batching_rescores_last_node, .since = 37, .gate = "OpportunisticBatching"},
    {.flag = &Behaviour::extended_resources_stop_batching,
     .since = 35,
     .until = 36,
     .gate = "DRAExtendedResource"},
    // Preemption.
    {.flag = &Behaviour::no_post_filter_clears_nomination, .since = 35},
    {.flag = &Behaviour::terminating_victim_is_left_alone, .since = 35},
    {.flag = &Behaviour::preemptor_waits_for_last_victim, .since = 35},
    {.flag = &Behaviour::preemption_cancels_binding, .since = 36},
    {.flag = &Behaviour::preemption_message_names_node, .since = 37},
    // Binding, and calls to the API server.
    {.flag = &Behaviour::nomination_for_expectation, .gate = "NominatedNodeNameForExpectation"},
    {.flag = &Behaviour::error_keeps_nomination,
     .until = 35,
     .gate = "NominatedNodeNameForExpectation"},
    {.flag = &Behaviour::failed_binding_stays_announced,
     .since = 35,
     .until = 36,
     .gate = "NominatedNodeNameForExpectation"},
    {.flag = &Behaviour::pre_binds_run_together,
     .since = 36,
     .gate = "NominatedNodeNameForExpectation"},
    {.flag = &Behaviour::bind_is_retried, .since = 37},
    {.flag = &Behaviour::async_api_calls, .gate = "SchedulerAsyncAPICalls"},
    // Devices.
    {.flag = &Behaviour::device_alternatives, .gate = "DRAPrioritizedList"},
    {.flag = &Behaviour::incomplete_pools_passed_over, .since = 35},
    {.flag = &Behaviour::device_search_keeps_its_place, .since = 36},
    {.flag = &Behaviour::device_timeout_is_error, .since = 36},
    {.flag = &Behaviour::device_extended_resources, .gate = "DRAExtendedResource"},
    {.flag = &Behaviour::device_taints, .gate = "DRADeviceTaints"},
    {.flag = &Behaviour::device_taint_rules, .gate = "DRADeviceTaintRules"},
    {.flag = &Behaviour::device_taint_rules, .until = 35, .gate = "DRADeviceTaints"},
    {.flag = &Behaviour::taint_rules_have_selectors, .since = 33, .until = 35},
    {.flag = &Behaviour::partitionable_devices, .gate = "DRAPartitionableDevices"},
    {.flag = &Behaviour::counters_span_the_pool, .since = 35},
    {.flag = &Behaviour::consumable_capacity, .gate = "DRAConsumableCapacity"},
    {.flag = &Behaviour::distinct_attribute_sees_all_picks, .since = 37},
    {.flag = &Behaviour::fractional_capacity_steps, .gate = "DRAFractionalCapacityRange"},
    {.flag = &Behaviour::device_binding_conditions, .gate = "DRADeviceBindingConditions"},
    {.flag = &Behaviour::device_binding_errors_reworded, .since = 36},
    // Pod groups.
    {.flag = &Behaviour::knows_pod_groups, .since = 36},
    {.flag = &Behaviour::pod_groups, .since = 36, .gate = "GenericWorkload"},
    {.flag = &Behaviour::gang_scheduling, .since = 36, .gate = "GangScheduling"},
    {.flag = &Behaviour::gang_scheduling, .since = 37, .gate = "GenericWorkload"},
    {.flag = &Behaviour::workload_aware_preemption, .since = 36, .gate = "WorkloadAwarePreemption"},
    {.flag = &Behaviour::workload_aware_preemption, .since = 37, .gate = "GenericWorkload"},
    {.flag = &Behaviour::group_placements, .gate = "TopologyAwareWorkloadScheduling"},
    {.flag = &Behaviour::pod_groups_are_beta, .since = 37},
    {.flag = &Behaviour::group_snapshot_is_stale,
     .since = 36,
     .until = 37,
     .gate = "GenericWorkload"},
    {.flag = &Behaviour::group_is_one_queue_entry, .since = 37, .gate = "GenericWorkload"},
    {.flag = &Behaviour::group_members_must_agree, .since = 37, .gate = "GenericWorkload"},
    {.flag = &Behaviour::group_cycle_stops_early, .since = 37, .gate = "GenericWorkload"},
    {.flag = &Behaviour::group_preemption_places_once, .since = 37, .gate = "GenericWorkload"},
    {.flag = &Behaviour::pod_preempts_whole_groups, .since = 37, .gate = "GenericWorkload"},
    // The API server.
    {.flag = &Behaviour::volume_attributes_classes, .gate = "VolumeAttributesClass"},
    {.flag = &Behaviour::server_merges_spread_label_keys,
     .gate = "MatchLabelKeysInPodTopologySpreadSelectorMerge"},
    {.flag = &Behaviour::server_checks_required_node_values, .since = 33},
    {.flag = &Behaviour::sidecars, .gate = "SidecarContainers"},
    {.flag = &Behaviour::sidecars, .since = 37},
    {.flag = &Behaviour::node_inclusion_policies, .gate = "NodeInclusionPolicyInPodTopologySpread"},
    {.flag = &Behaviour::spread_label_keys, .gate = "MatchLabelKeysInPodTopologySpread"},
    {.flag = &Behaviour::affinity_label_keys, .gate = "MatchLabelKeysInPodAffinity"},
    {.flag = &Behaviour::server_drops_container_restart_policy, .since = 34},
    {.flag = &Behaviour::server_checks_stateful_sets, .since = 34},
    {.flag = &Behaviour::server_checks_stateful_service_name, .since = 33},
    {.flag = &Behaviour::stateful_history_limit_is_mutable, .since = 33},
    {.flag = &Behaviour::stateful_events_are_capitalised, .since = 35},
    {.flag = &Behaviour::user_namespaces, .gate = "UserNamespacesSupport"},
    {.flag = &Behaviour::user_namespaces_forbid_raw_devices, .since = 34},
    // What a pod may ask of a node.
    {.flag = &Behaviour::server_knows_gated_fields, .since = 35},
    {.flag = &Behaviour::numeric_tolerations, .gate = "TaintTolerationComparisonOperators"},
    {.flag = &Behaviour::node_declared_features, .gate = "NodeDeclaredFeatures"},
    {.flag = &Behaviour::feature_message_names_features,
     .until = 36,
     .gate = "NodeDeclaredFeatures"},
    {.flag = &Behaviour::container_restart_rules, .gate = "ContainerRestartRules"},
    {.flag = &Behaviour::restart_all_containers, .gate = "RestartAllContainersOnContainerExits"},
    {.flag = &Behaviour::user_namespaces_with_host_network,
     .gate = "UserNamespacesHostNetworkSupport"},
    {.flag = &Behaviour::host_network_users_are_declared,
     .since = 36,
     .gate = "NodeDeclaredFeatures"},
    {.flag = &Behaviour::image_volumes, .gate = "ImageVolume"},
    {.flag = &Behaviour::image_locality_counts_volumes, .since = 36},
    {.flag = &Behaviour::image_volumes_raise_locality_ceiling, .since = 37},
    // Resizing.
    {.flag = &Behaviour::resize_may_lower_memory_limit, .since = 34},
    {.flag = &Behaviour::pod_level_resize, .gate = "InPlacePodLevelResourcesVerticalScaling"},
    {.flag = &Behaviour::init_container_resize, .gate = "InPlacePodVerticalScalingInitContainers"},
    {.flag = &Behaviour::server_checks_init_resize_policy, .since = 36},
    {.flag = &Behaviour::server_checks_resize_against_node, .since = 36},
    {.flag = &Behaviour::resize_compares_whole_pods, .since = 37},
    {.flag = &Behaviour::pod_level_defaults_follow_admission,
     .gate = "PodLevelResourcesFixDefaulting"},
    // Volumes.
    {.flag = &Behaviour::portworx_counts_unannotated, .since = 36},
    {.flag = &Behaviour::storage_capacity_scoring, .gate = "StorageCapacityScoring"},
    {.flag = &Behaviour::missing_csi_driver_rejects, .gate = "VolumeLimitScaling"},
    {.flag = &Behaviour::missing_csi_driver_is_opt_in, .since = 36},
    {.flag = &Behaviour::attach_limits_are_mutable, .gate = "MutableCSINodeAllocatableCount"},
    {.flag = &Behaviour::volume_affinity_is_mutable, .gate = "MutablePVNodeAffinity"},
    {.flag = &Behaviour::class_parameters_may_become_empty, .since = 36},
    // Binding, and other writes to the API server.
    {.flag = &Behaviour::pods_take_topology_labels, .gate = "PodTopologyLabelsAdmission"},
    {.flag = &Behaviour::binding_clears_nomination,
     .gate = "ClearingNominatedNodeNameAfterBinding"},
    {.flag = &Behaviour::hostname_override, .gate = "HostnameOverride"},
    {.flag = &Behaviour::server_knows_hostname_override, .since = 34},
    {.flag = &Behaviour::sleep_may_be_zero, .since = 33},
    {.flag = &Behaviour::service_name_may_start_with_digit, .gate = "RelaxedServiceNameValidation"},
    {.flag = &Behaviour::suspended_job_can_be_resized,
     .gate = "MutablePodResourcesForSuspendedJobs"},
    {.flag = &Behaviour::started_job_template_is_mutable,
     .gate = "MutableSchedulingDirectivesForSuspendedJobs"},
    // Cluster Autoscaler.
    {.flag = &Behaviour::autoscaler_wastes_least, .since = 33},
    {.flag = &Behaviour::autoscaler_cordons, .since = 34},
    {.flag = &Behaviour::autoscaler_limits_are_quotas, .since = 35},
};

}  // namespace schedscope
