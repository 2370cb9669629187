#pragma once

#include "framework/plugin.h"

namespace schedscope {

// A volume whose labels name zones or regions is usable only there.
std::unique_ptr<Plugin> make_volume_zone();

// What the volume's labels demand of a node, and whether a node meets one such demand.
std::vector<Requirement> location_of(const Object& volume);
bool is_within(const Requirement& location, const Labels& node_labels);

}  // namespace schedscope
