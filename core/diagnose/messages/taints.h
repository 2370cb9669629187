#pragma once

#include "api/taint.h"
#include "base/reason.h"

namespace schedscope {

// What to do about a taint that a message names.
Reason advice_on_taint(const Taint& taint);

}  // namespace schedscope
