#pragma once

#include "api/object.h"
#include "manifest/field.h"

namespace schedscope {

// A stored object in a form that is the same however it was spelt: without what only repeats a
// default or is the cluster's own record, and with one spelling of each quantity. It is for
// comparing, and is no manifest.
Json meaning_of(const Object& object);

}  // namespace schedscope
