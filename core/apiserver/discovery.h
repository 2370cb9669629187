#pragma once

// What the API server tells a client about its kinds, as `kubectl api-resources` lists them.

#include <string>
#include <string_view>
#include <vector>

#include "api/behaviour.h"
#include "cluster/object_store.h"

namespace schedscope {

// What only some kinds have. Lists are separated by spaces.
struct ResourceTraits {
  std::string_view kind;
  std::string_view short_name;
  std::string_view subresources;  // Other than status.
  // For field selectors, beside the name and the namespace. "=VALUE" follows a field that does not
  // read as "" when it is unset.
  std::string_view selectable_fields;
  std::string_view undeletable_names;
  bool is_replaced_to_change = false;  // An update can change next to nothing.
};

struct ApiResource {
  std::string kind;
  std::string api_version;
  std::string plural;
  bool is_namespaced = false;
  bool is_modelled = false;
  ResourceTraits traits;
};

// The modelled kinds that the release serves and a few familiar ones, by group and name, and then
// the others of which there are objects.
std::vector<ApiResource> api_resources(const ObjectStore& objects, const Behaviour& behaviour);
// For any object. If its kind is not modelled, only the object tells whether it has a namespace.
ApiResource api_resource(std::string_view kind, std::string_view api_version, bool has_namespace,
                         const ObjectStore& objects);

}  // namespace schedscope
