#include "framework/missing_state.h"

namespace schedscope {

Status missing_state(const Plugin& plugin, Point point) {
  // Each plugin words it in its own way.
  struct Row {
    const char* plugin;
    Point point;
    const char* error;
  };
  using enum Point;
  static constexpr Row kRows[] = {
      {"DynamicResources", Filter, "not found"},
      {"InterPodAffinity", Filter,
       R"(error reading "PreFilterInterPodAffinity" from cycleState: not found)"},
      {"InterPodAffinity", Score,
       R"(failed to read "PreScoreInterPodAffinity" from cycleState: not found)"},
      {"NodeDeclaredFeatures", Filter,
       R"(error reading "PreFilterNodeDeclaredFeatures" from cycle-state: not found)"},
      {"NodePorts", Filter, R"(reading "PreFilterNodePorts" from cycleState: not found)"},
      {"NodeResourcesFit", Filter,
       R"(error reading "PreFilterNodeResourcesFit" from cycleState: not found)"},
      {"PodTopologySpread", Filter,
       R"(reading "PreFilterPodTopologySpread" from cycleState: not found)"},
      {"PodTopologySpread", Score,
       R"(error reading "PreScorePodTopologySpread" from cycleState: not found)"},
      {"TaintToleration", Score,
       R"(failed to read "PreScoreTaintToleration" from cycleState: not found)"},
      {"VolumeBinding", Filter, "not found"},
      {"VolumeRestrictions", Filter,
       R"(cannot read "PreFilterVolumeRestrictions" from cycleState)"},
  };
  for (const Row& row : kRows) {
    if (row.point == point && plugin.name() == row.plugin) return Status::error(row.error);
  }
  return Status::success();
}

}  // namespace schedscope
