#include "support/rig.h"

namespace schedscope::test {
namespace {

Draft fault(const char* fields) { return from_json(cat(R"({"fault":)", fields, '}')); }

Json metric(const Rig& rig, const char* name, const char* labels) {
  for (const Json& series : rig.report()["metrics"][name]) {
    if (series["labels"] == Json::parse(labels)) return series;
  }
  return Json::object();
}

TEST_CASE("a failed bind forgets the pod, wakes others, and is retried after backoff") {
  const Rig rig(
      {{node("a")},
       {fault(R"({"type": "SlowBind", "name": "web", "duration": "3s"})"),
        fault(R"({"type": "FailBind", "name": "web"})"), apply({pod("web", "4"), pod("other")})}});
  CHECK(rig.column("attempt", "web", "message")[0] ==
        "running Bind plugin \"DefaultBinder\": Internal error occurred: injected fault");
  CHECK(rig.column("attempt", "web", "time") == Json{0, 5000});
  CHECK(rig.column("requeue", "other", "time") == Json{3002});
  CHECK(rig.node_of("other") == "a");
  CHECK(metric(rig, "scheduler_schedule_attempts_total",
               R"({"result": "error", "profile": "default-scheduler"})")["value"] == 1);
}

TEST_CASE("a status patch is tried four times, holding up the next cycle, if the error may pass") {
  const auto play = [](const char* fields) {
    return Rig({{node("a").cordoned()}, {fault(fields), apply({pod("web"), pod("next")})}});
  };
  const auto has_condition = [](const Rig& rig) {
    return rig.report()["pods"]["default/web"].contains("conditions");
  };

  const Rig recovers = play(R"({"type": "FailStatusPatch", "name": "web", "times": 3})");
  CHECK(recovers.column("notice", "web", "time") == Json{3, 14, 65});
  CHECK(recovers.column("attempt", "next", "time") == Json{316});
  CHECK(has_condition(recovers));
  CHECK_FALSE(has_condition(play(R"({"type": "FailStatusPatch", "name": "web", "times": 4})")));

  const Rig forbidden = play(R"({"type": "FailStatusPatch", "name": "web", "error": "Forbidden"})");
  CHECK_FALSE(has_condition(forbidden));
  CHECK(forbidden.column("attempt", "next", "time") == Json{3});
}

TEST_CASE("a step outlasts faults that will run out") {
  const Rig rig({{node("a")}, {fault(R"({"type": "FailBind", "times": 20})"), apply(pod("web"))}});
  CHECK(rig.node_of("web") == "a");
  CHECK(rig.warnings().empty());
}

TEST_CASE("a preemptor waits for a victim that is gone but still assumed") {
  const Rig rig({{node("a"), priority_class("high", 9)},
                 {fault(R"({"type": "SlowBind", "duration": "10s"})"),
                  apply(pod("ghost", "4")).then_wait("1s"), remove("Pod", "ghost").then_wait("1s"),
                  apply(pod("urgent").spec(R"({"priorityClassName": "high"})"))}});
  CHECK(rig.column("attempt", "urgent", "node") == Json{nullptr, "a"});
}

TEST_CASE("a slow eviction keeps its victim longer, and holds up others only within a cycle") {
  const auto play = [](const char* settings) {
    const char* at_once = R"({"terminationGracePeriodSeconds": 0})";
    return Rig(
        {{node("a"), priority_class("high", 9), pod("old", "4").on("a").spec(at_once)},
         {fault(R"({"type": "SlowEviction", "name": "old", "duration": "3s"})"),
          apply({pod("urgent").spec(R"({"priorityClassName": "high"})"), pod("huge", "99")})},
         settings});
  };
  const Rig in_background = play("{}");
  CHECK(in_background.column("preempt", "urgent", "time") == Json{3003});
  CHECK(in_background.column("attempt", "huge", "time")[0] == 3);
  const Rig in_cycle = play(R"({"featureGates": {"SchedulerAsyncPreemption": false}})");
  CHECK(in_cycle.column("preempt", "urgent", "time") == Json{3001});
  CHECK(in_cycle.column("attempt", "huge", "time")[0] == 3004);
  CHECK(in_cycle.node_of("urgent") == "a");
}

TEST_CASE("a pod that finishes in mid-binding stays assumed, with a warning") {
  const Rig rig({{node("a")},
                 {apply(pod("web")).then_wait("1ms"),
                  patch("Pod", "web", R"({"status": {"phase": "Failed"}})")}});
  CHECK_THAT(rig.warnings(), Catch::Contains("it stays assumed"));
}

TEST_CASE("a slow cycle decides on what it saw when it began") {
  const Rig rig({{node("a").cordoned()},
                 {fault(R"({"type": "SlowCycle", "duration": "5s"})"),
                  apply(pod("web")).then_wait("1s"), uncordon("a")}});
  CHECK(rig.column("attempt", "web", "time") == Json{0, 5001});
  CHECK(rig.column("attempt", "web", "node") == Json{nullptr, "a"});
}

TEST_CASE("a delete whose final state was missed reaches both pod handlers") {
  const Draft miss = fault(R"({"type": "MissDelete"})");
  const Rig placed(
      {{node("a"), pod("hog", "4").on("a"), pod("web")}, {miss, remove("Pod", "hog")}});
  CHECK(placed.column("event", "", "event")[0] == "AssignedPodDelete");
  CHECK(placed.node_of("web") == "a");

  const Rig pending({{node("a"), pod("big", "8"), pod("web", "9")}, {miss, remove("Pod", "big")}});
  CHECK(pending.answer("AssignedPodDelete", "web")["why"] == "HintSaidSkip");
  CHECK(pending.world().scheduler().queue().queues().size() == 1);
}

TEST_CASE("the report has conditions, the nomination, Events and metrics under their real names") {
  const Rig rig({{node("a"), priority_class("high", 9), pod("batch", "4").on("a"),
                  pod("urgent").spec(R"({"priorityClassName": "high"})")}});
  CHECK(rig.report()["pods"]["default/urgent"] == R"({
    "message": "0/1 nodes are available: 1 Insufficient cpu.", "nominatedNodeName": "a",
    "conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable",
                    "message": "0/1 nodes are available: 1 Insufficient cpu."}]})"_json);
  CHECK(rig.report()["pods"]["default/batch"]["conditions"][0]["reason"] ==
        "PreemptionByScheduler");
  CHECK(rig.report()["events"][0]["reason"] == "FailedScheduling");
  CHECK(rig.report()["events"][1]["message"] ==
        cat("Preempted by pod ",
            rig.object("Pod", "default/urgent")["metadata"]["uid"].get<std::string>(),
            " on node a"));
  CHECK(metric(rig, "scheduler_pending_pods", R"({"queue": "unschedulable"})")["value"] == 1);
  CHECK(metric(rig, "scheduler_queue_incoming_pods_total",
               R"({"queue": "active", "event": "UnschedulablePodAdd"})")["value"] == 1);
  CHECK(metric(rig, "scheduler_scheduling_algorithm_duration_seconds", "{}")["sum"] == 0.002);
  CHECK(metric(rig, "scheduler_event_handling_duration_seconds",
               R"({"event": "AssignedPodUpdate"})")["count"] == 2);
}

TEST_CASE(
    "while victims are evicted in the background, their departures do not wake the preemptor") {
  const auto victim = [](const char* name) {
    return pod(name, "2").on("a").spec(R"({"terminationGracePeriodSeconds": 0})");
  };
  const Rig rig({{node("a"), priority_class("high", 9), victim("x"), victim("y"),
                  pod("urgent", "4").spec(R"({"priorityClassName": "high"})")}});
  CHECK(rig.column("enqueue", "urgent", "gatedBy") == Json{nullptr, nullptr, "DefaultPreemption"});
  CHECK(rig.column("attempt", "urgent", "node") == Json{nullptr, "a"});
}

}  // namespace
}  // namespace schedscope::test
