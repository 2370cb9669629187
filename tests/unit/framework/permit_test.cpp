#include "scripts.h"

namespace schedscope::test {
namespace {

// `web` fills the only node and waits at Permit; `other` is turned away; then `step` happens.
Rig after_waiting(const Draft& step, const char* timeout = "30s") {
  return Rig({{node("a")},
              {apply({subject("4"), pod("other")}).then_wait("5s"), step},
              scripted(cat(R"({"events": [], "permit": {"status": "Wait", "timeout": ")", timeout,
                           "\"}}"))});
}

TEST_CASE("a pod that waits at Permit holds its place, and is bound once allowed") {
  const Rig rig = after_waiting(from_json(R"({"permit": {"name": "web", "plugin": "Test"}})"));
  CHECK(rig.column("binding", "web", "stage") == Json{"waiting", "allowed", "bound"});
  CHECK(rig.node_of("web") == "a");
  CHECK_THAT(rig.message_of("other"), Catch::Contains("Insufficient cpu"));
}

TEST_CASE("a rejection at Permit blames that plugin, and wakes others but not the pod itself") {
  const Rig rig = after_waiting(
      from_json(R"({"permit": {"name": "web", "plugin": "Test", "reject": "no quorum"}})"));
  CHECK(rig.message_of("web") == "0/1 nodes are available: 1 no quorum.");
  CHECK(rig.column("attempt", "web", "rejectedBy") == Json::array({Json{"Test"}}));
  CHECK(rig.column("attempt", "web", "node") == Json{nullptr});
  CHECK(rig.column("requeue", "other", "event") == Json{"AssignedPodDelete"});
  CHECK(rig.node_of("other") == "a");
}

TEST_CASE("a wait at Permit times out, after fifteen minutes at most") {
  CHECK(after_waiting(wait("1m")).message_of("web") ==
        "0/1 nodes are available: 1 rejected due to timeout after waiting 30s at plugin Test.");
  const Rig patient = after_waiting(wait("16m"), "1h");
  CHECK(patient.column("binding", "web", "time").back() == 15 * kMinute);
}

TEST_CASE("deleting a waiting pod frees its place for others") {
  const Rig rig = after_waiting(remove("Pod", "web"));
  CHECK(rig.column("requeue", "other", "event") == Json{"AssignedPodDelete"});
  CHECK(rig.node_of("other") == "a");
  CHECK(rig.world().now() < 30 * kSecond);
}

TEST_CASE("an update of an assumed pod does not queue it again") {
  const Rig rig =
      after_waiting(patch("Pod", "web", R"({"metadata": {"labels": {"k": "v"}}})").then_wait("1s"));
  CHECK(rig.records("enqueue", "web").size() == 1);
  CHECK(rig.records("event").empty());
}

TEST_CASE("a victim that waits at Permit is rejected instead of deleted") {
  const Rig rig({{node("a"), priority_class("high", 9)},
                 {apply(subject("4")).then_wait("1s"),
                  apply(pod("urgent").spec(R"({"priorityClassName": "high"})"))},
                 scripted(R"({"permit": {"status": "Wait", "timeout": "1m"}, "events": []})")});
  CHECK(rig.column("preempt", "urgent", "victim") == Json{"default/web"});
  CHECK(rig.message_of("web") == "0/1 nodes are available: 1 preempted.");
  CHECK(rig.node_of("urgent") == "a");
}

TEST_CASE("pods that take turns forever end a step with a warning, once all else is done") {
  const Draft slow_to_leave =
      pod("old", "0").on("a").spec(R"({"terminationGracePeriodSeconds": 20})");
  const Rig rig({{node("a"), slow_to_leave},
                 {from_json(R"({"evict": {"name": "old"}, "wait": "1s"})"),
                  apply({subject("4"), pod("rival", "4").label("test", "yes")})},
                 scripted(R"({"permit": {"status": "Wait", "timeout": "10ms"}})",
                          R"({"controllers": ["kubelet"]})")});
  CHECK_THAT(rig.warnings(), Catch::Contains("Step 2 never settles"));
  CHECK(rig.object("Pod", "default/old").is_null());
  CHECK(rig.world().now() < kMinute);
}

TEST_CASE("failures after the choice of a node are worded and blamed as in Kubernetes") {
  const auto first_attempt = [](const char* point, const char* status,
                                const char* settings = kLatestRelease) {
    const std::string script =
        cat(R"({"events": [], ")", point, R"(": {"message": "no", "status": ")", status, "\"}}");
    const Json attempt =
        Rig({{node("a")}, {apply(subject()).then_wait("500ms")}, scripted(script, settings)})
            .records("attempt")
            .at(0);
    return cat(attempt["message"].get<std::string>(), ' ', attempt["rejectedBy"].dump());
  };
  CHECK(first_attempt("reserve", "Unschedulable") == R"(0/1 nodes are available: 1 no. ["Test"])");
  CHECK(first_attempt("reserve", "Error") == R"(running Reserve plugin "Test": no [])");
  CHECK(first_attempt("permit", "Error") == R"(running Permit plugin "Test": no [])");
  CHECK(first_attempt("preBind", "Error") == R"(running PreBind plugin "Test": no [])");
  CHECK(first_attempt("preBind", "Unschedulable") == "no []");
  CHECK(first_attempt("preBind", "Unschedulable", kOlderRelease) ==
        R"(0/1 nodes are available: 1 no. ["Test"])");
  CHECK(first_attempt("filter", "Error") == R"(running "Test" filter plugin: no [])");
}

}  // namespace
}  // namespace schedscope::test
