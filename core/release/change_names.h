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

    // Events.
    {&Behaviour::strict_event_masks, "Change.StrictEventMasks"},
    {&Behaviour::toleration_event_is_singular, "Change.TolerationEventIsSingular"},
    {&Behaviour::nomination_holds_a_place, "Change.NominationHoldsAPlace"},

    // Accounting.
    {&Behaviour::in_place_resize, "Change.InPlaceResize"},
    {&Behaviour::pod_level_resources, "Change.PodLevelResources"},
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
    {&Behaviour::volume_messages_reworded, "Change.VolumeMessagesReworded"},
    {&Behaviour::attach_limit_hints, "Change.AttachLimitHints"},

    // The API server.
    {&Behaviour::volume_attributes_classes, "Change.VolumeAttributesClasses"},
    {&Behaviour::server_merges_spread_label_keys, "Change.ServerMergesSpreadLabelKeys"},
    {&Behaviour::server_checks_required_node_values, "Change.ServerChecksRequiredNodeValues"},
    {&Behaviour::server_drops_container_restart_policy, "Change.ServerDropsContainerRestartPolicy"},
    {&Behaviour::server_checks_stateful_sets, "Change.ServerChecksStatefulSets"},
    {&Behaviour::stateful_history_limit_is_mutable, "Change.StatefulHistoryLimitIsMutable"},
    {&Behaviour::user_namespaces, "Change.UserNamespaces"},
};

}  // namespace schedscope
