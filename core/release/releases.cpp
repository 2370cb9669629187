#include "release/releases.h"

#include <nlohmann/json.hpp>

namespace schedscope {
namespace {

constexpr std::string_view kHintsGate = "SchedulerQueueingHints";

Behaviour behaviour_of_1_32() {
  Behaviour older;
  older.pop_from_backoff = false;
  older.separate_error_backoff = false;
  older.gate_filters_events = false;
  older.flight_ends_before_pre_bind = false;
  older.strict_event_masks = false;
  older.toleration_event_is_singular = false;
  older.nomination_holds_a_place = false;
  older.in_place_resize = false;
  older.pod_level_resources = false;
  older.sidecar_host_ports = false;
  older.dynamic_resources = false;
  older.async_preemption = false;
  older.taint_message_names_taint = true;
  older.oversized_request_is_unresolvable = false;
  older.balance_skips_empty_requests = false;
  older.namespace_selector_sees_empty_labels = false;
  older.affinity_node_hint_compares_labels = false;
  older.pre_bind_rejection_names_plugin = true;
  older.volume_messages_reworded = false;
  older.attach_limit_hints = false;
  older.volume_attributes_classes = false;
  older.server_merges_spread_label_keys = false;
  older.server_checks_required_node_values = false;
  older.server_drops_container_restart_policy = false;
  older.server_checks_stateful_sets = false;
  older.stateful_history_limit_is_mutable = false;
  older.user_namespaces = false;
  return older;
}

}  // namespace

const Release& find_release(const Field& version) {
  const auto releases = known_releases();
  if (!version) return releases.front();
  // Without quotes, YAML makes a number of it.
  const std::string name =
      version.json().is_number() ? version.json().dump() : std::string(version.text());
  std::vector<std::string> names;
  for (const Release& release : releases) {
    if (release.name == name) return release;
    names.push_back(quote(release.name));
  }
  version.fail(cat("Kubernetes ", quote(name), " is not modelled; use one of ", join(names, ", ")));
}

std::span<const Release> known_releases() {
  static const std::vector<Release> releases{
      {"1.34", Behaviour(), {}, {kHintsGate}},
      {"1.32", behaviour_of_1_32(), {{kHintsGate, &Behaviour::queueing_hints}}, {}},
  };
  return releases;
}

Behaviour resolve_behaviour(const Field& version, const Field& gates) {
  const Release& release = find_release(version);
  Behaviour behaviour = release.behaviour;
  for (const auto& [name, value] : gates.entries()) {
    const auto gate = std::ranges::find(release.gates, name, &Release::Gate::name);
    if (gate != release.gates.end()) {
      behaviour.*gate->flag = value.flag();
    } else if (std::ranges::count(release.locked_gates, name) == 0) {
      std::vector<std::string_view> known = release.locked_gates;
      for (const Release::Gate& each : release.gates) known.push_back(each.name);
      value.fail(cat("the feature gate ", quote(name),
                     " is not modelled; known gates: ", join(known, ", ")));
    } else if (!value.flag()) {
      value.fail(cat(name, " is locked to true in ", release.name,
                     "; remove it, or set kubernetes: \"", known_releases().back().name, '"'));
    }
  }
  return behaviour;
}

}  // namespace schedscope
