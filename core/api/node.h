#pragma once

#include "api/object.h"
#include "api/resources.h"
#include "api/taint.h"

namespace schedscope {

inline const Symbol kReady{"Ready"};

// Features that a kubelet may declare, and that some pod or some resize needs.
inline const Symbol kRestartAllFeature{"RestartAllContainersOnContainerExits"};
inline const Symbol kHostNetworkUsersFeature{"UserNamespacesHostNetworkSupport"};
inline const Symbol kPodLevelResizeFeature{"InPlacePodLevelResourcesVerticalScaling"};
inline const Symbol kInitContainerResizeFeature{"InPlacePodVerticalScalingInitContainers"};

struct NodeImage {
  Symbol name;
  std::int64_t size = 0;
};

struct Node : Object {
  static inline const Symbol kKind{"Node"};

  Symbol id;  // Its name.
  bool unschedulable = false;
  std::vector<Taint> taints;
  ResourceList allocatable;
  std::vector<Condition> conditions;
  std::vector<NodeImage> images;  // One for each name of each image.
  std::vector<Symbol> declared_features;

  // Those of the features that it does not declare.
  std::vector<Symbol> undeclared(std::vector<Symbol> features) const {
    std::erase_if(features,
                  [&](Symbol each) { return std::ranges::count(declared_features, each) > 0; });
    return features;
  }

  // The older label wins where a node has both.
  Symbol zone() const { return either_label(kBetaZoneLabel, kZoneLabel); }
  Symbol region() const { return either_label(kBetaRegionLabel, kRegionLabel); }

 private:
  Symbol either_label(Symbol first, Symbol second) const {
    return labels.find(first).value_or(labels.find(second).value_or(Symbol()));
  }
};

using NodeRef = std::shared_ptr<const Node>;

}  // namespace schedscope
