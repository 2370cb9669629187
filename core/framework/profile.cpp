#include "framework/profile.h"

#include "base/sort.h"

namespace schedscope {
namespace {

bool can_reject(const Plugin& plugin) {
  return std::ranges::any_of(
      std::array{Point::PreEnqueue, Point::PreFilter, Point::Filter, Point::Reserve, Point::Permit},
      [&](Point point) { return plugin.implements(point); });
}

std::vector<ClusterEventWithHint> events_of(const Plugin& plugin, const Behaviour& behaviour) {
  if (auto named = plugin.events_to_register(behaviour)) return std::move(*named);
  std::vector<ClusterEventWithHint> all;
  for (const Symbol kind : wildcard_resources()) {
    all.push_back({.event = {kind, action::kAll}, .implicit = true});
  }
  return all;
}

}  // namespace

std::optional<PluginIndex> Profile::find(Symbol plugin_name) const {
  for (std::size_t i = 0; i < plugins.size(); ++i) {
    if (plugins[i]->name() == plugin_name) return static_cast<PluginIndex>(i);
  }
  return std::nullopt;
}

std::vector<Symbol> Profile::names(PluginSet set) const {
  std::vector<Symbol> found;
  for (std::size_t i = 0; i < plugins.size(); ++i) {
    if (set.has(static_cast<PluginIndex>(i))) found.push_back(plugins[i]->name());
  }
  sort_stably(found);
  return found;
}

PluginSet Profile::registered_for(const ClusterEvent& event, const Behaviour& behaviour) const {
  PluginSet found;
  for (const auto& [plugin, wants] : registrations) {
    if (wants.event.matches(event, behaviour)) found.add(plugin);
  }
  return found;
}

void Profile::register_events(const Behaviour& behaviour) {
  for (std::size_t i = 0; i < plugins.size(); ++i) {
    if (!can_reject(*plugins[i])) continue;
    const auto index = static_cast<PluginIndex>(i);
    Actions on_nodes = 0;
    for (ClusterEventWithHint& wants : events_of(*plugins[i], behaviour)) {
      if (wants.event.resource == resource::kNode) on_nodes |= wants.event.actions;
      if (!behaviour.queueing_hints) wants.hint = nullptr;
      registrations.push_back({index, std::move(wants)});
    }
    // A leftover of preCheck that every supported release still has, hints on or off.
    if ((on_nodes & action::kAdd) != 0 && (on_nodes & action::kUpdateNodeTaint) == 0) {
      registrations.push_back(
          {index, {.event = {resource::kNode, action::kUpdateNodeTaint}, .implicit = true}});
    }
  }
}

const Profile* SchedulerConfig::profile_for(const Pod& pod) const {
  const auto found = std::ranges::find(profiles, pod.spec->scheduler_name, &Profile::name);
  return found == profiles.end() ? nullptr : &*found;
}

bool SchedulerConfig::watches(const ClusterEvent& event) const {
  for (const Profile& profile : profiles) {
    for (const auto& [plugin, wants] : profile.registrations) {
      const ClusterEvent& pattern = wants.event;
      const bool named =
          pattern.resource == event.resource && (pattern.actions & event.actions) != 0;
      if (named || (pattern.resource == resource::kAny &&
                    std::ranges::count(wildcard_resources(), event.resource) > 0)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace schedscope
