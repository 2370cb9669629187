#pragma once

// Labels and annotations that ask an admission plugin or an add-on to refuse or change pods. None
// of those is modelled, so each is named in a warning.

#include "cluster/object_store.h"
#include "manifest/field.h"

namespace schedscope {

// For a namespace in which a pod is created, or waits.
void warn_of_namespace_marks(Symbol ns, const ObjectStore& objects, Warnings& warnings);
// For a pod or a workload.
void warn_of_pod_marks(const Field& root);

}  // namespace schedscope
