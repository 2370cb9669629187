#pragma once

// The name by which users know each flag of Behaviour. It is the code of the flag's sentence in
// `catalogue/changes.txt`. Reports hold it, so it never changes.

#include "api/behaviour.h"
#include "base/reason.h"

namespace schedscope {

struct ChangeName {
  bool Behaviour::* flag;
  ReasonCode code;
};

inline constexpr ChangeName kChangeNames[]{
    // The queue.
    {&Behaviour::queueing_hints, "Change.QueueingHints"},
    {&Behaviour::pop_from_backoff, "Change.PopFromBackoff"},
    {&Behaviour::separate_error_backoff, "Change.SeparateErrorBackoff"},
    {&Behaviour::gate_filters_events, "Change.GateFiltersEvents"},
    {&Behaviour::flight_ends_before_pre_bind, "Change.FlightEndsBeforePreBind"},
    {&Behaviour::activation_skips_pre_enqueue, "Change.ActivationSkipsPreEnqueue"},
    {&Behaviour::flush_reaches_gated_pods, "Change.FlushReachesGatedPods"},
    {&Behaviour::gated_nomination_holds, "Change.GatedNominationHolds"},

    // Events.
    {&Behaviour::strict_event_masks, "Change.StrictEventMasks"},
    {&Behaviour::toleration_event_is_singular, "Change.TolerationEventIsSingular"},
    {&Behaviour::edit_without_hints_is_an_update, "Change.EditWithoutHintsIsAnUpdate"},
    {&Behaviour::nomination_holds_a_place, "Change.NominationHoldsAPlace"},
    {&Behaviour::bound_nominee_wakes_nobody, "Change.BoundNomineeWakesNobody"},
    {&Behaviour::assumed_pod_leaves_at_once, "Change.AssumedPodLeavesAtOnce"},
    {&Behaviour::target_pod_events, "Change.TargetPodEvents"},

    // Accounting.
    {&Behaviour::in_place_resize, "Change.InPlaceResize"},
    {&Behaviour::pod_level_resources, "Change.PodLevelResources"},
    {&Behaviour::pod_level_refuses_huge_pages, "Change.PodLevelRefusesHugePages"},
    {&Behaviour::pod_level_covers_containers, "Change.PodLevelCoversContainers"},
    {&Behaviour::pod_level_refuses_windows, "Change.PodLevelRefusesWindows"},
    {&Behaviour::sidecar_host_ports, "Change.SidecarHostPorts"},

    // Plugins.
    {&Behaviour::dynamic_resources, "Change.DynamicResources"},
    {&Behaviour::async_preemption, "Change.AsyncPreemption"},
    {&Behaviour::taint_message_names_taint, "Change.TaintMessageNamesTaint"},
    {&Behaviour::oversized_request_is_unresolvable, "Change.OversizedRequestIsUnresolvable"},
    {&Behaviour::balance_skips_empty_requests, "Change.BalanceSkipsEmptyRequests"},
    {&Behaviour::namespace_selector_sees_empty_labels, "Change.NamespaceSelectorSeesEmptyLabels"},
    {&Behaviour::affinity_node_hint_compares_labels, "Change.AffinityNodeHintComparesLabels"},
    {&Behaviour::pre_bind_rejection_names_plugin, "Change.PreBindRejectionNamesPlugin"},
    {&Behaviour::volume_affinity_message_reworded, "Change.VolumeAffinityMessageReworded"},
    {&Behaviour::attach_limit_hints, "Change.AttachLimitHints"},
    {&Behaviour::single_pod_claim_message_reworded, "Change.SinglePodClaimMessageReworded"},
    {&Behaviour::device_scoring, "Change.DeviceScoring"},
    {&Behaviour::device_post_filter_is_silent, "Change.DevicePostFilterIsSilent"},
    {&Behaviour::balance_scores_the_change, "Change.BalanceScoresTheChange"},
    {&Behaviour::ratio_only_with_its_strategy, "Change.RatioOnlyWithItsStrategy"},
    {&Behaviour::own_label_wakes_pod_affinity, "Change.OwnLabelWakesPodAffinity"},
    {&Behaviour::departed_anti_affinity_wakes, "Change.DepartedAntiAffinityWakes"},
    {&Behaviour::nominees_count_in_hints, "Change.NomineesCountInHints"},
    {&Behaviour::any_anti_affinity_term_wakes, "Change.AnyAntiAffinityTermWakes"},

    // The choice of a node.
    {&Behaviour::ties_go_by_order, "Change.TiesGoByOrder"},
    {&Behaviour::opportunistic_batching, "Change.OpportunisticBatching"},
    {&Behaviour::batching_rescores_last_node, "Change.BatchingRescoresLastNode"},
    {&Behaviour::extended_resources_stop_batching, "Change.ExtendedResourcesStopBatching"},

    // Preemption.
    {&Behaviour::no_post_filter_clears_nomination, "Change.NoPostFilterClearsNomination"},
    {&Behaviour::terminating_victim_is_left_alone, "Change.TerminatingVictimIsLeftAlone"},
    {&Behaviour::preemptor_waits_for_last_victim, "Change.PreemptorWaitsForLastVictim"},
    {&Behaviour::preemption_cancels_binding, "Change.PreemptionCancelsBinding"},
    {&Behaviour::preemption_message_names_node, "Change.PreemptionMessageNamesNode"},

    // Binding, and calls to the API server.
    {&Behaviour::nomination_for_expectation, "Change.NominationForExpectation"},
    {&Behaviour::error_keeps_nomination, "Change.ErrorKeepsNomination"},
    {&Behaviour::failed_binding_stays_announced, "Change.FailedBindingStaysAnnounced"},
    {&Behaviour::pre_binds_run_together, "Change.PreBindsRunTogether"},
    {&Behaviour::bind_is_retried, "Change.BindIsRetried"},
    {&Behaviour::async_api_calls, "Change.AsyncApiCalls"},

    // Devices.
    {&Behaviour::device_alternatives, "Change.DeviceAlternatives"},
    {&Behaviour::incomplete_pools_passed_over, "Change.IncompletePoolsPassedOver"},
    {&Behaviour::device_search_keeps_its_place, "Change.DeviceSearchKeepsItsPlace"},
    {&Behaviour::device_timeout_is_error, "Change.DeviceTimeoutIsError"},
    {&Behaviour::device_extended_resources, "Change.DeviceExtendedResources"},
    {&Behaviour::device_taints, "Change.DeviceTaints"},
    {&Behaviour::device_taint_rules, "Change.DeviceTaintRules"},
    {&Behaviour::taint_rules_have_selectors, "Change.TaintRulesHaveSelectors"},
    {&Behaviour::partitionable_devices, "Change.PartitionableDevices"},
    {&Behaviour::counters_span_the_pool, "Change.CountersSpanThePool"},
    {&Behaviour::consumable_capacity, "Change.ConsumableCapacity"},
    {&Behaviour::distinct_attribute_sees_all_picks, "Change.DistinctAttributeSeesAllPicks"},
    {&Behaviour::fractional_capacity_steps, "Change.FractionalCapacitySteps"},
    {&Behaviour::device_binding_conditions, "Change.DeviceBindingConditions"},
    {&Behaviour::device_binding_errors_reworded, "Change.DeviceBindingErrorsReworded"},

    // Pod groups.
    {&Behaviour::knows_pod_groups, "Change.KnowsPodGroups"},
    {&Behaviour::pod_groups, "Change.PodGroups"},
    {&Behaviour::gang_scheduling, "Change.GangScheduling"},
    {&Behaviour::workload_aware_preemption, "Change.WorkloadAwarePreemption"},
    {&Behaviour::group_placements, "Change.GroupPlacements"},
    {&Behaviour::pod_groups_are_beta, "Change.PodGroupsAreBeta"},
    {&Behaviour::group_snapshot_is_stale, "Change.GroupSnapshotIsStale"},
    {&Behaviour::group_is_one_queue_entry, "Change.GroupIsOneQueueEntry"},
    {&Behaviour::group_members_must_agree, "Change.GroupMembersMustAgree"},
    {&Behaviour::group_cycle_stops_early, "Change.GroupCycleStopsEarly"},
    {&Behaviour::group_preemption_places_once, "Change.GroupPreemptionPlacesOnce"},
    {&Behaviour::pod_preempts_whole_groups, "Change.PodPreemptsWholeGroups"},

    // The API server.
    {&Behaviour::volume_attributes_classes, "Change.VolumeAttributesClasses"},
    {&Behaviour::server_merges_spread_label_keys, "Change.ServerMergesSpreadLabelKeys"},
    {&Behaviour::server_checks_required_node_values, "Change.ServerChecksRequiredNodeValues"},
    {&Behaviour::sidecars, "Change.Sidecars"},
    {&Behaviour::node_inclusion_policies, "Change.NodeInclusionPolicies"},
    {&Behaviour::spread_label_keys, "Change.SpreadLabelKeys"},
    {&Behaviour::affinity_label_keys, "Change.AffinityLabelKeys"},
    {&Behaviour::server_drops_container_restart_policy, "Change.ServerDropsContainerRestartPolicy"},
    {&Behaviour::server_checks_stateful_sets, "Change.ServerChecksStatefulSets"},
    {&Behaviour::server_checks_stateful_service_name, "Change.ServerChecksStatefulServiceName"},
    {&Behaviour::stateful_events_are_capitalised, "Change.StatefulEventsAreCapitalised"},
    {&Behaviour::stateful_history_limit_is_mutable, "Change.StatefulHistoryLimitIsMutable"},
    {&Behaviour::user_namespaces, "Change.UserNamespaces"},
    {&Behaviour::user_namespaces_forbid_raw_devices, "Change.UserNamespacesForbidRawDevices"},

    // What a pod may ask of a node.
    {&Behaviour::server_knows_gated_fields, "Change.ServerKnowsGatedFields"},
    {&Behaviour::numeric_tolerations, "Change.NumericTolerations"},
    {&Behaviour::node_declared_features, "Change.NodeDeclaredFeatures"},
    {&Behaviour::feature_message_names_features, "Change.FeatureMessageNamesFeatures"},
    {&Behaviour::container_restart_rules, "Change.ContainerRestartRules"},
    {&Behaviour::restart_all_containers, "Change.RestartAllContainers"},
    {&Behaviour::user_namespaces_with_host_network, "Change.UserNamespacesWithHostNetwork"},
    {&Behaviour::host_network_users_are_declared, "Change.HostNetworkUsersAreDeclared"},
    {&Behaviour::image_volumes, "Change.ImageVolumes"},
    {&Behaviour::image_locality_counts_volumes, "Change.ImageLocalityCountsVolumes"},
    {&Behaviour::image_volumes_raise_locality_ceiling, "Change.ImageVolumesRaiseLocalityCeiling"},

    // Resizing.
    {&Behaviour::resize_may_lower_memory_limit, "Change.ResizeMayLowerMemoryLimit"},
    {&Behaviour::pod_level_resize, "Change.PodLevelResize"},
    {&Behaviour::init_container_resize, "Change.InitContainerResize"},
    {&Behaviour::server_checks_init_resize_policy, "Change.ServerChecksInitResizePolicy"},
    {&Behaviour::server_checks_resize_against_node, "Change.ServerChecksResizeAgainstNode"},
    {&Behaviour::resize_compares_whole_pods, "Change.ResizeComparesWholePods"},
    {&Behaviour::pod_level_defaults_follow_admission, "Change.PodLevelDefaultsFollowAdmission"},

    // Volumes.
    {&Behaviour::portworx_counts_unannotated, "Change.PortworxCountsUnannotated"},
    {&Behaviour::storage_capacity_scoring, "Change.StorageCapacityScoring"},
    {&Behaviour::missing_csi_driver_rejects, "Change.MissingCsiDriverRejects"},
    {&Behaviour::missing_csi_driver_is_opt_in, "Change.MissingCsiDriverIsOptIn"},
    {&Behaviour::attach_limits_are_mutable, "Change.AttachLimitsAreMutable"},
    {&Behaviour::volume_affinity_is_mutable, "Change.VolumeAffinityIsMutable"},
    {&Behaviour::class_parameters_may_become_empty, "Change.ClassParametersMayBecomeEmpty"},

    // Binding, and other writes to the API server.
    {&Behaviour::pods_take_topology_labels, "Change.PodsTakeTopologyLabels"},
    {&Behaviour::binding_clears_nomination, "Change.BindingClearsNomination"},
    {&Behaviour::hostname_override, "Change.HostnameOverride"},
    {&Behaviour::server_knows_hostname_override, "Change.ServerKnowsHostnameOverride"},
    {&Behaviour::sleep_may_be_zero, "Change.SleepMayBeZero"},
    {&Behaviour::service_name_may_start_with_digit, "Change.ServiceNameMayStartWithDigit"},
    {&Behaviour::suspended_job_can_be_resized, "Change.SuspendedJobCanBeResized"},
    {&Behaviour::started_job_template_is_mutable, "Change.StartedJobTemplateIsMutable"},

    // Cluster Autoscaler.
    {&Behaviour::autoscaler_wastes_least, "Change.AutoscalerWastesLeast"},
    {&Behaviour::autoscaler_cordons, "Change.AutoscalerCordons"},
    {&Behaviour::autoscaler_limits_are_quotas, "Change.AutoscalerLimitsAreQuotas"},
};

}  // namespace schedscope
