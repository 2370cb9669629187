#pragma once

// A scenario's patch reaches an object's status and a pod's size like any other field. A client of
// the API server can change those only through a subresource, and nothing else through one.

#include <cstdint>

#include "manifest/json_slices.h"

namespace schedscope {

enum class Subresource : std::uint8_t { None, Status, Resize };

// The scenario's patch that does what a client's update from `before` to `after` would. It is empty
// if that changes nothing. Throws an InputError if the subresource refuses the update.
Json patch_for_update(const Json& before, const Json& after, Subresource subresource);

}  // namespace schedscope
