#pragma once

// What an object takes of a ResourceQuota. Upstream: pkg/quota/v1/evaluator/core.

#include "api/pod.h"
#include "api/resource_quota.h"
#include "cluster/object_store.h"

namespace schedscope {

inline bool has_quotas(const ObjectStore& objects) {
  return !objects.all(ResourceQuota::kKind).empty();
}

std::vector<std::shared_ptr<const ResourceQuota>> quotas_in(Symbol ns, const ObjectStore& objects);

bool is_in_scope(const Object& object, const ResourceQuota& quota);
// For each of the quota's items. All are zero if `object` is null, or not in its scope.
std::vector<Quantity> quota_usage(const Object* object, const ResourceQuota& quota,
                                  const ObjectStore& objects);

// The last second in which a deleted pod counts, as when its node is lost and it never goes.
inline UnixSeconds counts_until(const Pod& pod) {
  return *pod.deletion_deadline + pod.deletion_grace_seconds;
}

}  // namespace schedscope
