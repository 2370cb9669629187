#include "support/rig.h"

namespace schedscope::test {
namespace {

TEST_CASE("uncordoning a node wakes the pod it rejected") {
  const Rig rig({{node("a").cordoned(), pod("web")}, {uncordon("a")}});
  CHECK(rig.answer("NodeUpdateNodeTaint", "web") == R"({
    "pod": "default/web", "woken": true, "why": "HintSaidQueue",
    "hints": [{"plugin": "NodeUnschedulable", "answer": "Queue", "reason": "the node is no longer cordoned",
               "reasonCode": "NodeUnschedulable.Uncordoned"}]
  })"_json);
  CHECK(rig.node_of("web") == "a");
}

TEST_CASE("the four reasons for not being woken are told apart") {
  const auto why = [](const Draft& change, const char* event, const char* settings = "{}") {
    const Rig rig({{node("a"), pod("big", "8")}, {change}, settings});
    CHECK(rig.records("requeue").empty());
    return rig.answer(event, "big")["why"];
  };
  CHECK(why(patch("Node", "a", R"({"metadata": {"annotations": {"k": "v"}}})"),
            "NodeUpdateNodeAnnotation") == "NoSubscriber");
  CHECK(why(patch("Node", "a", R"({"metadata": {"labels": {"k": "v"}}})"), "NodeUpdateNodeLabel") ==
        "OtherSubscribers");
  CHECK(why(apply(node("b")), "NodeAdd", kWithoutHints) == "PreCheck");
  CHECK(why(apply(node("b")), "NodeAdd") == "HintSaidSkip");
}

TEST_CASE("a pod that finishes frees its place as a deleted one does") {
  const Rig rig({{node("a"), pod("job", "4").on("a"), pod("web")},
                 {patch("Pod", "job", R"({"status": {"phase": "Succeeded"}})")}});
  CHECK(rig.column("requeue", "web", "event") == Json{"AssignedPodDelete"});
  CHECK(rig.node_of("web") == "a");
}

TEST_CASE("another scheduler's pod is left alone, with a warning, but counts once it has a node") {
  const auto foreign = [](const Draft& draft) {
    return draft.spec(R"({"schedulerName": "other"})");
  };
  const Rig rig(
      {{node("a"), foreign(pod("waiting")), foreign(pod("placed", "4").on("a")), pod("web")}});
  CHECK(rig.records("attempt", "waiting").empty());
  CHECK_THAT(rig.warnings(), Catch::Contains("no profile has the schedulerName \"other\""));
  CHECK_THAT(rig.message_of("web"), Catch::Contains("Insufficient cpu"));
}

TEST_CASE("no cycle starts before the initial objects are all seen") {
  const Rig rig({{pod("web"), node("a"), pod("hog", "4").on("a"), node("b")}});
  CHECK(rig.column("attempt", "web", "node") == Json{"b"});
}

TEST_CASE("a patch that changes nothing sends no event") {
  const Rig rig({{node("a").cordoned(), pod("web")},
                 {patch("Pod", "web", R"({"spec": {"schedulerName": "default-scheduler"}})"),
                  apply(pod("web"))},
                 kWithoutHints});
  CHECK(rig.records("event").empty());
}

}  // namespace
}  // namespace schedscope::test
