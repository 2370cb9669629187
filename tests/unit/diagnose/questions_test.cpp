#include "controllers/stories.h"
#include "diagnose/questions/drain_outcome.h"
#include "diagnose/questions/why_pending.h"

namespace schedscope::test {
namespace {

LoadedCluster load(const Story& story) {
  const auto text = std::make_shared<const std::string>(story.json().dump());
  return LoadedCluster(text, *text, nullptr);
}

TEST_CASE("a fix tells the size of a node with the most memory there can be") {
  const Draft vast = node("a", "1").with(R"({"status": {"allocatable": {"memory": "8Ei"}}})");
  LoadedCluster cluster = load({{vast, pod("first").on("a"), pod("web")}});
  std::vector<std::string> summaries;
  for (const Fix& fix : diagnose_pod(cluster, "default/web", true).fixes)
    summaries.push_back(in_english(fix.summary));
  CHECK_THAT(join(summaries, "\n"),
             Catch::Contains("Add a node like a (1 cpu, 8388607.99Ti memory)"));
}

TEST_CASE("a drain passes over a pod that was deleted while it was being bound") {
  LoadedCluster cluster =
      load({{node("a"), pod("old").on("a")},
            {from_json(R"({"fault": {"type": "SlowBind", "duration": "10m"}})"),
             apply(pod("web")).then_wait("1s"), remove("Pod", "web").then_wait("1s")}});
  CHECK(drain_outcome(cluster, {Symbol("a")}, {}).lost == std::vector<std::string>{"default/old"});
}

}  // namespace
}  // namespace schedscope::test
