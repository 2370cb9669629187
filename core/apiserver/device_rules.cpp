#include "apiserver/device_rules.h"

#include <nlohmann/json.hpp>

#include "manifest/devices.h"

namespace schedscope {

namespace {

std::vector<Field> demands_in(const AdmissionRequest& request) {
  const Field spec = request.root["spec"];
  return demands_of(request.is_for<ResourceClaimTemplate>() ? spec["spec"] : spec);
}

}  // namespace

void set_device_claim_defaults(const AdmissionRequest& request) {
  for (const Field& demand : demands_in(request)) {
    if (!demand) continue;
    if (demand["allocationMode"].text().empty()) demand.json()["allocationMode"] = "ExactCount";
    if (demand["allocationMode"].text() == "ExactCount" && demand["count"].integer() == 0) {
      demand.json()["count"] = 1;
    }
  }
}

void check_admin_access(const AdmissionRequest& request) {
  static const Symbol kAdminLabel{"resource.kubernetes.io/admin-access"};
  const Symbol ns = request.metadata.ns;
  if (request.objects.namespace_labels(ns).find(kAdminLabel) == Symbol("true")) return;
  for (const Field& demand : demands_in(request)) {
    if (!demand["adminAccess"].flag()) continue;
    demand["adminAccess"].fail(
        Reason("DeviceClaim.NoAdminAccess").with("namespace", ns).with("label", kAdminLabel));
  }
}

void carry_over_device_claim(const Json& before, const Field& after) {
  if (after["metadata"]["finalizers"] || !before["metadata"].contains("finalizers")) return;
  after["metadata"].json()["finalizers"] = before["metadata"]["finalizers"];
}

}  // namespace schedscope
