#include "volumes/storage_drafts.h"

namespace schedscope::test {

TEST_CASE("storage that the API server would refuse is refused, with its place") {
  const auto with_volume = [](std::string_view entry) {
    return pod("db").spec(cat(R"({"volumes": [)", entry, "]}"));
  };
  const auto [object, expected] = GENERATE_COPY(table<Draft, std::string>({
      {claim("data", "10GB"), "spec.resources.requests.storage: "},
      {claim("data", "0"), "greater than zero"},
      {claim("data").spec(R"({"resources": null})"), "a size is needed"},
      {claim("data").spec(R"({"accessModes": []})"), "at least one access mode"},
      {claim("data").spec(R"({"accessModes": ["RWO"]})"), "spec.accessModes[0]: "},
      {claim("data").spec(R"({"accessModes": ["ReadWriteOnce", "ReadWriteOncePod"]})"),
       "the only access mode"},
      {claim("data").spec(R"({"storageClass": "fast"})"), "unknown field \"storageClass\""},
      {volume("disk").spec(R"({"csi": null})"), "a volume needs a source"},
      {volume("disk").spec(R"({"nfs": {"server": "files", "path": "/"}})"),
       "a volume has one source"},
      {volume("disk").spec(R"({"csi": {"volumeHandle": null}})"), "spec.csi.volumeHandle: "},
      {volume("disk").spec(R"({"csi": null, "local": {"path": "/mnt"}})"), "needs a node affinity"},
      {standard_class().with(R"({"provisioner": null})"), "provisioner: "},
      {standard_class().with(R"({"volumeBindingMode": "WaitForConsumer"})"),
       "use one of Immediate, WaitForFirstConsumer"},
      {standard_class().with(R"({"apiVersion": "v1"})"), "use storage.k8s.io/v1"},
      {storage_object("storage.k8s.io/v1", "CSINode", "a")
           .spec(R"({"drivers": [{"name": "d", "nodeID": "a", "allocatable": {"count": -1}}]})"),
       "spec.drivers[0].allocatable.count: "},
      {storage_object("storage.k8s.io/v1", "CSIStorageCapacity", "pool"), "storageClassName: "},
      {storage_object("storage.k8s.io/v1", "VolumeAttachment", "link")
           .spec(R"({"attacher": "d", "nodeName": "a"})"),
       "needs a volume"},
      {pod_using("db", {"data", "data"}), "spec.volumes[1].name: "},
      {with_volume(R"({"name": "data", "claimName": "data"})"), "spec.volumes[0].claimName: "},
      {with_volume(R"({"name": "data", "persistentVolumeClaim": {}})"),
       "persistentVolumeClaim.claimName: "},
      {with_volume(R"({"name": "data", "ephemeral": {"volumeClaimTemplate": {"spec": {}}}})"),
       "volumeClaimTemplate.spec.accessModes: "},
  }));
  CHECK_THAT(refusal({.cluster = {object}}), Catch::Contains(expected));
}

TEST_CASE("immutable storage fields stay as they are") {
  const std::vector<Draft> cluster{standard_class(), claim("data"), volume("disk", "10Gi", "a"),
                                   storage_object("storage.k8s.io/v1", "CSINode", "a")
                                       .spec(R"({"drivers": [{"name": "d", "nodeID": "a"}]})")};
  const auto [step, expected] = GENERATE(table<Draft, std::string>({
      {patch("StorageClass", "standard", R"({"volumeBindingMode": "Immediate"})"), "immutable"},
      {patch("PersistentVolume", "disk", R"({"spec": {"nodeAffinity": null}})"), "immutable"},
      {patch("PersistentVolume", "disk", R"({"spec": {"csi": {"driver": "other"}}})"), "immutable"},
      {patch("PersistentVolumeClaim", "data", R"({"spec": {"storageClassName": "fast"}})"),
       "immutable"},
      {apply(claim("data", "2Gi")), "only a bound claim can be resized"},
      {patch(
           "CSINode", "a",
           R"({"spec": {"drivers": [{"name": "d", "nodeID": "a", "allocatable": {"count": 9}}]}})"),
       "immutable"},
      {patch("CSINode", "a", R"({"spec": {"drivers": [{"name": "e", "nodeID": "a"}]}})"),
       "accepted"},
      {patch("PersistentVolumeClaim", "data", R"({"spec": {"volumeName": "disk"}})"), "accepted"},
      {apply(claim("data", "1024Mi")), "accepted"},
  }));
  CHECK_THAT(refusal({.cluster = cluster, .steps = {step}}), Catch::Contains(expected));
}

TEST_CASE("a claim grows only if its class allows it") {
  Story story{.cluster = {immediate_class(), claim("data")},
              .steps = {apply(claim("data", "2Gi"))},
              .settings = kWithStorage};
  CHECK_THAT(refusal(story), Catch::Contains("set allowVolumeExpansion"));
  story.cluster[0] = immediate_class().with(R"({"allowVolumeExpansion": true})");
  CHECK(refusal(story) == "accepted");
}

TEST_CASE("a default class applies to a claim that is listed before it") {
  const Rig rig(
      {.cluster = {
           claim("data").spec(R"({"storageClassName": null})"),
           standard_class().with(
               R"({"metadata": {"annotations": {"storageclass.kubernetes.io/is-default-class": "true"}}})")}});
  CHECK(stored_claim(rig, "data")["spec"]["storageClassName"] == "standard");
}

TEST_CASE("storage that is not modelled gives a warning") {
  const Rig rig(
      {.cluster = {claim("copy").spec(
                       R"({"dataSource": {"kind": "PersistentVolumeClaim", "name": "data"}})"),
                   volume("disk").spec(R"({"persistentVolumeReclaimPolicy": "Recycle"})")}});
  CHECK_THAT(rig.warnings(), Catch::Contains("data sources are not modelled") &&
                                 Catch::Contains("recycling is not modelled"));
}

TEST_CASE("removing a label that a volume does not have wakes nobody") {
  const Rig rig({.cluster = {node("a"), volume("disk"), claim("data"), pod_using("db", {"data"})},
                 .steps = {patch("PersistentVolume", "disk",
                                 R"({"metadata": {"labels": {"absent": null}}})")}});
  CHECK(rig.records("attempt", "db").size() == 1);
}

}  // namespace schedscope::test
