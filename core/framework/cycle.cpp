#include "framework/cycle.h"

#include "base/sort.h"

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

PreFilterOutcome Cycle::run_pre_filters() {
  PreFilterOutcome outcome;
  std::optional<PluginIndex> rejector;
  for (const PluginIndex index : profile.at(Point::PreFilter)) {
    Plugin& plugin = profile.plugin(index);
    PreFilterResult result = plugin.pre_filter(*this);
    pre_filtered_.add(index);
    if (result.status.code == Code::Skip) {
      skipped_.add(index);
      continue;
    }
    if (result.node_names && result.status.is_success()) {
      outcome.narrowers.add(index);
      narrow(outcome.node_names, std::move(*result.node_names));
      if (outcome.node_names->empty())
        result.status = no_common_node(profile.names(outcome.narrowers));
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
  if (rejector) outcome.rejectors.add(*rejector, outcome.status.code);
  if (detail) detail->narrowed_by = profile.names(outcome.narrowers);
  if (outcome.status.is_success() || outcome.status.code == Code::Unschedulable) choose_filters();
  return outcome;
}

std::vector<PluginIndex> Cycle::prepare_every_filter(std::vector<Rejection>& refusals) {
  for (const PluginIndex index : profile.at(Point::PreFilter)) {
    Plugin& plugin = profile.plugin(index);
    PreFilterResult result = plugin.pre_filter(*this);
    pre_filtered_.add(index);
    if (result.status.is_success()) continue;
    skipped_.add(index);
    if (result.status.code == Code::Skip) continue;
    refusals.push_back({plugin.name(), std::move(result.status), std::move(result.detail)});
  }
  choose_filters();
  return filters_;
}

void Cycle::choose_filters() {
  filters_.reserve(profile.at(Point::Filter).size());
  for (const PluginIndex index : profile.at(Point::Filter)) {
    Plugin& plugin = profile.plugin(index);
    if (plugin.implements(Point::PreFilter) && !pre_filtered_.has(index)) {
      if (!plugin.missing_state_error(Point::Filter).empty()) {
        unprepared_.add(index);
      } else if (plugin.pre_filter(*this).status.code == Code::Skip) {
        skipped_.add(index);
      }
    }
    if (!skipped_.has(index)) filters_.push_back(index);
    if (detail) detail->filters.emplace_back(plugin.name(), skipped_.has(index));
  }
}

bool Cycle::was_pre_filtered(const Plugin& plugin) const {
  const auto index = profile.find(plugin.name());
  return index && pre_filtered_.has(*index);
}

std::size_t Cycle::filter_block(NodeSpan nodes, std::span<FilterOutcome> outcomes) {
  // Each filter sees only the survivors of the one before, so a node has one rejector.
  std::array<const NodeInfo*, kBlockSize> survivors;
  std::array<std::uint8_t, kBlockSize> positions;
  auto& verdicts = verdicts_;
  std::size_t count = nodes.size();
  for (std::size_t i = 0; i < count; ++i) {
    survivors[i] = nodes[i];
    positions[i] = static_cast<std::uint8_t>(i);
    outcomes[i] = {};
  }
  for (const PluginIndex index : filters_) {
    if (unprepared_.has(index)) {
      verdicts.fill(Verdict(Code::Error));
    } else if (!profile.plugin(index).filter(*this, {survivors.data(), count},
                                             {verdicts.data(), count})) {
      continue;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      // With no branch on the verdict, which the processor could not predict.
      const bool passes = verdicts[i].passes();
      outcomes[positions[i]] = {verdicts[i], passes ? PluginIndex() : index};
      survivors[kept] = survivors[i];
      positions[kept] = positions[i];
      kept += passes ? 1 : 0;
    }
    count = kept;
    if (count == 0) break;
  }
  return count;
}

std::optional<std::size_t> Cycle::sift_block(NodeSpan nodes, const NodeInfo** passing) {
  if (!unprepared_.empty()) return std::nullopt;
  unsigned codes_seen = 0;
  for (const PluginIndex index : filters_) {
    if (nodes.empty()) break;
    if (!profile.plugin(index).filter(*this, nodes, {verdicts_.data(), nodes.size()})) continue;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Verdict verdict = verdicts_[i];
      passing[kept] = nodes[i];
      kept += verdict.passes() ? 1 : 0;
      codes_seen |= 1U << static_cast<unsigned>(verdict.code());
    }
    nodes = {passing, kept};
  }
  for (const Code code : {Code::Error, Code::Wait, Code::Skip}) {
    if ((codes_seen >> static_cast<unsigned>(code) & 1U) != 0) return std::nullopt;
  }
  if (nodes.data() != passing) std::ranges::copy(nodes, passing);
  return nodes.size();
}

FilterOutcome Cycle::filter_with_nominated(const NodeInfo& node, NodeVerdict* account) {
  std::vector<PodRef> rivals;
  for (const PodRef& other : handle.state.nominator.pods_on(node.name)) {
    if (other->priority() >= pod.priority() && other->uid != pod.uid) rivals.push_back(other);
  }
  if (!rivals.empty()) {
    NodeInfo crowded = node;
    for (const PodRef& rival : rivals) {
      crowded.add_pod(rival);
      imagine(*rival, crowded, 1);
      if (account) account->nominated.push_back(rival->key);
    }
    const FilterOutcome outcome = filter_alone(crowded, account);
    for (const PodRef& rival : rivals) imagine(*rival, crowded, -1);
    if (!outcome.verdict.passes()) return outcome;
  }
  // A nominated pod may yet land elsewhere, so the node must not pass only because of it.
  return filter_alone(node, account);
}

FilterOutcome Cycle::filter_alone(const NodeInfo& node, NodeVerdict* account) {
  const NodeInfo* const only = &node;
  for (const PluginIndex index : filters_) {
    FilterOutcome outcome{Verdict(Code::Error), index};
    if (!unprepared_.has(index) &&
        (!profile.plugin(index).filter(*this, {&only, 1}, {&outcome.verdict, 1}) ||
         outcome.verdict.passes())) {
      continue;
    }
    if (account) account->rejection = explain(node, outcome);
    return outcome;
  }
  return {};
}

void Cycle::imagine(const Pod& other, const NodeInfo& node, int sign) {
  for (const PluginIndex index : profile.at(Point::PreFilter)) {
    if (!skipped_.has(index)) profile.plugin(index).imagine(*this, other, node, sign);
  }
}

Status Cycle::status_of(const FilterOutcome& outcome) const {
  const Plugin& plugin = profile.plugin(outcome.plugin);
  Status status(outcome.verdict.code());
  status.reasons = unprepared_.has(outcome.plugin)
                       ? std::vector{plugin.missing_state_error(Point::Filter)}
                       : plugin.reasons(*this, outcome.verdict);
  if (status.is_rejection()) return status;
  return Status::error(cat("running \"", plugin.name(), "\" filter plugin: ", status.message()));
}

Rejection Cycle::explain(const NodeInfo& node, const FilterOutcome& outcome) const {
  const Plugin& plugin = profile.plugin(outcome.plugin);
  Rejection rejection{plugin.name(), status_of(outcome)};
  if (rejection.status.is_rejection()) {
    rejection.detail = plugin.explain(*this, node, outcome.verdict);
  }
  return rejection;
}

}  // namespace schedscope
