#include "plugins/drafts.h"

namespace schedscope::test {
namespace {

Draft ranked(const std::string& name, const std::string& cpu, std::string_view rank) {
  return pod(name, cpu).spec(
      cat(R"({"terminationGracePeriodSeconds": 0, "priorityClassName": ")", rank, "\"}"));
}

Rig with_ranks(std::vector<Draft> cluster) {
  cluster.insert(cluster.end(),
                 {priority_class("low", 1), priority_class("mid", 5), priority_class("high", 10)});
  return Rig({cluster});
}

TEST_CASE("preemption evicts no more pods than it must, and the least important") {
  const Rig rig = with_ranks({node("a", "3"), ranked("batch", "1", "low").on("a"),
                              ranked("cache", "1", "mid").on("a"), ranked("web", "2", "high")});
  CHECK(rig.column("preempt", "web", "victim") == Json{"default/batch"});
  CHECK(rig.node_of("web") == "a");
}

TEST_CASE("preemption chooses the node whose victims have the lower priority") {
  const Rig rig = with_ranks({node("a", "1"), node("b", "1"), ranked("cache", "1", "mid").on("a"),
                              ranked("batch", "1", "low").on("b"), ranked("web", "1", "high")});
  CHECK(rig.records("attempt", "web")[0]["preemption"]["decidedByCode"] ==
        "DefaultPreemption.LowestTopPriority");
  CHECK(rig.node_of("web") == "b");
}

TEST_CASE("a pod does not preempt its equals") {
  const Rig rig =
      with_ranks({node("a", "1"), ranked("old", "1", "mid").on("a"), ranked("web", "1", "mid")});
  CHECK_THAT(rig.message_of("web"), Catch::Contains("No preemption victims found"));
}

TEST_CASE("PrioritySort tries the higher priority first, and equals in order of arrival") {
  const Rig rig = with_ranks({node("a"), ranked("first", "1", "low"), ranked("second", "1", "low"),
                              ranked("urgent", "1", "high")});
  CHECK(rig.column("attempt", "", "pod") ==
        Json{"default/urgent", "default/first", "default/second"});
}

}  // namespace
}  // namespace schedscope::test
