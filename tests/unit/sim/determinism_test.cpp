#include "random_story.h"
#include "sim/timeline.h"
#include "wire/view_json.h"

namespace schedscope::test {
namespace {

std::string view_of(const World& world) {
  JsonWriter out;
  write_view(out, world);
  return out.take();
}

// Recounts from the pods themselves what the cache and the queue keep up piece by piece.
void check_books(const World& world) {
  const Scheduler& scheduler = world.scheduler();
  const Cache& cache = scheduler.state().cache;
  std::map<Symbol, std::int64_t> cpu;
  std::map<Symbol, std::int32_t> in_zone;
  const auto is_a = [](const Pod& pod) { return pod.labels.find(Symbol("app")) == Symbol("a"); };
  bool each_has_a_place = true;
  for (const NodeInfo& row : cache.rows()) {
    for (const PodRef& pod : row.pods) {
      cpu[row.name] += pod->request().total.milli_cpu;
      in_zone[*row.node->labels.find(Symbol("zone"))] += is_a(*pod) ? 1 : 0;
    }
  }
  world.objects().each<Pod>([&](const Pod& pod) {
    const auto& there =
        pod.is_assigned() ? cache.find_node(pod.node_name)->pods : std::vector<PodRef>();
    each_has_a_place &=
        pod.is_assigned()
            ? std::ranges::count(there, pod.uid, [](const PodRef& p) { return p->uid; }) == 1
            : scheduler.info_of(pod.uid) != nullptr;
  });
  REQUIRE(each_has_a_place);

  const Scope& zones = cache.scope({Symbol("zone")});
  const Tally& tally = cache.tally({{Symbol("test")}, is_a}, zones);
  REQUIRE(std::ranges::all_of(cache.rows(), [&](const NodeInfo& row) {
    return row.requested.milli_cpu == cpu[row.name] && cpu[row.name] <= row.allocatable.milli_cpu &&
           tally.at(zones.counted_in[row.id]) == in_zone[*row.node->labels.find(Symbol("zone"))];
  }));
}

TEST_CASE("the books add up after every move of a random run") {
  const auto* settings = GENERATE(kLatestRelease, kOlderRelease, kWithoutHints);
  const int seed = GENERATE(range(1, 11));
  CAPTURE(seed, settings);
  World world(random_story(seed, settings).scenario());
  Trace untraced;
  while (world.advance(untraced)) check_books(world);
}

TEST_CASE("seeking to any frame equals running straight to it, traced or not") {
  const auto* settings = GENERATE(kLatestRelease, kWithoutHints);
  const int seed = GENERATE(range(1, 4));
  CAPTURE(seed, settings);
  const auto scenario = random_story(seed, settings).scenario();
  Timeline timeline(scenario);
  std::vector<std::string> views;
  World straight(scenario);
  Trace trace(true);
  for (std::uint64_t moves = 0; timeline.advance(); views.push_back(view_of(straight))) {
    for (; moves < timeline.frames().back().moves; ++moves) straight.advance(trace);
  }
  REQUIRE(views.size() > 100);
  Rng rng(seed);
  for (int i = 0; i < 25; ++i) {
    const std::size_t frame = rng.below(views.size());
    REQUIRE(view_of(timeline.world_at(frame)) == views[frame]);
  }
}

TEST_CASE("the frame that parks a pod includes the status patch that follows") {
  Timeline timeline(Story{{node("a").cordoned(), pod("web")}, {uncordon("a")}}.scenario());
  while (timeline.advance()) {
  }
  const auto conditions_at = [&](std::size_t frame) {
    return timeline.world_at(frame).objects().find<Pod>("default/web")->conditions.size();
  };
  REQUIRE(std::holds_alternative<MoveRecord>(timeline.records_of(2).front().body));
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
