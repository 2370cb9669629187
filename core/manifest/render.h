#pragma once

#include "api/object.h"
#include "manifest/json_slices.h"

namespace schedscope {

// The object as `kubectl get -o json` would show it: its source, plus what the API server and the
// scheduler have set since.
Json render(const Object& object);

}  // namespace schedscope
