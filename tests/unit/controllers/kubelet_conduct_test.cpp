// The kubelet's rarer work: critical pods, readiness, node pressure, and claims that are not bound.

#include "controllers/stories.h"

namespace schedscope::test {

namespace {

using Catch::Contains;

Draft conducting(const Draft& object, const char* name, const char* value) {
  return object.with(
      cat(R"({"metadata": {"annotations": {"schedscope.dev/)", name, R"(": ")", value, R"("}}})"));
}

Draft with_resources(const std::string& name, std::string_view resources) {
  return pod(name).spec(
      cat(R"({"containers": [{"name": "app", "image": "app", "resources": )", resources, "}]}"));
}

Draft critical_agent(const std::string& cpu) {
  return pod("agent", cpu).on("a").spec(R"({"priorityClassName": "system-node-critical"})");
}

Draft memory_user(const std::string& name, const char* request, const char* use) {
  return conducting(with_resources(name, cat(R"({"requests": {"memory": ")", request, R"("}})")),
                    "memory-use", use);
}

// "batch:Preempting", for each pod that has failed.
std::string failed_pods(const Rig& rig) {
  std::vector<std::string> failed;
  rig.world().objects().each<Pod>([&](const Pod& pod) {
    if (pod.phase == PodPhase::Failed) failed.push_back(cat(pod.name(), ':', pod.status_reason));
  });
  return join(failed, " ");
}

std::string condition_in(const Json& status, std::string_view type, const char* field = "status") {
  for (const Json& condition : status.at("conditions")) {
    if (condition["type"] == type) return condition.value(field, "");
  }
  return "absent";
}

std::string ready_condition(const Rig& rig, const char* field = "status") {
  return condition_in(status_of(rig, "Pod", "web"), "Ready", field);
}

}  // namespace

TEST_CASE("a critical pod takes the room of the smallest pods of the worst class that will do") {
  const std::vector cluster{node("a", "6"), with_resources("idle", "{}"), pod("small", "1"),
                            pod("large", "2"),
                            with_resources("sure", R"({"limits": {"cpu": "3", "memory": "1Gi"}})")};
  const auto victims_of = [&](const char* cpu) {
    return failed_pods(play(cluster, {apply(critical_agent(cpu))}));
  };
  CHECK(victims_of("500m") == "small:Preempting");
  CHECK(victims_of("1500m") == "large:Preempting");
  CHECK(victims_of("3") == "large:Preempting small:Preempting");
  CHECK(victims_of("4") == "small:Preempting sure:Preempting");
  CHECK(victims_of("7") == "agent:UnexpectedAdmissionError");
}

TEST_CASE("a critical pod evicts nothing for another fault, nor a pod of its own rank") {
  const Draft elsewhere = critical_agent("1").spec(R"({"nodeSelector": {"disk": "ssd"}})");
  CHECK(failed_pods(play({node("a", "1"), pod("web")}, {apply(elsewhere)})) ==
        "agent:NodeAffinity");
  const auto beside = [](const char* name) {
    const Draft other = pod("web").spec(cat(R"({"priorityClassName": ")", name, R"("})"));
    return play({node("a", "1"), other}, {apply(critical_agent("1"))});
  };
  CHECK_THAT(
      status_of(beside("system-node-critical"), "Pod", "agent").value("message", ""),
      Contains("no set of running pods found to reclaim resources: [(res: cpu, q: 1000), ]"));
  const Rig rig = beside("system-cluster-critical");
  CHECK(failed_pods(rig) == "web:Preempting");
  CHECK(rig.report()["summary"]["evictions"]["criticalPod"] == 1);
}

TEST_CASE("a pod is ready when its annotation says, and a probe alone changes no time") {
  const Draft probed = pod("web").spec(R"({"containers": [{"name": "app", "image": "app",
      "readinessProbe": {"tcpSocket": {"port": 80}, "initialDelaySeconds": 30}}]})");
  CHECK(play({node("a"), probed}).world().now() < kSecond);
  const Rig late = play({node("a"), conducting(probed, "ready-after", "45s")});
  CHECK(late.world().now() / kSecond == 45);
  CHECK(ready_condition(late) == "True");
  CHECK(late.warnings().empty());
  CHECK_THAT(refusal({{conducting(probed, "ready-after", "soon")}}), Contains("or never"));
}

TEST_CASE("a pod that is never ready stays so when its node comes back, until that is patched") {
  const std::vector cluster{node("a"), node("b", "0"), pod("web")};
  const auto says = [](const char* value) {
    return patch("Pod", "web", conducting(from_json("{}"), "ready-after", value).json.dump());
  };
  std::vector steps{says("never"), set_ready("a", "Unknown").then_wait("1m"),
                    set_ready("a", "True")};
  CHECK(ready_condition(play(cluster, steps)) == "False");
  steps.push_back(says("0s"));
  CHECK(ready_condition(play(cluster, steps)) == "True");
}

TEST_CASE("a readiness gate holds a pod until its condition is True") {
  const Draft gated = pod("web").spec(R"({"readinessGates": [{"conditionType": "x.io/lb"}]})");
  const auto gate = [](const char* status) {
    return patch(
        "Pod", "web",
        cat(R"({"status": {"conditions": [{"type": "x.io/lb", "status": ")", status, R"("}]}})"));
  };
  const Rig held = play({node("a"), gated});
  CHECK(ready_condition(held, "reason") == "ReadinessGatesNotReady");
  CHECK_THAT(held.warnings(), Contains("x.io/lb"));
  const Rig opened = play({node("a"), gated}, {gate("True")});
  CHECK(ready_condition(opened) == "True");
  CHECK(opened.warnings().empty());
  CHECK(ready_condition(play({node("a"), gated}, {gate("True"), gate("False")})) == "False");
  CHECK(ready_condition(play({node("a"), gated.with(R"({"metadata": {"uid": "u"}})")})) == "True");
}

TEST_CASE("under pressure, pods above their request go first, by priority and then by excess") {
  const Draft important = memory_user("vip", "1Gi", "3Gi").spec(R"({"priorityClassName": "high"})");
  const auto evicted_beside = [&](const char* honest) {
    return play({node("a"), priority_class("high", 10), important,
                 memory_user("greedy", "512Mi", "2Gi"), memory_user("modest", "512Mi", "1Gi"),
                 memory_user("honest", honest, honest)});
  };
  CHECK(failed_pods(evicted_beside("2Gi")).empty());
  CHECK(failed_pods(evicted_beside("4608Mi")) == "greedy:Evicted modest:Evicted");
  CHECK(failed_pods(evicted_beside("6Gi")) == "greedy:Evicted modest:Evicted vip:Evicted");
  const Rig rig = evicted_beside("2088Mi");
  CHECK(failed_pods(rig) == "greedy:Evicted");
  CHECK(status_of(rig, "Pod", "greedy")["message"] ==
        "The node was low on resource: memory. Threshold quantity: 100Mi, available: 60Mi. "
        "Container app was using 2Gi, request is 512Mi, has larger consumption of memory. ");
  CHECK(rig.report()["summary"]["evictions"]["nodePressure"] == 1);
}

TEST_CASE("pressure taints the node for five minutes, and turns BestEffort pods away") {
  const std::vector cluster{node("a"), memory_user("leak", "1Gi", "9Gi")};
  const Draft arrivals =
      apply({with_resources("placed", "{}"), with_resources("named", "{}").on("a"), pod("web")});
  const Rig during = play(cluster, {arrivals.then_wait("299s")});
  CHECK(failed_pods(during) == "leak:Evicted named:Evicted");
  CHECK(status_of(during, "Pod", "named")["message"] ==
        "Pod was rejected: The node had condition: [MemoryPressure]. ");
  CHECK_THAT(during.message_of("placed"), Contains("untolerated taint"));
  const Rig after = play(cluster, {arrivals.then_wait("310s")});
  CHECK(condition_in(after.object("Node", "a")["status"], "MemoryPressure") == "False");
  CHECK(after.node_of("placed") == "a");
}

TEST_CASE("a full disk evicts too, and its taint keeps the replacement away") {
  const Draft disk = node("a").with(R"({"status": {"allocatable": {"ephemeral-storage": "9Gi"}}})");
  const Draft logs =
      workload("ReplicaSet", "logs", 1)
          .spec(
              R"({"template": {"metadata": {"annotations": {"schedscope.dev/disk-use": "20Gi"}}}})");
  const Rig rig = play({disk, logs});
  CHECK(placement(rig) == "- a");
  CHECK(condition_in(rig.object("Node", "a")["status"], "DiskPressure") == "True");
  CHECK_THAT(play({node("a"), logs}).warnings(), Contains("no allocatable ephemeral-storage"));
}

TEST_CASE("a pod that names its node starts once its claim is bound") {
  const Draft mail = pod("web").on("a").spec(
      R"({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]})");
  const Draft claim = from_json(R"({"apiVersion": "v1", "kind": "PersistentVolumeClaim",
      "metadata": {"name": "data"},
      "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}})");
  const Draft volume = from_json(R"({"apiVersion": "v1", "kind": "PersistentVolume",
      "metadata": {"name": "disk"}, "spec": {"accessModes": ["ReadWriteOnce"],
      "capacity": {"storage": "1Gi"}, "hostPath": {"path": "/d"}}})");
  const Rig waiting = play({node("a"), claim, mail});
  CHECK(status_of(waiting, "Pod", "web")["phase"] == "Pending");
  CHECK_THAT(waiting.report()["events"].at(0).value("message", ""),
             Catch::EndsWith("error processing PVC default/data: PVC is not bound"));
  CHECK_THAT(play({node("a"), mail}).warnings(), Contains("its claim data does not exist"));
  CHECK(play({node("a"), claim, mail, volume}).report()["events"].empty());
  const Rig bound = play({node("a"), mail}, {apply(claim), apply(volume)});
  CHECK(status_of(bound, "Pod", "web")["phase"] == "Running");
  CHECK(bound.warnings().empty());
}

}  // namespace schedscope::test
