#include "plugins/drafts.h"

namespace schedscope::test {
namespace {

Draft pod_wanting(const std::string& name, std::string_view amounts) {
  Draft draft = pod(name);
  draft.json["spec"]["containers"][0]["resources"] = {{"limits", Json::parse(amounts)}};
  return draft;
}

TEST_CASE("a pod fits a node to the last millicore") {
  const Rig rig(
      {{node("a", "2"), pod("old", "1500m").on("a"), pod("large", "501m"), pod("exact", "500m")}});
  CHECK_THAT(rig.message_of("large"), Catch::Contains("1 Insufficient cpu"));
  CHECK(rig.node_of("exact") == "a");
}

TEST_CASE("a pod that requests no cpu fits a node that has less than none left") {
  const Rig rig(
      {{node("a", "1"), pod("old", "2").on("a"), pod_wanting("web", R"({"memory": "1Gi"})")}});
  CHECK(rig.node_of("web") == "a");
}

TEST_CASE("a rejection names every resource that is short, with the amounts") {
  const Rig rig({{node("a", "2"), pod("old", "1500m").on("a"),
                  pod_wanting("web", R"({"cpu": "1", "example.com/gpu": "1"})")}});
  const Json rejection = rig.records("attempt", "web")[0]["verdicts"][0]["rejection"];
  CHECK(rejection["reasons"] == Json::array({"Insufficient cpu", "Insufficient example.com/gpu"}));
  CHECK(rejection["detailCode"] == "NodeResourcesFit.Insufficient");
  CHECK(rejection["operands"]["cpu.requested"] == "1");
  CHECK(rejection["operands"]["cpu.free"] == "500m");
}

TEST_CASE("preemption does not try a node that is too small even when empty") {
  const Rig rig({{node("a", "1"), pod("web", "2")}});
  CHECK_THAT(rig.message_of("web"), Catch::Contains("Preemption is not helpful"));
}

TEST_CASE("a pod that is short of cpu sleeps through a new node that is too small") {
  const Rig rig(
      {{node("a", "1"), pod("web", "3")}, {apply(node("b", "2")), apply(node("c", "3"))}});
  CHECK(rig.column("requeue", "web", "step") == Json{2});
  CHECK(rig.node_of("web") == "c");
}

TEST_CASE("LeastAllocated prefers the emptier node, and MostAllocated the fuller") {
  const auto chosen_by = [](std::string_view type) {
    return Rig({{node("full"), node("empty"),
                 pod_wanting("old", R"({"cpu": 2, "memory": "4Gi"})").on("full"),
                 pod_wanting("web", R"({"cpu": 1, "memory": "2Gi"})")},
                {},
                cat(R"({"scheduler": {"profiles": [{"pluginConfig": [{"name": "NodeResourcesFit",
                    "args": {"scoringStrategy": {"type": ")",
                    type, R"("}}}]}]}})")})
        .node_of("web");
  };
  CHECK(chosen_by("LeastAllocated") == "empty");
  CHECK(chosen_by("MostAllocated") == "full");
}

TEST_CASE("balance is perfect where cpu and memory would be used alike") {
  const Rig rig({{node("even", "4"), node("uneven", "2"),
                  pod_wanting("web", R"({"cpu": 1, "memory": "2Gi"})")}});
  CHECK(score_of(rig, "web", "even", "NodeResourcesBalancedAllocation") == 100);
  CHECK(score_of(rig, "web", "uneven", "NodeResourcesBalancedAllocation") == 87);
}

Story uneven_cluster(const std::string& settings) {
  Rng rng(4);
  const auto amounts = [&](std::uint32_t most) {
    const std::uint32_t cpu = 1 + rng.below(most);
    return cat(R"({"cpu":")", cpu, R"(m","memory":")", 1 + rng.below(most), R"(Mi"})");
  };
  Story story{.settings = settings};
  for (int i = 0; i < 151; ++i) {
    story.cluster.push_back(
        node(cat('n', i)).with(cat(R"({"status":{"allocatable":)", amounts(9000), "}}")));
  }
  for (int i = 0; i < 12; ++i) {
    story.cluster.push_back(
        pod(cat('p', i))
            .spec(cat(R"({"containers":[{"name":"a","image":"a","resources":{"requests":)",
                      amounts(1500), "}}]}")));
  }
  return story;
}

TEST_CASE("scores are the same on every platform") {
  const std::string strategy = GENERATE("LeastAllocated", "MostAllocated");
  const Rig rig(uneven_cluster(
      cat(R"({"scheduler": {"profiles": [{"pluginConfig": [{"name": "NodeResourcesFit",
          "args": {"scoringStrategy": {"type": ")",
          strategy, R"("}}}]}]}})")));
  const Json scores = rig.column("attempt", "", "scores");
  REQUIRE(scores.size() == 12);
  // The native and the WebAssembly build are held to one digest, and so to each other.
  CHECK(stable_hash(scores.dump()) ==
        (strategy == "LeastAllocated" ? 0xc0ffe1a8e0d0e769U : 0x414f346e849db85U));
}

}  // namespace
}  // namespace schedscope::test
