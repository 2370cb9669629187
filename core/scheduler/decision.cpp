#include "scheduler/decision.h"

#include "scheduler/node_choice.h"
#include "scheduler/node_search.h"

namespace schedscope {
namespace {

PostFilterResult run_post_filters(Cycle& cycle, const Diagnosis& diagnosis) {
  PostFilterResult combined{Status(Code::Unschedulable)};
  for (const PluginIndex index : cycle.profile.at(Point::PostFilter)) {
    PostFilterResult result = cycle.profile.plugin(index).post_filter(cycle, diagnosis);
    const Code code = result.status.code;
    if (code == Code::Success || code == Code::UnschedulableAndUnresolvable) return result;
    if (!is_rejection(code)) return {std::move(result.status)};
    if (result.nominated_node) combined.nominated_node = result.nominated_node;
    std::ranges::move(result.status.reasons, std::back_inserter(combined.status.reasons));
  }
  return combined;
}

Failure no_fit(Cycle& cycle, const Diagnosis& diagnosis) {
  const std::string summary = summarize(cycle, diagnosis);
  PostFilterResult rescue = run_post_filters(cycle, diagnosis);
  return {
      .message = fit_error(cycle.handle.cache().nodes().size(), summary, rescue.status.message()),
      .rejectors = diagnosis.rejectors,
      .nominated_node = rescue.nominated_node,
      .victims = std::move(rescue.victims)};
}

}  // namespace

Decision decide(Cycle& cycle, std::size_t& next_start) {
  if (cycle.handle.cache().nodes().empty()) {
    return {.failure = Failure{.message = "no nodes available to schedule pods"}};
  }
  const SearchResult search = find_feasible_nodes(cycle, next_start);
  if (!search.error.is_success()) return {.failure = Failure::error(search.error.message())};
  if (search.feasible.empty()) return {.failure = no_fit(cycle, search.diagnosis)};
  const NodeChoice choice = choose_node(cycle, search.feasible);
  if (!choice.node) return {.failure = Failure::error(choice.error.message())};
  return {choice.node->name};
}

Failure Failure::after_choice(const Profile& profile, PluginIndex plugin, std::string_view point,
                              const Status& status) {
  if (!status.is_rejection()) {
    return error(cat("running ", point, " plugin \"", profile.plugin(plugin).name(),
                     "\": ", status.message()));
  }
  ReasonCounts counts;
  for (const std::string& reason : status.reasons) counts.add(reason, 1);
  Failure failure{.message = fit_error(1, counts.text()), .node_was_chosen = true};
  failure.rejectors.add(plugin, status.code);
  return failure;
}

}  // namespace schedscope
