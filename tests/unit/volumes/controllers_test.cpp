#include <set>

#include "volumes/storage_drafts.h"

namespace schedscope::test {
namespace {

std::string zone_of(const Json& volume) {
  return volume["spec"]["nodeAffinity"]["required"]["nodeSelectorTerms"][0]["matchExpressions"][0]
               ["values"][0];
}

Draft pod_with_scratch() {
  return pod("job").spec(R"({"volumes": [{"name": "scratch", "ephemeral": {"volumeClaimTemplate": {
      "metadata": {"labels": {"use": "scratch"}},
      "spec": {"storageClassName": "standard", "accessModes": ["ReadWriteOnce"],
               "resources": {"requests": {"storage": "2Gi"}}}}}}]})");
}

}  // namespace

TEST_CASE("a volume is provisioned in the zone of the chosen node, and not before") {
  const Rig rig({.cluster = {zoned_node("a", "east"), zoned_node("b", "west", "16"),
                             standard_class(), claim("data", "5Gi"), claim("idle")},
                 .steps = {apply(pod_using("db", {"data"}))},
                 .settings = kWithStorage});
  REQUIRE(rig.node_of("db") == "b");
  CHECK(zone_of(volume_of(rig, "data")) == "west");
  CHECK(volume_of(rig, "data")["spec"]["capacity"]["storage"] == "5Gi");
  CHECK(count_of(rig, "PersistentVolume") == 1);
}

TEST_CASE(
    "an Immediate claim's zone is chosen by the seed, among those allowed, and the pod follows") {
  const Draft storage_class = immediate_class().with(
      R"({"allowedTopologies": [{"matchLabelExpressions": [{"key": "topology.kubernetes.io/zone", "values": ["a", "b"]}]}]})");
  std::set<std::string> zones;
  for (int seed = 1; seed <= 12; ++seed) {
    const Rig rig(
        {.cluster = {zoned_node("a", "a"), zoned_node("b", "b"), zoned_node("c", "c"),
                     storage_class, claim("data"), pod_using("db", {"data"})},
         .settings = from_json(kWithStorage).with(cat(R"({"seed": )", seed, '}')).json.dump()});
    CHECK(rig.node_of("db") == zone_of(volume_of(rig, "data")));
    zones.insert(rig.node_of("db"));
  }
  CHECK(zones == std::set<std::string>{"a", "b"});
}

TEST_CASE("a volume that exists is preferred to a new one") {
  const Rig rig(
      {.cluster = {immediate_class(), claim("data"), volume("disk").with(R"({"status": null})")},
       .settings = kWithStorage});
  CHECK(volume_of(rig, "data")["metadata"]["name"] == "disk");
  CHECK(count_of(rig, "PersistentVolume") == 1);
}

TEST_CASE("a claim with no class gets the default that arrives later") {
  const Rig rig(
      {.cluster = {claim("data").spec(R"({"storageClassName": null})"),
                   claim("classless").spec(R"({"storageClassName": ""})")},
       .steps = {apply(immediate_class().with(
           R"({"metadata": {"annotations": {"storageclass.kubernetes.io/is-default-class": "true"}}})"))},
       .settings = kWithStorage});
  CHECK(stored_claim(rig, "data")["status"]["phase"] == "Bound");
  CHECK(stored_claim(rig, "classless")["status"]["phase"] == "Pending");
}

TEST_CASE("a released volume is deleted or kept as its class says") {
  Story story{.cluster = {immediate_class(), claim("data")},
              .steps = {remove("PersistentVolumeClaim", "data")},
              .settings = kWithStorage};
  CHECK(count_of(Rig(story), "PersistentVolume") == 0);

  story.cluster[0] = immediate_class().with(R"({"reclaimPolicy": "Retain"})");
  story.steps.push_back(apply(claim("data")));
  const Rig kept(story);
  CHECK(count_of(kept, "PersistentVolume") == 2);
  CHECK(stored_claim(kept, "data")["status"]["phase"] == "Bound");
}

TEST_CASE("a bound claim that is applied again stays bound") {
  const Rig rig(
      {.cluster = {node("a"), immediate_class(), claim("data")},
       .steps = {apply(claim("data").label("team", "shop")), apply(pod_using("db", {"data"}))},
       .settings = kWithStorage});
  CHECK(rig.records("attempt", "db").size() == 1);
  CHECK(rig.node_of("db") == "a");
}

TEST_CASE("an ephemeral volume's claim comes and goes with its pod") {
  Story story{.cluster = {node("a"), standard_class(), pod_with_scratch()},
              .settings = kWithStorage};
  const Rig running(story);
  CHECK_THAT(running.records("attempt", "job").at(0)["message"].get<std::string>(),
             Catch::Contains("waiting for ephemeral volume controller"));
  CHECK(running.node_of("job") == "a");
  CHECK(stored_claim(running, "job-scratch")["metadata"]["labels"]["use"] == "scratch");

  story.steps = {remove("Pod", "job")};
  const Rig gone(story);
  CHECK(count_of(gone, "PersistentVolumeClaim") == 0);
  CHECK(count_of(gone, "PersistentVolume") == 0);
}

TEST_CASE("a pod that is replaced at once gets a claim of its own") {
  const Rig rig({.cluster = {node("a"), standard_class(), pod_with_scratch()},
                 .steps = {remove("Pod", "job").then_wait("0s"), apply(pod_with_scratch())},
                 .settings = kWithStorage});
  CHECK(rig.node_of("job") == "a");
  CHECK(stored_claim(rig, "job-scratch")["metadata"]["ownerReferences"][0]["uid"] ==
        rig.object("Pod", "default/job")["metadata"]["uid"]);
}

TEST_CASE("a stranger's claim blocks an ephemeral volume until it is deleted") {
  Story story{.cluster = {node("a"), standard_class(), claim("job-scratch"), pod_with_scratch()},
              .settings = kWithStorage};
  CHECK_THAT(Rig(story).message_of("job"), Catch::Contains("(pod is not owner)"));
  story.steps = {remove("PersistentVolumeClaim", "job-scratch")};
  CHECK(Rig(story).node_of("job") == "a");
}

}  // namespace schedscope::test
