#include "controllers/stories.h"
#include "manifest/render.h"
#include "sim/timeline.h"

namespace schedscope::test {

TEST_CASE("a Deployment makes its pods through a ReplicaSet, and reports them") {
  const Rig rig = play({node("a", "2"), workload("Deployment", "web", 3)});
  CHECK(placement(rig) == "- a a");
  Json status = status_of(rig, "Deployment", "web");
  CHECK(status["updatedReplicas"] == 3);
  CHECK(status["readyReplicas"] == 2);
  CHECK(status["unavailableReplicas"] == 1);
  for (const Json& record : rig.records("object"))
    CHECK((record.at("actor") == "user") != record.contains("why"));
}

TEST_CASE("the frame in which a pod starts already shows it in its Deployment's status") {
  Timeline timeline(
      Story{{node("a"), workload("Deployment", "web", 2)}, {}, kAllControllers}.scenario());
  while (timeline.advance()) {
  }
  const World& last = timeline.world_at(timeline.frames().size() - 1);
  CHECK(last.is_settled());
  CHECK(render(*last.objects().find(Symbol("Deployment"),
                                    "default/web"))["status"]["readyReplicas"] == 2);
}

TEST_CASE("a rollout keeps within its strategy") {
  const auto history = [](const char* strategy) {
    const Rig rig = play({node("a", "9"), workload("Deployment", "web", 2).spec(strategy)},
                         {restart("Deployment", "web")});
    CHECK(status_of(rig, "Deployment", "web")["updatedReplicas"] == 2);
    return pod_history(rig);
  };
  CHECK(history("{}") == "+-+-xx");
  CHECK(history(R"({"strategy": {"rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}})") ==
        "-+-+xx");
  CHECK(history(R"({"strategy": {"rollingUpdate": {"maxSurge": "100%"}}})") == "++--xx");
  CHECK(history(R"({"strategy": {"type": "Recreate"}})") == "--xx++");
}

TEST_CASE("a surge rollout stalls on anti-affinity, until a pod may be unavailable") {
  const Draft web =
      with_pod_spec(workload("Deployment", "web", 2), R"({"affinity": {"podAntiAffinity": {
      "requiredDuringSchedulingIgnoredDuringExecution": [
        {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "web"}}}]}}})");
  CHECK(placement(play({node("a"), node("b"), web}, {restart("Deployment", "web")})) == "- a b");
  const Rig fixed =
      play({node("a"), node("b"), web},
           {restart("Deployment", "web"),
            patch("Deployment", "web",
                  R"({"spec": {"strategy": {"rollingUpdate": {"maxUnavailable": 1}}}})")});
  CHECK(placement(fixed) == "a b");
  CHECK(status_of(fixed, "Deployment", "web")["updatedReplicas"] == 2);
}

TEST_CASE("a paused Deployment scales, and does not roll out") {
  const Rig rig = play({node("a"), workload("Deployment", "web", 2)},
                       {patch("Deployment", "web", R"({"spec": {"paused": true}})"),
                        restart("Deployment", "web"), scale("Deployment", "web", 3)});
  CHECK(pod_history(rig) == "+");
  CHECK(status_of(rig, "Deployment", "web")["updatedReplicas"] == 0);
}

TEST_CASE("scaling in mid-rollout is shared in proportion") {
  const Draft web =
      workload("Deployment", "web", 10)
          .spec(R"({"strategy": {"rollingUpdate": {"maxSurge": 3, "maxUnavailable": 2}}})");
  const Rig rig = play({node("a", "32"), web},
                       {apply(with_pod_spec(web, R"({"nodeSelector": {"no": "where"}})")),
                        scale("Deployment", "web", 15)});
  CHECK(status_of(rig, "Deployment", "web")["readyReplicas"] == 11);
  CHECK(status_of(rig, "Deployment", "web")["updatedReplicas"] == 7);
}

TEST_CASE("minReadySeconds paces a rollout") {
  const Rig rig =
      play({node("a"), workload("Deployment", "web", 1).spec(R"({"minReadySeconds": 60})")},
           {restart("Deployment", "web").then_wait("59s")});
  CHECK(pod_history(rig) == "+");
}

TEST_CASE("a rollout finishes without a kubelet") {
  const Rig rig = play({node("a"), workload("Deployment", "web", 2)},
                       {restart("Deployment", "web")}, R"({"controllers": ["workloads"]})");
  CHECK(pod_history(rig) == "+x+x");
}

TEST_CASE("a template that differs only in defaults starts no rollout") {
  const Draft web = workload("Deployment", "web", 1);
  CHECK(pod_history(play({node("a"), web},
                         {apply(with_pod_spec(
                             web, R"({"dnsPolicy": "ClusterFirst", "securityContext": {}})"))}))
            .empty());
}

TEST_CASE("pods that admission refused are made once the cause is fixed") {
  const Draft web =
      with_pod_spec(workload("Deployment", "web", 2), R"({"priorityClassName": "high"})");
  const Rig rig = play({node("a"), web}, {apply(priority_class("high", 10))});
  CHECK(pod_history(rig) == "++");
  CHECK_THAT(rig.warnings(), Catch::Contains("no PriorityClass with name high"));
}

TEST_CASE("more replicas than the limit are bad input") {
  CHECK_THAT(refusal({{workload("Deployment", "web", 2'000'000'000)}, {}, kAllControllers}),
             Catch::StartsWith("cluster[0].spec.replicas") && Catch::Contains("limit of 500000"));
}

}  // namespace schedscope::test
