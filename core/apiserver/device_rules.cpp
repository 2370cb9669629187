#include "apiserver/device_rules.h"

#include <nlohmann/json.hpp>

#include "manifest/devices.h"

namespace schedscope {

void prepare_device_claim(const Review& review) {
  static const Symbol kAdminLabel{"resource.kubernetes.io/admin-access"};
  const Field outer = review.root["spec"];
  const bool is_template = review.metadata.kind == ResourceClaimTemplate::kKind;
  for (const Field& demand : demands_of(is_template ? outer["spec"] : outer)) {
    if (!demand) continue;
    if (demand["allocationMode"].text().empty()) demand.json()["allocationMode"] = "ExactCount";
    if (demand["allocationMode"].text() == "ExactCount" && demand["count"].integer() == 0) {
      demand.json()["count"] = 1;
    }
    if (!review.admits || !demand["adminAccess"].flag()) continue;
    if (review.objects.namespace_labels(review.metadata.ns).find(kAdminLabel) == Symbol("true"))
      continue;
    demand["adminAccess"].fail(cat("namespace ", review.metadata.ns,
                                   " does not allow admin access; label it ", kAdminLabel,
                                   ": \"true\""));
  }
}

void carry_over_device_claim(const Json& before, const Field& after) {
  if (after["metadata"]["finalizers"] || !before["metadata"].contains("finalizers")) return;
  after["metadata"].json()["finalizers"] = before["metadata"]["finalizers"];
}

}  // namespace schedscope
