#include "simulation/simulation.h"

#include "devices/drafts.h"
#include "simulation/books.h"

namespace schedscope::test {
namespace {

Scheduler& scheduler_of(World& world) { return const_cast<Scheduler&>(world.scheduler()); }
Cache& cache_of(World& world) { return scheduler_of(world).state().cache; }
PodQueues& queues_of(World& world) {
  return const_cast<PodQueues&>(world.scheduler().queue().queues());
}

std::function<void(World&)> on_each_row(const std::function<void(NodeInfo&)>& change) {
  return [=](World& world) {
    for (const NodeInfo& row : cache_of(world).rows()) change(const_cast<NodeInfo&>(row));
  };
}

std::function<void(World&)> on_an_unschedulable_pod(
    const std::function<void(World&, QueuedPodInfo)>& change) {
  return [=](World& world) {
    PodQueues& queues = queues_of(world);
    if (queues.unschedulable_pods().empty()) return;
    change(world, queues.take(queues.unschedulable_pods().begin()->second.begin()->second));
  };
}

// What the first seed that notices the tampering says.
std::string noticed(const std::function<void(World&)>& tamper) {
  simulation::Counts counts;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    if (const auto finding = simulation::simulate(seed, 60, counts, tamper)) return finding->broken;
  }
  return "nothing";
}

TEST_CASE("random runs break no rule", "[slow]") {
  simulation::Counts counts;
  // Eighteen seeds cover each release and the gangs of two, with and without controllers. 100 has
  // many nodes.
  for (const std::uint64_t seed :
       {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 100}) {
    if (const auto finding = simulation::simulate(seed, seed < 100 ? 100 : 20, counts)) {
      FAIL("Seed " << seed << " breaks this: " << finding->broken << '\n' << finding->scenario);
    }
  }
  CHECK(counts.placements > 100);
  CHECK(counts.decisions > counts.placements + 100);
  CHECK(counts.preemptions > 0);
  CHECK(counts.members_placed > 10);
  CHECK(counts.seeks > 20);
  CHECK(counts.wake_ups.due > 20);
}

TEST_CASE("the simulation notices books that are wrong") {
  CHECK(noticed(on_each_row([](NodeInfo& row) { ++row.requested.memory; })) ==
        "a NodeInfo's requests are the sum of its pods'");
  CHECK(noticed([](World& world) {
          using Summary = NodeSummaries::Summary;
          const_cast<Summary*>(cache_of(world).summaries().summaries())->has_preference_taint ^=
              true;
        }) == "a summary's flags are its node's");
  CHECK(noticed([](World& world) {
          for (Domain& domain :
               const_cast<LabelColumn&>(cache_of(world).column(kZoneLabel)).domain_of) {
            domain = kNoDomain;
          }
        }) == "a column holds the nodes' labels");
  CHECK(noticed([](World& world) {
          for (const NodeInfo& row : cache_of(world).rows()) {
            if (row.pods.empty()) continue;
            const_cast<PodIndex&>(cache_of(world).pod_index()).add(row.pods[0], row.id);
          }
        }) == "the index counts the matching pods in each domain");
}

TEST_CASE("the simulation notices a pod that is lost or forgotten") {
  CHECK(noticed(on_an_unschedulable_pod([](World&, const QueuedPodInfo&) {})) ==
        "a pending pod is in exactly one place");
  CHECK(noticed(on_an_unschedulable_pod([](World& world, QueuedPodInfo info) {
          info.timestamp -= 6 * kMinute;
          queues_of(world).put(std::move(info));
        })) == "no pod stays unschedulable past the flush");
}

TEST_CASE("the simulation notices a pod that fits and sleeps") {
  const auto lull = [](World& world) {
    PodQueues& queues = queues_of(world);
    while (!queues.active_q().empty()) {
      QueuedPodInfo info = queues.take(queues.active_q().begin()->pod);
      info.queue = QueueName::Unschedulable;
      info.timestamp = 1000 * kHour;
      queues.put(std::move(info));
    }
  };
  simulation::Counts counts;
  CHECK(simulation::simulate(0, 1000, counts, lull).value().broken == "no pod that fits sleeps on");
}

TEST_CASE("the simulation notices a queueing hint that wrongly skips", "[slow]") {
  const auto hint =
      GENERATE(std::pair{"NodeResourcesFit", "Pod"}, std::pair{"NodeAffinity", "Node"},
               std::pair{"PodTopologySpread", "Pod"});
  const std::string_view plugin = hint.first;
  const auto plant = [&](World& world) {
    for (const Profile& profile : world.scheduler().config().profiles) {
      for (auto& [index, subscription] : const_cast<Profile&>(profile).registrations) {
        if (profile.plugin(index).name() != plugin || subscription.event.resource != hint.second)
          continue;
        subscription.hint = [](const Handle&, const Pod&, const Change&) { return Hint(); };
      }
    }
  };
  // The replay has no wrong hint, so it differs in runs where no wake-up was due.
  const std::string blame = cat(plugin, " gave way");
  simulation::Counts counts;
  std::string broken;
  for (std::uint64_t seed = 0; seed < 30 && broken.find(blame) == std::string::npos; ++seed) {
    broken = simulation::simulate(seed, 200, counts, plant).value_or(simulation::Finding()).broken;
  }
  CHECK_THAT(broken, Catch::StartsWith("a pod wakes when its rejectors stop refusing a node") &&
                         Catch::Contains(blame));
}

TEST_CASE("the simulation notices a decision that history has changed") {
  const auto clear_weights = [](World& world) {
    for (const Profile& profile : world.scheduler().config().profiles) {
      for (auto& weight : const_cast<Profile&>(profile).weights) weight = 0;
    }
  };
  CHECK_THAT(noticed(clear_weights),
             Catch::StartsWith("a decision is that of a scheduler with no history"));
}

TEST_CASE("the simulation notices a replay that differs") {
  CHECK(noticed([](World& world) { scheduler_of(world).state().rng = Rng(7); }) ==
        "a replay ends as playing did");
}

TEST_CASE("the simulation's checks notice a node or a device that is given away twice") {
  const Rig rig({{node("a", "1"), pod("p").on("a"), pod("q").on("a")}});
  CHECK_THROWS_WITH(
      simulation::check_room(rig.world(), *rig.world().objects().find<Pod>("default/q")),
      "the scheduler overcommits no node");

  const auto holder = [](const std::string& name) {
    return device_claim(name).with(R"({"status": {"allocation": {"devices": {"results": [
      {"request": "a", "driver": "g.io", "pool": "p", "device": "d0"}]}}}})");
  };
  CHECK_THROWS_WITH(simulation::check_devices(Rig({{holder("c"), holder("d")}}).world()),
                    "no device is given to two claims, unless they share it");
}

}  // namespace
}  // namespace schedscope::test
