#pragma once

// "What changes if I upgrade?"

#include "diagnose/upgrade/experiments.h"
#include "release/carried_gates.h"

namespace schedscope {

struct UpgradeDifference {
  // What one release did.
  struct Side {
    Symbol node;
    Reason message;
    std::vector<std::string> victims;
  };

  std::string_view kind;  // web/src/engine/upgrade.ts lists them.
  bool matters = false;
  Reason summary;
  std::string pod;
  int step = 0;
  Side before;
  Side after;
  FieldPath refused_field;  // In the scenario.
  bool follows = false;     // It would not differ if the earlier ones did not.
  Experiments::ChangeSet cause;
};

struct Upgrade {
  std::shared_ptr<const Scenario> scenario;  // On the first release.
  Release to;
  std::vector<ReleaseChange> changes;
  std::size_t pods_compared = 0;
  std::vector<UpgradeDifference> differences;
  std::vector<Reason> warnings;
};

std::vector<Reason> warnings_of_left_out(const CarriedGates& gates);

// Plays a scenario on its own release and on `to`. If that is absent, it is the newest recorded
// release, or failing that the newest of all. `json` is a part of `text`.
Upgrade try_upgrade(const std::shared_ptr<const std::string>& text, std::string_view json,
                    const Field& to, PluginHost* host);

}  // namespace schedscope
