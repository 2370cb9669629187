#include "volumes/storage_drafts.h"

namespace schedscope::test {
namespace {

// Why the only node turned db away.
Json only_rejection(std::vector<Draft> cluster, const Draft& db) {
  cluster.push_back(zoned_node("a", "east"));
  cluster.push_back(db);
  return Rig({.cluster = cluster}).records("attempt", "db").at(0)["verdicts"][0]["rejection"];
}

Draft bound_claim(const std::string& name) {
  Draft draft = claim(name).with(
      R"({"metadata": {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}})");
  draft.json["spec"]["volumeName"] = name;
  return draft;
}

}  // namespace

TEST_CASE("a rejection names the pod that holds the disk") {
  constexpr const char* kDisk =
      R"({"volumes": [{"name": "tmp", "emptyDir": {}}, {"name": "data", "gcePersistentDisk": {"pdName": "pd"}}]})";
  const Json rejection = only_rejection({pod("old").spec(kDisk).on("a")}, pod("db").spec(kDisk));
  CHECK(rejection["detail"] == "disk pd is mounted here by default/old");
  CHECK(rejection["field"] == "spec.volumes[1]");
}

TEST_CASE("a rejection names the pod that holds a ReadWriteOncePod claim") {
  const Json rejection = only_rejection(
      {volume("data"), bound_claim("data").spec(R"({"accessModes": ["ReadWriteOncePod"]})"),
       pod_using("old", {"data"}).on("a")},
      pod_using("db", {"data"}));
  CHECK(rejection["operands"] == Json{{"claim", "data"}, {"pod", "default/old"}, {"node", "a"}});
}

TEST_CASE("a rejection counts the node's attachments") {
  const Draft limits =
      storage_object("storage.k8s.io/v1", "CSINode", "a")
          .spec(
              R"({"drivers": [{"name": "disk.example.com", "nodeID": "a", "allocatable": {"count": 2}}]})");
  const Json rejection = only_rejection({limits, standard_class(), claim("one"), claim("two"),
                                         claim("three"), pod_using("old", {"one"}).on("a")},
                                        pod_using("db", {"one", "two", "three"}));
  CHECK(rejection["operands"] ==
        Json{{"driver", "disk.example.com"}, {"limit", "2"}, {"used", "1"}, {"wanted", "2"}});
}

TEST_CASE("a rejection gives the volume's zone and the node's") {
  const Json rejection = only_rejection(
      {volume("data").label("topology.kubernetes.io/zone", "west__north"), bound_claim("data")},
      pod_using("db", {"data"}));
  CHECK(rejection["detail"] == "volume data is in north and west, and the node is in east");
}

TEST_CASE("a rejection tells of a bound claim and an unbound one together") {
  const Json rejection = only_rejection(
      {static_class(), volume("data", "10Gi", "b"), bound_claim("data"), claim("logs")},
      pod_using("db", {"data", "logs"}));
  CHECK(rejection["reasons"].size() == 2);
  CHECK(rejection["detail"] ==
        "claim data is bound to volume data, which needs a node with kubernetes.io/hostname=b; "
        "claim logs finds no free volume of 1Gi on this node, and class standard cannot make one");
}

}  // namespace schedscope::test
