#include "api/share.h"
#include "controllers/stories.h"
#include "devices/drafts.h"
#include "plugins/resource_allocation.h"
#include "plugins/score_math.h"

namespace schedscope::test {

TEST_CASE("device counts that add up to 2^64 are over the claim's limit") {
  const std::string quarter = R"("count": 4611686018427387904)";
  Story story = one_claim(1, join(std::array{wants("a", quarter), wants("b", quarter),
                                             wants("c", quarter), wants("d", quarter)},
                                  ","));
  CHECK_THAT(Rig(story).message_of("web"),
             Catch::Contains("9223372036854775807 exceeds the claim limit of 32"));
}

TEST_CASE("the mean over resources holds when their weighted scores pass 32 bits") {
  Node machine;
  machine.allocatable.set(kCpu, Quantity::of_units(4));
  NodeInfo row;
  row.set_node(std::make_shared<const Node>(machine));
  const std::vector<ScoredResource> resources(500'000, {kCpu, 100});
  CHECK(allocation_score({}, resources, row) == kMaxNodeScore);
}

TEST_CASE("images of any size score no more than the most") {
  const Draft stocked = node("a").with(R"({"status": {"images": [
      {"names": ["app:1"], "sizeBytes": 9223372036854775807}]}})");
  const Rig rig(
      {{stocked, node("b"),
        pod("web").spec(R"({"initContainers": [{"name": "first", "image": "app:1"}]})")}});
  CHECK(rig.column("attempt", "web", "scores")[0]["a"]["ImageLocality"] == kMaxNodeScore);
}

TEST_CASE("scores that are all negative are not scaled into range") {
  std::array<Score, 2> scores{-10, -20};
  scale_to_highest(scores);
  CHECK(scores == std::array<Score, 2>{-10, -20});
}

TEST_CASE("a share of pods stops at 32 bits") {
  const Share most{INT32_MAX, true};
  CHECK(most.rounded_up(1) == 21'474'837);
  CHECK(most.rounded_down(1) == 21'474'836);
  CHECK(most.rounded_up(INT64_MAX) == INT32_MAX);
}

TEST_CASE("a Job whose failures pass 32 bits can still be changed") {
  const Draft job = with_pod_spec(workload("Job", "work"), R"({"restartPolicy": "Never"})")
                        .with(R"({"apiVersion": "batch/v1", "status": {"failed": 2147483647},
      "spec": {"selector": null, "backoffLimit": 2147483647, "template": {"metadata": {"annotations":
        {"schedscope.dev/run-time": "1s", "schedscope.dev/exit-code": "1"}}}}})");
  const Rig rig = play({node("a"), job}, {patch("Job", "work", R"({"spec": {"parallelism": 0}})")});
  CHECK(status_of(rig, "Job", "work")["failed"] == INT32_MAX);
  CHECK(status_of(rig, "Job", "work")["conditions"][0]["reason"] == "BackoffLimitExceeded");
}

}  // namespace schedscope::test
