#pragma once

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// The nodes that a count is about.
class NodeShape {
 public:
  // `text` names a NodeGroup or node of the input or an instance shape, or is "cpu=4,memory=16Gi".
  // Without `zones`, they are the group's, or the input's, or else three.
  NodeShape(LoadedCluster& cluster, std::string_view text, std::vector<Symbol> zones);

  const std::vector<Symbol>& zones() const { return zones_; }
  const Resources& allocatable() const { return allocatable_; }

  // Nodes are numbered from 0, and dealt out among the zones.
  Symbol zone_of(std::size_t number) const { return zones_[number % zones_.size()]; }
  std::string name_of(std::size_t number) const { return cat("node-", number + 1); }
  std::string node_manifest(std::size_t number, const std::set<Symbol>& more_zone_keys) const;
  // A NodeGroup of that many, as JSON.
  std::string group_manifest(std::size_t size) const;

 private:
  std::string spec_;  // Of a NodeGroup, without size and zones.
  std::string node_;
  std::vector<Symbol> zones_;
  Resources allocatable_;
};

// Plays a scenario that has the input's settings. `fields` is the rest of it, as JSON members.
World play_with_settings(const LoadedCluster& cluster, std::string_view fields);

}  // namespace schedscope
