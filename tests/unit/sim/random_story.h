#pragma once

#include "support/rig.h"

namespace schedscope::test {

// A seeded run of arrivals, edits and departures that involves every kind of placement rule.
inline Story random_story(std::uint64_t seed, const char* settings) {
  Rng rng(seed);
  const auto one_of = [&](std::initializer_list<const char*> options) {
    return std::string(options.begin()[rng.below(options.size())]);
  };
  const auto random_node = [&](std::size_t number) {
    return node(cat('n', number), one_of({"2", "4", "6"})).label("zone", one_of({"x", "y", "z"}));
  };
  const auto random_pod = [&](std::size_t number) {
    const std::string target =
        cat(R"("topologyKey": ")", one_of({"zone", "kubernetes.io/hostname"}),
            R"(", "labelSelector": {"matchLabels": {"app": ")", one_of({"a", "b"}), "\"}}");
    const std::string required =
        cat(R"({"requiredDuringSchedulingIgnoredDuringExecution": [{)", target, "}]}");
    const std::array<std::string, 5> rules{
        "{}", R"({"priorityClassName": "high"})",
        cat(R"({"affinity": {"podAffinity":)", required, "}}"),
        cat(R"({"affinity": {"podAntiAffinity":)", required, "}}"),
        cat(R"({"topologySpreadConstraints": [{"maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule",)",
            target, "}]}")};
    const std::string cpu = one_of({"500m", "1", "2"});
    const std::string app = one_of({"a", "b"});
    return pod(cat('p', number), cpu).label("app", app).spec(rules.at(rng.below(rules.size())));
  };

  Story story{{priority_class("high", 9)}, {}, settings};
  constexpr std::size_t kNodes = 4;
  for (std::size_t i = 0; i < kNodes; ++i) story.cluster.push_back(random_node(i));
  std::vector<std::string> alive;
  for (std::size_t i = 0; i < 60; ++i) {
    const std::uint32_t roll = rng.below(10);
    Draft step;
    if (roll < 6 || alive.empty()) {
      step = apply(random_pod(i));
      alive.push_back(cat('p', i));
    } else if (roll < 8) {
      const auto gone = alive.begin() + rng.below(alive.size());
      step = remove("Pod", *gone);
      alive.erase(gone);
    } else if (roll == 8) {
      step =
          patch("Pod", alive[rng.below(alive.size())], R"({"metadata": {"labels": {"app": "b"}}})");
    } else {
      const std::string zone = one_of({"x", "y", "z"});
      step = patch("Node", cat('n', rng.below(kNodes)),
                   cat(R"({"metadata": {"labels": {"zone": ")", zone, "\"}}}"));
    }
    story.steps.push_back(step.then_wait(one_of({"0s", "1ms", "3ms", "2s"})));
  }
  story.steps.push_back(wait("6m"));
  return story;
}

}  // namespace schedscope::test
