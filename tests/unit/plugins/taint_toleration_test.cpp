#include "plugins/drafts.h"

namespace schedscope::test {
namespace {

Draft tainted(const std::string& name, const std::string& effect) {
  return node(name).spec(
      cat(R"({"taints": [{"key": "team", "value": "data", "effect": ")", effect, R"("}]})"));
}

TEST_CASE("a taint keeps out a pod that tolerates another value") {
  const Rig rig({{tainted("a", "NoSchedule"),
                  pod("web").spec(R"({"tolerations": [{"key": "team", "value": "shop"}]})"),
                  pod("db").spec(R"({"tolerations": [{"key": "team", "value": "data"}]})")}});
  CHECK(rig.column("attempt", "web", "rejectedBy") == Json::parse(R"([["TaintToleration"]])"));
  CHECK(rig.node_of("db") == "a");
}

TEST_CASE("the message names the taint in 1.32, and not in 1.34") {
  const std::vector cluster{tainted("a", "NoExecute"), pod("web")};
  CHECK_THAT(Rig({cluster}).message_of("web"), Catch::Contains("had untolerated taint(s)"));
  CHECK_THAT(Rig({.cluster = cluster, .settings = kOlderRelease}).message_of("web"),
             Catch::Contains("had untolerated taint {team: data}"));
}

TEST_CASE("a PreferNoSchedule taint only costs a node its score") {
  const Rig rig({{tainted("a", "PreferNoSchedule"), node("b"), pod("web")}});
  CHECK(score_of(rig, "web", "a", "TaintToleration") == 0);
  CHECK(score_of(rig, "web", "b", "TaintToleration") == 300);
}

TEST_CASE("a pod sleeps through a new tainted node, and wakes when a taint goes") {
  const Rig rig(
      {{tainted("a", "NoSchedule"), pod("web")},
       {apply(tainted("b", "NoSchedule")), patch("Node", "b", R"({"spec": {"taints": null}})")}});
  CHECK(wake_ups_of(rig, "web") == Json{"NodeUpdateNodeTaint"});
  CHECK(rig.node_of("web") == "b");
}

}  // namespace
}  // namespace schedscope::test
