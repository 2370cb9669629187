#pragma once

#include <initializer_list>

#include "api/resources.h"

namespace schedscope {

// Amounts in the units of Resources, spelt in one unit so that a reader can compare them: "1900m",
// "1400m", "2000m". Where that would take too many digits, bytes are rounded down ("16.99Gi"), but
// never so far that one looks like 0 or like the first, which the others are compared with.
std::vector<std::string> format_comparable(Symbol resource,
                                           std::initializer_list<std::int64_t> amounts);

}  // namespace schedscope
