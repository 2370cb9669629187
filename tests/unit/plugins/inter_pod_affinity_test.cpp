#include "plugins/drafts.h"

namespace schedscope::test {
namespace {

std::string zone_term(const std::string& app) {
  return cat(R"({"topologyKey": "zone", "labelSelector": {"matchLabels": {"app": ")", app,
             R"("}}})");
}

Draft requiring(const Draft& pod, const char* kind, const std::string& app) {
  return pod.spec(cat(R"({"affinity": {")", kind,
                      R"(": {"requiredDuringSchedulingIgnoredDuringExecution": [)", zone_term(app),
                      "]}}}"));
}

Draft near_to(const Draft& pod, const std::string& app) {
  return requiring(pod, "podAffinity", app);
}
Draft away_from(const Draft& pod, const std::string& app) {
  return requiring(pod, "podAntiAffinity", app);
}

TEST_CASE("a pod waits for the pod that it needs, and follows it into its zone") {
  const Rig rig({{node_in("a", "east"), node_in("b", "west"), near_to(app_pod("web", "web"), "db")},
                 {apply(app_pod("cache", "cache").on("a")), apply(app_pod("db", "db").on("b"))}});
  CHECK(wake_ups_of(rig, "web") == Json{"AssignedPodAdd"});
  CHECK(rig.node_of("web") == "b");
}

TEST_CASE("the first of the pods that need each other may go anywhere") {
  CHECK(Rig({{node_in("a", "east"), near_to(app_pod("web", "web"), "web")}}).node_of("web") == "a");
}

TEST_CASE("anti-affinity closes the whole zone") {
  const Rig rig({{node_in("a", "east"), node_in("b", "east"), app_pod("db", "db").on("a"),
                  away_from(app_pod("web", "web"), "db")}});
  CHECK_THAT(rig.message_of("web"),
             Catch::Contains("2 node(s) didn't match pod anti-affinity rules"));
}

TEST_CASE("a pod that another keeps away sleeps on when that one goes, unless hints are off") {
  Story story{
      {node_in("a", "east"), away_from(app_pod("db", "db"), "web").on("a"), app_pod("web", "web")},
      {remove("Pod", "db")}};
  CHECK_THAT(Rig(story).message_of("web"), Catch::Contains("existing pods anti-affinity rules"));
  story.settings = kWithoutHints;
  CHECK(Rig(story).node_of("web") == "a");
}

TEST_CASE("a preference for a pod scores its zone") {
  const Draft web =
      app_pod("web", "web")
          .spec(cat(
              R"({"affinity": {"podAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [)",
              R"({"weight": 5, "podAffinityTerm": )", zone_term("db"), "}]}}}"));
  const Rig rig({{node_in("a", "east"), node_in("b", "west"), app_pod("db", "db").on("b"), web}});
  CHECK(score_of(rig, "web", "a", "InterPodAffinity") == 0);
  CHECK(score_of(rig, "web", "b", "InterPodAffinity") == 200);
}

}  // namespace
}  // namespace schedscope::test
