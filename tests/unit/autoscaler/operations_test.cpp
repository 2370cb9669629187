#include "drafts.h"

namespace schedscope::test {
namespace {

Draft zone_step(const char* action, const char* zone) {
  Draft step;
  step.json[action]["zone"] = zone;
  return step;
}

Draft upgrade_step(std::string_view limits = {}) {
  return from_json(cat(R"({"upgradeGroup": {"name": "g")", limits, "}}"));
}

// "+g-3 -g-1": the nodes that came and went after step 0.
std::string node_history(const Rig& rig) {
  std::vector<std::string> entries;
  for (const Json& record : rig.records("object")) {
    if (record["step"] == 0 || record["object"]["kind"] != "Node" || record["verb"] == "updated")
      continue;
    entries.push_back((record["verb"] == "created" ? "+" : "-") +
                      record["object"].value("name", ""));
  }
  return join(entries, " ");
}

}  // namespace

using Catch::Contains;

TEST_CASE("plain nodes lose their pods five minutes after their zone") {
  const std::vector cluster{node("a").label("topology.kubernetes.io/zone", "a"),
                            node("b").label("topology.kubernetes.io/zone", "b"),
                            deployment("web", 2)};
  const Rig rig = play(cluster, {zone_step("loseZone", "a")});
  CHECK(placement(rig) == "a b b");  // The old pod never finishes terminating.
  CHECK(time_in_last_step(rig) / kSecond == 300);
  CHECK(placement(play(cluster, {zone_step("loseZone", "a"), zone_step("restoreZone", "a")})) ==
        "b b");
  CHECK_THAT(refusal({cluster, {zone_step("loseZone", "c")}}), Contains("use one of a, b"));
  CHECK_THAT(refusal({cluster, {zone_step("restoreZone", "a")}}), Contains("is not lost"));
  CHECK_THAT(Rig({cluster, {zone_step("loseZone", "a")}}).warnings(), Contains("node-lifecycle"));
}

TEST_CASE("the autoscaler replaces a lost zone's room in the other zones") {
  const std::vector cluster{node_group("g", R"("size": 3, "max": 9, "zones": ["a", "b", "c"])"),
                            deployment("web", 3, "3")};
  CHECK(nodes_in(autoscale(cluster, {zone_step("loseZone", "a")})) == "g-1/a g-2/b g-3/c g-4/b");
  const Rig later = autoscale(cluster, {zone_step("loseZone", "a").then_wait("1h")});
  CHECK(nodes_in(later) == "g-2/b g-3/c g-4/b");
  CHECK(placement(later) == "g-2 g-3 g-4");
}

TEST_CASE("no node comes up in a lost zone, until it is back") {
  const std::vector cluster{node_group("g", R"("size": 0, "max": 9, "zones": ["a", "b"])")};
  const Draft tied = pod("db").spec(R"({"nodeSelector": {"topology.kubernetes.io/zone": "a"}})");
  std::vector steps{apply(tied).then_wait("30s"), zone_step("loseZone", "a")};
  const Rig rig = autoscale(cluster, steps);
  CHECK(node_count(rig) == 0);
  CHECK(rig.report()["nodeGroups"]["pending"][0]["verdicts"][0]["outcome"] == "zoneLost");
  steps.push_back(zone_step("restoreZone", "a"));
  CHECK(nodes_in(autoscale(cluster, steps)) == "g-2/a");
}

TEST_CASE("the autoscaler stops when too many nodes are down") {
  const Rig rig = autoscale(
      {node_group("g", R"("size": 8, "max": 20, "zones": ["a", "b"])"), deployment("web", 8, "3")},
      {zone_step("loseZone", "a")});
  CHECK(node_count(rig) == 8);
  CHECK(pending_count(rig) == 4);
  CHECK(rig.report()["nodeGroups"]["haltedCode"] == "Autoscaler.ClusterUnhealthy");
}

TEST_CASE("an upgrade replaces each node in its zone, within its limits") {
  const auto [limits, history] = GENERATE(table<const char*, const char*>({
      {"", "+g-4 -g-1 +g-5 -g-2 +g-6 -g-3"},
      {R"(, "maxSurge": "100%")", "+g-4 +g-5 +g-6 -g-1 -g-2 -g-3"},
      {R"(, "maxSurge": 0, "maxUnavailable": 1)", "-g-1 +g-4 -g-2 +g-5 -g-3 +g-6"},
  }));
  const Rig rig = autoscale(
      {node_group("g", R"("size": 3, "zones": ["a", "b"])"), deployment("web", 3)},
      {patch("NodeGroup", "g", R"({"spec": {"template": {"metadata": {"labels": {"v": "2"}}}}})"),
       upgrade_step(limits)});
  CHECK(node_history(rig) == history);
  CHECK(nodes_in(rig) == "g-4/a g-5/b g-6/a");
  CHECK(rig.object("Node", "g-4")["metadata"]["labels"]["v"] == "2");
  CHECK(pending_count(rig) == 0);
  CHECK(decisions(rig, "upgraded").size() == 1);
  CHECK(rig.warnings().empty());
}

TEST_CASE("a budget stalls an upgrade, which goes on once it is loosened") {
  const std::vector cluster{node_group("g", R"("size": 2)"), deployment("web", 2),
                            budget_for("web", R"({"minAvailable": 2})")};
  const Rig rig = autoscale(cluster, {upgrade_step()});
  CHECK(nodes_in(rig) == "g-1 g-2 g-3");
  const Json stall = decisions(rig, "upgradeStalled").at(0);
  CHECK(stall["nodes"][0] == "g-1");
  CHECK_THAT(stall["message"].dump(), Contains("0 of 2") && Contains("will never allow"));
  CHECK_THAT(rig.warnings(), Contains("upgrade of g"));
  CHECK(rig.report()["nodeGroups"]["groups"][0]["upgrade"]["waitsFor"]["stalled"] == true);

  const Draft loosen = patch("PodDisruptionBudget", "web", R"({"spec": {"minAvailable": 1}})");
  CHECK(nodes_in(autoscale(cluster, {upgrade_step(), loosen})) == "g-3 g-4");
  CHECK_THAT(refusal({cluster, {upgrade_step(), upgrade_step()}, kAllControllers}),
             Contains("has not ended"));
}

TEST_CASE("an upgrade names the Pending pod that holds a budget") {
  const Rig rig = autoscale({node_group("g", R"("size": 1)"), deployment("web", 2),
                             budget_for("web", R"({"maxUnavailable": 1})")},
                            {upgrade_step(R"(, "maxSurge": 0, "maxUnavailable": 1)")});
  CHECK_THAT(decisions(rig, "upgradeStalled").at(0)["message"].dump(), Contains("is Pending"));
}

TEST_CASE("an upgrade moves a lost zone's nodes to the others") {
  const Rig rig =
      autoscale({node_group("g", R"("size": 2, "zones": ["a", "b"])"), deployment("web", 2)},
                {zone_step("loseZone", "a"), upgrade_step()});
  CHECK(nodes_in(rig) == "g-3/b g-4/b");
}

TEST_CASE("a bad upgrade is refused") {
  const std::vector cluster{node_group("g", R"("size": 1)")};
  CHECK_THAT(refusal({cluster, {upgrade_step(R"(, "maxSurge": 0)")}}), Contains("both 0"));
  CHECK_THAT(refusal({{}, {upgrade_step()}}), Contains("upgradeGroup.name"));
}

}  // namespace schedscope::test
