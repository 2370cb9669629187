#pragma once

#include "api/resources.h"
#include "manifest/field.h"

namespace schedscope {

enum class Expander : std::uint8_t { LeastWaste, Random, MostPods, LeastNodes, Priority };
std::string_view name_of(Expander expander);

// A scenario's `autoscaler`: Cluster Autoscaler's flags, with its defaults.
struct AutoscalerSettings {
  Millis scan_interval = 10 * kSecond;
  std::int32_t expendable_below = -10;

  std::vector<Expander> expanders;  // If empty, the release and the platform decide.
  bool balances_similar_groups = false;
  std::int64_t most_nodes = INT64_MAX;
  std::int64_t most_milli_cpu = INT64_MAX;
  std::int64_t most_memory = INT64_MAX;

  bool scales_down = true;
  std::int64_t threshold_per_mille = 500;
  Millis unneeded_time = 10 * kMinute;
  Millis unready_time = 20 * kMinute;
  Millis delay_after_add = 10 * kMinute;
  bool ignores_daemon_sets = false;
  bool skips_system_pods = true;
  std::optional<bool> skips_local_storage;  // If absent, the platform decides.
};

AutoscalerSettings decode_autoscaler_settings(const Field& field);

}  // namespace schedscope
