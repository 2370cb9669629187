#include "autoscaler/estimator.h"

#include "base/sort.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostNodesPerScaleUp = 1000;

double share_of_node(const Pod& pod, const Resources& node) {
  const auto share = [](std::int64_t part, std::int64_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
  };
  const Resources& request = pod.request().total;
  return share(request.milli_cpu, node.milli_cpu) + share(request.memory, node.memory);
}

class Binpacker {
 public:
  Binpacker(ClusterSnapshot& snapshot, std::vector<Roster> rosters, Headroom headroom)
      : snapshot_(snapshot), rosters_(std::move(rosters)), headroom_(headroom) {
    option_.group = rosters_.front().group;
  }

  // It gives up at the first pod that no new node takes.
  void pack(const PodSet& set) {
    // A node that has refused one of the set refuses the rest, unless the pods must be spread.
    const bool is_spread = !set.front()->spec->spread.empty();
    std::size_t full = 0;
    for (const PodRef& pod : set) {
      Symbol node = snapshot_.first_fit(*pod, std::span(new_nodes_).subspan(full), next_new_);
      // A new node in one domain may have opened the nodes of another.
      if (node.empty() && is_spread && !new_nodes_.empty())
        node = snapshot_.first_fit(*pod, snapshot_.nodes(), next_present_);
      if (node.empty()) {
        if (!is_spread) full = new_nodes_.size();
        node = add_node_for(*pod);
      }
      if (node.empty()) return;
      snapshot_.put(*pod, node);
      option_.pods.push_back(pod);
    }
  }

  const ExpansionOption& option() const { return option_; }

 private:
  // A cloud has a group for each zone, and keeps those level. So the emptiest zone is tried first.
  Symbol add_node_for(const Pod& pod) {
    if (!headroom_.allows_a_node() || new_nodes_.size() == kMostNodesPerScaleUp) return {};
    std::vector<std::pair<Roster*, Symbol>> places;
    for (Roster& roster : rosters_) {
      if (roster.size >= roster.group->max || !headroom_.exceeded_by(*roster.group).empty())
        continue;
      for (const Symbol zone : roster.zones_to_fill()) places.emplace_back(&roster, zone);
    }
    sort_stably(places, {}, [](const auto& place) { return place.first->by_zone[place.second]; });
    for (const auto& [roster, zone] : places) {
      const std::size_t mark = snapshot_.mark();
      const Symbol node = snapshot_.add_new_node(*roster->group, zone);
      if (std::size_t start = 0; snapshot_.first_fit(pod, {&node, 1}, start).empty()) {
        snapshot_.undo(mark);
        continue;
      }
      roster->count_new(zone);
      headroom_.take(roster->group->capacity);
      new_nodes_.push_back(node);
      option_.nodes.push_back({roster->group, zone});
      return node;
    }
    return {};
  }

  ClusterSnapshot& snapshot_;
  std::vector<Roster> rosters_;
  Headroom headroom_;
  ExpansionOption option_;
  std::vector<Symbol> new_nodes_;
  std::size_t next_new_ = 0;
  std::size_t next_present_ = 0;
};

}  // namespace

ExpansionOption estimate_expansion(ClusterSnapshot& snapshot, std::vector<Roster> rosters,
                                   Headroom headroom, std::vector<const PodSet*> sets) {
  const Resources node = Resources::from(rosters.front().group->node.allocatable);
  sort_stably(sets, std::greater<>(),
              [&](const PodSet* set) { return share_of_node(*set->front(), node); });
  const std::size_t mark = snapshot.mark();
  Binpacker packer(snapshot, std::move(rosters), headroom);
  for (const PodSet* set : sets) packer.pack(*set);
  snapshot.undo(mark);
  return packer.option();
}

}  // namespace schedscope
