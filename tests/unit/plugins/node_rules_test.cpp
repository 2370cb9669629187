#include "plugins/drafts.h"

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

TEST_CASE("a pod fits a node to the last millicore") {
  const Rig rig(
      {{node("a", "2"), pod("old", "1500m").on("a"), pod("large", "501m"), pod("exact", "500m")}});
  CHECK_THAT(rig.message_of("large"), Catch::Contains("1 Insufficient cpu"));
  CHECK(rig.node_of("exact") == "a");
}

TEST_CASE("a pod that is short of cpu sleeps through a new node that is too small") {
  const Rig rig(
      {{node("a", "1"), pod("web", "3")}, {apply(node("b", "2")), apply(node("c", "3"))}});
  CHECK(rig.column("requeue", "web", "step") == Json{2});
  CHECK(rig.node_of("web") == "c");
}

}  // namespace
}  // namespace schedscope::test
