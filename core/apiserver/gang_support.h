#pragma once

// What a client has to know to make a gang on one release.

#include <set>
#include <string_view>

#include "release/releases.h"

namespace schedscope {

struct GangSupport {
  using Gates = std::set<std::string_view>;

  const Release* release = nullptr;
  std::string_view api_version;
  std::string_view mode_for_whole_group;  // A `disruptionMode`, as JSON.
  Gates gates_for_gang;
  Gates gates_for_topology;
  Gates gates_for_preemption;  // For a group's own priority and `disruptionMode`.
};

// That of `wanted` if it can have gangs, and otherwise that of the newest recorded release.
GangSupport gang_support_near(const Release& wanted);

}  // namespace schedscope
