#include "plugins/drafts.h"

namespace schedscope::test {
namespace {

Draft spread_over_zones(const std::string& name, std::string_view more = "{}") {
  Json constraint = Json::parse(R"({"maxSkew": 1, "topologyKey": "zone",
    "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {"matchLabels": {"app": "web"}}})");
  constraint.merge_patch(Json::parse(more));
  return app_pod(name, "web")
      .spec(cat(R"({"topologySpreadConstraints": [)", constraint.dump(), "]}"));
}

TEST_CASE("a pod goes to the zone that has fewer of its kind") {
  const Rig rig({{node_in("a", "east"), node_in("b", "west"), app_pod("old", "web").on("a"),
                  app_pod("other", "db").on("b"), spread_over_zones("new")}});
  CHECK(rig.node_of("new") == "b");
  CHECK_FALSE(rig.records("attempt", "new").back().contains("scores"));  // Only b was feasible.
}

TEST_CASE("a zone that takes no pods still counts, unless its taints are honoured") {
  const Draft closed =
      node_in("b", "west").spec(R"({"taints": [{"key": "closed", "effect": "NoSchedule"}]})");
  const auto node_for = [&](std::string_view policy) {
    return Rig({{node_in("a", "east"), closed, app_pod("old", "web").on("a"),
                 spread_over_zones("new", policy)}})
        .node_of("new");
  };
  CHECK(node_for("{}").empty());
  CHECK(node_for(R"({"nodeTaintsPolicy": "Honor"})") == "a");
}

TEST_CASE("with too few zones, minDomains counts the missing ones as empty") {
  const Rig rig({{node_in("a", "east"), app_pod("old", "web").on("a"),
                  spread_over_zones("new", R"({"minDomains": 2})")}});
  CHECK_THAT(rig.message_of("new"),
             Catch::Contains("didn't match pod topology spread constraints."));
}

TEST_CASE("a node without the key is refused") {
  CHECK_THAT(Rig({{node("a"), spread_over_zones("new")}}).message_of("new"),
             Catch::Contains("(missing required label)"));
}

TEST_CASE("only the departure of a pod that counts wakes a pod that would skew the spread") {
  const Rig rig({{node_in("a", "east"), app_pod("old", "web").on("a"),
                  app_pod("other", "db").on("a"), spread_over_zones("new", R"({"minDomains": 2})")},
                 {remove("Pod", "other"), remove("Pod", "old")}});
  CHECK(rig.column("requeue", "new", "step") == Json{2});
  CHECK(rig.node_of("new") == "a");
}

TEST_CASE("ScheduleAnyway scores the emptier zone higher") {
  const Rig rig({{node_in("a", "east"), node_in("b", "west"), app_pod("old", "web").on("a"),
                  spread_over_zones("new", R"({"whenUnsatisfiable": "ScheduleAnyway"})")}});
  CHECK(score_of(rig, "new", "a", "PodTopologySpread") == 0);
  CHECK(score_of(rig, "new", "b", "PodTopologySpread") == 200);
}

}  // namespace
}  // namespace schedscope::test
