#pragma once

#include <map>
#include <string>
#include <vector>

#include "framework/cycle.h"

namespace schedscope {

// The nodes that were rejected, in order, each with its rejection. Thousands of nodes usually share
// a few rejections, so each of those is kept once.
struct NodeToStatus {
  struct Entry {
    const NodeInfo* node = nullptr;
    std::uint32_t result = 0;  // A position in `results`.
  };

  std::vector<Entry> entries;
  std::vector<FilterResult> results;

  void add(const NodeInfo& node, FilterResult result);
  // The position of a result, which is added if need be.
  std::uint32_t position_of(FilterResult result);
  const FilterResult& result_of(const Entry& entry) const { return results[entry.result]; }
  const FilterResult* find(const NodeInfo& node) const;
};

// Why no node would take the pod.
struct Diagnosis {
  NodeToStatus rejected;
  // Stands for every other node: PreFilter ruled those out, so they were never filtered.
  Status absent_nodes_status;
  bool pre_filter_rejected = false;
  Rejectors rejectors;
};

// How many nodes gave each reason.
class ReasonCounts {
 public:
  void add(const std::string& reason, std::size_t nodes);
  void add(const NodeToStatus& rejected);
  // "1 Insufficient cpu, 2 node(s) were unschedulable".
  std::string text() const;

 private:
  std::map<std::string, std::size_t> counts_;
};

// The message of a FitError: "0/3 nodes are available: <summary>. <post_filter>"
std::string fit_error(std::size_t node_count, const std::string& summary,
                      const std::string& post_filter = {});
std::string summarize(const Diagnosis& diagnosis, std::size_t node_count);

}  // namespace schedscope
