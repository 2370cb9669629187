#pragma once

// Kubernetes once had cloud disks built in. Manifests still name them, and CSI drivers stand in.

#include "api/storage.h"

namespace schedscope {

struct InTreePlugin {
  Disk::Type type;
  Symbol name;  // As a StorageClass's provisioner.
  Symbol driver;
  Symbol zone_label;  // The driver's own, where migration rewrites a volume's node affinity.
  bool has_attach_limit = true;
};

// Null unless a CSI driver has taken it over.
const InTreePlugin* in_tree_plugin(Disk::Type type);
const InTreePlugin* in_tree_plugin(Symbol provisioner);

struct MigratedHandle {
  Symbol handle;
  std::string error;  // Why there is none, in Kubernetes' words.
};

// What the driver that stands in calls the disk. `labels` are its PersistentVolume's, if it has
// one.
MigratedHandle migrated_handle(const Disk& disk, const Labels& labels);
// The volume's node affinity on a node that has migrated its plugin.
std::optional<NodeSelector> migrated_affinity(const PersistentVolume& volume);

}  // namespace schedscope
