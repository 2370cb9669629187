#include "framework/diagnosis.h"

#include "base/sort.h"

namespace schedscope {

void NodeToStatus::add(const NodeInfo& node, FilterResult result) {
  entries.push_back({&node, position_of(std::move(result))});
}

std::uint32_t NodeToStatus::position_of(FilterResult result) {
  // A message may name its node, so that all differ. Then a long search would only lose time.
  constexpr std::size_t kMostSearched = 32;
  for (std::uint32_t i = 0; i < std::min(results.size(), kMostSearched); ++i) {
    if (results[i] == result) return i;
  }
  results.push_back(std::move(result));
  return results.size() - 1;
}

const FilterResult* NodeToStatus::find(const NodeInfo& node) const {
  const auto entry = std::ranges::find(entries, &node, &Entry::node);
  return entry == entries.end() ? nullptr : &result_of(*entry);
}

void ReasonCounts::add(const std::string& reason, std::size_t nodes) {
  if (nodes > 0) counts_[reason] += nodes;
}

void ReasonCounts::add(const NodeToStatus& rejected) {
  std::vector<std::size_t> nodes(rejected.results.size());
  for (const NodeToStatus::Entry& entry : rejected.entries) ++nodes[entry.result];
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const std::string& reason : rejected.results[i].status.reasons) add(reason, nodes[i]);
  }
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

std::string summarize(const Diagnosis& diagnosis, std::size_t node_count) {
  if (diagnosis.pre_filter_rejected) return diagnosis.absent_nodes_status.message();
  ReasonCounts counts;
  counts.add(diagnosis.rejected);
  for (const std::string& reason : diagnosis.absent_nodes_status.reasons) {
    counts.add(reason, node_count - diagnosis.rejected.entries.size());
  }
  return counts.text();
}

}  // namespace schedscope
