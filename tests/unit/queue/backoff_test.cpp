#include "support/rig.h"

namespace schedscope::test {
namespace {

// With no nodes a pod fails with no rejecting plugin, so only its backoff holds it.
Json attempt_times_with_no_nodes(const std::string& settings) {
  return Rig({{}, {apply(pod("web")).then_wait("50s")}, settings}).column("attempt", "web", "time");
}

TEST_CASE("backoff doubles from one second to ten") {
  // Each failure ends 2 ms into its second, so the flush finds it one second after that.
  const Json expected{0, 2000, 5000, 10000, 19000, 30000, 41000};
  CHECK(attempt_times_with_no_nodes("{}") == expected);
  CHECK(attempt_times_with_no_nodes(kOlderRelease) == expected);
  CHECK(attempt_times_with_no_nodes(kWithoutHints) == expected);
}

TEST_CASE("backoff is read from the scheduler's configuration") {
  CHECK(attempt_times_with_no_nodes(
            R"({"scheduler": {"podInitialBackoffSeconds": 5, "podMaxBackoffSeconds": 15}})") ==
        Json{0, 6000, 17000, 33000, 49000});
}

TEST_CASE("an idle 1.34 retries a woken pod at once, where 1.32 serves out its backoff") {
  Story story{{node("a").cordoned()}, {apply(pod("web")).then_wait("100ms"), uncordon("a")}};
  const Rig newer(story);
  CHECK(newer.column("requeue", "web", "queue") == Json{"Backoff"});
  CHECK(newer.column("attempt", "web", "time") == Json{0, 100});
  CHECK(newer.column("attempt", "web", "from") == Json{"Active", "Backoff"});

  story.settings = kOlderRelease;
  const Rig older(story);
  CHECK(older.column("attempt", "web", "time") == Json{0, 2000});
  CHECK(older.column("enqueue", "web", "event").back() == "BackoffComplete");
}

TEST_CASE("1.34 backs off until the whole second after its expiry") {
  // It fails at 10.4 s, for 1 s.
  const auto woken_after = [](const char* pause, const char* settings) {
    return Rig({{node("a").cordoned()},
                {wait("10398ms"), apply(pod("web")).then_wait(pause), uncordon("a")},
                settings})
        .column("requeue", "web", "queue");
  };
  CHECK(woken_after("1601ms", "{}") == Json{"Backoff"});
  CHECK(woken_after("1602ms", "{}") == Json{"Active"});
  CHECK(woken_after("1001ms", kOlderRelease) == Json{"Backoff"});
  CHECK(woken_after("1002ms", kOlderRelease) == Json{"Active"});
}

TEST_CASE("a rejection resets 1.34's count of errors, but not 1.32's count of attempts") {
  const auto backoff_end = [](const char* settings) {
    // Errors at 0, 2 and 5 s; a rejection at 10 s; woken at 10.5 s.
    const Rig rig({{},
                   {apply(pod("web")).then_wait("6s"),
                    apply(node("a").cordoned()).then_wait("4500ms"), uncordon("a")},
                   settings});
    return rig.column("requeue", "web", "backoffUntil");
  };
  CHECK(backoff_end("{}") == Json{12000});
  CHECK(backoff_end(kOlderRelease) == Json{19000});
}

TEST_CASE("pods are tried by priority, then in order of arrival") {
  const Rig rig({{priority_class("high", 10), node("a"), pod("z"), pod("m"),
                  pod("urgent").spec(R"({"priorityClassName": "high"})")}});
  CHECK(rig.column("attempt", "", "pod") == Json{"default/urgent", "default/z", "default/m"});
}

TEST_CASE("a step that never settles stops with a warning") {
  const Rig rig({{pod("web")}});
  CHECK(rig.message_of("web") == "no nodes available to schedule pods");
  CHECK_THAT(rig.warnings(), Catch::Contains("Step 0 never settles"));
  CHECK_THAT(rig.warnings(), Catch::Contains("Add a Node"));
}

}  // namespace
}  // namespace schedscope::test
