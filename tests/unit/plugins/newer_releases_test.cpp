// Rules of 1.35 and later that no recording can show.

#include "plugins/drafts.h"

namespace schedscope::test {
namespace {

Draft preemptor() { return pod("urgent", "4").spec(R"({"priorityClassName": "high"})"); }

TEST_CASE("from 1.35 a victim that is already terminating is not evicted again") {
  const Draft stuck = pod("old", "4").on("a").with(R"({"metadata": {"finalizers": ["a.io/b"]}})");
  const auto play = [&](const char* release) {
    return Rig({{node("a"), priority_class("high", 9), stuck},
                {remove("Pod", "old"), apply(preemptor())},
                on_release(release)});
  };
  const Rig rig = play("1.35");
  CHECK(rig.records("preempt").empty());
  CHECK(rig.column("nominate", "urgent", "node") == Json{"a"});
  CHECK(play("1.34").records("preempt").size() == 1);
}

TEST_CASE("1.37 says where it preempts, and nothing of claims") {
  const Rig rig({{node("a"), priority_class("high", 9), pod("old", "4").on("a")},
                 {apply(preemptor())},
                 on_release("1.37")});
  CHECK(rig.column("attempt", "urgent", "message")[0] ==
        "0/1 nodes are available: 1 Insufficient cpu. preemption: found a potential placement for "
        "pod on node a, preempting 1 victims");
  CHECK(Rig({{node("a").cordoned(), pod("web")}, {}, on_release("1.37")}).message_of("web") ==
        "0/1 nodes are available: 1 node(s) were unschedulable. preemption: 0/1 nodes are "
        "available: 1 Preemption is not helpful for scheduling.");
}

TEST_CASE("from 1.35 a profile with no PostFilter clears a nomination when the pod fails") {
  const auto keeps = [](const char* release) {
    const Draft settings = from_json(on_release(release)).with(R"({"scheduler": {"profiles": [
        {"plugins": {"postFilter": {"disabled": [{"name": "*"}]}}}]}})");
    const Draft nominee = pod("web", "9").with(R"({"status": {"nominatedNodeName": "a"}})");
    return Rig({{node("a"), nominee}, {}, settings.json.dump()})
        .report()["pods"]["default/web"]
        .contains("nominatedNodeName");
  };
  CHECK(keeps("1.34"));
  CHECK_FALSE(keeps("1.35"));
}

TEST_CASE("in 1.37 the departure of a pod that matched one anti-affinity term wakes") {
  const Draft shy = pod("shy").spec(R"({"affinity": {"podAntiAffinity": {
      "requiredDuringSchedulingIgnoredDuringExecution": [
        {"topologyKey": "zone", "labelSelector": {"matchLabels": {"app": "x"}}},
        {"topologyKey": "zone", "labelSelector": {"matchLabels": {"app": "y"}}}]}}})");
  const auto node_on = [&](const char* release) {
    return Rig({{node_in("a", "east"), app_pod("x", "x").on("a"), shy},
                {remove("Pod", "x")},
                on_release(release)})
        .node_of("shy");
  };
  CHECK(node_on("1.37") == "a");
  CHECK(node_on("1.36").empty());
}

Draft gated_pod() { return pod("web", "4").spec(R"({"schedulingGates": [{"name": "a.io/b"}]})"); }

TEST_CASE(
    "in 1.37 the flush asks a gated pod every five minutes, and its own update is TargetPod") {
  const Rig rig({{node("a"), gated_pod()},
                 {wait("12m"), patch("Pod", "web", R"({"spec": {"schedulingGates": null}})")},
                 on_release("1.37")});
  CHECK(rig.column("enqueue", "web", "event") ==
        Json{"UnscheduledPodAdd", "UnschedulableTimeout", "UnschedulableTimeout",
             "TargetPodUpdatePodSchedulingGatesEliminated"});
}

TEST_CASE("in 1.37 a gated pod's nomination holds its room") {
  const auto node_of_other = [](const char* release) {
    const Draft nominee = gated_pod().with(R"({"status": {"nominatedNodeName": "a"}})");
    return Rig({{node("a"), nominee, pod("other")}, {}, on_release(release)}).node_of("other");
  };
  CHECK(node_of_other("1.37").empty());
  CHECK(node_of_other("1.36") == "a");
}

TEST_CASE("from 1.36 requestedToCapacityRatio goes only with its own strategy") {
  const auto verdict = [](const char* release) {
    const Draft settings = from_json(on_release(release)).with(R"({"scheduler": {"profiles": [
        {"pluginConfig": [{"name": "NodeResourcesFit", "args": {"scoringStrategy": {
          "type": "MostAllocated",
          "requestedToCapacityRatio": {"shape": [{"utilization": 0, "score": 1}]}}}}]}]}})");
    return refusal({.settings = settings.json.dump()});
  };
  CHECK(verdict("1.35") == "accepted");
  CHECK_THAT(verdict("1.36"), Catch::Contains("must be nil when type is not"));
}

}  // namespace
}  // namespace schedscope::test
