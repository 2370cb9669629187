#pragma once

// The manifests and steps that a diagnosis writes. They hold only what scheduling reads, so that
// no env value, command or annotation of the input gets out through them.

#include <functional>
#include <initializer_list>

#include "api/pod.h"
#include "manifest/json_slices.h"

namespace schedscope {

// Long enough for every woken pod to be tried, and too short for the flush.
inline constexpr const char* kSettlingTime = "30s";

// {"key": value}.
Json json_field(std::string_view key, Json value);
// `keys` is separated by spaces.
Json only_fields(const Json& object, std::string_view keys);

// What scheduling reads of the object, without the metadata that would tell of its life so far.
Json plain_manifest(const Object& object);
// The pod as its controller would make it again, with no node. It keeps the pod's name and uid, so
// that the claims that were made for the pod stay its own.
Json replica_of(const Pod& pod);

inline constexpr const char* kRequiredRules = "requiredDuringSchedulingIgnoredDuringExecution";
inline constexpr const char* kPreferredRules = "preferredDuringSchedulingIgnoredDuringExecution";

// For a pod's spec. `side` is nodeAffinity, podAffinity or podAntiAffinity.
Json affinity_patch(const char* side, Json rules);
// For a pod's spec: gives one of its containers these fields.
Json container_patch(const Container& container, Json fields);
// For a container or a pod's spec: sets a request, and the limit where that must equal it.
Json resources_patch(Symbol resource, const Json& amount);

// For a node's spec.
Json taints_without(const Node& node, const std::function<bool(const Taint&)>& drops);

Json apply_step(Json objects);
Json patch_step(const Object& object, Json merge);
Json label_step(const Node& node, Json labels);
// Adds steps that remove the object at once, finalizers or not.
void add_removal(Json& steps, const Object& object);
void add_all(Json& list, const Json& more);
// Lets nothing react until the last of the steps has acted.
Json in_one_go(Json steps);

}  // namespace schedscope
