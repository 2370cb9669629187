#pragma once

#include "api/resources.h"
#include "manifest/field.h"

namespace schedscope {

// The fields of a manifest that hold a ResourceList.
inline constexpr std::string_view kResourceListFields =
    "requests limits allocatable capacity overhead podFixed hard used";

// Rounded up to a thousandth, as the API server stores them. Warns of legal near misses.
ResourceList decode_resource_list(const Field& map);
// The same, with only the resources that a container can ask for.
ResourceList decode_container_list(const Field& map);
ResourceList decode_overhead(const Field& map);

struct ResourceRequirements {
  ResourceList requests;
  ResourceList limits;
};

// A container's `resources`.
ResourceRequirements decode_requirements(const Field& resources);

// As a manifest would spell it.
std::string format_quantity(Symbol resource, Quantity amount);

}  // namespace schedscope
