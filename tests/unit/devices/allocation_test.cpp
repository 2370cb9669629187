#include "devices/drafts.h"

namespace schedscope::test {
namespace {

constexpr const char* kAllDevices = R"("allocationMode": "All")";
constexpr const char* kSameNuma = R"({"matchAttribute": "g.io/numa"})";

// A cycle that ends in an error is retried forever, so these stop after a second.
std::string filter_error(Story story) {
  story.steps = {apply(story.cluster.at(4)).then_wait("1s")};
  story.cluster.erase(story.cluster.begin() + 4);
  const std::string message = Rig(story).message_of("web");
  return cat(split(message, R"(running "DynamicResources" filter plugin: )").back());
}

std::string shortage(const Story& story) {
  return Rig(story).records("attempt", "web").at(0)["verdicts"][0]["rejection"].value("detail", "");
}

TEST_CASE("an early request gives up a device that a later one needs") {
  const Rig rig(one_claim(
      2, cat(wants("a"), ',', wants("b", selecting("device.attributes['g.io'].numa == 0")))));
  CHECK(devices_of(rig, "c") == "a=d1 b=d0");
}

TEST_CASE("matchAttribute binds only the requests that it names") {
  const std::string requests = cat(wants("a"), ',', wants("b"), ',', wants("c"));
  CHECK(devices_of(Rig(one_claim(4, requests,
                                 R"({"matchAttribute": "g.io/numa", "requests": ["a", "b"]})")),
                   "c") == "a=d0 b=d2 c=d1");
  CHECK(Rig(one_claim(4, requests, kSameNuma)).node_of("web").empty());
  CHECK(Rig(one_claim(4, wants("a"), R"({"matchAttribute": "other.io/numa"})"))
            .node_of("web")
            .empty());
}

TEST_CASE("firstAvailable takes the first entry that can be met") {
  const auto outcome = [](int devices, int count) {
    return devices_of(Rig(one_claim(devices, cat(R"({"name": "a", "firstAvailable": [
        {"name": "x", "deviceClassName": "any", "count": )",
                                                 count, R"(},
        {"name": "y", "deviceClassName": "any"}]})"))),
                      "c");
  };
  CHECK(outcome(2, 2) == "a/x=d0 a/x=d1");
  CHECK(outcome(1, 2) == "a/y=d0");
  CHECK(outcome(40, 33) == "a/y=d0");
}

TEST_CASE("All needs at least one device, and every one free") {
  CHECK(devices_of(Rig(one_claim(2, wants("a", kAllDevices))), "c") == "a=d0 a=d1");
  CHECK(Rig(one_claim(0, wants("a", kAllDevices))).node_of("web").empty());
  CHECK(Rig(one_claim(2, cat(wants("a"), ',', wants("b", kAllDevices)))).node_of("web").empty());
}

TEST_CASE("only a pool's newest generation on the node counts") {
  Story story = one_claim(3, wants("a", kAllDevices));
  story.cluster.push_back(
      slice("newer", "a", 1).spec(R"({"pool": {"name": "p", "generation": 2}})"));
  story.cluster.push_back(
      slice("newest", "b", 2).spec(R"({"pool": {"name": "p", "generation": 3}})"));
  CHECK(devices_of(Rig(story), "c") == "a=d0");
}

TEST_CASE("what the allocator cannot make sense of fails the cycle") {
  CHECK(filter_error(one_claim(40, wants("a", R"("count": 33)"))) ==
        "claim default/c: number of requested devices 33 exceeds the claim limit of 32");
  CHECK(filter_error(one_claim(2, wants("a", kAllDevices), kSameNuma)) ==
        "claim default/c, request a: cannot add device g.io/p/d1 because a claim constraint would "
        "not be satisfied");
  CHECK(filter_error(one_claim(1, wants("a", selecting("device.attributes['g.io'].x")))) ==
        "claim default/c: selector #0: CEL runtime error: no such key: x");

  Story incomplete = one_claim(1, wants("a", kAllDevices));
  incomplete.cluster.at(2).json["spec"]["pool"]["resourceSliceCount"] = 2;
  CHECK(filter_error(incomplete) ==
        "claim default/c, request a: asks for all devices, but resource pool g.io/p is currently "
        "being updated");

  Story repeated = one_claim(1, wants("a"));
  repeated.cluster.push_back(slice("twin", "a", 1).spec(R"({"pool": {"name": "p"}})"));
  CHECK(filter_error(repeated) == "pool p is invalid: duplicate device name d0");
}

TEST_CASE("admin access neither needs a free device nor uses one up") {
  const std::string admin = wants("a", R"("adminAccess": true)");
  Story story = one_claim(1, admin);
  CHECK_THAT(refusal(story), Catch::Contains("namespace default does not allow admin access"));
  story.cluster.push_back(
      from_json(R"({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "default"}})")
          .label("resource.kubernetes.io/admin-access", "true"));
  story.steps = {apply({device_claim("plain"), pod_claiming("user", {"plain"})}),
                 apply({device_claim("late", admin), pod_claiming("monitor", {"late"})})};
  const Rig rig(story);
  for (const char* claim : {"c", "plain", "late"}) CHECK(devices_of(rig, claim) == "a=d0");
}

TEST_CASE("an allocation is usable wherever all of its devices are") {
  Story story = one_claim(1, wants("a"));
  const auto reach = [&](const char* where) {
    story.cluster.at(2) = slice("p", "a", 1).spec(R"({"nodeName": null})").spec(where);
    return Rig(story)
        .object("ResourceClaim", "default/c")
        .at("status")
        .at("allocation")
        .value("nodeSelector", Json());
  };
  CHECK(reach(R"({"allNodes": true})").is_null());
  const std::string selector =
      R"({"nodeSelectorTerms": [{"matchExpressions": [{"key": "spot", "operator": "DoesNotExist"}]}]})";
  CHECK(reach(cat(R"({"nodeSelector": )", selector, '}').c_str()) == Json::parse(selector));
}

TEST_CASE("a hopeless search times out where the real one would") {
  const auto message = [](int devices, const char* timeout) {
    Story story = one_claim(devices, wants("a", cat(R"("count": )", devices + 1)));
    story.settings = cat(R"({"scheduler": {"profiles": [{"pluginConfig": [
        {"name": "DynamicResources", "args": {"filterTimeout": ")",
                         timeout, R"("}}]}]}})");
    return Rig(story).message_of("web");
  };
  CHECK_THAT(message(9, "10s"), Catch::Contains("1 cannot allocate all claims"));
  CHECK_THAT(message(10, "10s"), Catch::Contains("1 timed out trying to allocate devices"));
  CHECK_THAT(message(10, "0s"), Catch::Contains("1 cannot allocate all claims"));
  CHECK_THAT(message(30, "0s"), Catch::Contains("1 timed out trying to allocate devices"));
}

TEST_CASE("a rejection says which request falls short") {
  CHECK(shortage(one_claim(0, wants("a"))) == "no ResourceSlice offers this node a device");
  CHECK(shortage(one_claim(1, wants("a", R"("count": 2)"))) ==
        "claim c: request a needs 2 of class any, and the node has 1 that the selectors accept");
  CHECK_THAT(shortage(one_claim(1, cat(wants("a"), ',', wants("b")))),
             Catch::Contains("they compete"));
  CHECK_THAT(shortage(one_claim(2, wants("a", R"("count": 2)"), kSameNuma)),
             Catch::Contains("agreeing on g.io/numa"));
}

}  // namespace
}  // namespace schedscope::test
