#pragma once

#include <map>

#include "sim/world.h"

namespace schedscope::simulation {

struct WakeUpCounts {
  std::int64_t due = 0;
  std::map<std::string_view, std::int64_t> missed;  // By the reason that Kubernetes misses it too.
};

// Holds subscriptions and hints to the filters. A pod may sleep only while every node is still
// refused by one of the plugins that rejected it. Once a node is not, the pod must wake, without
// the five-minute flush, unless `known_misses.cpp` says that Kubernetes leaves it asleep too.
class WakeUpCheck {
 public:
  // To be called after each move. Throws std::logic_error for a wake-up that did not come.
  void check(const World& world, WakeUpCounts& counts);

 private:
  // A pod from the start of an attempt that finds no node, until it wakes.
  struct Sleeper {
    std::int64_t cycle = 0;
    const Profile* profile = nullptr;
    PluginSet rejectors;
    std::map<Symbol, PluginSet> refusers;  // By node: the rejectors that still refuse it.
    struct Debt {
      std::string cause;
      std::string_view known_miss;
    };
    std::map<Symbol, Debt> debts;  // By node: what should have woken the pod.
  };

  void add_new_sleepers(World& world);
  void find_openings(World& world, const PodRef& pod, Sleeper& sleeper,
                     const std::vector<Change>& changes);

  std::map<std::string, Sleeper> sleepers_;  // By the pod's key.
  std::optional<World> before_;
  std::int64_t last_cycle_ = 0;
};

}  // namespace schedscope::simulation
