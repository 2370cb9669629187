#include "scheduler/decision.h"

#include "scheduler/batch.h"
#include "scheduler/node_choice.h"
#include "scheduler/node_search.h"

namespace schedscope {
namespace {

PostFilterResult run_post_filter_plugins(Cycle& cycle, const Diagnosis& diagnosis) {
  PostFilterResult combined{Status(Code::Unschedulable)};
  for (const PluginIndex index : cycle.profile.at(Point::PostFilter)) {
    PostFilterResult result = cycle.profile.plugin(index).post_filter(cycle, diagnosis);
    const Code code = result.status.code;
    if (code == Code::Success || code == Code::UnschedulableAndUnresolvable) return result;
    if (!result.status.is_rejection()) return {std::move(result.status)};
    if (result.nominated_node) combined.nominated_node = result.nominated_node;
    std::ranges::move(result.status.reasons, std::back_inserter(combined.status.reasons));
  }
  return combined;
}

Failure no_fit(Cycle& cycle, const Diagnosis& diagnosis, RunsPostFilter post_filter) {
  const std::size_t nodes = cycle.nodes().size();
  PostFilterResult rescue;
  if (post_filter == RunsPostFilter::Yes) rescue = run_post_filter_plugins(cycle, diagnosis);
  if (cycle.profile.at(Point::PostFilter).empty() &&
      cycle.handle.behaviour().no_post_filter_clears_nomination) {
    rescue.nominated_node = Symbol();
  }
  return {.message = fit_error(nodes, summarize(diagnosis, nodes), rescue.status.message()),
          .rejectors = diagnosis.rejectors,
          .nominated_node = rescue.nominated_node,
          .victims = std::move(rescue.victims),
          .fits_nowhere = true};
}

}  // namespace

Decision schedule_pod(Cycle& cycle, std::size_t& next_start_node_index,
                      RunsPostFilter post_filter) {
  if (cycle.handle.cache().nodes().empty()) {
    return {.failure = Failure{.message = "no nodes available to schedule pods"}};
  }
  const SearchResult search = find_nodes_that_fit_pod(cycle, next_start_node_index);
  if (search.error.is_error()) return {.failure = Failure::error(search.error.message())};
  if (search.feasible.empty()) return {.failure = no_fit(cycle, search.diagnosis, post_filter)};
  Batch* const batch = Batch::of(cycle);
  RawScores raw;
  const bool keeps_raw = batch && batch->wants_raw_scores(cycle);
  const NodeChoice choice =
      score_and_select_host(cycle, search.feasible, keeps_raw ? &raw : nullptr);
  if (!choice.node) return {.failure = Failure::error(choice.error.message())};
  if (batch) batch->store_results(cycle, search.hint, search.feasible, choice, std::move(raw));
  return {choice.node->name};
}

PodRef assume(Handle& handle, const Pod& pod, Symbol node) {
  auto assumed = std::make_shared<Pod>(pod);
  assumed->node_name = node;
  handle.state.cache.assume_pod(assumed);
  handle.state.nominator.remove(pod.uid);
  return assumed;
}

std::optional<Failure> run_reserve_plugins(Cycle& cycle, const Pod& assumed) {
  for (const PluginIndex index : cycle.profile.at(Point::Reserve)) {
    const Status status = cycle.profile.plugin(index).reserve(cycle, assumed);
    if (!status.is_success()) return Failure::after_choice(cycle.profile, index, "Reserve", status);
  }
  return std::nullopt;
}

void unreserve_and_forget(Handle& handle, const Profile& profile, const Pod& assumed) {
  const auto& reservers = profile.at(Point::Reserve);
  std::for_each(reservers.rbegin(), reservers.rend(),
                [&](PluginIndex index) { profile.plugin(index).unreserve(handle, assumed); });
  if (handle.cache().is_assumed(assumed.uid)) handle.state.cache.remove_pod(assumed.uid);
}

Failure Failure::after_choice(const Profile& profile, PluginIndex plugin, std::string_view point,
                              const Status& status) {
  if (!status.is_rejection()) {
    return {.is_error = true,
            .message = cat("running ", point, " plugin \"", profile.plugin(plugin).name(),
                           "\": ", status.message()),
            .point = point};
  }
  ReasonCounts counts;
  for (const std::string& reason : status.reasons) counts.add(reason, 1);
  Failure failure{.message = fit_error(1, counts.text()), .node_was_chosen = true, .point = point};
  failure.rejectors.add(plugin, status);
  return failure;
}

}  // namespace schedscope
