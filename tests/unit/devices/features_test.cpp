// What devices gained in 1.35 and 1.36.

#include "devices/drafts.h"

namespace schedscope::test {
namespace {

constexpr const char* kOn136 = R"({"kubernetes": "1.36", "controllers": ["claims"]})";

// A slice of pool p on node a. `fields` are more members of its spec.
Draft slice_with(const std::string& name, const std::string& fields, int slices_in_pool = 1) {
  return slice(name, "a", 0)
      .spec(cat(R"({"pool": {"name": "p", "resourceSliceCount": )", slices_in_pool, "}, ", fields,
                '}'));
}

Draft claimant(const std::string& name, const std::string& fields = {}) {
  return apply({device_claim(name, wants("a", fields)), pod_claiming(name, {name})});
}

Story on_node_a(std::vector<Draft> offers, std::vector<Draft> steps) {
  offers.insert(offers.begin(), {node("a"), any_device_class()});
  return {std::move(offers), std::move(steps), kOn136};
}

std::string detail_for(const Rig& rig, const std::string& pod) {
  return rig.records("attempt", pod).back().dump();
}

TEST_CASE("a node scores by how early its devices come among the alternatives") {
  const std::string alternatives = R"({"name": "a", "firstAvailable": [
      {"name": "two", "deviceClassName": "any", "count": 2}, {"name": "one", "deviceClassName": "any"}]})";
  const Rig rig({{node("a"), node("b"), any_device_class(), slice("p", "a", 1), slice("q", "b", 2),
                  device_claim("c", alternatives), pod_claiming("web", {"c"})},
                 {},
                 R"({"kubernetes": "1.35"})"});
  const Json scores = rig.records("attempt", "web").at(0)["scores"];
  CHECK(scores["a"]["DynamicResources"] == 2 * (100 * 7 / 8));
  CHECK(scores["b"]["DynamicResources"] == 200);
}

TEST_CASE("an incomplete pool is passed over until its last slice arrives") {
  Story story =
      on_node_a({slice_with("one", R"("devices": [{"name": "d0"}])", 2)}, {claimant("web")});
  CHECK_THAT(detail_for(Rig(story), "web"), Catch::Contains("pool p has 1 ResourceSlices where"));
  story.steps.push_back(apply(slice_with("two", R"("devices": [{"name": "d0"}])", 2)));
  CHECK_THAT(Rig(story).message_of("web"), Catch::Contains("1 invalid resource pools were"));
  story.steps.push_back(apply(slice_with("two", R"("devices": [{"name": "d1"}])", 2)));
  CHECK(Rig(story).node_of("web") == "a");
}

TEST_CASE("a search that times out is an error from 1.36") {
  Story story = one_claim(60, wants("a", R"("count": 31)"), R"({"matchAttribute": "g.io/numa"})");
  story.settings = kOn136;
  story.steps = {apply(story.cluster.back()).then_wait("100ms")};
  story.cluster.pop_back();
  CHECK_THAT(Rig(story).message_of("web"),
             Catch::EndsWith("node a: timed out trying to allocate devices"));
}

TEST_CASE("a tainted device goes only to a request that tolerates the taint") {
  const Draft tainted = slice_with(
      "s", R"("devices": [{"name": "d0", "taints": [{"key": "hot", "effect": "NoSchedule"}]}])");
  Story story = on_node_a({tainted}, {claimant("plain"), claimant("tolerant", R"(
      "tolerations": [{"key": "hot", "operator": "Exists"}])")});
  CHECK_THAT(detail_for(Rig(story), "plain"), Catch::Contains("has the taint hot:NoSchedule"));
  CHECK(Rig(story).node_of("tolerant") == "a");

  story.settings = R"({"kubernetes": "1.35"})";
  CHECK(Rig(story).node_of("plain") == "a");
  CHECK_THAT(Rig(story).warnings(), Catch::Contains("DRADeviceTaints"));
}

TEST_CASE("a rule's NoExecute taint evicts when the toleration ends, and its deletion wakes") {
  const Draft rule =
      device_object("DeviceTaintRule", "r")
          .spec(
              R"({"deviceSelector": {"pool": "p"}, "taint": {"key": "hot", "effect": "NoExecute"}})");
  Story story = on_node_a({slice("p", "a", 2)}, {claimant("brief", R"("tolerations": [
      {"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 60}])"),
                                                 apply(rule).then_wait("59s")});
  CHECK_THAT(Rig(story).warnings(), Catch::Contains("the rule has no effect"));
  story.settings = R"({"kubernetes": "1.37", "controllers": ["claims"]})";
  CHECK(Rig(story).node_of("brief") == "a");
  story.steps.push_back(claimant("late"));
  CHECK(Rig(story).object("Pod", "default/brief").is_null());
  CHECK(Rig(story).node_of("late").empty());
  story.steps.push_back(remove("DeviceTaintRule", "r"));
  CHECK(Rig(story).column("requeue", "late", "event").back() ==
        "resource.k8s.io/ResourceSliceUpdate");
  CHECK(Rig(story).node_of("late") == "a");
}

TEST_CASE("until 1.34 a rule can select devices by their class and their attributes") {
  const auto with_rule = [](const std::string& selector, const char* release = "1.34") {
    const Draft rule = device_object("DeviceTaintRule", "r")
                           .with(R"({"apiVersion": "resource.k8s.io/v1alpha3"})")
                           .spec(cat(R"({"deviceSelector": {)", selector,
                                     R"(}, "taint": {"key": "hot", "effect": "NoExecute"}})"));
    Story story = on_node_a({slice("p", "a", 2)},
                            {claimant("one"), claimant("two"), apply(rule), claimant("late")});
    story.settings = from_json(on_release(release, R"("DRADeviceTaints": true)"))
                         .with(R"({"controllers": ["claims"]})")
                         .json.dump();
    return story;
  };
  const auto survivors = [&](const std::string& selector) {
    const Rig rig(with_rule(selector));
    CHECK(rig.node_of("late").empty());
    return cat(rig.object("Pod", "default/one").is_null() ? "" : "one ",
               rig.object("Pod", "default/two").is_null() ? "" : "two");
  };
  const std::string odd = selecting(R"(device.attributes["g.io"].numa == 1)");
  CHECK(survivors(odd) == "one ");
  CHECK(survivors(R"("deviceClassName": "any")").empty());
  CHECK(survivors(R"("deviceClassName": "missing")") == "one two");
  CHECK_THAT(refusal(with_rule(odd, "1.35")), Catch::Contains("deviceSelector.selectors"));

  Story freed = with_rule(odd);
  freed.steps.push_back(remove("Pod", "one"));
  CHECK(devices_of(Rig(freed), "late") == "a=d0");
}

TEST_CASE("a partition needs what the others leave of its counters") {
  const auto partition = [](const char* name, int memory) {
    return cat(R"({"name": ")", name, R"(", "consumesCounters": [{"counterSet": "card",
        "counters": {"memory": {"value": )",
               memory, "}}}]}");
  };
  Story story = on_node_a(
      {slice_with("counters",
                  R"("sharedCounters": [{"name": "card", "counters": {"memory": {"value": 8}}}])",
                  2),
       slice_with("devices",
                  cat(R"("devices": [)", partition("left", 4), ',', partition("whole", 8), ',',
                      partition("right", 4), ']'),
                  2)},
      {claimant("first"), claimant("second"), claimant("third")});
  CHECK(devices_of(Rig(story), "second") == "a=right");
  CHECK_THAT(
      detail_for(Rig(story), "third"),
      Catch::Contains("device whole needs 8 of the counter memory of card, which has 0 of 8 left"));
  story.steps.push_back(remove("Pod", "first"));
  CHECK(devices_of(Rig(story), "third") == "a=left");
}

TEST_CASE("a share of a device is rounded up by its policy") {
  const auto consumed = [](const std::string& policy, const std::string& asked) {
    const Draft shared =
        slice_with("s", cat(R"("devices": [{"name": "d0", "allowMultipleAllocations": true,
        "capacity": {"memory": {"value": 80, "requestPolicy": )",
                            policy, "}}}]"));
    const Rig rig(
        on_node_a({shared}, {claimant("web", cat(R"("capacity": {"requests": )", asked, '}'))}));
    return rig.object("ResourceClaim", "default/web")
        .value("/status/allocation/devices/results/0/consumedCapacity/memory"_json_pointer,
               "refused");
  };
  const std::string range = R"({"default": 15, "validRange": {"min": 5, "max": 45, "step": 10}})";
  const std::string values = R"({"default": 10, "validValues": [10, 40]})";
  CHECK(consumed("null", "{}") == "80");
  CHECK(consumed("null", R"({"memory": 7})") == "7");
  CHECK(consumed(range, "{}") == "15");
  CHECK(consumed(range, R"({"memory": 1})") == "5");
  CHECK(consumed(range, R"({"memory": 16})") == "25");
  CHECK(consumed(range, R"({"memory": 46})") == "refused");
  CHECK(consumed(values, R"({"memory": 11})") == "40");
  CHECK(consumed(values, R"({"memory": 41})") == "refused");
  CHECK(consumed(values, R"({"cores": 1})") == "refused");
}

TEST_CASE("claims share a device while its capacity lasts") {
  const std::string three = R"("capacity": {"requests": {"memory": 3}})";
  const Rig rig(
      on_node_a({slice_with("s", R"("devices": [{"name": "d0", "allowMultipleAllocations": true,
                                                          "capacity": {"memory": {"value": 8}}}])")},
                {claimant("first", three), claimant("second", three), claimant("third", three)}));
  CHECK(devices_of(rig, "second") == "a=d0");
  CHECK_THAT(detail_for(rig, "third"),
             Catch::Contains("capacity memory of device d0, which has 2 of 8 left"));
}

TEST_CASE("before 1.37 distinctAttribute looks only at a request's last device") {
  Story story = one_claim(4, wants("a", R"("count": 3)"), R"({"distinctAttribute": "g.io/numa"})");
  story.settings = kOn136;
  CHECK(devices_of(Rig(story), "c") == "a=d0 a=d1 a=d2");
  story.settings = R"({"kubernetes": "1.37"})";
  CHECK(Rig(story).node_of("web").empty());
}

TEST_CASE("an extended resource gets a claim, which goes with its pod") {
  const auto asking = [](const std::string& name) {
    return apply(pod(name).spec(R"({
        "initContainers": [{"name": "init", "image": "i", "resources": {"limits": {"a.io/gpu": 2}}}],
        "containers": [{"name": "app", "image": "i", "resources": {"limits": {"a.io/gpu": 1}}}]})"));
  };
  Story story{{node("a"), any_device_class().spec(R"({"extendedResourceName": "a.io/gpu"})"),
               slice("p", "a", 3)},
              {asking("first"), asking("second")},
              R"({"kubernetes": "1.36", "controllers": ["claims", "kubelet"]})"};
  const Rig rig(story);
  const Json status = rig.object("Pod", "default/first")["status"];
  CHECK(status["phase"] == "Running");
  CHECK(devices_of(rig, status["extendedResourceClaimStatus"]["resourceClaimName"]) ==
        "container-0-request-0=d0 container-1-request-0=d1");
  CHECK_THAT(rig.message_of("second"), Catch::Contains("1 cannot allocate all claims"));

  story.steps.push_back(patch("Pod", "first", R"({"status": {"phase": "Succeeded"}})"));
  CHECK(Rig(story).node_of("second") == "a");
  CHECK(Rig(story).world().objects().all(Symbol("ResourceClaim")).size() == 1);
}

TEST_CASE("a pod waits for its device's binding conditions") {
  const auto report = [](const char* type) {
    return patch("ResourceClaim", "web",
                 cat(R"({"status": {"devices": [{"driver": "g.io", "pool": "p",
        "device": "d0", "conditions": [{"type": ")",
                     type, R"(", "status": "True", "reason": "Why",
        "message": "so", "lastTransitionTime": "2026-01-01T00:00:00Z"}]}]}})"))
        .then_wait("4s");
  };
  Story story =
      on_node_a({slice_with("s", R"("devices": [{"name": "d0", "bindingConditions": ["Ready"],
                                                          "bindingFailureConditions": ["Broken"]}])")},
                {claimant("web").then_wait("62s")});
  const auto first_failure = [&] {
    return Rig(story).records("attempt", "web").at(0).value("message", "");
  };
  CHECK(Rig(story).node_of("web").empty());
  SECTION("and is bound once they are true") {
    story.steps.push_back(report("Ready"));
    CHECK(Rig(story).node_of("web") == "a");
  }
  SECTION("and fails with the driver's words") {
    story.steps.push_back(report("Broken"));
    CHECK_THAT(first_failure(),
               Catch::EndsWith(R"(device binding failed: claim=web, reason=Why, message="so")"));
  }
  SECTION("and gives the device back after ten minutes") {
    story.steps.push_back(wait("9m"));
    CHECK_THAT(first_failure(), Catch::EndsWith("device binding timeout: claim=web"));
    CHECK_THAT(Rig(story).records("attempt", "web").at(1).value("message", ""),
               Catch::Contains("deallocation of ResourceClaim completed"));
  }
  SECTION("unless a later pool has a device that needs no wait") {
    story.cluster.push_back(slice("q", "a", 1));
    CHECK(Rig(story).node_of("web") == "a");
  }
}

TEST_CASE("the API server's rules for the newer fields hold") {
  const auto verdict = [](const std::string& device) {
    return refusal(
        on_node_a({slice_with("s", cat(R"("devices": [{"name": "d", )", device, "}]"))}, {}));
  };
  const auto with_policy = [&](const char* policy) {
    return verdict(
        cat(R"("allowMultipleAllocations": true, "capacity": {"m": {"value": 8, "requestPolicy": )",
            policy, "}}"));
  };
  CHECK_THAT(verdict(R"("taints": [{"key": "a", "effect": "PreferNoSchedule"}])"),
             Catch::Contains("effect"));
  CHECK_THAT(verdict(R"("nodeName": "a")"), Catch::Contains("perDeviceNodeSelection"));
  CHECK_THAT(verdict(R"("bindingConditions": ["A"])"), Catch::Contains("need each other"));
  CHECK_THAT(verdict(R"("capacity": {"m": {"value": 8, "requestPolicy": {}}})"),
             Catch::Contains("allowMultiple"));
  CHECK_THAT(with_policy(R"({"default": 2, "validValues": [4, 2]})"), Catch::Contains("sort them"));
  CHECK_THAT(with_policy(R"({"default": 2, "validRange": {"min": 1, "step": 2}})"),
             Catch::Contains("whole number of steps"));
  CHECK_THAT(with_policy(R"({"default": 2, "validRange": {"min": 1, "max": 9}})"),
             Catch::Contains("at most 8"));
  CHECK(with_policy(R"({"default": 3, "validRange": {"min": 1, "step": 2}})") == "accepted");
}

}  // namespace
}  // namespace schedscope::test
