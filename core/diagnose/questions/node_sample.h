#pragma once

#include <map>
#include <set>

#include "diagnose/findings.h"
#include "evidence/examination.h"

namespace schedscope {

// The nodes that a picture of one pod's trouble needs. In a small cluster that is all of them. In
// a large one, the nearest miss stands for the nodes of its topology domain that fail alike.
struct NodeSample {
  struct Member {
    const NodeReport* report = nullptr;
    std::size_t others = 0;  // The nodes that it stands for, and that are not in the sample.
  };

  std::map<Symbol, Member> members;  // By name.
  // Label keys on which a member differs from some node that it stands for.
  std::set<Symbol> mixed_labels;
};

// `survey` must have the details of every node, and outlive the sample. It has all of `kept`.
NodeSample sample_nodes(const Examination& exam, const Survey& survey,
                        std::span<const Symbol> kept);
bool is_small_enough_to_show(NodeSpan nodes);

}  // namespace schedscope
