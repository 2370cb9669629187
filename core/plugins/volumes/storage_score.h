#pragma once

#include "plugins/resource_allocation.h"
#include "plugins/volumes/volume_search.h"

namespace schedscope {

// How well the node's storage suits the pod's unbound claims (KEP-4049): the mean, over their
// classes, of the shape's score for the share that the claims would use. The node must be feasible.
Score storage_score(const VolumeSearch& search, const Node& node,
                    std::span<const ScoringStrategy::ShapePoint> shape);

}  // namespace schedscope
