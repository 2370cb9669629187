#include "drafts.h"

namespace schedscope::test {
namespace {

// A plain node with room, and a group whose one node holds the pod `web`.
std::vector<Draft> with_lone_pod(std::string_view pod_patch, std::vector<Draft> more = {}) {
  const Draft web = pod("web").on("g-1").label("app", "web").with(R"({"metadata": {
      "ownerReferences": [{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web", "uid": "1",
                           "controller": true}]}})");
  more.insert(more.end(),
              {node("plain"), node_group("g", R"("size": 1, "min": 0)"), web.with(pod_patch)});
  return more;
}

std::string with_annotation(std::string_view name, std::string_view value,
                            std::string_view rest = {}) {
  return cat(R"({"metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/)", name, R"(": ")",
             value, R"("}})", rest, '}');
}

}  // namespace

TEST_CASE("an unneeded node is tainted, and goes after ten minutes") {
  const std::vector cluster{node_group("g", R"("size": 3, "min": 1)"), deployment("web", 3)};
  const Rig settled = autoscale(cluster);
  CHECK(node_count(settled) == 3);
  CHECK(settled.world().now() < 10'000);
  CHECK(settled.report()["nodeGroups"]["nodes"][0]["removeAt"] == 620'000);

  const Rig waiting = autoscale(cluster, {wait("10m")});
  CHECK(node_count(waiting) == 3);
  const Json taint = waiting.object("Node", "g-1")["spec"]["taints"][0];
  CHECK(taint["key"] == "DeletionCandidateOfClusterAutoscaler");
  CHECK(taint["effect"] == "PreferNoSchedule");

  const Rig rig = autoscale(cluster, {wait("30m")});
  CHECK(placement(rig) == "g-3 g-3 g-3");
  CHECK(node_count(rig) == 1);
  const auto removals = decisions(rig, "scaleDown");
  REQUIRE(removals.size() == 2);
  CHECK(removals[0]["time"] == 620'000);
  CHECK(removals[1]["time"] > 655'000);  // One drain at a time.
  CHECK(event_messages(rig, "ScaleDown") ==
        "deleting pod for node scale down\nmarked the node as toBeDeleted/unschedulable\n"
        "nodes removed by cluster autoscaler");
}

TEST_CASE("the room that the pods of a leaving node need makes no other node unneeded") {
  // A StatefulSet replaces its pod only after the grace period. The last case tolerates the taint.
  const auto [kind, rest, moment] = GENERATE(table<std::string, std::string, std::string>(
      {{"StatefulSet", "{}", "10m35s"},
       {"Deployment", R"({"tolerations": [{"operator": "Exists"}]})", "10m22s"}}));
  const Draft web =
      with_pod_spec(workload(kind, "web", 3), pod("web", "1500m").spec(rest).json["spec"].dump());
  const Rig rig = autoscale({node_group("g", R"("size": 3, "min": 0)"), web}, {wait(moment)});
  std::multiset<std::string> states;
  for (const Json& each : rig.report()["nodeGroups"]["nodes"])
    states.insert(each["state"].get<std::string>());
  CHECK(join(states, " ") == "blocked busy leaving");
}

TEST_CASE("a node that is being removed is cordoned from 1.34") {
  const auto spec_on = [](const char* release) {
    return autoscale({node_group("g", R"("size": 1, "min": 0)")}, {wait("10m22s")}, {}, release)
        .object("Node", "g-1")["spec"];
  };
  CHECK(spec_on("1.33")["taints"][1]["key"] == "ToBeDeletedByClusterAutoscaler");
  CHECK(!spec_on("1.33").value("unschedulable", false));
  CHECK(spec_on("1.34")["unschedulable"] == true);
}

TEST_CASE("ten empty nodes go at once, with their DaemonSet pods") {
  const Rig rig = autoscale(
      {node_group("g", R"("size": 13, "min": 1)"), workload("DaemonSet", "agent")}, {wait("20m")});
  const auto removals = decisions(rig, "scaleDown");
  REQUIRE(removals.size() == 12);
  CHECK(removals[9]["time"] == 620'000);
  CHECK(removals[10]["time"] == 630'000);
  CHECK(rig.report()["pods"].size() == 1);
}

TEST_CASE("no node goes within ten minutes of a scale-up") {
  const Rig rig = autoscale({node_group("idle", R"("size": 1, "min": 0)", "1"),
                             node_group("large", R"("size": 0, "max": 1)")},
                            {wait("5m"), apply(pod("web", "3")).then_wait("20m")});
  CHECK(decisions(rig, "scaleDown").at(0)["time"].get<Millis>() ==
        decisions(rig, "scaleUp").at(0)["time"].get<Millis>() + 10 * kMinute);
}

TEST_CASE("a node that fills up is needed again") {
  const Rig rig = autoscale({node_group("g", R"("size": 1, "min": 0)")},
                            {wait("5m"), apply(pod("web", "3")).then_wait("20m")});
  CHECK(decisions(rig, "needed").size() == 1);
  CHECK(!rig.object("Node", "g-1")["spec"].contains("taints"));
}

TEST_CASE("each blocker keeps its node, and is named") {
  const std::string scratch = R"(, "spec": {"volumes": [{"name": "tmp", "emptyDir": {}}]})";
  const auto [change, code] = GENERATE_COPY(table<std::string, std::string>({
      {"{}", ""},
      {R"({"metadata": {"ownerReferences": null}})", "PodNotReplicated"},
      {R"({"metadata": {"ownerReferences": [{"apiVersion": "a.io/v1", "kind": "Run", "name": "r",
           "uid": "1", "controller": true}]}})",
       "PodOfCustomController"},
      {R"({"metadata": {"namespace": "kube-system"}})", "SystemPod"},
      {with_annotation("safe-to-evict", "false"), "PodNotSafeToEvict"},
      {with_annotation("safe-to-evict", "on-completion"), "PodRunsToCompletion"},
      {with_annotation("other", "", scratch), "PodHasLocalStorage"},
      {R"({"spec": {"volumes": [{"name": "logs", "hostPath": {"path": "/"}}]}})",
       "PodHasLocalStorage"},
      {R"({"spec": {"volumes": [{"name": "tmp", "emptyDir": {"medium": "Memory"}}]}})", ""},
      {with_annotation("safe-to-evict-local-volumes", "a,tmp", scratch), ""},
      {with_annotation("safe-to-evict", "true", scratch), ""},
      {R"({"spec": {"nodeSelector": {"kubernetes.io/hostname": "g-1"}}})", "NoPlaceForPod"},
      {cat(R"({"spec": )", pod("web", "2").json["spec"].dump(), '}'), ""},
      {cat(R"({"spec": )", pod("web", "2001m").json["spec"].dump(), '}'), "Busy"},
  }));
  CAPTURE(change);
  const Rig rig = autoscale(with_lone_pod(change), {wait("30m")});
  CHECK(nodes_in(rig) == (code.empty() ? "plain" : "g-1 plain"));
  if (!code.empty())
    CHECK(rig.report()["nodeGroups"]["nodes"][0]["whyCode"] == "ScaleDown." + code);
  CHECK(decisions(rig, "kept").size() == (code.empty() || code == "Busy" ? 0 : 1));
}

TEST_CASE("a system pod keeps its node for an hour") {
  const Rig rig =
      autoscale(with_lone_pod(R"({"metadata": {"namespace": "kube-system"}})"), {wait("2h")});
  const auto time = decisions(rig, "scaleDown").at(0)["time"].get<Millis>();
  CHECK(time > 70 * kMinute);
  CHECK(time < 76 * kMinute);
}

TEST_CASE("a budget keeps a node until it is loosened") {
  const auto cluster = with_lone_pod("{}", {budget_for("web", R"({"minAvailable": 1})")});
  const Rig kept = autoscale(cluster, {wait("30m")});
  CHECK(kept.report()["nodeGroups"]["nodes"][0]["whyCode"] == "ScaleDown.BudgetAllowsNone");
  CHECK(nodes_in(autoscale(cluster,
                           {wait("1m"), remove("PodDisruptionBudget", "web").then_wait("30m")})) ==
        "plain");
}

TEST_CASE("a drain that a budget holds for two minutes is given up") {
  const Rig rig = autoscale(with_lone_pod(with_annotation("safe-to-evict", "true"),
                                          {budget_for("web", R"({"minAvailable": 1})")}),
                            {wait("13m")});
  CHECK(decisions(rig, "scaleDownFailed").at(0)["time"] == 745'000);
  CHECK(!rig.object("Node", "g-1")["spec"].value("unschedulable", false));
  CHECK(rig.node_of("web") == "g-1");
}

TEST_CASE("an annotation or a setting keeps a node") {
  const Draft group = node_group("g", R"("size": 1, "min": 0)");
  const Draft opted_out =
      group.spec(cat(R"({"template": )", with_annotation("scale-down-disabled", "true"), '}'));
  CHECK(node_count(autoscale({opted_out}, {wait("1h")})) == 1);
  CHECK(node_count(autoscale({group}, {wait("1h")}, R"("scaleDownEnabled": false)")) == 1);
  CHECK(node_count(autoscale({group}, {wait("2m")}, R"("scaleDownUnneededTime": "1m")")) == 0);
}

TEST_CASE("two nodes do not count on the same room") {
  const Rig rig = autoscale({node_group("g", R"("size": 3, "min": 0)"), deployment("web", 3, "2")},
                            {wait("1h")});
  CHECK(node_count(rig) == 2);
  CHECK(pending_count(rig) == 0);
  CHECK(decisions(rig, "scaleUp").empty());

  const Rig draining = autoscale(
      {node_group("g", R"("size": 3, "min": 0)"), deployment("web", 3, "2")}, {wait("10m22s")});
  std::multiset<std::string> states;
  for (const Json& each : draining.report()["nodeGroups"]["nodes"])
    states.insert(each.value("state", ""));
  CHECK(states == std::multiset<std::string>{"blocked", "busy", "leaving"});
}

}  // namespace schedscope::test
