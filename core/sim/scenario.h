#pragma once

#include <memory>
#include <variant>

#include "api/workloads.h"
#include "autoscaler/settings.h"
#include "controllers/controller.h"
#include "external/plugin_host.h"
#include "framework/profile.h"
#include "release/plugin_registry.h"
#include "release/releases.h"
#include "scheduler/faults.h"
#include "sim/expectation.h"

namespace schedscope {

struct Target {
  Symbol kind;
  Symbol ns;
  std::string name;
};

struct Step {
  // A manifest, left as text until it is applied.
  struct Item {
    std::string_view json;
    std::optional<std::size_t> position;  // In the step's list.
    std::optional<std::size_t> in_list;   // Among the `items` of a List.
  };
  struct Wait {};
  struct Apply {
    std::vector<Item> items;
    std::int32_t copies =
        0;  // If set, the items are applied that often, each time with its number.
  };
  struct Patch {
    Target target;
    std::string merge;
  };
  struct Delete {
    Target target;
    std::optional<std::int64_t> grace_seconds = 0;  // Absent for the pod's own.
  };
  struct Drain {
    std::string node;
  };
  struct Evict {
    Target pod;
  };
  struct LoseZone {
    Symbol zone;
  };
  struct RestoreZone {
    Symbol zone;
  };
  struct UpgradeGroup {
    std::string name;
    RolloutLimits limits;
  };
  // Answers, in a plugin's name, for a pod that waits at Permit.
  struct Permit {
    Target pod;
    Symbol plugin;
    std::optional<std::string> rejection;
  };

  std::variant<Wait, Apply, Patch, Delete, Drain, Evict, Permit, Fault, LoseZone, RestoreZone,
               UpgradeGroup>
      action;
  std::optional<Millis> wait;
  std::string note;
  std::vector<Expectation> expectations;
  // How many of the ticks that are due in the last instant of `wait` run.
  std::optional<std::int32_t> moves;
  // Set if the API server should refuse the action: a part of what it should say, or "".
  std::optional<std::string> refused;
};

// How a scenario came by its release.
struct ReleaseChoice {
  std::string_view source;  // "stated", "kubelets" or "default".
  std::string kubelet;      // The newest one's version, if that decided.
};

// A scenario whose form and configuration have been checked. Its objects are checked as it runs.
struct Scenario {
  std::shared_ptr<const std::string> text;  // What the items point into.
  std::string head;  // As JSON: all but `cluster` and `steps`. It names the release.
  Release release;   // With the gates as the scenario sets them.
  ReleaseChoice release_choice;
  Behaviour behaviour;
  std::shared_ptr<const SchedulerConfig> scheduler;
  std::vector<const Controller*> controllers;
  std::optional<AutoscalerSettings> autoscaler;
  std::uint64_t seed = 1;
  // A quota that refuses a step is bad input, as any other refusal is. For steps on trial.
  bool needs_every_step = false;
  std::vector<Step> steps;  // The first is `cluster`.
  Warnings warnings;
  std::string figure_pod;  // The name or key of the pod that its figure follows, if any.
};

// `json` is a part of `text`. `extra_plugins` join every profile, after the default ones.
// `host` runs the plugins that have code. `experiment` takes the place of the release's behaviour.
std::shared_ptr<const Scenario> decode_scenario(std::shared_ptr<const std::string> text,
                                                std::string_view json,
                                                std::vector<PluginKind> extra_plugins = {},
                                                PluginHost* host = nullptr,
                                                const Behaviour* experiment = nullptr);

}  // namespace schedscope
