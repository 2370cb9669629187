#pragma once

#include "api/disk.h"
#include "manifest/field.h"

namespace schedscope {

// The sources that both a PersistentVolume and a pod's volume may have.
inline constexpr std::string_view kDiskSources =
    "csi hostPath nfs gcePersistentDisk awsElasticBlockStore azureDisk azureFile cinder "
    "vsphereVolume portworxVolume iscsi rbd cephfs fc flexVolume flocker glusterfs "
    "photonPersistentDisk quobyte scaleIO storageos";

// Which of `sources` the volume has, or "". Refuses a second.
std::string_view single_source(const Field& volume, std::string_view sources);
Disk decode_disk(const Field& volume, std::string_view source);

}  // namespace schedscope
