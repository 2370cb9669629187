// Runs a profile's PreFilter and Filter plugins.

#include "base/sort.h"
#include "framework/cycle.h"
#include "framework/missing_state.h"

namespace schedscope {
namespace {

void narrow(std::optional<std::vector<Symbol>>& names, std::vector<Symbol> allowed) {
  sort_stably(allowed);
  allowed.erase(std::unique(allowed.begin(), allowed.end()), allowed.end());
  if (names) {
    std::erase_if(allowed, [&](Symbol name) { return std::ranges::count(*names, name) == 0; });
  }
  names = std::move(allowed);
}

Status no_common_node(const std::vector<Symbol>& plugins) {
  return Status::unresolvable(
      plugins.size() == 1
          ? cat("node(s) didn't satisfy plugin ", plugins[0])
          : cat("node(s) didn't satisfy plugin(s) [", join(plugins, " "), "] simultaneously"));
}

}  // namespace

// The first filter that rejects the node ends the loop, so a node has only one rejector.
FilterResult Cycle::run_filter_plugins(const NodeInfo& node, NodeVerdict* verdict) const {
  for (const PluginIndex index : profile.at(Point::Filter)) {
    if (!runs_filter(index)) continue;
    Status status = run_filter_plugin(index, node);
    if (status.is_success()) continue;
    if (verdict) {
      const Plugin& plugin = profile.plugin(index);
      verdict->rejection = {plugin.name(), status};
      if (status.is_rejection()) verdict->rejection->detail = plugin.explain(*this, node, status);
    }
    return {std::move(status), index};
  }
  return {};
}

Status Cycle::run_filter_plugin(PluginIndex plugin, const NodeInfo& node) const {
  const Plugin& filter = profile.plugin(plugin);
  Status status = lacks_state(Point::Filter, plugin) ? missing_state(filter, Point::Filter)
                                                     : filter.filter(*this, node);
  if (status.is_error()) {
    status =
        Status::error(cat("running \"", filter.name(), "\" filter plugin: ", status.message()));
  }
  return status;
}

// Preemption may be making room on this node for pods that are not on it yet. This pod must not
// take that room, unless it has a higher priority than they have.
std::vector<PodRef> Cycle::nominated_ahead(const NodeInfo& node) const {
  std::vector<PodRef> ahead;
  for (const PodRef& other : handle.state.nominator.pods_on(node.name)) {
    if (other->priority() >= pod.priority() && other->uid != pod.uid) ahead.push_back(other);
  }
  return ahead;
}

FilterResult Cycle::run_filter_plugins_with_nominated_pods(const NodeInfo& node,
                                                           NodeVerdict* verdict) const {
  if (const std::vector<PodRef> ahead = nominated_ahead(node); !ahead.empty()) {
    Cycle trial = *this;
    NodeInfo crowded = node;
    for (const PodRef& other : ahead) {
      trial.add_pod(other, crowded);
      if (verdict) verdict->nominated.push_back(other->key);
    }
    FilterResult result = trial.run_filter_plugins(crowded, verdict);
    if (!result.status.is_success()) return result;
  }
  // A nominated pod may yet go elsewhere, so the node must not pass only because of it.
  return run_filter_plugins(node, verdict);
}

void Cycle::add_pod(const PodRef& other, NodeInfo& node) {
  node.add_pod(other);
  for (const PluginIndex index : profile.at(Point::PreFilter)) {
    if (!skipped_filters_.has(index)) profile.plugin(index).add_pod(*this, *other, node);
  }
}

void Cycle::remove_pod(const Pod& other, NodeInfo& node) {
  node.remove_pod(other);
  for (const PluginIndex index : profile.at(Point::PreFilter)) {
    if (!skipped_filters_.has(index)) profile.plugin(index).remove_pod(*this, other, node);
  }
}

PreFilterOutcome Cycle::run_pre_filter_plugins() {
  PreFilterOutcome outcome;
  std::optional<PluginIndex> rejector;
  for (const PluginIndex index : profile.at(Point::PreFilter)) {
    const Plugin& plugin = profile.plugin(index);
    PreFilterResult result = plugin.pre_filter(*this);
    pre_filtered_.add(index);
    if (result.status.code == Code::Skip) {
      skipped_filters_.add(index);
      continue;
    }
    if (result.node_names && result.status.is_success()) {
      outcome.narrowers.add(index);
      narrow(outcome.node_names, std::move(*result.node_names));
      if (outcome.node_names->empty()) {
        result.status = no_common_node(profile.names(outcome.narrowers));
      }
    } else if (result.status.code == Code::UnschedulableAndUnresolvable) {
      outcome.narrowers = {};
    }
    if (result.status.is_success()) continue;

    rejector = index;
    if (detail) detail->pre_filter = {plugin.name(), result.status, std::move(result.detail)};
    outcome.status = std::move(result.status);
    // After a plain Unschedulable the rest still run, because preemption will need their state.
    if (outcome.status.code == Code::Unschedulable) continue;
    if (outcome.status.code != Code::UnschedulableAndUnresolvable) {
      outcome.status = Status::error(
          cat("running PreFilter plugin \"", plugin.name(), "\": ", outcome.status.message()));
    }
    break;
  }
  outcome.rejectors.unschedulable = outcome.narrowers;
  if (rejector) outcome.rejectors.add(*rejector, outcome.status);
  if (detail) detail->narrowed_by = profile.names(outcome.narrowers);
  if (outcome.status.is_success() || outcome.status.code == Code::Unschedulable) choose_filters();
  return outcome;
}

void Cycle::choose_filters() {
  for (const PluginIndex index : profile.at(Point::Filter)) {
    const Plugin& plugin = profile.plugin(index);
    if (plugin.implements(Point::PreFilter) && !pre_filtered_.has(index)) {
      if (missing_state(plugin, Point::Filter).is_error()) {
        filters_without_state_.add(index);
      } else if (plugin.pre_filter(*this).status.code == Code::Skip) {
        skipped_filters_.add(index);
      }
    }
    if (!skipped_filters_.has(index)) filters_.add(index);
    if (detail) detail->filters.emplace_back(plugin.name(), skipped_filters_.has(index));
  }
}

std::vector<Rejection> Cycle::run_every_pre_filter_plugin() {
  std::vector<Rejection> rejections;
  for (const PluginIndex index : profile.at(Point::PreFilter)) {
    const Plugin& plugin = profile.plugin(index);
    PreFilterResult result = plugin.pre_filter(*this);
    pre_filtered_.add(index);
    if (result.status.is_success()) continue;
    skipped_filters_.add(index);
    if (result.status.code == Code::Skip) continue;
    rejections.push_back({plugin.name(), std::move(result.status), std::move(result.detail)});
  }
  choose_filters();
  return rejections;
}

Cycle Cycle::with_only_filter(PluginIndex plugin) const {
  Cycle copy = *this;
  copy.filters_ = {};
  if (runs_filter(plugin)) copy.filters_.add(plugin);
  return copy;
}

bool Cycle::ran_pre_filter(const Plugin& plugin) const {
  const auto index = profile.find(plugin.name());
  return index && pre_filtered_.has(*index);
}

}  // namespace schedscope
