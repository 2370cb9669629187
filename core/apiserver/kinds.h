#pragma once

#include <memory>
#include <string_view>

#include "admission/admission.h"
#include "admission/resource_names.h"

namespace schedscope {

// How the API server treats one kind.
struct KindRules {
  enum class Scope : std::uint8_t { Cluster, Namespaced, AsWritten };

  Symbol kind;
  std::string_view api_versions;  // Separated by spaces, the preferred one first.
  Scope scope = Scope::Namespaced;
  std::shared_ptr<Object> (*decode)(const Field& root, const Object& metadata) = nullptr;
  // Before admission: the defaults that `rule_table.h` cannot give.
  void (*set_defaults)(const AdmissionRequest&) = nullptr;
  // After admission, if the request `admits`.
  void (*prepare_for_create)(const AdmissionRequest&) = nullptr;
  // When it is applied again: copies over what others have set and the manifest does not mention.
  void (*carry_over)(const Json& before, const Field& after) = nullptr;
  // Refuses what `rule_table.h` cannot say.
  void (*check)(const Field& root) = nullptr;
  void (*check_update)(const Json& before, const Field& after) = nullptr;
  // For a kind whose versions depend on the release: those that it serves, and the check of an
  // object's, which says whether the object can be read.
  std::string_view (*served_versions)(const Behaviour&) = nullptr;
  bool (*check_is_served)(const Field& root) = nullptr;
  Symbol event_resource;
  // Admission of other objects reads it, so among objects given together it is created first.
  bool comes_first = false;
  // For kinds with no decoder of their own.
  bool keeps_content = true;
  bool could_matter = false;
};

const std::vector<KindRules>& built_in_kinds();
// The rules for the object at `root`. Refuses a kind that Kubernetes would not know.
KindRules rules_for(const Field& root);
// For an object that is kept only by name, though its kind has a familiar one.
KindRules rules_for_foreign(const Field& root);
// For a kind as stored; generic rules if it is not built in.
KindRules rules_for(Symbol kind);

// What plugins subscribe to for this object: plural.version.group for a custom one.
Symbol event_resource_of(const Object& object, const ObjectStore& objects);

}  // namespace schedscope
