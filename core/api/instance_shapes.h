#pragma once

// Common machines of the managed platforms, and what each leaves for pods.

#include <span>
#include <string_view>

#include "api/resources.h"

namespace schedscope {

enum class Cloud : std::uint8_t { Eks, Gke, Aks };
std::string_view name_of(Cloud cloud);  // "EKS".
// The label that names a node's pool there.
Symbol pool_label_of(Cloud cloud);

inline const Symbol kGpu{"nvidia.com/gpu"};
inline const Symbol kInstanceTypeLabel{"node.kubernetes.io/instance-type"};

struct InstanceShape {
  std::string_view name;  // As the platform spells it: "m5.large".
  Cloud cloud = Cloud::Eks;
  std::int64_t cores = 0;
  std::int64_t advertised_gib = 0;
  std::int64_t most_pods = 0;  // With the platform's default network.
  std::int64_t gpus = 0;
  std::string_view arch = "amd64";
  bool has_shared_cores = false;

  // What the kubelet sees, which is less memory than is advertised.
  ResourceList capacity() const;
  // The capacity, less what the platform reserves and the eviction threshold.
  ResourceList allocatable() const;
};

std::span<const InstanceShape> instance_shapes();
// Null if there is none of that name.
const InstanceShape* find_instance_shape(std::string_view name);

}  // namespace schedscope
