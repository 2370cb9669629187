#include "scheduler/admission_check.h"
#include "scheduler/node_search.h"
#include "support/rig.h"

namespace schedscope::test {
namespace {

const NodeInfo& info_of(const Rig& rig, const char* name) {
  const NodeInfo* info = rig.world().scheduler().state().cache.find_node(Symbol(name));
  REQUIRE(info);
  return *info;
}

std::int64_t cpu_taken_by(const Draft& tenant, const char* settings = kLatestRelease) {
  return info_of(Rig({{node("a"), tenant.on("a")}, {}, settings}), "a").requested.milli_cpu;
}

TEST_CASE("an init container counts with the sidecars before it, and only at the peak") {
  const auto with_init = [](const char* first, const char* second) {
    return pod("p", "1").spec(cat(R"({"initContainers": [)", first, ',', second, "]}"));
  };
  const char* sidecar =
      R"({"name": "s", "image": "s", "restartPolicy": "Always", "resources": {"requests": {"cpu": "500m"}}})";
  const char* init = R"({"name": "i", "image": "i", "resources": {"requests": {"cpu": "2"}}})";
  CHECK(cpu_taken_by(with_init(sidecar, init)) == 2500);
  CHECK(cpu_taken_by(with_init(init, sidecar)) == 2000);
}

TEST_CASE("pod-level requests replace the containers' only on 1.34") {
  const Draft sized = pod("p", "1").spec(R"({"resources": {"requests": {"cpu": "3"}}})");
  CHECK(cpu_taken_by(sized) == 3000);
  CHECK(cpu_taken_by(sized, kOlderRelease) == 1000);
}

TEST_CASE("during a resize the larger size counts, unless the new one is infeasible") {
  const Draft growing = pod("p", "3").with(
      R"({"status": {"containerStatuses": [{"name": "app", "resources": {"requests": {"cpu": "1"}}}]}})");
  CHECK(cpu_taken_by(growing) == 3000);
  CHECK(cpu_taken_by(growing.with(R"({"status": {"conditions": [
      {"type": "PodResizePending", "status": "True", "reason": "Infeasible"}]}})")) == 1000);
}

TEST_CASE("an absent request counts as a default for scoring, and an explicit zero does not") {
  const Rig rig({{node("a"), pod("zero", "0").on("a")}});
  CHECK(info_of(rig, "a").non_zero_requested.milli_cpu == 0);
  CHECK(info_of(rig, "a").non_zero_requested.memory == kDefaultMemory);
  CHECK(info_of(rig, "a").requested.memory == 0);
}

TEST_CASE("sums that overflow stay at the ceiling, and recover when the pods leave") {
  Story story{{node("a"), pod("x", "9P").on("a"), pod("y", "9P").on("a"), pod("z", "1").on("a")}};
  CHECK(info_of(Rig(story), "a").requested.milli_cpu == INT64_MAX);
  story.steps = {remove("Pod", "x"), remove("Pod", "y")};
  CHECK(info_of(Rig(story), "a").requested.milli_cpu == 1000);
}

TEST_CASE("claims are counted by pod, and host ports are not") {
  const auto user = [](const char* name) {
    return pod(name).on("a").spec(
        R"({"volumes": [{"name": "v", "persistentVolumeClaim": {"claimName": "data"}}],
        "containers": [{"name": "app", "image": "i", "ports": [{"containerPort": 80, "hostPort": 80}]}]})");
  };
  const Rig rig({{node("a"), user("x"), user("y")}, {remove("Pod", "x")}});
  CHECK(info_of(rig, "a").pvc_ref_counts.at("default/data") == 1);
  CHECK(info_of(rig, "a").used_ports.empty());
}

TEST_CASE("a node that comes back finds its pods, and repeats no generation") {
  Story story{{node("a"), pod("p", "3").on("a")}};
  const std::uint64_t first = info_of(Rig(story), "a").generation;
  story.steps = {remove("Node", "a"), apply(node("a"))};
  const Rig rig(story);
  CHECK(info_of(rig, "a").requested.milli_cpu == 3000);
  CHECK(info_of(rig, "a").generation > first);
}

TEST_CASE("nodes are visited one from each zone in turn") {
  const auto in = [](const char* name, const char* zone) {
    return node(name).label("topology.kubernetes.io/zone", zone);
  };
  const Rig rig({{in("d", "y"), in("a", "x"), in("b", "x"), in("c", "x"), node("e"), pod("p")}});
  std::string order;
  const Json verdicts = rig.records("attempt").at(0)["verdicts"];
  for (const Json& verdict : verdicts) order += verdict["node"].get<std::string>();
  CHECK(order == "adebc");
}

TEST_CASE("the share of nodes that is scored falls with the cluster's size") {
  const auto nodes_to_find = [](std::size_t nodes, int percentage) {
    Profile profile{.percentage_of_nodes_to_score = percentage};
    profile.points.at(static_cast<std::size_t>(Point::Score)) = {0};
    return num_feasible_nodes_to_find(profile, nodes);
  };
  CHECK(nodes_to_find(99, 0) == 99);
  CHECK(nodes_to_find(150, 0) == 100);
  CHECK(nodes_to_find(1000, 0) == 420);
  CHECK(nodes_to_find(5000, 0) == 500);
  CHECK(nodes_to_find(20000, 0) == 1000);
  CHECK(nodes_to_find(5000, 30) == 1500);
}

TEST_CASE("AdmissionCheck gives its first failure, or all of them") {
  const char* port = R"("ports": [{"containerPort": 80, "hostPort": 80}])";
  const Rig rig({{node("a"),
                  pod("holder").on("a").spec(
                      cat(R"({"containers": [{"name": "c", "image": "i",)", port, "}]}")),
                  pod("misfit").on("b").spec(
                      cat(R"({"nodeSelector": {"k": "v"}, "containers": [{"name": "c", "image": "i",
                      "resources": {"requests": {"cpu": "9", "memory": "9Gi"}},)",
                          port, "}]}"))}});
  const auto failing = [&](FailuresWanted wanted) {
    std::vector<Symbol> plugins;
    const PodRef misfit = rig.world().objects().find<Pod>("default/misfit");
    for (const auto& failure : admission_check(*misfit, info_of(rig, "a"), wanted))
      plugins.push_back(failure.plugin);
    return join(plugins, " ");
  };
  CHECK(failing(FailuresWanted::First) == "NodeResourcesFit NodeResourcesFit");
  CHECK(failing(FailuresWanted::All) ==
        "NodeResourcesFit NodeResourcesFit NodeAffinity NodeName NodePorts");
}

}  // namespace
}  // namespace schedscope::test
