#pragma once

// One run of the workloads on some number of nodes.

#include "diagnose/sizing/demand.h"
#include "diagnose/sizing/shape.h"

namespace schedscope {

enum class Loss : std::uint8_t { None, Node, Zone };

// How a workload stands at the end of a run.
struct WorkloadStanding {
  std::size_t placed = 0;
  std::size_t waiting = 0;
  bool is_daemon = false;
  std::string message;  // The scheduler's, on a pod that waits.
};
// By "namespace/Kind/name" of the top-most owner, or of a pod that has none.
using Standings = std::map<std::string, WorkloadStanding>;

class SizeTrial {
 public:
  SizeTrial(const LoadedCluster& cluster, const NodeShape& shape, const SizingInput& demand,
            std::size_t count);

  const World& world() const { return world_; }
  Standings standings() const;
  // Whether each zone has a node with only DaemonSet pods, so that more would not help.
  bool has_spare_nodes() const;
  // The nodes or zones to try losing. Of many nodes, only the fullest.
  std::vector<Symbol> possible_losses(Loss loss) const;

  void lose(Loss loss, Symbol name);
  // So many in each zone that is not lost.
  void add_nodes(std::size_t each);

 private:
  void play(std::string steps);  // As JSON.

  const NodeShape* shape_;
  const SizingInput* demand_;
  std::size_t count_;
  Symbol lost_zone_;
  World world_;
};

// By the largest share that their pods request of cpu, memory or pod slots.
std::vector<const NodeInfo*> emptiest_first(const World& world);

inline constexpr std::size_t kMostNodeLossesTried = 8;

}  // namespace schedscope
