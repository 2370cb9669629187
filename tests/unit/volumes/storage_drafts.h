#pragma once

#include "support/rig.h"

namespace schedscope::test {

inline constexpr const char* kWithBinder = R"({"controllers": ["volume-binder"]})";
inline constexpr const char* kWithStorage =
    R"({"controllers": ["volume-binder", "provisioner", "claims"]})";

inline Draft storage_object(const std::string& version, const std::string& kind,
                            const std::string& name) {
  return {{{"apiVersion", version}, {"kind", kind}, {"metadata", {{"name", name}}}}};
}

inline Draft zoned_node(const std::string& name, const std::string& zone,
                        const std::string& cpu = "4") {
  return node(name, cpu).label("topology.kubernetes.io/zone", zone);
}

// Named standard. It waits for a claim's first pod, and has a provisioner.
inline Draft standard_class() {
  return storage_object("storage.k8s.io/v1", "StorageClass", "standard")
      .with(R"({"provisioner": "disk.example.com", "volumeBindingMode": "WaitForFirstConsumer"})");
}
inline Draft immediate_class() { return standard_class().with(R"({"volumeBindingMode": null})"); }
inline Draft static_class() {
  return standard_class().with(R"({"provisioner": "kubernetes.io/no-provisioner"})");
}

inline Draft claim(const std::string& name, const std::string& size = "1Gi") {
  Draft draft = storage_object("v1", "PersistentVolumeClaim", name)
                    .spec(R"({"storageClassName": "standard", "accessModes": ["ReadWriteOnce"]})");
  draft.json["spec"]["resources"]["requests"]["storage"] = size;
  return draft;
}

// Available, and usable on `host` alone if that is given.
inline Draft volume(const std::string& name, const std::string& size = "10Gi",
                    const std::string& host = {}) {
  Draft draft = storage_object("v1", "PersistentVolume", name)
                    .spec(R"({"storageClassName": "standard", "accessModes": ["ReadWriteOnce"]})")
                    .with(R"({"status": {"phase": "Available"}})");
  Json& spec = draft.json["spec"];
  spec["capacity"]["storage"] = size;
  spec["csi"] = {{"driver", "disk.example.com"}, {"volumeHandle", name}};
  if (host.empty()) return draft;
  spec["nodeAffinity"]["required"]["nodeSelectorTerms"][0]["matchExpressions"][0] = {
      {"key", "kubernetes.io/hostname"}, {"operator", "In"}, {"values", Json::array({host})}};
  return draft;
}

inline Draft pod_using(const std::string& name, const std::vector<std::string>& claims) {
  Draft draft = pod(name);
  for (const std::string& each : claims) {
    draft.json["spec"]["volumes"].push_back(
        {{"name", each}, {"persistentVolumeClaim", {{"claimName", each}}}});
  }
  return draft;
}

inline Json stored_claim(const Rig& rig, const std::string& name) {
  return rig.object("PersistentVolumeClaim", "default/" + name);
}
inline Json volume_of(const Rig& rig, const std::string& claim_name) {
  return rig.object("PersistentVolume", stored_claim(rig, claim_name)["spec"]["volumeName"]);
}
inline std::size_t count_of(const Rig& rig, std::string_view kind) {
  return rig.world().objects().all(Symbol(kind)).size();
}

}  // namespace schedscope::test
