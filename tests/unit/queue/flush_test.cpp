#include "support/rig.h"

namespace schedscope::test {
namespace {

TEST_CASE("an unschedulable pod is retried by the first flush after five minutes") {
  const auto* settings = GENERATE(kLatestRelease, kOlderRelease, kWithoutHints);
  const Rig rig({{node("a").cordoned(), pod("web")}, {wait("12m")}, settings});
  CHECK(rig.column("attempt", "web", "time") == Json{0, 330'000, 660'000});
  CHECK(rig.column("requeue", "web", "event") ==
        Json{"UnschedulableTimeout", "UnschedulableTimeout"});
}

TEST_CASE("five minutes to the millisecond is not yet long enough") {
  const auto flushed_at = [](const char* start) {
    return Rig({{node("a").cordoned()}, {wait(start), apply(pod("web")), wait("6m")}})
        .column("requeue", "web", "time");
  };
  CHECK(flushed_at("29997ms") == Json{330'000});
  CHECK(flushed_at("29998ms") == Json{360'000});
}

TEST_CASE("a step without a wait does not wait for the flush") {
  const Rig rig({{node("a").cordoned(), pod("web")}});
  CHECK(rig.queue_of("web") == "Unschedulable");
  CHECK(rig.world().now() < kSecond);
  CHECK(rig.world().next_due() == 330'000);
}

TEST_CASE("the flush passes over gated pods and recent ones") {
  const auto* settings = GENERATE(kLatestRelease, kOlderRelease);
  const Rig rig({{node("a").cordoned(), pod("old"),
                  pod("gated").spec(R"({"schedulingGates": [{"name": "a"}, {"name": "b"}]})")},
                 {wait("2m"), apply(pod("recent")), wait("4m")},
                 settings});
  CHECK(rig.answer("UnschedulableTimeout", "old")["why"] == "Wildcard");
  CHECK(rig.answer("UnschedulableTimeout", "recent")["why"] == "NotAddressed");
  CHECK(rig.answer("UnschedulableTimeout", "gated")["why"] == "Gated");
  CHECK(rig.records("attempt", "gated").empty());
  CHECK(rig.column("enqueue", "gated", "message") == Json{"waiting for scheduling gates: [a b]"});
}

}  // namespace
}  // namespace schedscope::test
