#pragma once

#include <map>
#include <vector>

#include "api/object.h"

namespace schedscope {

// What the queue has done with each pod since the log began. Unlike the trace it is part of the
// world, so that a scenario's expectations get the same answer with tracing off.
struct AttemptLog {
  struct Entry {
    std::int32_t attempts = 0;
    std::vector<Symbol> woken_by;
  };

  bool is_kept = false;
  std::map<Uid, Entry> pods;
};

}  // namespace schedscope
