#pragma once

#include <map>

#include "framework/plugin.h"

namespace schedscope {

// A plugin that a scenario describes as data, to show the parts of the framework that no default
// plugin uses: Permit, Pending, failing hints, default registration and custom resources.
struct PluginScript {
  struct Answer {
    Status status;
    Millis timeout = 0;  // For Wait.
    // Once this object exists, the answer is Success instead.
    Symbol until_kind;
    std::string until_key;
  };
  struct Event {
    ClusterEvent pattern;
    std::optional<HintAnswer> hint;
  };

  Symbol name;
  Selector pods;  // It lets all others pass.
  std::map<Point, Answer> answers;
  std::optional<std::vector<Event>> events;
};

std::unique_ptr<Plugin> make_scripted_plugin(PluginScript script);

}  // namespace schedscope
