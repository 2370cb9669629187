#include "controllers/stories.h"

namespace schedscope::test {

TEST_CASE("a DaemonSet has the scheduler place a pod on each node that suits") {
  const Draft tainted = node("c").spec(R"({"taints": [{"key": "gpu", "effect": "NoSchedule"}]})");
  const Rig rig = play({node("a"), node("b").cordoned(), tainted, workload("DaemonSet", "agent")},
                       {apply(node("d", "500m"))});
  CHECK(placement(rig) == "- a b");
  CHECK(status_of(rig, "DaemonSet", "agent")["desiredNumberScheduled"] == 3);
  CHECK(status_of(rig, "DaemonSet", "agent")["numberReady"] == 2);
}

TEST_CASE("a DaemonSet leaves a node that loses its label") {
  const Draft agent =
      with_pod_spec(workload("DaemonSet", "agent"), R"({"nodeSelector": {"disk": "ssd"}})");
  const Rig rig = play({node("a").label("disk", "ssd"), node("b").label("disk", "ssd"), agent},
                       {patch("Node", "a", R"({"metadata": {"labels": {"disk": null}}})")});
  CHECK(placement(rig) == "b");
}

TEST_CASE("a DaemonSet rolls one node at a time") {
  const Draft agent = workload("DaemonSet", "agent");
  CHECK(pod_history(play({node("a"), node("b"), agent}, {restart("DaemonSet", "agent")})) ==
        "-x+-x+");
  const Draft surging =
      agent.spec(R"({"updateStrategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}})");
  CHECK(pod_history(play({node("a"), node("b"), surging}, {restart("DaemonSet", "agent")})) ==
        "+-+-xx");
}

}  // namespace schedscope::test
