// A claim's life: from its template, through binding, to its release.

#include "devices/drafts.h"

namespace schedscope::test {
namespace {

constexpr const char* kWithClaimsController = R"({"controllers": ["claims"]})";

Draft device_template() {
  Draft draft = device_object("ResourceClaimTemplate", "t");
  draft.json["spec"]["spec"] = device_claim("unused").json["spec"];
  return draft;
}

Draft pod_from_template(const std::string& name) {
  return pod(name).spec(
      R"({"resourceClaims": [{"name": "gpu", "resourceClaimTemplateName": "t"}]})");
}

Json reservations_of(const Rig& rig) {
  Json claim = rig.object("ResourceClaim", "default/c");
  Json names = Json::array();
  for (const Json& consumer : claim["status"]["reservedFor"]) names.push_back(consumer["name"]);
  return names;
}

TEST_CASE("a pod is gated until its claim is made from the template") {
  Story story{{node("a"), any_device_class(), slice("p", "a", 1), pod_from_template("web")},
              {},
              kWithClaimsController};
  CHECK(Rig(story).records("attempt").empty());

  story.steps = {apply(device_template())};
  const Rig rig(story);
  CHECK(rig.node_of("web") == "a");
  CHECK(rig.answer("UnschedulablePodUpdatePodGeneratedResourceClaim", "web")["woken"] == true);
  const std::string claim =
      rig.object("Pod", "default/web")["status"]["resourceClaimStatuses"][0]["resourceClaimName"];
  CHECK(claim.starts_with("web-gpu-"));
  CHECK(devices_of(rig, claim) == "a=d0");
}

TEST_CASE("a pod's own claim goes with it, and its device wakes the next pod") {
  const Draft ending = GENERATE(remove("Pod", "first"),
                                patch("Pod", "first", R"({"status": {"phase": "Succeeded"}})"));
  const Rig rig({{node("a"), any_device_class(), slice("p", "a", 1), device_template(),
                  pod_from_template("first")},
                 {apply(pod_from_template("second")), ending},
                 kWithClaimsController});
  CHECK(rig.column("requeue", "second", "event") == Json{"resource.k8s.io/ResourceClaimUpdate"});
  CHECK(rig.node_of("second") == "a");
  CHECK(rig.world().objects().all(Symbol("ResourceClaim")).size() == 1);
  CHECK(rig.warnings().empty());
}

TEST_CASE("a shared claim keeps its devices until its last pod is gone") {
  Story story = one_claim(1, wants("a"));
  story.settings = kWithClaimsController;
  story.steps = {apply(pod_claiming("pinned", {"c"}).on("a")), remove("Pod", "web")};
  CHECK(reservations_of(Rig(story)) == Json{"pinned"});
  CHECK(devices_of(Rig(story), "c") == "a=d0");

  story.steps.push_back(remove("Pod", "pinned"));
  CHECK(Rig(story).object("ResourceClaim", "default/c")["status"] == Json::object());
}

TEST_CASE("a claim that is deleted while in use stays until its pod is gone") {
  Story story = one_claim(1, wants("a"));
  story.settings = kWithClaimsController;
  story.steps = {apply(device_claim("c")), remove("ResourceClaim", "c"),
                 apply(pod_claiming("late", {"c"}))};
  CHECK(devices_of(Rig(story), "c") == "a=d0");
  CHECK(Rig(story).records("attempt", "late").empty());

  story.steps.push_back(remove("Pod", "web"));
  CHECK(Rig(story).object("ResourceClaim", "default/c").is_null());
}

TEST_CASE("devices are set aside from Reserve on, and given back if the pod is turned away") {
  Story story{
      {node("a"), any_device_class(), slice("p", "a", 1), device_claim("c"), device_claim("d")},
      {apply(pod_claiming("held", {"c"}).label("gang", "x")).then_wait("1s"),
       apply({pod_claiming("sharer", {"c"}), pod_claiming("rival", {"d"})}).then_wait("1s")},
      R"({"plugins": [{"name": "Gang", "selector": {"matchLabels": {"gang": "x"}},
                               "permit": {"status": "Wait", "timeout": "10m"}}]})"};
  CHECK_THAT(Rig(story).message_of("sharer"),
             Catch::Contains("resource claim default/c is in the process of being allocated"));
  CHECK_THAT(Rig(story).message_of("rival"), Catch::Contains("1 cannot allocate all claims"));

  story.steps.push_back(remove("Pod", "sharer").then_wait("1s"));
  story.steps.push_back(remove("Pod", "held").then_wait("6m"));
  CHECK(Rig(story).node_of("rival") == "a");
}

TEST_CASE("the next cycle finds a shared claim still being allocated, and is retried") {
  Story story = one_claim(1, wants("a"));
  story.cluster.push_back(pod_claiming("next", {"c"}));
  const Rig rig(story);
  CHECK_THAT(rig.records("attempt", "next").at(0).value("message", ""),
             Catch::Contains("in the process of being allocated"));
  CHECK(reservations_of(rig) == Json{"web", "next"});
}

TEST_CASE("a failed bind drops the reservation and keeps the allocation") {
  const Rig rig({{node("a"), any_device_class(), slice("p", "a", 1), device_claim("c")},
                 {from_json(R"({"fault": {"type": "FailBind"}})"),
                  apply(pod_claiming("web", {"c"})).then_wait("100ms")}});
  CHECK(rig.node_of("web").empty());
  CHECK(devices_of(rig, "c") == "a=d0");
  CHECK(reservations_of(rig).empty());
}

TEST_CASE("1.32 drops a pod's claims, and says so") {
  Story story = one_claim(0, wants("a"));
  story.settings = kOlderRelease;
  const Rig rig(story);
  CHECK(rig.node_of("web") == "a");
  CHECK_THAT(rig.warnings(), Catch::Contains("its API server drops the claims"));
}

TEST_CASE("a field behind a feature gate is named in a warning") {
  const Rig rig(one_claim(1, wants("a", R"("tolerations": [{"operator": "Exists"}])")));
  CHECK(rig.node_of("web") == "a");
  CHECK_THAT(rig.warnings(), Catch::Contains("exactly.tolerations: this needs a feature gate"));
}

TEST_CASE("a beta version is read only in an object from a cluster") {
  Story story = one_claim(1, R"({"name": "a", "deviceClassName": "any"})");
  CHECK_THAT(refusal(story), Catch::Contains("it belongs under exactly"));
  story.cluster.at(3).json["apiVersion"] = "resource.k8s.io/v1beta1";
  CHECK_THAT(refusal(story), Catch::Contains("is not served by default"));
  story.cluster.at(3).json["metadata"]["uid"] = "1";
  CHECK(devices_of(Rig(story), "c") == "a=d0");
}

TEST_CASE("the API server's rules for claims and slices hold") {
  const auto after = [](const Draft& step) {
    Story story = one_claim(1, wants("a"));
    story.steps = {step};
    return refusal(story);
  };
  CHECK(after(apply(device_claim("c", wants("a", R"("count": 1)")))) == "accepted");
  CHECK_THAT(after(apply(device_claim("c", wants("b")))), Catch::Contains("immutable"));
  CHECK_THAT(after(apply(slice("p", "b", 1))), Catch::Contains("immutable"));
  CHECK_THAT(after(patch("ResourceClaim", "c", R"({"status": {"allocation": null}})")),
             Catch::Contains("only an allocated claim can be reserved"));
  CHECK_THAT(after(apply(slice("q", "a", 1).spec(R"({"allNodes": true})"))),
             Catch::Contains("exactly one of nodeName"));
  CHECK_THAT(after(apply(device_claim("d", wants("a", R"("count": 1, "allocationMode": "All")")))),
             Catch::Contains("takes no count"));
  CHECK_THAT(after(apply(device_claim("d", wants("a"), R"({"matchAttribute": "numa"})"))),
             Catch::Contains("must include a domain"));
  CHECK_THAT(after(apply(device_claim("d", cat(wants("a"), ',', wants("a"))))),
             Catch::Contains("an earlier item has this name"));
}

}  // namespace
}  // namespace schedscope::test
