#include "support/rig.h"

namespace schedscope::test {
namespace {

// `change` happens 1 ms into the cycle in which a cordon rejects the pod.
Rig with_change_in_mid_attempt(const Draft& change, const char* settings = "{}") {
  return Rig({{node("a").cordoned()}, {apply(pod("web")).then_wait("1ms"), change}, settings});
}

TEST_CASE("an event that arrives in mid-attempt is replayed when the attempt fails") {
  const Rig rig =
      with_change_in_mid_attempt(uncordon("a"), GENERATE(kLatestRelease, kOlderRelease));
  const auto events = rig.records("event");
  CHECK(events.at(0)["keptFor"] == Json{"default/web"});
  CHECK(events.at(1)["replayed"] == true);
  CHECK(events.at(1)["answers"][0]["why"] == "HintSaidQueue");
  CHECK(rig.column("enqueue", "web", "queue")[1] == "Backoff");
  CHECK(rig.records("requeue").empty());
  CHECK(rig.node_of("web") == "a");
  CHECK(rig.world().scheduler().queue().in_flight().events().empty());
}

TEST_CASE("an unrelated event in mid-attempt earns a retry only with hints off") {
  const Draft unrelated = apply(pod("other").on("elsewhere"));
  CHECK(with_change_in_mid_attempt(unrelated).records("attempt", "web").size() == 1);
  CHECK(with_change_in_mid_attempt(unrelated, kWithoutHints).records("attempt", "web").size() == 2);
}

TEST_CASE("an event that no plugin subscribes to is not even kept") {
  const Draft annotation = patch("Node", "a", R"({"metadata": {"annotations": {"k": "v"}}})");
  CHECK_FALSE(with_change_in_mid_attempt(annotation).records("event").at(0).contains("keptFor"));
  CHECK(with_change_in_mid_attempt(annotation, kWithoutHints).records("attempt", "web").size() ==
        1);
}

TEST_CASE("a pod's own update in mid-attempt counts, and the retry sees it") {
  const Rig rig = with_change_in_mid_attempt(
      patch(
          "Pod", "web",
          R"({"spec": {"tolerations": [{"key": "node.kubernetes.io/unschedulable", "operator": "Exists"}]}})"),
      GENERATE(kLatestRelease, kOlderRelease, kWithoutHints));
  CHECK(rig.node_of("web") == "a");
  CHECK(rig.records("attempt", "web").size() == 2);
}

TEST_CASE("a pod deleted in mid-attempt is not requeued") {
  const Rig rig = with_change_in_mid_attempt(remove("Pod", "web"));
  CHECK(rig.world().scheduler().queue().queues().size() == 0);
  CHECK(rig.world().scheduler().queue().in_flight().pods().empty());
}

TEST_CASE("each pod in flight hears only what happened since its own pop") {
  const auto flyer = [](Uid uid) {
    auto made = std::make_shared<Pod>();
    made->uid = uid;
    return made;
  };
  InFlight list;
  list.add_event({kAssignedPodDelete});
  CHECK(list.events().empty());
  list.add_pod(flyer(1));
  list.add_event({kAssignedPodDelete});
  list.add_pod(flyer(2));
  list.add_event({kForceActivate});
  CHECK(list.missed_by(1).size() == 2);
  list.remove_pod(1);
  CHECK(list.events().size() == 1);
  REQUIRE(list.missed_by(2).size() == 1);
  CHECK(list.missed_by(2)[0].event.is_wildcard());
}

TEST_CASE("when cycles follow each other, a binding is seen during the next one") {
  const Draft follower = pod("follower").spec(R"({"affinity": {"podAffinity": {
      "requiredDuringSchedulingIgnoredDuringExecution": [
        {"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "db"}}}]}}})");
  const Rig rig({{node("a"), follower},
                 {wait("5s"), apply({pod("db").label("app", "db"), pod("second"), pod("third")})}});
  CHECK(rig.column("attempt", "", "pod") == Json{"default/follower", "default/db", "default/second",
                                                 "default/follower", "default/third"});
}

}  // namespace
}  // namespace schedscope::test
