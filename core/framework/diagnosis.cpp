#include "framework/diagnosis.h"

#include "base/sort.h"

namespace schedscope {

void ReasonCounts::add(const std::string& reason, std::size_t nodes) {
  if (nodes > 0) counts_[reason] += nodes;
}

void ReasonCounts::add(const Cycle& cycle, const std::vector<NodeFailure>& failures) {
  // Thousands of nodes share a few outcomes, so count those before making any text.
  using Group = std::pair<FilterOutcome, std::size_t>;
  std::vector<Group> groups;
  const auto spell_out = [&] {
    for (const auto& [outcome, nodes] : groups) {
      for (const std::string& reason : cycle.status_of(outcome).reasons) add(reason, nodes);
    }
    groups.clear();
  };
  for (const NodeFailure& failure : failures) {
    const auto group = std::ranges::find(groups, failure.outcome, &Group::first);
    if (group != groups.end()) {
      ++group->second;
      continue;
    }
    if (groups.size() == 32) spell_out();
    groups.emplace_back(failure.outcome, 1);
  }
  spell_out();
}

std::string ReasonCounts::text() const {
  std::vector<std::string> parts;
  parts.reserve(counts_.size());
  for (const auto& [reason, nodes] : counts_) parts.push_back(cat(nodes, ' ', reason));
  sort_stably(parts);  // As text, count included: "10 x" comes before "2 y".
  return join(parts, ", ");
}

std::string fit_error(std::size_t node_count, const std::string& summary,
                      const std::string& post_filter) {
  std::string message = cat("0/", node_count, " nodes are available:");
  if (!summary.empty()) message += cat(' ', summary, '.');
  if (!post_filter.empty()) message += cat(' ', post_filter);
  return message;
}

std::string summarize(const Cycle& cycle, const Diagnosis& diagnosis) {
  if (diagnosis.pre_filter_refused) return diagnosis.of_other_nodes.message();
  ReasonCounts counts;
  counts.add(cycle, diagnosis.failures);
  for (const std::string& reason : diagnosis.of_other_nodes.reasons) {
    counts.add(reason, cycle.handle.cache().nodes().size() - diagnosis.failures.size());
  }
  return counts.text();
}

}  // namespace schedscope
