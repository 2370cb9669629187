#pragma once

// What DynamicResources does to claims once a pod has its node.

#include "framework/plugin.h"

namespace schedscope {

// PreBind: writes what Reserve has promised, and then waits for binding conditions.
TimedStatus bind_claims(Handle& handle, const Pod& pod, Millis waited, Millis timeout);
// Unreserve. An allocation that was written stays, for the pod's next attempt to use or undo.
void release_claims(Handle& handle, const Pod& pod);
Status delete_claim(Handle& handle, const ResourceClaim& claim);

}  // namespace schedscope
