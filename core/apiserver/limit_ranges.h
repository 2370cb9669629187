#pragma once

#include "cluster/object_store.h"
#include "manifest/field.h"

namespace schedscope {

// Gives a new pod's containers the namespace's default requests and limits, and refuses a pod
// that is out of its bounds.
void apply_limit_ranges(const Field& spec, Symbol ns, const ObjectStore& objects);
// Only the bounds, as for a resize.
void check_limit_ranges(const Field& spec, Symbol ns, const ObjectStore& objects);
// Refuses a claim's size that is out of the namespace's bounds.
void apply_claim_limits(const Field& size, Symbol ns, const ObjectStore& objects);

}  // namespace schedscope
