#include "volumes/storage_drafts.h"

namespace schedscope::test {
namespace {

std::vector<Json> bindings_at(const Rig& rig, const std::string& pod_name,
                              const std::string& stage) {
  std::vector<Json> found = rig.records("binding", pod_name);
  std::erase_if(found, [&](const Json& record) { return record["stage"] != stage; });
  return found;
}

Millis time_between(const Json& first, const Json& second) {
  return second["time"].get<Millis>() - first["time"].get<Millis>();
}

std::string with_bind_timeout(int seconds) {
  return cat(
      R"({"scheduler": {"profiles": [{"pluginConfig": [{"name": "VolumeBinding", "args": {"bindTimeoutSeconds": )",
      seconds, "}}]}]}}");
}

constexpr std::string_view kBindingFailed =
    R"(running PreBind plugin "VolumeBinding": binding volumes: )";

}  // namespace

TEST_CASE("PreBind first looks for the binder's work after a second") {
  const Rig rig({.cluster = {node("a"), static_class(), volume("disk"), claim("data"),
                             pod_using("db", {"data"})},
                 .settings = kWithBinder});
  REQUIRE(rig.node_of("db") == "a");
  const Json waiting = bindings_at(rig, "db", "preBind").at(0);
  CHECK(waiting["message"] == "waiting for claim data to be bound to volume disk");
  CHECK(time_between(waiting, bindings_at(rig, "db", "bound").at(0)) / kSecond == 1);
  CHECK(stored_claim(rig, "data")["status"]["phase"] == "Bound");
  CHECK(volume_of(rig, "data")["status"]["phase"] == "Bound");
}

TEST_CASE("PreBind gives up when nothing binds the claim") {
  const int seconds = GENERATE(0, 5, 600);
  const Rig rig({.cluster = {node("a"), standard_class(), claim("data")},
                 .steps = {apply(pod_using("db", {"data"})).then_wait("601s")},
                 .settings = seconds == 600 ? "{}" : with_bind_timeout(seconds)});
  const Json failed = bindings_at(rig, "db", "failed").at(0);
  CHECK(failed["message"] == cat(kBindingFailed, "context deadline exceeded"));
  CHECK(time_between(rig.records("attempt", "db").at(0), failed) / kSecond == seconds);
  CHECK(rig.node_of("db").empty());
  CHECK(stored_claim(
            rig, "data")["metadata"]["annotations"]["volume.kubernetes.io/selected-node"] == "a");
}

TEST_CASE("PreBind fails when what it waits for is taken away") {
  const auto [step, cause] = GENERATE(table<Draft, std::string>({
      {remove("Node", "a"), R"(failed to get node "a": node "a" not found)"},
      {remove("Pod", "db"), R"(pod does not exist any more: pod "db" not found)"},
      {patch("PersistentVolume", "disk", R"({"spec": {"claimRef": null}})"),
       R"(ClaimRef got reset for pv "disk")"},
      {remove("PersistentVolume", "disk"),
       R"(failed to check binding: could not find v1.PersistentVolume "disk")"},
  }));
  const Rig rig(
      {.cluster = {node("a"), static_class(), volume("disk"), claim("data")},
       .steps = {apply(pod_using("db", {"data"})).then_wait("3s"), step.then_wait("2s")}});
  CHECK(bindings_at(rig, "db", "failed").at(0)["message"] == cat(kBindingFailed, cause));
}

TEST_CASE("a write that is refused fails PreBind in the API server's own words") {
  const Rig rig({.cluster = {node("a"), static_class(), volume("disk"), claim("data")},
                 .steps = {apply({pod_using("one", {"data"}), pod_using("two", {"data"})})
                               .then_wait("500ms")},
                 .settings = on_release("1.35")});
  CHECK_THAT(bindings_at(rig, "two", "failed").at(0)["message"].get<std::string>(),
             Catch::StartsWith(R"(running PreBind plugin "VolumeBinding": Operation cannot be)"));
}

TEST_CASE("a provisioner that gives up sends the pod back to be scheduled") {
  const Rig rig(
      {.cluster = {node("a"), standard_class(), claim("data")},
       .steps = {
           apply(pod_using("db", {"data"})).then_wait("3s"),
           patch(
               "PersistentVolumeClaim", "data",
               R"({"metadata": {"annotations": {"volume.kubernetes.io/selected-node": null, "tried": "yes"}}})")
               .then_wait("5s")}});
  CHECK(bindings_at(rig, "db", "failed").at(0)["message"] ==
        cat(kBindingFailed, R"(provisioning failed for PVC "data")"));
  CHECK(rig.records("attempt", "db").size() == 2);
}

TEST_CASE("a reserved volume is hidden from other pods until it is unreserved") {
  // The first pod waits at Permit, so its choice is never written down.
  const Rig rig(
      {.cluster = {node("a"), static_class(), volume("disk"), claim("one"), claim("two")},
       .steps = {apply(pod_using("first", {"one"}).label("held", "yes")).then_wait("1s"),
                 apply(pod_using("second", {"two"})).then_wait("5s"),
                 remove("Pod", "first").then_wait("1s"), apply(node("b", "1m"))},
       .settings = R"({"plugins": [{"name": "Hold", "selector": {"matchLabels": {"held": "yes"}},
                                              "permit": {"status": "Wait", "timeout": "1m"}}],
                                 "controllers": ["volume-binder"]})"});
  CHECK_THAT(rig.records("attempt", "second").at(0)["message"].get<std::string>(),
             Catch::Contains("didn't find available persistent volumes to bind"));
  CHECK(rig.node_of("second") == "a");
  CHECK(volume_of(rig, "two")["metadata"]["name"] == "disk");
}

TEST_CASE("the smallest claim takes the smallest volume that the node can reach") {
  const Rig rig({.cluster = {node("a"), static_class(), volume("elsewhere", "2Gi", "b"),
                             volume("small", "3Gi", "a"), volume("medium", "6Gi"),
                             volume("large", "9Gi", "a"), claim("logs", "3Gi"),
                             claim("keys", "2Gi"), pod_using("db", {"logs", "keys"})},
                 .settings = kWithBinder});
  CHECK(volume_of(rig, "keys")["metadata"]["name"] == "small");
  CHECK(volume_of(rig, "logs")["metadata"]["name"] == "medium");
}

TEST_CASE("volume attributes classes must match, in the release that has them") {
  Story story{.cluster = {node("a"), static_class(), volume("disk"),
                          claim("data").spec(R"({"volumeAttributesClassName": "gold"})"),
                          pod_using("db", {"data"})},
              .settings = kWithBinder};
  CHECK(Rig(story).node_of("db").empty());
  story.settings = R"({"kubernetes": "1.32", "controllers": ["volume-binder"]})";
  const Rig older(story);
  CHECK(older.node_of("db") == "a");
  CHECK_THAT(older.warnings(), Catch::Contains("drops volumeAttributesClassName"));
}

}  // namespace schedscope::test
