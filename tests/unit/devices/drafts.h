#pragma once

#include "support/rig.h"

namespace schedscope::test {

inline Draft device_object(const std::string& kind, const std::string& name) {
  return {{{"apiVersion", "resource.k8s.io/v1"}, {"kind", kind}, {"metadata", {{"name", name}}}}};
}

// Named "any", and with no selectors.
inline Draft any_device_class() { return device_object("DeviceClass", "any").spec("{}"); }

// A pool of its own, of driver g.io: d0, d1 and so on, whose `numa` is 0 and 1 in turn.
inline Draft slice(const std::string& name, const std::string& node, int devices) {
  Draft draft = device_object("ResourceSlice", name);
  Json& spec = draft.json["spec"] = {
      {"driver", "g.io"},
      {"nodeName", node},
      {"pool", {{"name", name}, {"generation", 1}, {"resourceSliceCount", 1}}}};
  for (int i = 0; i < devices; ++i) {
    Json& device = spec["devices"].emplace_back();
    device["name"] = cat('d', i);
    device["attributes"]["numa"]["int"] = i % 2;
  }
  return draft;
}

// A request for class "any". `fields` are more members of `exactly`.
inline std::string wants(const std::string& name, const std::string& fields = {}) {
  return cat(R"({"name": ")", name, R"(", "exactly": {"deviceClassName": "any")",
             fields.empty() ? "" : ",", fields, "}}");
}

inline std::string selecting(const std::string& expression) {
  return cat(R"("selectors": [{"cel": {"expression": )", Json(expression).dump(), "}}]");
}

inline Draft device_claim(const std::string& name, const std::string& requests = wants("a"),
                          const std::string& constraints = {}) {
  return device_object("ResourceClaim", name)
      .spec(cat(R"({"devices": {"requests": [)", requests, R"(], "constraints": [)", constraints,
                "]}}"));
}

inline Draft pod_claiming(const std::string& name, const std::vector<std::string>& claims) {
  Draft draft = pod(name);
  for (const std::string& claim : claims) {
    draft.json["spec"]["resourceClaims"].push_back({{"name", claim}, {"resourceClaimName", claim}});
  }
  return draft;
}

// Node a with some devices, and pod web with one claim, named c.
inline Story one_claim(int devices, const std::string& requests,
                       const std::string& constraints = {}) {
  return {{node("a"), any_device_class(), slice("p", "a", devices),
           device_claim("c", requests, constraints), pod_claiming("web", {"c"})}};
}

// "a=d0 b=d1".
inline std::string devices_of(const Rig& rig, const std::string& claim) {
  Json stored = rig.object("ResourceClaim", "default/" + claim);
  std::vector<std::string> picks;
  for (const Json& result : stored["status"]["allocation"]["devices"]["results"]) {
    picks.push_back(cat(result.value("request", ""), '=', result.value("device", "")));
  }
  return join(picks, " ");
}

}  // namespace schedscope::test
