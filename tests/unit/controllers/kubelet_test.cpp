#include "controllers/stories.h"

namespace schedscope::test {

namespace {

Draft resize_cpu(const std::string& name, const std::string& cpu) {
  return patch(
      "Pod", name,
      cat(R"({"spec": {"containers": [{"name": "app", "resources": {"requests": {"cpu": ")", cpu,
          R"("}}}]}})"));
}

}  // namespace

TEST_CASE("a pod that finishes frees its place") {
  const Draft batch = pod("batch").with(
      R"({"metadata": {"annotations": {"schedscope.dev/run-time": "90s"}}, "spec": {"restartPolicy": "Never"}})");
  const Rig rig = play({node("a", "1"), batch, pod("next")});
  CHECK(status_of(rig, "Pod", "batch")["phase"] == "Succeeded");
  CHECK(status_of(rig, "Pod", "next")["phase"] == "Running");
  CHECK(status_of(rig, "Pod", "next")["startTime"] == "2026-01-01T00:01:31Z");
}

TEST_CASE("a graceful delete takes the grace period") {
  const Rig rig = play({node("a"), pod("web")},
                       {remove("Pod", "web").with(R"({"delete": {"graceful": true}})")});
  CHECK(pod_history(rig) == "-x");
  CHECK(time_in_last_step(rig) / kSecond == 30);
  CHECK(time_in_last_step(
            play({node("a"), pod("web")},
                 {remove("Pod", "web").with(R"({"delete": {"gracePeriodSeconds": 5}})")})) /
            kSecond ==
        5);
}

TEST_CASE("the kubelet refuses a nodeName pod that does not fit") {
  const Rig rig = play({node("a", "2"), pod("first")},
                       {apply(pod("big", "2").on("a")),
                        apply(pod("picky").on("a").spec(R"({"nodeSelector": {"disk": "ssd"}})"))});
  Json status = status_of(rig, "Pod", "big");
  CHECK(status["phase"] == "Failed");
  CHECK(status["reason"] == "OutOfcpu");
  CHECK(status["message"] ==
        "Pod was rejected: Node didn't have enough resource: cpu, requested: 2000, used: 1000, "
        "capacity: 2000");
  CHECK(status_of(rig, "Pod", "picky")["reason"] == "NodeAffinity");
}

TEST_CASE("an owner whose pods are refused stops making them, until the node changes") {
  const Draft web = with_pod_spec(workload("Deployment", "web", 1), R"({"nodeName": "a"})");
  const Rig rig = play({node("a", "500m"), web}, {wait("1h"), apply(node("a", "2"))});
  CHECK(rig.report().at("pods").size() == 6);
  CHECK(status_of(rig, "Deployment", "web")["readyReplicas"] == 1);
  CHECK_THAT(rig.warnings(), Catch::Contains("keeps refusing its pods"));
}

TEST_CASE("a resize that does not fit waits for room, or forever") {
  const std::vector cluster{node("a", "4"), pod("web"), pod("other", "2")};
  const auto pending = [](const Rig& rig) {
    return status_of(rig, "Pod", "web")["conditions"].back().value("reason", "");
  };
  CHECK(pending(play(cluster, {resize_cpu("web", "3")})) == "Deferred");
  const Rig infeasible = play(cluster, {resize_cpu("web", "5"), apply(pod("small"))});
  CHECK(pending(infeasible) == "Infeasible");
  CHECK(infeasible.node_of("small") == "a");
  const Rig done = play(cluster, {resize_cpu("web", "3"), remove("Pod", "other")});
  CHECK(pending(done).empty());
  CHECK(status_of(done, "Pod", "web")["containerStatuses"][0]["allocatedResources"]["cpu"] == "3");
}

}  // namespace schedscope::test
