#include "framework/preemption_units.h"
#include "gangs/gang_drafts.h"
#include "scheduler/decision.h"

namespace schedscope::test {
namespace {

std::set<std::string> victims_in(const Rig& rig) {
  std::set<std::string> victims;
  for (const Json& record : rig.records("preempt"))
    victims.insert(record["victim"].get<std::string>());
  return victims;
}

// Two full nodes. Each has a pod of the group "old", and the first also a lone pod.
std::vector<Draft> full_cluster(const Draft& old_group) {
  return {priority_class("high", 100),
          node("a", "4"),
          node("b", "1"),
          old_group,
          member("old-0", "3", "old").on("a"),
          member("old-1", "1", "old").on("b"),
          pod("lone").on("a")};
}

const std::set<std::string> kOneOfOld{"default/old-0"};
const std::set<std::string> kAllOfOld{"default/old-0", "default/old-1"};

TEST_CASE("on 1.36 a member's own victims are evicted even if its gang then fails") {
  const Rig rig(
      {{priority_class("high", 100), node("a"), pod("batch", "4").on("a"), gang("train", 2)},
       {apply({urgent(member("huge", "9")), urgent(member("small", "2"))})},
       gangs_of_1_36()});
  CHECK(victims_in(rig) == std::set<std::string>{"default/batch"});
  CHECK(rig.records("groupCycle").front()["outcome"] == "unschedulable");
}

TEST_CASE("workload-aware preemption evicts nobody for a gang that cannot fit") {
  const Rig rig({{priority_class("high", 100), node("a"), pod("batch", "4").on("a"),
                  urgent(gang("train", 2))},
                 {apply({urgent(member("huge", "9")), urgent(member("small", "2"))})},
                 gangs_of_1_36(kGroupPreemption)});
  CHECK(victims_in(rig).empty());
  CHECK(last_group_cycle(rig)["preemption"]["result"] == "notHelpful");
}

TEST_CASE("a group's disruption mode says whether its pods are evicted together") {
  const auto victims_with = [](const char* mode) {
    return victims_in(Rig({full_cluster(gang("old", 2).spec(Json{{"disruptionMode", mode}}.dump())),
                           {apply({urgent(gang("train", 1)), urgent(member("w0", "3"))})},
                           gangs_of_1_36(kGroupPreemption)}));
  };
  CHECK(victims_with("Pod") == kOneOfOld);
  CHECK(victims_with("PodGroup") == kAllOfOld);
}

TEST_CASE("a lone pod's preemption takes a whole group on 1.37, and ignores groups on 1.36") {
  const std::vector<Draft> steps{apply(urgent(pod("web", "3")))};
  CHECK(victims_in(Rig({full_cluster(gang("old", 2).spec(R"({"disruptionMode": "PodGroup"})")),
                        steps, gangs_of_1_36(kGroupPreemption)})) == kOneOfOld);
  CHECK(
      victims_in(Rig({full_cluster(beta_gang("old", 2).spec(R"({"disruptionMode": {"all": {}}})")),
                      steps, gangs_of_1_37()})) == kAllOfOld);
}

TEST_CASE("on 1.37 a group that preempts is nominated, and is bound when its victims have gone") {
  Story story{
      full_cluster(beta_gang("old", 2)),
      {apply({urgent(beta_gang("train", 2)), urgent(member("w0", "2")), urgent(member("w1"))})},
      gangs_of_1_37()};
  const Rig waiting(story);
  CHECK_THAT(waiting.records("groupCycle").front()["message"].get<std::string>(),
             Catch::Contains("pod group preemption: found a placement for podgroup, preempting "));
  CHECK(waiting.report()["pods"]["default/w0"]["nominatedNodeName"] == "a");

  for (const std::string& victim : victims_in(waiting)) {
    story.steps.push_back(remove("Pod", victim.substr(victim.find('/') + 1)));
  }
  const Rig rig(story);
  CHECK(victims_in(rig) == victims_in(waiting));
  CHECK(group_outcome(rig)["placed"] == 2);
}

TEST_CASE("a pod that is only imagined is in its group's unit") {
  const Rig rig({{node("a"), gang("old", 1).spec(R"({"disruptionMode": "PodGroup"})"),
                  member("huge", "9", "old")},
                 {},
                 gangs_of_1_36(kGroupPreemption)});
  World world = rig.world();
  world.consult([&](Handle& handle) {
    Pod copy = *world.objects().find<Pod>("default/huge");
    copy.uid += 1000;
    const PodRef imagined = assume(handle, copy, Symbol("a"));
    const auto units = evictable_units(1, handle.cache().nodes(), handle);
    REQUIRE(units.size() == 1);
    CHECK(units[0].pods == std::vector{imagined});
  });
}

}  // namespace
}  // namespace schedscope::test
