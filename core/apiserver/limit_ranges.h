#pragma once

#include "cluster/object_store.h"
#include "manifest/field.h"

namespace schedscope {

// Gives a new pod's containers the namespace's default requests and limits, and refuses a pod
// that is out of its bounds.
void apply_limit_ranges(const Field& spec, Symbol ns, const ObjectStore& objects);

}  // namespace schedscope
