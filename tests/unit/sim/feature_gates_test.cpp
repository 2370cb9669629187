#include "release/real_gates.h"
#include "support/rig.h"

namespace schedscope::test {
namespace {

std::string verdict_on_gates(const char* release, const char* gates) {
  return refusal({.settings = on_release(release, gates)});
}

TEST_CASE("each modelled gate has the real one's default and lock, in every release") {
  std::set<std::string_view> modelled;
  for (const Release& release : known_releases()) {
    for (const FeatureGate& gate : release.gates) modelled.insert(gate.name);
  }
  for (const Release& release : known_releases()) {
    std::size_t found = 0;
    for (const RealGate& real : real_gates_of(minor_version(release.name))) {
      if (!modelled.contains(real.name)) continue;
      CAPTURE(release.name, real.name);
      const FeatureGate* ours = find_gate(release, real.name);
      REQUIRE(ours);
      CHECK(std::pair(ours->is_on, ours->is_locked) == std::pair(real.is_on, real.is_locked));
      ++found;
    }
    CHECK(found == release.gates.size());
    // The defaults meet their own dependencies.
    CHECK(verdict_on_gates(cat(release.name).c_str(), R"("AllAlpha": false)") == "accepted");
  }
}

TEST_CASE("a gate that the release lacks, or has locked, is refused") {
  using Catch::Contains;
  CHECK_THAT(verdict_on_gates("1.34", R"("OpportunisticBatching": true)"),
             Contains("unrecognized feature gate: OpportunisticBatching") &&
                 Contains("1.35, 1.36 or 1.37"));
  CHECK_THAT(verdict_on_gates("1.37", R"("SchedulerQueueingHints": true)"),
             Contains("unrecognized"));
  CHECK_THAT(verdict_on_gates("1.36", R"("PodLevelResource": true)"),
             Contains("PodLevelResources"));
  CHECK_THAT(verdict_on_gates("1.35", R"("DynamicResourceAllocation": false)"),
             Contains("feature is locked to true") && Contains(R"(kubernetes: "1.34")"));
  CHECK_THAT(verdict_on_gates("1.36", R"("GitRepoVolumeDriver": true)"),
             Contains("locked to false"));
  CHECK(verdict_on_gates("1.35", R"("DynamicResourceAllocation": true)") == "accepted");
}

TEST_CASE("from 1.35 a gate is refused while one that it depends on is off") {
  CHECK_THAT(verdict_on_gates("1.36", R"("GangScheduling": true)"),
             Catch::Contains("GangScheduling is enabled, but depends on features that are "
                             "disabled: [GenericWorkload]"));
  const char* const keys_off = R"("MatchLabelKeysInPodTopologySpread": false)";
  CHECK_THAT(verdict_on_gates("1.35", keys_off), Catch::Contains("SelectorMerge is enabled"));
  CHECK(verdict_on_gates("1.34", keys_off) == "accepted");
}

TEST_CASE("a real gate that is not modelled is named in a warning") {
  const auto warnings = [](const char* release, const char* gates) {
    return Rig({.settings = on_release(release, gates)}).warnings();
  };
  CHECK_THAT(warnings("1.36", R"("MemoryQoS": true)"),
             Catch::Contains("MemoryQoS is not modelled"));
  CHECK_THAT(warnings("1.33", R"("DynamicResourceAllocation": true)"),
             Catch::Contains("as it is from 1.34"));
  CHECK(warnings("1.36", R"("OpportunisticBatching": false)").empty());
}

TEST_CASE("AllBeta switches each beta gate that is not set by name") {
  const Story story{
      .settings = on_release("1.33", R"("AllBeta": false, "SchedulerPopFromBackoffQ": true)")};
  const Behaviour behaviour = story.scenario()->behaviour;
  CHECK_FALSE(behaviour.async_preemption);
  CHECK(behaviour.pop_from_backoff);
}

TEST_CASE("with its gate off, a sidecar is an ordinary init container") {
  const Draft meshed = pod("web", "3").spec(R"({"initContainers": [{"name": "proxy",
      "image": "proxy", "restartPolicy": "Always", "resources": {"requests": {"cpu": "2"}}}]})");
  CHECK(Rig({{node("a"), meshed}, {}, on_release("1.32")}).node_of("web").empty());
  const Rig off({{node("a"), meshed}, {}, on_release("1.32", R"("SidecarContainers": false)")});
  CHECK(off.node_of("web") == "a");
  CHECK_THAT(off.warnings(), Catch::Contains("its feature gate is off"));
}

}  // namespace
}  // namespace schedscope::test
