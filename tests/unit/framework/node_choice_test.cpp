// Ties, and opportunistic batching.

#include "scheduler/node_choice.h"

#include "gangs/gang_drafts.h"
#include "scripts.h"

namespace schedscope::test {
namespace {

TEST_CASE("a tie goes to the node that a heap puts on top") {
  const auto winner = [](std::vector<std::uint32_t> tied) { return first_in_heap_order(tied); };
  CHECK(winner({0, 1, 2}) == 0);
  CHECK(winner({1, 2}) == 1);
  // Position 3 is a child of position 1, so it rises on the left, ahead of position 2.
  CHECK(winner({2, 3}) == 3);
  CHECK(winner({2, 5, 6}) == 2);
  CHECK(winner({4, 5, 7}) == 7);
}

TEST_CASE("from 1.35 the seed has no say in a tie") {
  const auto winners = [](const char* release) {
    std::set<std::string> nodes;
    for (int seed = 1; seed <= 6; ++seed) {
      const Draft settings = from_json(on_release(release)).with(cat(R"({"seed":)", seed, '}'));
      nodes.insert(Rig({{node("a"), node("b"), node("c"), pod("web")}, {}, settings.json.dump()})
                       .node_of("web"));
    }
    return nodes;
  };
  CHECK(winners("1.35") == std::set<std::string>{"a"});
  CHECK(winners("1.34").size() > 1);
}

std::string batching_on(const char* release, const char* gates = "") {
  return from_json(on_release(release, gates))
      .with(R"({"scheduler": {"profiles": [{"pluginConfig": [
          {"name": "PodTopologySpread", "args": {"defaultingType": "List"}}]}]}})")
      .json.dump();
}

// The largest node ranks first. Each has room for one pod of 4 cpus, and no more.
Rig on_three_sizes(std::vector<Draft> steps, std::string settings) {
  return Rig({{node("small", "5"), node("middle", "6"), node("large", "7")},
              std::move(steps),
              std::move(settings)});
}

bool took_a_hint(const Rig& rig, const std::string& name) {
  const Json attempt = rig.records("attempt", name).back();
  return attempt.contains("batchHint") && attempt["batchHint"]["taken"] == true &&
         !attempt.contains("scores");
}

TEST_CASE("equal pods that each fill a node take the first one's runners-up, unscored") {
  const Draft three = apply({pod("p1", "4"), pod("p2", "4"), pod("p3", "4")});
  const Rig rig = on_three_sizes({three}, batching_on("1.36"));
  CHECK(took_a_hint(rig, "p2"));
  CHECK(rig.node_of("p2") == "middle");
  CHECK(rig.column("attempt", "p3", "batchHint")[0]["rankedFor"] == "default/p1");

  CHECK_FALSE(took_a_hint(on_three_sizes({three}, on_release("1.36")), "p2"));
  CHECK_FALSE(took_a_hint(
      on_three_sizes({three}, batching_on("1.36", R"("OpportunisticBatching": false)")), "p2"));
  const std::string with_own_filter =
      scripted(R"({"filter": {"status": "Unschedulable"}})", batching_on("1.36").c_str());
  CHECK_FALSE(took_a_hint(on_three_sizes({three}, with_own_filter), "p2"));
}

TEST_CASE("a ranking serves only the very next pod, if it is equal and comes in half a second") {
  const auto is_batched = [](const Draft& second, const char* pause = "100ms") {
    return took_a_hint(on_three_sizes({apply(pod("p1", "4")).then_wait(pause), apply(second)},
                                      batching_on("1.36")),
                       "p2");
  };
  CHECK(is_batched(pod("p2", "4")));
  CHECK(is_batched(
      pod("p2", "4").spec(R"({"volumes": [{"name": "v", "secret": {"secretName": "s"}}]})")));
  CHECK_FALSE(is_batched(pod("p2", "4"), "501ms"));
  CHECK_FALSE(is_batched(pod("p2", "4001m")));
  CHECK_FALSE(is_batched(pod("p2", "4").label("tier", "x")));
  CHECK_FALSE(is_batched(pod("p2", "4").spec(R"({"volumes": [{"name": "v", "emptyDir": {}}]})")));
  CHECK_FALSE(is_batched(pod("p2", "4").spec(R"({"affinity": {"podAffinity": {}}})")));

  const Draft interrupted = apply({pod("p1", "4"), pod("huge", "99"), pod("p2", "4")});
  CHECK_FALSE(took_a_hint(on_three_sizes({interrupted}, batching_on("1.36")), "p2"));
}

TEST_CASE("a hint that no longer fits is followed by a full search") {
  const Rig rig = on_three_sizes({apply(pod("p1", "4")).then_wait("10ms"),
                                  apply({node("middle", "6").cordoned(), pod("p2", "4")})},
                                 batching_on("1.36"));
  CHECK(rig.column("attempt", "p2", "batchHint")[0]["taken"] == false);
  CHECK(rig.node_of("p2") == "small");
}

TEST_CASE("in 1.37 a node that still has room is scored again, and competes for the hint") {
  const Draft pods = apply({pod("p1"), pod("p2"), pod("p3"), pod("p4"), pod("p5")});
  const Rig scored = on_three_sizes({pods}, batching_on("1.36"));
  const Rig batched = on_three_sizes({pods}, batching_on("1.37"));
  for (const char* name : {"p2", "p3", "p4", "p5"}) {
    CHECK_FALSE(took_a_hint(scored, name));
    CHECK(took_a_hint(batched, name));
    CHECK(batched.node_of(name) == scored.node_of(name));
  }
}

TEST_CASE("on 1.36 the members of a group get no hint, but leave their ranking to the next pod") {
  const std::string settings =
      batching_on("1.36", R"("GenericWorkload": true, "GangScheduling": true)");
  const Rig later = on_three_sizes(
      {apply(gang("train", 2)), apply({member("w0", "4"), member("w1", "4")}).then_wait("50ms"),
       apply(pod("next", "4"))},
      settings);
  CHECK_FALSE(took_a_hint(later, "w0"));
  CHECK_FALSE(took_a_hint(later, "w1"));
  CHECK(took_a_hint(later, "next"));
  // A group of one is popped as any pod is.
  CHECK(took_a_hint(
      on_three_sizes({apply(gang("train", 1)), apply({pod("p1", "4"), member("w0", "4")})},
                     settings),
      "w0"));
}

TEST_CASE("on 1.37 each member of a group follows the pod before it") {
  const Rig rig = on_three_sizes(
      {apply(beta_gang("train", 2)), apply({pod("p1", "4"), member("w0", "4"), member("w1", "4")})},
      batching_on("1.37", R"("GenericWorkload": true)"));
  CHECK(took_a_hint(rig, "w0"));
  CHECK(took_a_hint(rig, "w1"));
  CHECK(rig.node_of("w1") == "small");
}

TEST_CASE("a gang that is batched and does not fit comes to rest") {
  const Rig rig = on_three_sizes(
      {apply(beta_gang("train", 4)),
       apply({member("w0", "4"), member("w1", "4"), member("w2", "4"), member("w3", "4")})},
      batching_on("1.37", R"("GenericWorkload": true)"));
  CHECK(group_outcome(rig)["repeats"] == true);
}

}  // namespace
}  // namespace schedscope::test
