#pragma once

#include "base/reason.h"

namespace schedscope {

// What to do about a taint of which only the key is known.
Reason advice_on_taint(std::string_view key);

}  // namespace schedscope
