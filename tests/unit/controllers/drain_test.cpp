#include "controllers/stories.h"

namespace schedscope::test {

TEST_CASE("a budget's status follows its pods") {
  const Rig rig = play({node("a", "3"), workload("Deployment", "web", 4),
                        budget_for("web", R"({"maxUnavailable": "50%"})")});
  CHECK(
      status_of(rig, "PodDisruptionBudget", "web") ==
      Json::parse(
          R"({"currentHealthy": 3, "desiredHealthy": 2, "expectedPods": 4, "disruptionsAllowed": 1})"));
}

TEST_CASE("a drain moves pods as fast as their budget allows, and leaves daemons") {
  const Rig rig = play({node("a"), workload("Deployment", "web", 2), workload("DaemonSet", "agent"),
                        budget_for("web", R"({"minAvailable": 1})")},
                       {apply(node("b")), drain("a")});
  CHECK(placement(rig) == "a b b b");
  CHECK(time_in_last_step(rig) / kSecond == 35);
  CHECK(rig.column("notice", "", "message").back() == "Node a is drained.");
  CHECK(rig.warnings().empty());
}

TEST_CASE("a drain that is blocked ends with a warning, or goes on once there is room") {
  const std::vector cluster{node("a"), workload("Deployment", "web", 2),
                            budget_for("web", R"({"minAvailable": 1})")};
  const Rig blocked = play(cluster, {drain("a")});
  CHECK(placement(blocked) == "- a");
  CHECK_THAT(blocked.warnings(), Catch::Contains("blocks the drain of a: PodDisruptionBudget web"));
  const Rig freed = play(cluster, {drain("a"), apply(node("b"))});
  CHECK(placement(freed) == "b b");
  CHECK(freed.warnings().empty());
  CHECK(placement(play(cluster, {drain("a"), uncordon("a")})) == "a a");
}

TEST_CASE("an eviction is tried once") {
  const Draft evict = from_json(R"({"evict": {"name": "web"}})");
  CHECK(pod_history(play({node("a"), pod("web")}, {evict})) == "-x");
  const Rig rig =
      play({node("a"), pod("web").label("app", "web"), budget_for("web", R"({"minAvailable": 1})")},
           {evict, remove("PodDisruptionBudget", "web")});
  CHECK(rig.node_of("web") == "a");
  CHECK_THAT(rig.warnings(), Catch::Contains("eviction was refused"));
}

TEST_CASE("draining a node that does not exist is bad input") {
  CHECK_THAT(refusal({{node("a")}, {drain("b")}}),
             Catch::StartsWith("steps[0].drain.node: there is no Node b"));
}

}  // namespace schedscope::test
