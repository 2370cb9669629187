// Filtering: finds nodes on which the pod can run.

#include "scheduler/node_search.h"

#include "scheduler/batch.h"

namespace schedscope {

namespace {

std::vector<const NodeInfo*> nodes_named(const Cycle& cycle, const std::vector<Symbol>& names);
FilterResult evaluate_nominated_node(const Cycle& cycle, const NodeInfo& node);
FilteredNodes filter_nodes(const Cycle& cycle, const NodeWalk& walk);
bool has_reached(const NodeWalk& walk, std::size_t evaluated, const NodeInfo& node);

}  // namespace

SearchResult find_nodes_that_fit_pod(Cycle& cycle, std::size_t& next_start_node_index) {
  // 1. PreFilter may reject the pod outright, or name the only nodes that could work.
  const PreFilterOutcome pre_filter = cycle.run_pre_filter_plugins();
  if (pre_filter.status.is_error()) return {.error = pre_filter.status};
  Diagnosis diagnosis{.rejectors = pre_filter.rejectors};
  if (pre_filter.status.is_rejection()) {
    diagnosis.absent_nodes_status = pre_filter.status;
    diagnosis.pre_filter_rejected = true;
    return {.diagnosis = std::move(diagnosis)};
  }
  NodeSpan candidates = cycle.nodes();
  std::vector<const NodeInfo*> named;
  if (pre_filter.node_names) {
    named = nodes_named(cycle, *pre_filter.node_names);
    candidates = named;
    diagnosis.absent_nodes_status =
        Status::unresolvable(cat("node(s) didn't satisfy plugin(s) [",
                                 join(cycle.profile.names(pre_filter.narrowers), " "), "]"));
  }

  // 2. One node may be worth trying first: the one on which preemption has made room (the nominated
  // node), or else the runner-up of an equal pod (batching's hint). If it passes, it wins without a
  // look at the others. An error there is dropped: step 3 will meet it again.
  Batch* const batch = Batch::of(cycle);
  const Symbol hint = batch ? batch->take_node_hint(cycle) : Symbol();
  const Symbol nomination = cycle.pod.nominated_node;
  const NodeInfo* first = cycle.find_node(nomination.empty() ? hint : nomination);
  FilterResult on_first;
  if (first) {
    if (nomination.empty()) cycle.batch_hint = hint;
    on_first = evaluate_nominated_node(cycle, *first);
    cycle.batch_hint = {};
    if (on_first.status.is_success()) return {.feasible = {first}, .hint = hint};
  }

  // 3. All candidates, that one included, from where the last search stopped.
  const NodeWalk walk{.nodes = candidates,
                      .start = candidates.empty() ? 0 : next_start_node_index % candidates.size(),
                      .wanted = num_feasible_nodes_to_find(cycle.profile, candidates.size())};
  FilteredNodes found = filter_nodes(cycle, walk);
  // The node of step 2 counts as looked at, even if the walk did not get to it.
  if (on_first.status.is_rejection() && !has_reached(walk, found.evaluated, *first)) {
    found.rejected.add(*first, std::move(on_first));
    ++found.evaluated;
  }
  next_start_node_index = (next_start_node_index + found.evaluated) % cycle.nodes().size();

  // 4. If no node passed, these are the plugins whose events will wake the pod.
  diagnosis.rejected = std::move(found.rejected);
  for (const auto& [status, plugin] : diagnosis.rejected.results) {
    diagnosis.rejectors.add(plugin, status);
  }
  return {std::move(found.feasible), std::move(diagnosis), std::move(found.error), hint};
}

// The search itself. Kubernetes has 16 workers for it; this is what it does with one.
// `cycle.detail` only takes notes for the trace, and is null when there is none.
FilteredNodes find_nodes_that_pass_filters(const Cycle& cycle, const NodeWalk& walk) {
  FilteredNodes found;
  for (; found.evaluated < walk.nodes.size(); ++found.evaluated) {
    const NodeInfo& node = *walk.nodes[(walk.start + found.evaluated) % walk.nodes.size()];
    NodeVerdict verdict{node.name};
    FilterResult result =
        cycle.run_filter_plugins_with_nominated_pods(node, cycle.detail ? &verdict : nullptr);
    const Status& status = result.status;

    // As upstream, it stops on finding one more feasible node than it wants. That node is dropped,
    // and starts the next search.
    if (status.is_success() && found.feasible.size() == walk.wanted) break;
    if (cycle.detail) cycle.detail->verdicts.push_back(std::move(verdict));

    if (status.is_success()) {
      found.feasible.push_back(&node);
    } else if (status.is_rejection()) {
      found.rejected.add(node, std::move(result));
    } else {
      found.error = status;
      break;
    }
  }
  return found;
}

// In a large cluster a good node is enough, and the best is not worth the time.
std::size_t num_feasible_nodes_to_find(const Profile& profile, std::size_t candidates) {
  constexpr std::size_t kAtLeast = 100;
  if (profile.at(Point::Score).empty()) return 1;  // Nothing could tell them apart.
  if (candidates < kAtLeast) return candidates;
  int percentage = profile.percentage_of_nodes_to_score;
  // From 50% of a hundred nodes, through 10% of 5,000, down to 5%.
  if (percentage == 0) percentage = std::max(5, 50 - static_cast<int>(candidates / 125));
  return std::max(kAtLeast, candidates * percentage / 100);
}

namespace {

FilterResult evaluate_nominated_node(const Cycle& cycle, const NodeInfo& node) {
  NodeVerdict verdict{node.name};
  FilterResult result =
      cycle.run_filter_plugins_with_nominated_pods(node, cycle.detail ? &verdict : nullptr);
  if (cycle.detail && result.status.is_success()) {
    const bool is_hint = !cycle.batch_hint.empty();
    (is_hint ? cycle.detail->batch_hint->is_taken : cycle.detail->used_nomination) = true;
    cycle.detail->verdicts.push_back(std::move(verdict));
  }
  return result;
}

std::vector<const NodeInfo*> nodes_named(const Cycle& cycle, const std::vector<Symbol>& names) {
  std::vector<const NodeInfo*> nodes;
  for (const Symbol name : names) {
    if (const NodeInfo* node = cycle.find_node(name)) nodes.push_back(node);
  }
  return nodes;
}

// find_nodes_that_pass_filters, or a quicker way to its result.
FilteredNodes filter_nodes(const Cycle& cycle, const NodeWalk& walk) {
  if (const FastPaths* fast = cycle.fast_paths()) {
    if (auto found = fast->filter(cycle, walk)) return std::move(*found);
  }
  return find_nodes_that_pass_filters(cycle, walk);
}

bool has_reached(const NodeWalk& walk, std::size_t evaluated, const NodeInfo& node) {
  for (std::size_t i = 0; i < evaluated; ++i) {
    if (walk.nodes[(walk.start + i) % walk.nodes.size()] == &node) return true;
  }
  return false;
}

}  // namespace

NodeToStatus find_all_rejections(const Cycle& cycle, NodeSpan nodes) {
  if (const FastPaths* fast = cycle.fast_paths()) {
    if (auto rejected = fast->rejections(cycle, nodes)) return std::move(*rejected);
  }
  NodeToStatus rejected;
  for (const NodeInfo* node : nodes) {
    FilterResult result = cycle.run_filter_plugins_with_nominated_pods(*node);
    if (!result.status.is_success()) rejected.add(*node, std::move(result));
  }
  return rejected;
}

}  // namespace schedscope
