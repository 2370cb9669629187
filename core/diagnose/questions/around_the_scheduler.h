#pragma once

// What the platform and its autoscalers add to the scheduler's answer.

#include "diagnose/loaded_cluster.h"

namespace schedscope {

// For a pod that no node takes.
std::vector<Note> notes_on_autoscalers(LoadedCluster& cluster, const Pod& pod);
std::vector<Note> notes_on_platform(const LoadedCluster& cluster, const Pod& pod,
                                    const Survey& survey);
// For a pod that Fargate is to make a node for.
Note note_on_fargate_pod(const Pod& pod);

// What holds for the whole cluster.
std::vector<Note> notes_on_cluster(const LoadedCluster& cluster);

}  // namespace schedscope
