// Scoring by storage capacity, and drivers that must be installed.

#include "volumes/storage_drafts.h"

namespace schedscope::test {
namespace {

constexpr const char* kWithNewerRules =
    R"({"kubernetes": "1.37", "controllers": ["volume-binder", "provisioner"]})";

Draft disk_driver(std::string_view spec) {
  return storage_object("storage.k8s.io/v1", "CSIDriver", "disk.example.com").spec(spec);
}

Draft pool_of(const std::string& host, const std::string& size) {
  Draft pool = storage_object("storage.k8s.io/v1", "CSIStorageCapacity", host);
  pool.json["storageClassName"] = "standard";
  pool.json["capacity"] = size;
  pool.json["nodeTopology"]["matchLabels"]["kubernetes.io/hostname"] = host;
  return pool;
}

Json storage_scores(const Story& story, const std::string& pod) {
  const Json scores = Rig(story).column("attempt", pod, "scores")[0];
  return Json::array(
      {scores["a"].value("VolumeBinding", -1), scores["b"].value("VolumeBinding", -1)});
}

TEST_CASE("the node whose pool stays emptier scores higher, and the claims share the pool") {
  Story story{{node("a"), node("b"), standard_class(), disk_driver(R"({"storageCapacity": true})"),
               pool_of("a", "40Gi"), pool_of("b", "100Gi"), claim("x", "10Gi"), claim("y", "20Gi"),
               pod_using("db", {"x", "y"}), pod("web")},
              {},
              kWithNewerRules};
  CHECK(storage_scores(story, "db") == Json{25, 70});
  CHECK(storage_scores(story, "web") == Json{0, 0});
}

TEST_CASE("a volume that exists is scored by its own size, on the profile's shape") {
  Story story{{node("a"), node("b"), static_class(), volume("small", "10Gi", "a"),
               volume("large", "100Gi", "b"), claim("x", "10Gi"), pod_using("db", {"x"})},
              {},
              R"({"kubernetes": "1.33", "controllers": ["volume-binder"],
      "featureGates": {"StorageCapacityScoring": true},
      "scheduler": {"profiles": [{"pluginConfig": [{"name": "VolumeBinding", "args": {"shape": [
          {"utilization": 0, "score": 0}, {"utilization": 100, "score": 10}]}}]}]}})"};
  CHECK(storage_scores(story, "db") == Json{100, 10});
  story.settings = kWithBinder;
  CHECK(storage_scores(story, "db") == Json{-1, -1});
}

TEST_CASE("a driver that asks for it keeps pods off a node until it is installed there") {
  const auto story = [](std::string_view driver_spec, const char* settings) {
    return Story{
        {node("a"), standard_class(), disk_driver(driver_spec), claim("x"), pod_using("db", {"x"})},
        {},
        settings};
  };
  Story opted_in = story(R"({"preventPodSchedulingIfMissing": true})", kWithNewerRules);
  CHECK_THAT(Rig(opted_in).message_of("db"),
             Catch::Contains("1 disk.example.com CSI driver is not installed on the node"));
  opted_in.steps = {
      apply(storage_object("storage.k8s.io/v1", "CSINode", "a")
                .spec(R"({"drivers": [{"name": "disk.example.com", "nodeID": "a"}]})"))};
  CHECK(Rig(opted_in).node_of("db") == "a");
  CHECK(Rig(story("{}", kWithNewerRules)).node_of("db") == "a");
  // In 1.35 no driver has to ask.
  CHECK_THAT(
      Rig(story("{}", R"({"kubernetes": "1.35", "featureGates": {"VolumeLimitScaling": true}})"))
          .message_of("db"),
      Catch::Contains("is not installed"));
}

}  // namespace
}  // namespace schedscope::test
