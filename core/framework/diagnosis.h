#pragma once

#include <map>
#include <string>
#include <vector>

#include "framework/cycle.h"

namespace schedscope {

struct NodeFailure {
  const NodeInfo* node = nullptr;
  FilterOutcome outcome;
};

// Why no node would take the pod.
struct Diagnosis {
  std::vector<NodeFailure> failures;
  // Stands for every node that is not in `failures`, because PreFilter ruled it out.
  Status of_other_nodes;
  bool pre_filter_refused = false;
  Rejectors rejectors;
};

// How many nodes gave each reason.
class ReasonCounts {
 public:
  void add(const std::string& reason, std::size_t nodes);
  void add(const Cycle& cycle, const std::vector<NodeFailure>& failures);
  // "1 Insufficient cpu, 2 node(s) were unschedulable".
  std::string text() const;

 private:
  std::map<std::string, std::size_t> counts_;
};

// "0/3 nodes are available: <summary>. <post_filter>"
std::string fit_error(std::size_t node_count, const std::string& summary,
                      const std::string& post_filter = {});
std::string summarize(const Cycle& cycle, const Diagnosis& diagnosis);

}  // namespace schedscope
