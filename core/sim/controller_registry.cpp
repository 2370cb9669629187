#include "sim/controller_registry.h"

#include "autoscaler/autoscaler.h"
#include "autoscaler/node_removal.h"
#include "controllers/kubelet.h"
#include "controllers/node_lifecycle.h"
#include "controllers/ownership.h"
#include "controllers/quota_retries.h"
#include "controllers/resource_claims.h"
#include "controllers/volumes.h"
#include "controllers/workloads.h"

namespace schedscope {

std::span<const Controller* const> all_controllers() {
  static const std::vector<const Controller*> all{
      &garbage_collector(),
      &deployment_controller(),
      &replica_set_controller(),
      &replication_controller(),
      &stateful_set_controller(),
      &daemon_set_controller(),
      &job_controller(),
      &job_finalizer_controller(),
      &disruption_controller(),
      &quota_controller(),
      &kubelet(),
      &node_pressure_controller(),
      &node_taint_controller(),
      &node_eviction_controller(),
      &volume_binder(),
      &storage_protection_controller(),
      &volume_provisioner(),
      &ephemeral_volume_controller(),
      &claim_template_controller(),
      &claim_release_controller(),
      &device_eviction_controller(),
      &autoscaler_controller(),
      &node_removal_controller(),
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
