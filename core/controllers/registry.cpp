#include "controllers/registry.h"

#include "controllers/resource_claims.h"
#include "controllers/volumes.h"
#include "controllers/workloads.h"

namespace schedscope {

std::span<const Controller* const> all_controllers() {
  static const std::vector<const Controller*> all{
      &deployment_controller(),    &replica_set_controller(),      &volume_binder(),
      &volume_provisioner(),       &ephemeral_volume_controller(), &claim_template_controller(),
      &claim_release_controller(),
  };
  return all;
}

std::vector<Symbol> controller_names() {
  std::vector<Symbol> names;
  for (const Controller* controller : all_controllers()) {
    if (std::ranges::count(names, controller->name()) == 0) names.push_back(controller->name());
  }
  return names;
}

}  // namespace schedscope
