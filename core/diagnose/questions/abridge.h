#pragma once

// Bounds what the diagnosis of one pod lists, so that the whole grows with the number of pods.

#include "diagnose/loaded_cluster.h"

namespace schedscope {

bool is_too_large_to_tell_in_full(const LoadedCluster& cluster);
// The end of one pod's victims wakes all of them, so to prove each one's wait would take too long.
bool are_many_nominated(LoadedCluster& cluster);

// Keeps the nearest groups, and any other on which the summary, the retries or a fix may rest.
void abridge_groups(Survey& survey);
void abridge_fixes(PodDiagnosis& found, const LoadedCluster& cluster);

}  // namespace schedscope
