// What the stories of the real control plane cannot show: long times, lost nodes, dumps with gaps.

#include "controllers/stories.h"

namespace schedscope::test {

namespace {

using Catch::Contains;

Draft team_quota(std::string_view hard) {
  return from_json(R"({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "team"}})")
      .spec(cat(R"({"hard": )", hard, "}"));
}

Json quota_used(const Rig& rig) { return status_of(rig, "ResourceQuota", "team")["used"]; }

Draft with_uid(const Draft& object) {
  return object.with(
      cat(R"({"metadata": {"uid": "uid-)", object.json["metadata"].value("name", ""), R"("}})"));
}

}  // namespace

TEST_CASE("an owner that a quota refuses forever lets the step end, with one record and warning") {
  for (const char* length : {"", "8000h"}) {
    std::vector<Draft> steps;
    if (*length != 0) steps.push_back(wait(length));
    const Rig rig =
        play({node("a"), workload("Deployment", "web", 3), team_quota(R"({"pods": 1})")}, steps);
    CHECK(placement(rig) == "a");
    CHECK(rig.records("refusal").size() == 1);
    REQUIRE(rig.report()["warnings"].size() == 1);
    CHECK_THAT(rig.warnings(), Contains("ReplicaSet default/web-") &&
                                   Contains("requested: pods=1, used: pods=1, limited: pods=1"));
  }
}

TEST_CASE("a raised quota is noticed at the owner's next retry, and no sooner") {
  const std::vector cluster{node("a"), team_quota(R"({"pods": 0})"),
                            workload("ReplicaSet", "web", 1)};
  const Draft raise = apply(team_quota(R"({"pods": 1})"));
  // Tries come at 5 ms times 1, 3, 7 and so on, and from 1310.715 s they are 1000 s apart.
  for (const auto& [stall, retry] : {std::pair{"1m", 81}, {"1h", 4310}}) {
    const Rig rig = play(cluster, {wait(stall), raise});
    CHECK(rig.records("attempt").at(0)["time"].get<Millis>() / kSecond == retry);
    CHECK(rig.warnings().empty());
    CHECK(placement(play(cluster, {wait(stall), raise.then_wait("20s")})).empty());
  }
}

TEST_CASE("an owner stops after the first batch that has a refusal") {
  const Rig rig =
      play({node("a", "32"), team_quota(R"({"pods": 4})"), workload("ReplicaSet", "web", 20)});
  const Json& events = rig.report()["events"];
  // Of the batches 1, 2 and 4, the last three pods; then the first of the sync that the others
  // cause.
  CHECK(std::ranges::count_if(events, [&](const Json& event) {
          return event["reason"] == "FailedCreate" && event["firstTime"] == events[0]["firstTime"];
        }) == 3 + 1);
}

TEST_CASE("a refused pod of the user's is a warning, whatever the order and the controllers") {
  const Rig rig({{node("a"), pod("one"), pod("two"), team_quota(R"({"cpu": "1500m"})")},
                 {apply(pod("three")), apply(pod("small", "500m"))}});
  CHECK(placement(rig) == "a a");
  CHECK(rig.column("refusal", "", "step") == Json{0, 1});
  CHECK(rig.report()["warnings"].size() == 2);
  CHECK(quota_used(rig) == Json{{"cpu", "1500m"}});
}

TEST_CASE("a dump's quota keeps the use of what the dump lacks") {
  const Draft dumped =
      with_uid(team_quota(R"({"pods": 4})")).with(R"({"status": {"used": {"pods": "3"}}})");
  const std::vector cluster{node("a"), pod("new"), pod("too-many"), with_uid(pod("old").on("a")),
                            dumped};
  const Rig rig({cluster});
  CHECK(quota_used(rig)["pods"] == "4");
  CHECK(rig.records("refusal").at(0)["object"]["name"] == "too-many");
  const Draft raise = patch("ResourceQuota", "team", R"({"spec": {"hard": {"pods": 9}}})");
  CHECK(quota_used(Rig({cluster, {remove("Pod", "old"), raise}}))["pods"] == "3");
}

TEST_CASE("a dump's pods are never refused, though they are over its quota") {
  const Rig rig({{node("a"), with_uid(team_quota(R"({"pods": 1})")), with_uid(pod("one")),
                  with_uid(pod("two"))}});
  CHECK(placement(rig) == "a a");
  CHECK(quota_used(rig)["pods"] == "2");
}

TEST_CASE("a pod that stays on a lost node frees its quota after twice its grace period") {
  const Rig rig = play({node("a"), team_quota(R"({"pods": 1})"), workload("ReplicaSet", "web", 1)},
                       {apply(node("b")), set_ready("a", "Unknown")});
  CHECK(placement(rig) == "a b");
  CHECK(quota_used(rig)["pods"] == "1");
  CHECK(time_in_last_step(rig) / kSecond == 300 + 81 + 1);
}

TEST_CASE("a quota counts the node ports and load balancers of Services") {
  const auto service = [](const char* name, const char* type) {
    return from_json(cat(R"({"apiVersion": "v1", "kind": "Service", "metadata": {"name": ")", name,
                         R"("}, "spec": {"type": ")", type,
                         R"(", "ports": [{"name": "a", "port": 1}, {"name": "b", "port": 2}]}})"));
  };
  const Rig rig(
      {{team_quota(R"({"services": 9, "services.nodeports": 9, "services.loadbalancers": 1})"),
        service("in", "ClusterIP"), service("side", "NodePort"), service("out", "LoadBalancer"),
        service("more", "LoadBalancer")}});
  CHECK(quota_used(rig) ==
        Json{{"services", "3"}, {"services.nodeports", "4"}, {"services.loadbalancers", "1"}});
}

TEST_CASE("a quota that is written wrongly is refused, with its place") {
  const auto fault = [](const Draft& quota) { return refusal({{quota}}); };
  const Draft pods = team_quota(R"({"pods": 1})");
  CHECK_THAT(fault(team_quota(R"({"request.cpu": 1})")),
             Contains(R"(Did you mean "requests.cpu"?)"));
  CHECK_THAT(fault(team_quota(R"({"pods": -1})")), Contains("spec.hard.pods"));
  CHECK_THAT(fault(team_quota(R"({"count/jobs.batch": "1.5"})")), Contains("whole"));
  CHECK_THAT(fault(team_quota(R"({"cpu": 1})").spec(R"({"scopes": ["BestEffort"]})")),
             Contains("spec.scopes[0]") && Contains("cannot limit cpu"));
  CHECK_THAT(fault(pods.spec(R"({"scopes": ["Terminating", "NotTerminating"]})")),
             Contains("spec.scopes[1]"));
  CHECK_THAT(fault(pods.spec(R"({"scopeSelector": {"matchExpressions": [
                       {"scopeName": "BestEffort", "operator": "DoesNotExist"}]}})")),
             Contains("use the operator Exists"));
  CHECK_THAT(refusal({{pods}, {apply(pods.spec(R"({"scopes": ["BestEffort"]})"))}}),
             Contains("spec.scopes"));
  CHECK_THAT(Rig({{team_quota(R"({"limits.example.com/gpu": 1})")}}).warnings(),
             Contains("write requests.example.com/gpu"));
}

}  // namespace schedscope::test
