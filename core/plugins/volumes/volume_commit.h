#pragma once

// PreBind's two halves. Each returns the cause of its failure in Kubernetes' words.

#include "api/status.h"
#include "plugins/volumes/volume_reservations.h"

namespace schedscope {

// Tells the volume controllers what the scheduler chose.
Status publish_plan(Handle& handle, const Pod& pod, const VolumePlan& plan);
// Wait, until they have bound every claim.
Status check_plan(const ObjectStore& objects, const Pod& pod, const VolumePlan& plan);

}  // namespace schedscope
