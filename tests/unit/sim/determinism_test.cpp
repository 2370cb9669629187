#include "sim/timeline.h"
#include "support/rig.h"

namespace schedscope::test {
namespace {

TEST_CASE("the frame that rejects a pod includes the status patch that follows") {
  Timeline timeline(Story{{node("a").cordoned(), pod("web")}, {uncordon("a")}}.scenario());
  while (timeline.advance()) {
  }
  const auto conditions_at = [&](std::size_t frame) {
    return timeline.world_at(frame).objects().find<Pod>("default/web")->conditions.size();
  };
  REQUIRE(std::holds_alternative<EnqueueRecord>(timeline.records_of(2).front().body));
  CHECK(conditions_at(1) == 0);
  CHECK(conditions_at(2) == 1);
}

TEST_CASE("the seed alone breaks ties, the same way on every platform") {
  std::string winners;
  for (int seed = 1; seed <= 12; ++seed) {
    const Story story{
        {node("a"), node("b"), node("c"), pod("web")}, {}, cat(R"({"seed":)", seed, '}')};
    winners += Rig(story).node_of("web");
  }
  // SplitMix64's first output for each seed, modulo 3.
  CHECK(winners == "cbabccabbbaa");
}

}  // namespace
}  // namespace schedscope::test
