// What the newer releases do while a pod is assumed and not yet bound.

#include "scripts.h"

namespace schedscope::test {
namespace {

constexpr const char* kHeldAtPermit =
    R"({"permit": {"status": "Wait", "timeout": "1m"}, "events": []})";

// With no provisioner, this pod waits in PreBind for ten minutes.
Story waiting_for_a_disk(std::vector<Draft> steps, const char* release) {
  steps.insert(steps.begin(), apply(pod("db", "4").spec(R"({"volumes": [
      {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]})"))
                                  .then_wait("5s"));
  return {{node("a"), priority_class("high", 9),
           from_json(R"({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass",
               "metadata": {"name": "slow"}, "provisioner": "example.com/disk",
               "volumeBindingMode": "WaitForFirstConsumer"})"),
           from_json(R"({"apiVersion": "v1", "kind": "PersistentVolumeClaim",
               "metadata": {"name": "data"}, "spec": {"storageClassName": "slow",
               "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}})")},
          std::move(steps),
          on_release(release)};
}

Draft urgent_pod() { return pod("urgent").spec(R"({"priorityClassName": "high"})"); }

TEST_CASE("from 1.35 a pod whose binding will take a while is nominated to its node") {
  const Rig rig(waiting_for_a_disk({}, "1.35"));
  CHECK(rig.object("Pod", "default/db")["status"]["nominatedNodeName"] == "a");
  CHECK(rig.column("nominate", "db", "forExpectation") == Json{true});
  CHECK(Rig(waiting_for_a_disk({}, "1.34")).records("nominate").empty());
  CHECK(Rig({{node("a"), pod("web")}, {}, on_release("1.35")}).records("nominate").empty());
}

TEST_CASE("from 1.36 a failed binding ends that nomination") {
  const auto nominations = [](const std::string& settings) {
    return Rig({{node("a"), subject()}, {}, scripted(kHeldAtPermit, settings.c_str())})
        .column("nominate", "web", "node");
  };
  CHECK(nominations(on_release("1.36")) == Json{"a", nullptr});
  CHECK(nominations(on_release("1.35")) == Json{"a"});
  CHECK(nominations(on_release("1.34", R"("NominatedNodeNameForExpectation": true)")) == Json{"a"});
}

TEST_CASE("from 1.35 a pod that is deleted during PreBind frees its room at once") {
  const std::vector steps{apply(pod("other")).then_wait("500ms"),
                          remove("Pod", "db").then_wait("100ms")};
  CHECK(Rig(waiting_for_a_disk(steps, "1.35")).node_of("other") == "a");
  CHECK(Rig(waiting_for_a_disk(steps, "1.34")).node_of("other").empty());
}

TEST_CASE("from 1.36 a victim in PreBind has its binding cancelled, and is not deleted") {
  const std::vector steps{apply(urgent_pod()).then_wait("500ms")};
  const Rig rig(waiting_for_a_disk(steps, "1.36"));
  CHECK(rig.message_of("db") ==
        R"(running PreBind plugin "VolumeBinding": preempted by DefaultPreemption)");
  CHECK(rig.queue_of("db") == "Backoff");
  CHECK(rig.node_of("urgent") == "a");
  CHECK_THAT(rig.report()["events"].dump(), Catch::Contains("(in kube-scheduler memory)."));
  CHECK_FALSE(Rig(waiting_for_a_disk(steps, "1.35")).report()["pods"].contains("default/db"));
}

TEST_CASE("from 1.36 a victim at Permit fails with an error") {
  const Rig rig({{node("a"), priority_class("high", 9)},
                 {apply(subject("4")).then_wait("1s"), apply(urgent_pod()).then_wait("500ms")},
                 scripted(kHeldAtPermit, on_release("1.36").c_str())});
  CHECK(rig.message_of("web") == "waiting on permit for pod: preempted");
  CHECK(rig.node_of("urgent") == "a");
}

TEST_CASE("in 1.37 a bind call is made again after a passing error") {
  const auto attempts = [](const char* release, const char* fields) {
    const Draft fault = from_json(R"({"fault": {"type": "FailBind"}})").with(fields);
    return Rig({{node("a")}, {fault, apply(pod("web"))}, on_release(release)})
        .records("attempt")
        .size();
  };
  CHECK(attempts("1.37", R"({"fault": {"times": 3}})") == 1);
  CHECK(attempts("1.37", R"({"fault": {"times": 4}})") == 2);
  CHECK(attempts("1.37", R"({"fault": {"error": "Conflict"}})") == 2);
  CHECK(attempts("1.36", "{}") == 2);
}

TEST_CASE("with asynchronous API calls, the next cycle does not wait for a status patch") {
  const auto next_cycle = [](const char* gates) {
    return Rig({{node("a").cordoned(), pod("web"), pod("next")}, {}, on_release("1.36", gates)})
        .column("attempt", "next", "time");
  };
  CHECK(next_cycle("") == Json{3});
  CHECK(next_cycle(R"("SchedulerAsyncAPICalls": true)") == Json{2});
}

}  // namespace
}  // namespace schedscope::test
