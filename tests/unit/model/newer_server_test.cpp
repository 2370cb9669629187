// What the API server does to pods from 1.35 on, and how a resized pod is counted.

#include "support/rig.h"

namespace schedscope::test {
namespace {

constexpr const char* kZone = "topology.kubernetes.io/zone";

std::string on_release(const char* release) { return cat(R"({"kubernetes": ")", release, R"("})"); }

Json zone_of(const Rig& rig, const std::string& pod) {
  return rig.object("Pod", "default/" + pod)["metadata"]["labels"][kZone];
}

std::int64_t millicores_of(const Draft& counted, const char* release) {
  const Rig rig({{node("a", "16"), counted.on("a")}, {}, on_release(release)});
  return rig.world().objects().find<Pod>("default/web")->request().total.milli_cpu;
}

TEST_CASE("from 1.35 a pod takes its node's zone, however it got there, and keeps it") {
  const Draft early = pod("early").on("a").label(kZone, "own");
  Story story{
      {early, node("a").label(kZone, "east"), pod("bound")},
      {apply(pod("late").on("a")), apply(node("a").label(kZone, "west")), apply(pod("bound"))},
      on_release("1.35")};
  const Rig rig(story);
  for (const char* name : {"early", "bound", "late"}) CHECK(zone_of(rig, name) == "east");
  story.settings = on_release("1.34");
  CHECK(zone_of(Rig(story), "early") == "own");
  CHECK(zone_of(Rig(story), "bound").is_null());
}

TEST_CASE("from 1.35 binding clears a nomination") {
  Story story{{node("a"), pod("web").with(R"({"status": {"nominatedNodeName": "a"}})")}};
  CHECK(Rig(story).object("Pod", "default/web")["status"].contains("nominatedNodeName"));
  story.settings = on_release("1.35");
  CHECK_FALSE(Rig(story).object("Pod", "default/web")["status"].contains("nominatedNodeName"));
}

TEST_CASE("1.36 refuses a resize beyond the whole node in the real server's words") {
  const Draft grow = patch("Pod", "web", R"({"spec": {"containers": [
      {"name": "app", "resources": {"requests": {"cpu": "5"}}}]}})");
  CHECK_THAT(refusal({{node("a"), pod("web").on("a")}, {grow}, on_release("1.36")}),
             Catch::Contains("resources: cpu, requested: 5000, allocatable: 4000"));
}

TEST_CASE("from 1.36 a pod-level request counts at the size in force") {
  const Draft shrinking = pod("web").with(R"({"spec": {"resources": {"requests": {"cpu": "2"}}},
      "status": {"resources": {"requests": {"cpu": "3"}}, "allocatedResources": {"cpu": "2"}}})");
  CHECK(millicores_of(shrinking, "1.35") == 2000);
  CHECK(millicores_of(shrinking, "1.36") == 3000);
  const Draft infeasible = shrinking.with(R"({"spec": {"resources": {"requests": {"cpu": "9"}}},
      "status": {"conditions": [
          {"type": "PodResizePending", "status": "True", "reason": "Infeasible"}]}})");
  CHECK(millicores_of(infeasible, "1.36") == 3000);
}

TEST_CASE("a kubelet carries out a pod-level resize, and the room that it frees wakes a pod") {
  const Rig rig(
      {{node("a").with(R"({"status": {
                      "declaredFeatures": ["InPlacePodLevelResourcesVerticalScaling"]}})"),
        pod("web").on("a").spec(R"({"resources": {"requests": {"cpu": "4"}}})"), pod("db")},
       {patch("Pod", "web", R"({"spec": {"resources": {"requests": {"cpu": "2"}}}})")},
       R"({"kubernetes": "1.36", "controllers": ["kubelet"]})"});
  CHECK(rig.object("Pod", "default/web")["status"]["allocatedResources"]["cpu"] == "2");
  CHECK(rig.node_of("db") == "a");
}

TEST_CASE("in 1.37 cpu that moves from one container to another is not counted twice") {
  const Draft swapping = pod("web").with(R"({
      "spec": {"containers": [{"name": "x", "image": "x", "resources": {"requests": {"cpu": "3"}}},
                              {"name": "y", "image": "y", "resources": {"requests": {"cpu": "1"}}}]},
      "status": {"containerStatuses": [{"name": "x", "resources": {"requests": {"cpu": "1"}}},
                                       {"name": "y", "resources": {"requests": {"cpu": "3"}}}]}})");
  CHECK(millicores_of(swapping, "1.36") == 6000);
  CHECK(millicores_of(swapping, "1.37") == 4000);
  const Draft with_totals = swapping.with(
      R"({"status": {"resources": {"requests": {"cpu": "5"}}, "allocatedResources": {"cpu": "4"}}})");
  CHECK(millicores_of(with_totals, "1.37") == 5000);
}

TEST_CASE("in 1.37 pod-level defaults see what a LimitRange has added") {
  const Draft range = from_json(R"({"apiVersion": "v1", "kind": "LimitRange",
      "metadata": {"name": "r"},
      "spec": {"limits": [{"type": "Container", "defaultRequest": {"cpu": "1"}}]}})");
  const Draft web = pod("web").spec(R"({"containers": [{"name": "app", "image": "app"}],
                                        "resources": {"limits": {"cpu": "3"}}})");
  const auto request_on = [&](const char* release) {
    const Rig rig({{range, web}, {wait("0s")}, on_release(release)});
    return rig.object("Pod", "default/web")["spec"]["resources"]["requests"]["cpu"];
  };
  CHECK(request_on("1.36") == "3");
  CHECK(request_on("1.37") == "1");
}

TEST_CASE("an image volume counts for locality from 1.36, and raises the ceiling in 1.37") {
  const Draft has_data = node("a").with(
      R"({"status": {"images": [{"names": ["data:latest"], "sizeBytes": 2097152000}]}})");
  const Draft web =
      pod("web").spec(R"({"volumes": [{"name": "v", "image": {"reference": "data"}}]})");
  const auto score_on = [&](const char* release) {
    const Rig rig({{has_data, node("b"), web}, {}, on_release(release)});
    return rig.column("attempt", "web", "scores")[0]["a"]["ImageLocality"];
  };
  CHECK(score_on("1.35") == 0);
  CHECK(score_on("1.36") == 100);
  CHECK(score_on("1.37") == 49);
}

}  // namespace
}  // namespace schedscope::test
