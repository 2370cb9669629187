#pragma once

#include <cstdint>
#include <vector>

#include "base/symbol.h"

namespace schedscope {

// The storage behind a PersistentVolume, or behind a volume written inline in a pod.
struct Disk {
  enum class Type : std::uint8_t {
    Other,  // One that no scheduling rule tells apart, such as NFS.
    Csi,
    GcePd,
    AwsEbs,
    AzureDisk,
    AzureFile,
    Cinder,
    Vsphere,
    Portworx,
    Iscsi,
    Rbd,
  };

  Type type = Type::Other;
  Symbol driver;  // For Csi.
  Symbol id;      // Its handle, name, IQN, or "pool/image".
  bool read_only = false;
  std::vector<Symbol> monitors;  // For Rbd.

  // Whether two pods on one node might be unable to share it.
  bool is_exclusive() const {
    return type == Type::GcePd || type == Type::AwsEbs || type == Type::Iscsi || type == Type::Rbd;
  }
  bool clashes_with(const Disk& other) const;
};

}  // namespace schedscope
