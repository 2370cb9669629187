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

constexpr const char* kWithNumbers = R"({"kubernetes": "1.36", "controllers": ["node-lifecycle"],
    "featureGates": {"TaintTolerationComparisonOperators": true}})";

std::string rating(const std::string& value, const std::string& effect = "NoSchedule") {
  return cat(R"({"spec": {"taints": [{"key": "sla", "value": ")", value, R"(", "effect": ")",
             effect, R"("}]}})");
}

Draft bounded(const std::string& name, const std::string& op) {
  return pod(name).spec(
      cat(R"({"tolerations": [{"key": "sla", "value": "900", "operator": ")", op, R"("}]})"));
}

TEST_CASE("Gt and Lt compare a taint's value as a number, and never cover an equal one") {
  const auto fits = [](const std::string& value, const std::string& op) {
    const Rig rig({{node("a").with(rating(value)), bounded("web", op)}, {}, kWithNumbers});
    return rig.node_of("web") == "a";
  };
  CHECK(fits("1000", "Gt"));
  CHECK(fits("99", "Lt"));
  for (const char* value : {"900", "0950", "095", "high", ""}) {
    CHECK_FALSE(fits(value, "Gt"));
    CHECK_FALSE(fits(value, "Lt"));
  }
}

TEST_CASE("a pod is evicted when a NoExecute taint leaves its range") {
  const auto is_evicted_at = [](const std::string& value) {
    const Rig rig({{node("a").with(rating("950", "NoExecute")), bounded("web", "Gt").on("a")},
                   {patch("Node", "a", rating(value, "NoExecute"))},
                   kWithNumbers});
    return rig.object("Pod", "default/web").is_null();
  };
  CHECK_FALSE(is_evicted_at("901"));
  CHECK(is_evicted_at("900"));
}

TEST_CASE("pods with Gt and Lt of the same bound count different nodes for their spread") {
  const auto spreading = [](const Draft& draft) {
    return draft.label("app", "web").spec(R"({"topologySpreadConstraints": [{"maxSkew": 1,
        "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule",
        "nodeTaintsPolicy": "Honor", "labelSelector": {"matchLabels": {"app": "web"}}}]})");
  };
  const Rig rig({{node("high").with(rating("950")), node("low").with(rating("850")),
                  spreading(bounded("low-1", "Lt")), spreading(bounded("high-1", "Gt")),
                  spreading(bounded("high-2", "Gt")), spreading(bounded("high-3", "Gt"))},
                 {},
                 kWithNumbers});
  CHECK(rig.node_of("high-3") == "high");
}

TEST_CASE("without its gate, Gt is refused by name") {
  CHECK_THAT(refusal({{bounded("web", "Gt")}, {}, R"({"kubernetes": "1.36"})"}),
             Catch::Contains("needs the feature gate TaintTolerationComparisonOperators"));
}

}  // namespace
}  // namespace schedscope::test
