#pragma once

#include "diagnose/case.h"

namespace schedscope {

struct HandOver {
  std::string scenario;  // As JSON.
  std::string pod;
};

// A few of the nodes and what matters on them, with names replaced. It is run, and given only if
// the pod waits there with the same blockers.
std::optional<HandOver> hand_over(Case& subject, std::string_view key, PluginHost* host);

}  // namespace schedscope
