#include "drafts.h"

namespace schedscope::test {

using Catch::Contains;

TEST_CASE("Pending pods get the nodes that they need, after a loop and the boot time") {
  const std::vector cluster{node_group("g", R"("size": 1, "max": 10)"), deployment("web", 10)};
  const Rig rig = autoscale(cluster);
  CHECK(nodes_in(rig) == "g-1 g-2 g-3");
  CHECK(pending_count(rig) == 0);
  CHECK(event_messages(rig, "TriggeredScaleUp") == "pod triggered scale-up: [{g 1->3 (max: 10)}]");
  REQUIRE(decisions(rig, "scaleUp").size() == 1);
  CHECK(decisions(rig, "scaleUp")[0]["time"] == 10'000);
  CHECK(decisions(rig, "scaleUp")[0]["pods"].size() == 6);

  const Rig booting({cluster, {}, R"({"controllers": null, "clusterWait": "69s"})"});
  CHECK(nodes_in(booting) == "g-1");
  CHECK(booting.report()["nodeGroups"]["groups"][0]["booting"][1]["readyAt"] == 70'000);
  CHECK(booting.report()["nodeGroups"]["pending"][0]["state"] == "awaitsNode");

  const Rig without({cluster, {}, R"({"controllers": ["workloads"]})"});
  CHECK(nodes_in(without) == "g-1");
}

TEST_CASE("a DaemonSet takes its share of each new node") {
  const char* const size = GENERATE(R"("size": 0, "max": 9)", R"("size": 1, "max": 9)");
  const Draft agent = with_pod_spec(
      workload("DaemonSet", "agent"),
      R"({"containers": [{"name": "a", "image": "a", "resources": {"limits": {"cpu": 1}}}]})");
  const Rig rig = autoscale({node_group("g", size), agent, deployment("web", 12)});
  CHECK(node_count(rig) == 4);
  CHECK(pending_count(rig) == 0);
  CHECK(decisions(rig, "scaleUp").size() == 1);
}

TEST_CASE("large pods are packed first") {
  const Rig rig = autoscale({node_group("g", R"("size": 0, "max": 9)"), deployment("a-small", 3),
                             deployment("b-large", 3, "3")});
  CHECK(decisions(rig, "scaleUp")[0]["nodes"].size() == 3);
}

TEST_CASE("the event counts groups by their reasons") {
  const Draft tainted =
      node_group("tainted", R"("size": 0, "max": 2)", "16")
          .spec(R"({"template": {"spec": {"taints": [{"key": "gpu", "effect": "NoSchedule"}]}}})");
  const Rig rig = autoscale(
      {node_group("a", R"("size": 1, "max": 2)"), node_group("b", R"("size": 0, "max": 2)"),
       node_group("full", R"("size": 0)", "16"), tainted, pod("big", "8")},
      {wait("20m")});
  CHECK(event_messages(rig, "NotTriggerScaleUp") ==
        "pod didn't trigger scale-up: 2 Insufficient cpu, 1 max node group size reached, "
        "1 node(s) had untolerated taint(s)");
  CHECK(decisions(rig, "noScaleUp").size() == 1);
  const Json verdicts = rig.report()["nodeGroups"]["pending"][0]["verdicts"];
  CHECK(verdicts[0]["rejection"]["plugin"] == "NodeResourcesFit");
  CHECK(verdicts[2]["outcome"] == "atMax");
  CHECK(!verdicts[2].contains("rejection"));
}

TEST_CASE("limits cap a scale-up") {
  const auto [sizes, settings, release, text] =
      GENERATE(table<const char*, const char*, const char*, std::string>({
          {R"("size": 1, "max": 2)", "", "1.34", "1 max node group size reached"},
          {R"("size": 1, "max": 9)", R"("maxNodesTotal": 2)", "1.34",
           "max total nodes in cluster reached"},
          {R"("size": 1, "max": 9)", R"("maxCoresTotal": 11)", "1.34",
           "1 max cluster cpu limit reached"},
          {R"("size": 1, "max": 9)", R"("maxMemoryTotal": "16Gi")", "1.35",
           R"(1 exceeded quota: "cluster-wide", resources: memory)"},
      }));
  const Rig rig = autoscale({node_group("g", sizes), deployment("web", 10)}, {}, settings, release);
  CHECK(node_count(rig) == 2);
  CHECK(event_messages(rig, "NotTriggerScaleUp") == "pod didn't trigger scale-up: " + text);
}

TEST_CASE("raising max lets the group grow, and the group is kept within its bounds") {
  const std::vector cluster{node_group("g", R"("size": 1)"), deployment("web", 2, "3")};
  const auto bounds = [](std::string_view spec) {
    return patch("NodeGroup", "g", cat(R"({"spec": {)", spec, "}}"));
  };
  CHECK(node_count(autoscale(cluster, {bounds(R"("max": 5)")})) == 2);
  CHECK(node_count(autoscale(cluster, {bounds(R"("min": 4, "max": 5)")})) == 4);
  CHECK(node_count(autoscale(cluster, {bounds(R"("max": 5)"), bounds(R"("max": 1)")})) == 1);
  CHECK(nodes_in(autoscale({cluster[0]}, {remove("Node", "g-1")})) == "g-2");
}

TEST_CASE("each expander picks its group") {
  const auto [expander, expected] = GENERATE(table<const char*, const char*>({
      {"", "snug"},
      {R"("expander": ["least-nodes", "most-pods"])", "huge"},
      {R"("expander": "priority")", "few"},
      {R"("expander": "most-pods,priority")", "huge"},
  }));
  const Rig rig =
      autoscale({node_group("few", R"("size": 0, "max": 1, "priority": 9)", "5"),
                 node_group("huge", R"("size": 0, "max": 9, "priority": 5)", "64"),
                 node_group("snug", R"("size": 0, "max": 9)", "3"), deployment("web", 3, "3")},
                {}, expander);
  CHECK(decisions(rig, "scaleUp")[0]["nodeGroup"] == expected);
  CHECK(pending_count(rig) == 0);
}

TEST_CASE("before 1.33 the default expander is random") {
  const std::vector cluster{node_group("a", R"("size": 0, "max": 1)"),
                            node_group("b", R"("size": 0, "max": 1)", "64"), pod("web")};
  const auto choice = [&](const char* release) {
    return decisions(autoscale(cluster, {}, {}, release), "scaleUp")[0]["message"].dump();
  };
  CHECK_THAT(choice("1.32"), Contains("random tie-break"));
  CHECK_THAT(choice("1.33"), Contains("least-waste"));
}

TEST_CASE("zones stay level, unless a pod needs one of them") {
  const Draft group = node_group("g", R"("size": 1, "max": 9, "zones": ["a", "b", "c"])");
  CHECK(nodes_in(autoscale({group, deployment("web", 4, "3")})) == "g-1/a g-2/b g-3/c g-4/a");
  const Draft tied = with_pod_spec(deployment("db", 2, "3"),
                                   R"({"nodeSelector": {"topology.kubernetes.io/zone": "c"}})");
  CHECK(nodes_in(autoscale({group, tied})) == "g-1/a g-2/c g-3/c");
}

TEST_CASE("similar groups share a scale-up only if asked to") {
  const std::vector cluster{node_group("a", R"("size": 0, "max": 9, "zones": ["a"])"),
                            node_group("b", R"("size": 0, "max": 9, "zones": ["b"])"),
                            node_group("c", R"("size": 0, "max": 9, "zones": ["c"])", "5"),
                            deployment("web", 4, "4")};
  CHECK(decisions(autoscale(cluster), "scaleUp").size() == 1);
  CHECK(event_messages(autoscale(cluster, {}, R"("balanceSimilarNodeGroups": true)"),
                       "TriggeredScaleUp") ==
        "pod triggered scale-up: [{a 0->2 (max: 9)} {b 0->2 (max: 9)}]");
}

TEST_CASE("required anti-affinity asks for nodes, and a preference does not") {
  const std::string term =
      R"({"topologyKey": "kubernetes.io/hostname", "labelSelector": {"matchLabels": {"app": "web"}}})";
  const auto nodes_for = [](const std::string& rule) {
    return node_count(
        autoscale({node_group("g", R"("size": 1, "max": 9)"),
                   with_pod_spec(deployment("web", 3),
                                 cat(R"({"affinity": {"podAntiAffinity": {)", rule, "}}}"))}));
  };
  CHECK(nodes_for(cat(R"("requiredDuringSchedulingIgnoredDuringExecution": [)", term, ']')) == 3);
  CHECK(nodes_for(cat(R"("preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1,)",
                      R"("podAffinityTerm": )", term, "}]")) == 1);
}

TEST_CASE("expendable, gated and preempting pods ask for no node") {
  const Draft group = node_group("g", R"("size": 1, "max": 9)");
  const Draft spare = pod("spare", "3").spec(R"({"priorityClassName": "low"})");
  const Draft gated = pod("gated", "3").spec(R"({"schedulingGates": [{"name": "a.io/b"}]})");
  const Draft urgent = pod("urgent", "3").spec(R"({"priorityClassName": "high"})");
  const Rig rig = autoscale({group, priority_class("low", -11), priority_class("high", 1),
                             pod("web", "3").on("g-1"), spare, gated},
                            {apply(urgent)});
  CHECK(node_count(rig) == 1);
  CHECK(rig.node_of("urgent") == "g-1");
  CHECK_THAT(decisions(rig, "noScaleUp")[0]["message"].dump(), Contains("expendable"));
  CHECK(node_count(
            autoscale({group, priority_class("low", -10), pod("web", "3").on("g-1"), spare})) == 2);
}

TEST_CASE("a pod that wants a GPU waits 30 seconds") {
  const Rig rig = autoscale({node_group("g", R"("size": 0, "max": 1, "shape": "g5.xlarge")"),
                             pod("train").spec(R"({"containers": [{"name": "a", "image": "a",
                                             "resources": {"limits": {"nvidia.com/gpu": 1}}}]})")});
  CHECK(decisions(rig, "scaleUp")[0]["time"] == 30'000);
  CHECK(rig.node_of("train") == "g-1");
}

TEST_CASE("bad settings are refused") {
  const char* const setting =
      GENERATE(R"("expander": "price")", R"("scanInterval": "0s")", R"("maxNodesTotal": -1)",
               R"("maxMemoryTotal": 64)", R"("scaleDownUtilizationThreshold": 50)");
  CHECK_THAT(refusal({{}, {}, cat(R"({"autoscaler": {)", setting, "}}")}),
             Catch::StartsWith(cat("autoscaler.", split(setting, "\"")[1])));
}

}  // namespace schedscope::test
