#pragma once

// How the API names a kind in its paths and its messages.

#include "cluster/object_store.h"

namespace schedscope {

// The "apps" of "apps/v1". The core group has no name.
std::string_view group_of(std::string_view api_version);
// As a CustomResourceDefinition among the objects has it, or else by the rules of English.
std::string plural_of(std::string_view kind, std::string_view group, const ObjectStore& objects);
// "pods", "deployments.apps".
std::string resource_name_of(const Object& object, const ObjectStore& objects);

}  // namespace schedscope
