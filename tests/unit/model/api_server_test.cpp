#include "support/rig.h"

namespace schedscope::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

TEST_CASE("a refusal names the field, the object, the cause and a remedy") {
  CHECK(refusal({{node("a"), pod("web", "1GB")}}) ==
        "cluster[1].spec.containers[0].resources.requests.cpu: Pod default/web: \"1GB\" is not a "
        "quantity; write 1G or 1Gi");
  CHECK(
      refusal({{}, {wait("1s"), apply({node("a"), pod("web").spec(R"({"nodeselector": {}})")})}}) ==
      "steps[1].apply[1].spec.nodeselector: Pod default/web: unknown field \"nodeselector\". Did "
      "you mean \"nodeSelector\"?");
  CHECK_THAT(refusal({{pod("web").spec(R"({"nodeAffinity": {}})")}}),
             Contains("belongs in spec.affinity"));
  CHECK_THAT(refusal({{pod("web").with(R"({"kind": "Pdo"})")}}), Contains("Did you mean \"Pod\"?"));
  CHECK_THAT(refusal({{pod("web")}, {remove("Pod", "wbe")}}),
             StartsWith("steps[0].delete.name: there is no Pod default/wbe"));
  CHECK_THAT(refusal({{}, {wait("10")}}), StartsWith("steps[0].wait: \"10\" is not a duration"));
}

TEST_CASE("an unknown release or gate is refused, and says what to write") {
  CHECK_THAT(refusal({{}, {}, R"({"kubernetes": "1.31"})"}), Contains(R"("1.33", "1.32")"));
  CHECK_THAT(refusal({{}, {}, R"({"featureGates": {"Other": true}})"}),
             Contains(R"(unrecognized feature gate: "Other")"));
  CHECK_THAT(refusal({{}, {}, R"({"featureGates": {"SchedulerQueueingHints": false}})"}),
             Contains("locked"));
}

TEST_CASE("an object from a cluster is taken without admission, and unknown fields only warn") {
  const Rig rig({{node("a"), pod("web").with(R"({"metadata": {"uid": "u"},
      "spec": {"priorityClassName": "unseen", "priority": 7, "fromTheFuture": 1}})")}});
  CHECK(rig.object("Pod", "default/web")["spec"]["priority"] == 7);
  CHECK_FALSE(rig.object("Pod", "default/web")["spec"].contains("tolerations"));
  CHECK_THAT(rig.warnings(), Contains("spec.fromTheFuture"));
}

TEST_CASE("a priority class may follow its pod, but must exist") {
  const Draft urgent = pod("web").spec(R"({"priorityClassName": "high"})");
  CHECK(Rig({{node("a"), urgent, priority_class("high", 9)}})
            .object("Pod", "default/web")["spec"]["priority"] == 9);
  CHECK_THAT(refusal({{urgent}}), Contains("no PriorityClass with name high was found"));
}

TEST_CASE("replicas share a spec only while admission would treat them alike") {
  const Rig rig(
      {{node("a"), pod("x"), pod("y")},
       {apply(priority_class("usual", 5).with(R"({"globalDefault": true})")), apply(pod("z"))}});
  const auto spec_of = [&](const char* key) { return rig.world().objects().find<Pod>(key)->spec; };
  CHECK(spec_of("default/x") == spec_of("default/y"));
  CHECK(spec_of("default/z")->priority == 5);
}

TEST_CASE("a pod's spec can change only as Kubernetes allows") {
  const auto patching = [](const char* spec, const char* settings = kLatestRelease) {
    const Draft web = pod("web").spec(R"({"tolerations": [{"key": "k", "operator": "Exists"}]})");
    return refusal(
        {{node("a"), web}, {patch("Pod", "web", cat(R"({"spec":)", spec, '}'))}, settings});
  };
  const char* resize =
      R"({"containers": [{"name": "app", "resources": {"requests": {"cpu": "2"}}}]})";
  CHECK(patching(resize) == "accepted");
  CHECK_THAT(patching(resize, kOlderRelease), Contains("cannot change"));
  CHECK_THAT(patching(R"({"nodeSelector": {"k": "v"}})"),
             StartsWith("steps[0].patch.merge.spec.nodeSelector"));
  CHECK_THAT(patching(R"({"nodeName": "b"})"), Contains("may not change nodeName"));
  CHECK_THAT(patching(R"({"tolerations": []})"), Contains("can only be added"));
}

TEST_CASE("applying a placed pod again keeps its node") {
  const Rig rig({{node("a"), pod("web")}, {apply(pod("web").label("k", "v"))}});
  CHECK(rig.node_of("web") == "a");
  CHECK(rig.records("attempt").size() == 1);
}

TEST_CASE("what is not modelled and could matter is a warning, and what cannot matter is not") {
  const auto warnings_for = [](const char* manifest) {
    return Rig({{from_json(manifest)}}).warnings();
  };
  CHECK_THAT(
      warnings_for(R"({"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "q"}})"),
      Contains("the kind CronJob is not modelled"));
  CHECK(warnings_for(R"({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "s"}})")
            .empty());
  CHECK_THAT(Rig({{node("a"), node("a")}}).warnings(), Contains("Node a: it is given twice"));
  CHECK_THAT(Rig({{node("a"), pod("web", "500M")}}).warnings(), Contains("millions of cores"));
  CHECK_THAT(Rig({{}, {}, R"({"scheduler": {"extenders": [{"urlPrefix": "x"}]}})"}).warnings(),
             Contains("extenders are not modelled"));
}

TEST_CASE("a disruption budget's percentage is at most 100") {
  const Draft budget = from_json(
      R"({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": {"name": "b"}})");
  CHECK(refusal({{budget.spec(R"({"minAvailable": "100%"})")}}) == "accepted");
  CHECK(refusal({{budget.spec(R"({"minAvailable": 150})")}}) == "accepted");
  CHECK_THAT(refusal({{budget.spec(R"({"maxUnavailable": "101%"})")}}), Contains("over 100%"));
}

TEST_CASE("a Secret's content is never stored") {
  const Rig rig(
      {{from_json(R"({"apiVersion": "v1", "kind": "Secret", "stringData": {"k": "hunter2"},
      "metadata": {"name": "s", "annotations": {"last-applied": "hunter2"}}})")}});
  REQUIRE(rig.object("Secret", "s").is_object());
  CHECK_THAT(rig.object("Secret", "s").dump(), !Contains("hunter2"));
}

TEST_CASE("half of an emoji is read as a replacement character") {
  CHECK(parse_json(R"("a\ud83d \\ud83d \ud83d\ude00")") == "a\uFFFD \\ud83d \U0001F600");
}

}  // namespace
}  // namespace schedscope::test
