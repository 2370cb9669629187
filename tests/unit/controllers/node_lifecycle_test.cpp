#include "controllers/stories.h"

namespace schedscope::test {

TEST_CASE("a cordon brings a taint, and moves no pod") {
  const Draft cordon = patch("Node", "a", R"({"spec": {"unschedulable": true}})");
  const Rig rig = play({node("a"), pod("web")}, {cordon});
  CHECK(rig.object("Node", "a")["spec"]["taints"][0]["key"] == "node.kubernetes.io/unschedulable");
  CHECK(rig.node_of("web") == "a");
  CHECK(placement(play({node("a")}, {cordon, apply(pod("web")), uncordon("a")})) == "a");
}

TEST_CASE("NoExecute evicts each pod when its toleration runs out") {
  const auto tolerating = [](const char* name, const char* more) {
    return pod(name).spec(
        cat(R"({"tolerations": [{"key": "bad", "operator": "Exists", "effect": "NoExecute")", more,
            "}]}"));
  };
  const std::vector cluster{node("a"), pod("plain"),
                            tolerating("patient", R"(, "tolerationSeconds": 60)"),
                            tolerating("immune", "")};
  const Draft taint =
      patch("Node", "a", R"({"spec": {"taints": [{"key": "bad", "effect": "NoExecute"}]}})");
  CHECK(pod_history(play(cluster, {taint}), true) == "-plain xplain -patient xpatient");
  CHECK(pod_history(play(cluster, {taint.then_wait("59s"), apply(node("a")), wait("1h")}), true) ==
        "-plain xplain");
}

TEST_CASE("the pods of an unreachable node are replaced after five minutes, and linger") {
  const std::vector cluster{node("a"), workload("Deployment", "web", 1),
                            workload("StatefulSet", "db", 1)};
  const Rig rig = play(cluster, {apply(node("b")), set_ready("a", "Unknown")});
  CHECK(placement(rig) == "a a b");
  CHECK(time_in_last_step(rig) / kMinute == 5);
  CHECK(placement(play(
            cluster, {apply(node("b")), set_ready("a", "Unknown"), remove("Node", "a")})) == "b b");
}

TEST_CASE("a node that comes back in time keeps its pods") {
  const Rig rig = play({node("a"), workload("Deployment", "web", 1)},
                       {apply(node("b")), set_ready("a", "False").then_wait("4m"),
                        set_ready("a", "True"), wait("1h")});
  CHECK(pod_history(rig).empty());
  CHECK(status_of(rig, "Deployment", "web")["readyReplicas"] == 1);
}

TEST_CASE("a node that is given as not ready gets no pod") {
  const Draft down =
      node("a").with(R"({"status": {"conditions": [{"type": "Ready", "status": "False"}]}})");
  CHECK(placement(play({down, pod("web")})) == "-");
}

TEST_CASE("nothing is evicted while no node is ready") {
  CHECK(pod_history(play({node("a"), pod("web")}, {set_ready("a", "False"), wait("1h")})).empty());
}

TEST_CASE("a pod on a node that the input lacks is left alone") {
  CHECK(placement(play({pod("web").on("elsewhere")}, {wait("1h")})) == "elsewhere");
}

TEST_CASE("a step settles although evicted pods keep coming back") {
  const Draft web = with_pod_spec(
      workload("Deployment", "web", 1),
      R"({"tolerations": [{"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 60}]})");
  const Rig rig = play(
      {node("a"), web},
      {patch("Node", "a", R"({"spec": {"taints": [{"key": "bad", "effect": "NoExecute"}]}})")});
  CHECK(pod_history(rig) == "-+x");
}

TEST_CASE("a step in which pods are evicted faster than they stop is cut short") {
  const Draft web = with_pod_spec(
      workload("Deployment", "web", 1),
      R"({"tolerations": [{"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 1}]})");
  const Rig rig = play(
      {node("a", "100"), web},
      {patch("Node", "a", R"({"spec": {"taints": [{"key": "bad", "effect": "NoExecute"}]}})")});
  CHECK_THAT(rig.warnings(), Catch::Contains("Step 1 never settles"));
  CHECK(time_in_last_step(rig) < kHour);
}

}  // namespace schedscope::test
