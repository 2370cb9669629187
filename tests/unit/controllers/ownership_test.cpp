#include "controllers/stories.h"

namespace schedscope::test {

namespace {

Draft dumped_pod(const std::string& name) {
  return pod(name).on("a").label("app", "web").label("pod-template-hash", "abc").with(R"({
      "metadata": {"uid": "1", "ownerReferences": [{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-abc", "uid": "2", "controller": true}]},
      "status": {"phase": "Running"}})");
}

}  // namespace

TEST_CASE("a ReplicaSet adopts a matching pod, and releases one that is relabelled") {
  const std::vector cluster{node("a"), pod("stray").label("app", "web"),
                            workload("ReplicaSet", "web", 2)};
  CHECK(placement(play(cluster)) == "a a");
  const Rig rig =
      play(cluster, {patch("Pod", "stray", R"({"metadata": {"labels": {"app": "debug"}}})")});
  CHECK(placement(rig) == "a a a");
  CHECK_FALSE(rig.object("Pod", "default/stray")["metadata"].contains("ownerReferences"));
}

TEST_CASE("scaling down takes pods with no node, then cheap ones") {
  const Draft cheap =
      pod("cheap")
          .label("app", "web")
          .with(
              R"({"metadata": {"annotations": {"controller.kubernetes.io/pod-deletion-cost": "-1"}}})");
  const Rig rig = play(
      {node("a", "3"), pod("dear").label("app", "web"), cheap, pod("plain").label("app", "web"),
       pod("waiting").label("app", "web"), workload("ReplicaSet", "web", 4)},
      {scale("ReplicaSet", "web", 2)});
  CHECK(pod_history(rig, true) == "xwaiting -cheap xcheap");
}

TEST_CASE("scaling down prefers the crowded node") {
  const Rig rig = play({node("a", "2"), node("b", "1"), workload("Deployment", "web", 3)},
                       {scale("Deployment", "web", 2)});
  CHECK(placement(rig) == "a b");
}

TEST_CASE("dependents go with their owner or their namespace") {
  const std::vector cluster{node("a"), pod("bare"), workload("Deployment", "web", 2)};
  const Rig rig = play(cluster, {remove("Deployment", "web")});
  CHECK(placement(rig) == "a");
  CHECK(rig.world().objects().all(Symbol("ReplicaSet")).empty());
  CHECK(rig.warnings().empty());
  CHECK(placement(play(cluster, {remove("Namespace", "default")})).empty());
}

TEST_CASE("a pod whose owner was left out of a dump stays, and its loss is warned of") {
  const Rig rig = play({node("a", "1"), dumped_pod("web-abc-1"), dumped_pod("web-abc-2")},
                       {wait("1h"), remove("Pod", "web-abc-1")});
  CHECK(placement(rig) == "a");
  CHECK_THAT(rig.warnings(), Catch::Contains("nothing replaces the pod"));
}

TEST_CASE("a Deployment dumped without its ReplicaSet duplicates no pod") {
  const Rig rig = play({node("a"), dumped_pod("web-abc-1"), dumped_pod("web-abc-2"),
                        workload("Deployment", "web", 2)});
  CHECK(placement(rig) == "a a");
  CHECK(rig.node_of("web-abc-1") == "a");
  CHECK(rig.node_of("web-abc-2") == "a");
}

}  // namespace schedscope::test
