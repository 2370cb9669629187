#include "gangs/gang_drafts.h"
#include "scheduler/group_decision.h"
#include "scheduler/trial.h"

namespace schedscope::test {
namespace {

Draft shy(const Draft& pod) {
  return pod.label("app", "shy").spec(R"({"affinity": {"podAntiAffinity": {
    "requiredDuringSchedulingIgnoredDuringExecution": [
      {"labelSelector": {"matchLabels": {"app": "bold"}}, "topologyKey": "kubernetes.io/hostname"}]}}})");
}

TEST_CASE("a member is gated until its group and enough other members exist") {
  Story story{{node("a"), member("w0")}, {}, gangs_of_1_36()};
  CHECK(Rig(story).column("enqueue", "w0", "message").back() ==
        R"(waiting for pods's pod group "train" to appear in scheduling queue)");
  story.steps.push_back(apply(gang("train", 2)));
  CHECK(Rig(story).column("enqueue", "w0", "message").back() ==
        "waiting for minCount pods from a gang to appear in scheduling queue");
  story.steps.push_back(apply(member("w1")));
  const Rig rig(story);
  CHECK(last_group_cycle(rig)["members"] == Json{"default/w1", "default/w0"});
  CHECK(rig.node_of("w0") == "a");
  CHECK(group_outcome(rig)["condition"]["status"] == "True");
}

TEST_CASE("a gang that does not fit holds no room, and is bound once there is enough") {
  Story story{{node("a"), gang("train", 2), member("w0", "3"), member("w1", "3")},
              {apply(pod("web", "2"))},
              gangs_of_1_36()};
  const Rig stuck(story);
  CHECK(stuck.node_of("web") == "a");
  CHECK(stuck.column("attempt", "w1", "trialNode").front() == "a");
  CHECK(stuck.node_of("w1").empty());
  CHECK(group_outcome(stuck)["condition"]["message"] == "pod group is unschedulable");

  story.steps.push_back(apply(node("b", "6")));
  const Rig rig(story);
  CHECK(rig.node_of("w0") == "b");
  CHECK(rig.node_of("w1") == "b");
  CHECK(rig.warnings().empty());
}

TEST_CASE("a gang that never fits is played once in each step, however long that is") {
  Story story{{node("a"), gang("train", 2), member("w0", "3"), member("w1", "3")},
              {wait("24h"), apply(node("tiny", "1").cordoned()).then_wait("1m")},
              gangs_of_1_36()};
  const Rig rig(story);
  CHECK(rig.column("groupCycle", "", "step") == Json{0, 1, 2});
  CHECK(rig.column("notice", "", "group") ==
        Json{"default/train", "default/train", "default/train"});
  CHECK(group_outcome(rig)["repeats"] == true);
  CHECK(rig.warnings().empty());

  story.steps.clear();
  CHECK_THAT(Rig(story).warnings(), Catch::Contains("would try group default/train forever"));
}

TEST_CASE("a resting gang takes room that appears in the middle of a step") {
  const Draft brief = pod("brief", "3")
                          .on("a")
                          .with(
                              R"({"metadata": {"annotations": {"schedscope.dev/run-time": "1m"}},
          "spec": {"restartPolicy": "Never"}})");
  Json settings = Json::parse(gangs_of_1_36());
  settings["controllers"] = {"kubelet"};
  const Rig rig({{node("a"), brief, gang("train", 2), member("w0", "2"), member("w1", "2")},
                 {wait("5m")},
                 settings.dump()});
  CHECK(rig.node_of("w0") == "a");
  CHECK(rig.records("groupCycle").size() <= 3);
}

TEST_CASE("a Job's pods join the group that its template names") {
  Json settings = Json::parse(gangs_of_1_36());
  settings["controllers"] = {"workloads"};
  Draft job = from_json(R"({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "train"},
                            "spec": {"parallelism": 3, "completions": 3}})");
  job.json["spec"]["template"]["spec"] =
      member("").spec(R"({"restartPolicy": "Never"})").json["spec"];
  const Rig rig({{node("a"), gang("train", 3), job}, {}, settings.dump()});
  CHECK(rig.records("groupCycle").size() == 1);
  CHECK(group_outcome(rig)["placed"] == 3);
}

TEST_CASE("members beyond minCount are left out, and the condition stays True") {
  const Rig rig(
      {{node("a"), gang("train", 2), member("w0", "2"), member("w1", "2"), member("w2", "2")},
       {},
       gangs_of_1_36()});
  CHECK(rig.column("groupCycle", "", "outcome") == Json{"scheduled", "unschedulable"});
  CHECK(group_outcome(rig)["placed"] == 2);
  CHECK(group_outcome(rig)["condition"]["status"] == "True");
}

TEST_CASE("a member misses an earlier member's anti-affinity on 1.36, and not on 1.37") {
  const Draft bold = member("bold").label("app", "bold");
  // The pod that completes the gang goes first on 1.36, and last on 1.37.
  CHECK(Rig({{node("a"), gang("train", 2), bold, shy(member("shy"))}, {}, gangs_of_1_36()})
            .node_of("bold") == "a");
  CHECK(Rig({{node("a"), beta_gang("train", 2), shy(member("shy")), bold}, {}, gangs_of_1_37()})
            .node_of("bold")
            .empty());
}

TEST_CASE("1.37 stops as soon as minCount is out of reach") {
  const Rig rig(
      {{node("a"), beta_gang("train", 3), member("w0", "3"), member("w1", "3"), member("w2", "3")},
       {},
       gangs_of_1_37()});
  const std::string cause = "minCount (3) cannot be satisfied: 1 scheduled, 1 remaining";
  const std::string whole =
      cause + ", pod group preemption: No preemption victims found for incoming preemptor";
  CHECK(rig.message_of("w0") == "pod group is unschedulable, " + whole);
  CHECK(rig.message_of("w1") == "0/1 nodes are available: 1 Insufficient cpu.");
  CHECK(rig.message_of("w2") == cause);
  CHECK(group_outcome(rig)["condition"]["type"] == "PodGroupInitiallyScheduled");
  CHECK(group_outcome(rig)["condition"]["message"] == whole);
}

TEST_CASE("on 1.37 a lower minCount wakes the gang") {
  const Rig rig(
      {{node("a"), beta_gang("train", 3), member("w0"), member("w1")},
       {patch("PodGroup", "train", R"({"spec": {"schedulingPolicy": {"gang": {"minCount": 2}}}})")},
       gangs_of_1_37()});
  CHECK(group_outcome(rig)["placed"] == 2);
}

TEST_CASE("one member's scheduling gate holds the whole group on 1.37, and only itself on 1.36") {
  const Draft gated = member("w1").spec(R"({"schedulingGates": [{"name": "example.com/hold"}]})");
  CHECK(Rig({{node("a"), gang("train", 1), member("w0"), gated}, {}, gangs_of_1_36()})
            .node_of("w0") == "a");
  Story story{{node("a"), beta_gang("train", 1), member("w0"), gated}, {}, gangs_of_1_37()};
  CHECK(Rig(story).queue_of("w0") == "Gated");
  story.steps.push_back(patch("Pod", "w1", R"({"spec": {"schedulingGates": null}})"));
  CHECK(group_outcome(Rig(story))["placed"] == 2);
}

TEST_CASE("on 1.37 every member must have its group's priority") {
  const Rig rig(
      {{node("a"), priority_class("high", 100), beta_gang("train", 1), urgent(member("w0"))},
       {},
       gangs_of_1_37()});
  CHECK(rig.message_of("w0") ==
        "all pods in a single pod group should have the same priority as the pod group's "
        "priority, got 100 and 0");
  CHECK(group_outcome(rig)["condition"]["reason"] == "SchedulerError");
}

TEST_CASE("the rack that the gang fills more wins, and a rack that cannot hold it is not scored") {
  const auto in = [](const char* rack, const Draft& node) { return node.label("rack", rack); };
  const Rig rig(
      {{in("big", node("a", "16")), in("snug", node("b", "4")), in("tiny", node("c", "2")),
        node("loose", "4"),
        gang("train", 2).spec(R"({"schedulingConstraints": {"topology": [{"key": "rack"}]}})"),
        member("w0", "2"), member("w1", "2")},
       {},
       gangs_of_1_36(kPlacements)});
  const Json placements = last_group_cycle(rig)["placements"];
  REQUIRE(placements.size() == 3);
  CHECK(placements[0]["scores"] == Json{{"NodeResourcesFit", 14}, {"PodGroupPodsCount", 100}});
  CHECK(placements[1]["scores"] == Json{{"NodeResourcesFit", 52}, {"PodGroupPodsCount", 100}});
  CHECK_FALSE(placements[2].contains("scores"));
  CHECK(rig.node_of("w0") == "b");
}

TEST_CASE("a trial counts the members that fit, where 1.37 itself would stop") {
  const Rig rig(
      {{node("a"), beta_gang("train", 3), member("w0", "5"), member("w1", "2"), member("w2", "2")},
       {},
       gangs_of_1_37()});
  const Scheduler& scheduler = rig.world().scheduler();
  Trial trial(scheduler, rig.world().objects(), rig.world().now());
  const GroupDecision decision =
      trial.try_group(scheduler.waiting_members(Symbol("default/train")), false);
  CHECK(decision.placements.at(0).placed_members().size() == 2);
  CHECK(decision.outcome == GroupOutcome::Unschedulable);
}

}  // namespace
}  // namespace schedscope::test
