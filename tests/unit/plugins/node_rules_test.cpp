#include "plugins/drafts.h"
#include "scheduler/trial.h"

namespace schedscope::test {
namespace {

TEST_CASE("a pod with a node selector wakes only for a node that comes to match") {
  const Rig rig({{node_in("a", "east"), pod("web").spec(R"({"nodeSelector": {"zone": "west"}})")},
                 {apply(node_in("b", "north")),
                  patch("Node", "b", R"({"metadata": {"labels": {"zone": "west"}}})")}});
  CHECK(wake_ups_of(rig, "web") == Json{"NodeUpdateNodeLabel"});
  CHECK(rig.node_of("web") == "b");
}

TEST_CASE("a host port is free again when its own pod goes") {
  const auto listening = [](const std::string& name, int port) {
    Draft draft = pod(name);
    draft.json["spec"]["containers"][0]["ports"][0] = {{"containerPort", 80}, {"hostPort", port}};
    return draft;
  };
  const Rig rig({{node("a"), listening("old", 80).on("a"), listening("other", 81).on("a"),
                  listening("new", 80)},
                 {remove("Pod", "other"), remove("Pod", "old")}});
  CHECK(rig.column("requeue", "new", "step") == Json{2});
  CHECK(rig.node_of("new") == "a");
}

TEST_CASE("a pod goes to the node that it prefers, if it can") {
  const Draft web = pod("web").spec(R"({"affinity": {"nodeAffinity": {
      "preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1, "preference": {
        "matchExpressions": [{"key": "zone", "operator": "In", "values": ["west"]}]}}]}}})");
  CHECK(Rig({{node_in("a", "east"), node_in("b", "west"), web}}).node_of("web") == "b");
  CHECK(Rig({{node_in("a", "east"), web}}).node_of("web") == "a");
}

TEST_CASE("uncordoning a node wakes the pod that it rejected") {
  const Rig rig({{node("a").cordoned(), pod("web")}, {uncordon("a")}});
  CHECK(wake_ups_of(rig, "web") == Json{"NodeUpdateNodeTaint"});
  CHECK(rig.node_of("web") == "a");
}

TEST_CASE("a pod that tolerates a cordon goes to a cordoned node") {
  const Draft agent = pod("agent").spec(
      R"({"tolerations": [{"key": "node.kubernetes.io/unschedulable", "operator": "Exists"}]})");
  CHECK(Rig({{node("a").cordoned(), agent}}).node_of("agent") == "a");
}

TEST_CASE("a pod that names its node fits no other") {
  const Rig rig({{node("a"), node("b"), pod("web").on("a")}});
  Trial trial(rig.world().scheduler(), rig.world().objects(), 0);
  const Pod& web = *rig.world().objects().find<Pod>("default/web");
  CHECK_FALSE(trial.why_not_on(web, Symbol("a")));
  CHECK(trial.why_not_on(web, Symbol("b")).value().plugin == "NodeName");
}

TEST_CASE("a node that has the pod's image scores higher") {
  const Draft stocked =
      node("b").with(R"({"status": {"images": [{"names": ["app:1"], "sizeBytes": 1048576000}]}})");
  const Rig rig({{node("a"), stocked, pod("web")}});
  CHECK(score_of(rig, "web", "a", "ImageLocality") == 0);
  // Half of the nodes have it, so it counts as 500 MiB, on a scale from 23 to 1,000.
  CHECK(score_of(rig, "web", "b", "ImageLocality") == 48);
}

TEST_CASE("a gated pod is not tried until its last gate is removed") {
  const Rig rig(
      {{node("a"), pod("web").spec(R"({"schedulingGates": [{"name": "x"}, {"name": "y"}]})")},
       {patch("Pod", "web", R"({"spec": {"schedulingGates": [{"name": "y"}]}})"),
        patch("Pod", "web", R"({"spec": {"schedulingGates": []}})")}});
  CHECK(rig.column("attempt", "web", "step") == Json{2});
}

TEST_CASE("binding writes the chosen node into the pod") {
  CHECK(Rig({{node("a"), pod("web")}}).object("Pod", "default/web")["spec"]["nodeName"] == "a");
}

}  // namespace
}  // namespace schedscope::test
