#pragma once

#include <string>
#include <string_view>

#include "base/rng.h"

namespace schedscope::fuzz {

// Changes one value in one of the lines of `text`, so that it is still JSON: changing bytes seldom
// gets past the syntax. `donor` lends values. Empty if either line that is picked is not JSON.
std::string mutate_json(std::string_view text, std::string_view donor, Rng& rng);

}  // namespace schedscope::fuzz
