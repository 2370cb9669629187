#include "api/instance_shapes.h"

#include <algorithm>
#include <array>

namespace schedscope {
namespace {

constexpr std::int64_t kMebibyte = 1 << 20;
constexpr std::int64_t kEvictionMib = 100;

constexpr InstanceShape kInstanceShapes[] = {
    {"t3.medium", Cloud::Eks, 2, 4, 17},
    {"m5.large", Cloud::Eks, 2, 8, 29},
    {"m5.xlarge", Cloud::Eks, 4, 16, 58},
    {"m5.2xlarge", Cloud::Eks, 8, 32, 58},
    {"m5.4xlarge", Cloud::Eks, 16, 64, 110},
    {"c5.xlarge", Cloud::Eks, 4, 8, 58},
    {"r5.xlarge", Cloud::Eks, 4, 32, 58},
    {"m7g.xlarge", Cloud::Eks, 4, 16, 58, 0, "arm64"},
    {"g5.xlarge", Cloud::Eks, 4, 16, 58, 1},
    {"e2-medium", Cloud::Gke, 2, 4, 110, 0, "amd64", true},
    {"e2-standard-2", Cloud::Gke, 2, 8, 110},
    {"e2-standard-4", Cloud::Gke, 4, 16, 110},
    {"e2-standard-8", Cloud::Gke, 8, 32, 110},
    {"e2-standard-16", Cloud::Gke, 16, 64, 110},
    {"e2-highmem-4", Cloud::Gke, 4, 32, 110},
    {"Standard_D2s_v5", Cloud::Aks, 2, 8, 250},
    {"Standard_D4s_v5", Cloud::Aks, 4, 16, 250},
    {"Standard_D8s_v5", Cloud::Aks, 8, 32, 250},
    {"Standard_D16s_v5", Cloud::Aks, 16, 64, 250},
    {"Standard_E4s_v5", Cloud::Aks, 4, 32, 250},
};

struct CloudTraits {
  std::string_view name;
  const char* pool_label;
  // Of the default boot disk: the file system, and what pods may have of it.
  std::int64_t disk_gib;
  std::int64_t allocatable_disk_gib;
};

const CloudTraits& traits_of(Cloud cloud) {
  static constexpr std::array<CloudTraits, 3> kClouds{
      {{"EKS", "eks.amazonaws.com/nodegroup", 20, 17},
       {"GKE", "cloud.google.com/gke-nodepool", 94, 43},
       {"AKS", "kubernetes.azure.com/agentpool", 123, 111}}};
  return kClouds.at(static_cast<std::size_t>(cloud));
}

// A share of each part of an amount, as with tax brackets.
struct Bracket {
  std::int64_t up_to;
  std::int64_t basis_points;
};

std::int64_t share_by_brackets(std::int64_t amount, std::initializer_list<Bracket> brackets) {
  std::int64_t share = 0;
  std::int64_t below = 0;
  for (const Bracket& bracket : brackets) {
    const std::int64_t top = std::min(amount, bracket.up_to);
    share += (top - std::exchange(below, top)) * bracket.basis_points;
  }
  return share / 10'000;
}

// EKS's is Karpenter's estimate. The others' is Cluster Autoscaler's, of what Linux keeps on GCE.
std::int64_t capacity_mib(const InstanceShape& shape) {
  const std::int64_t advertised = shape.advertised_gib * 1024;
  return shape.cloud == Cloud::Eks ? advertised * 925 / 1000 : advertised - advertised / 64 - 80;
}

std::int64_t reserved_millicores(const InstanceShape& shape) {
  if (shape.has_shared_cores) return 1060;
  const std::int64_t millis = shape.cores * 1000;
  if (shape.cloud == Cloud::Aks)
    return share_by_brackets(millis, {{1000, 600}, {2000, 400}, {4000, 200}, {INT64_MAX, 100}});
  return share_by_brackets(millis, {{1000, 600}, {2000, 100}, {4000, 50}, {INT64_MAX, 25}});
}

std::int64_t reserved_mib(const InstanceShape& shape) {
  if (shape.cloud == Cloud::Eks) return 11 * shape.most_pods + 255;
  const std::int64_t advertised = shape.advertised_gib * 1024;
  if (shape.cloud == Cloud::Aks) return std::min(20 * shape.most_pods + 50, advertised / 4);
  return share_by_brackets(
      advertised, {{4000, 2500}, {8000, 2000}, {16'000, 1000}, {128'000, 600}, {INT64_MAX, 200}});
}

}  // namespace

std::string_view name_of(Cloud cloud) { return traits_of(cloud).name; }

Symbol pool_label_of(Cloud cloud) { return Symbol(traits_of(cloud).pool_label); }

ResourceList InstanceShape::capacity() const {
  ResourceList list;
  list.set(kCpu, Quantity::of_units(cores));
  list.set(kMemory, Quantity::of_units(capacity_mib(*this) * kMebibyte));
  list.set(kEphemeralStorage, Quantity::of_units(traits_of(cloud).disk_gib * 1024 * kMebibyte));
  list.set(kPods, Quantity::of_units(most_pods));
  if (gpus > 0) list.set(kGpu, Quantity::of_units(gpus));
  return list;
}

ResourceList InstanceShape::allocatable() const {
  ResourceList list = capacity();
  const std::int64_t mib = capacity_mib(*this) - reserved_mib(*this) - kEvictionMib;
  list.set(kCpu, Quantity::of_millis(cores * 1000 - reserved_millicores(*this)));
  list.set(kMemory, Quantity::of_units(mib * kMebibyte));
  list.set(kEphemeralStorage,
           Quantity::of_units(traits_of(cloud).allocatable_disk_gib * 1024 * kMebibyte));
  return list;
}

std::span<const InstanceShape> instance_shapes() { return kInstanceShapes; }

const InstanceShape* find_instance_shape(std::string_view name) {
  const auto* found = std::ranges::find(kInstanceShapes, name, &InstanceShape::name);
  return found == std::end(kInstanceShapes) ? nullptr : found;
}

}  // namespace schedscope
