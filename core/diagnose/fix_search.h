#pragma once

#include "diagnose/case.h"

namespace schedscope {

// Proved fixes, least disturbing first, and those that defeat a guard last. A search that is not
// `thorough` makes few replays, and costly ones only while it has found nothing.
std::vector<Fix> find_fixes(Case& subject, const Pod& pod, const Survey& survey, bool thorough);

}  // namespace schedscope
