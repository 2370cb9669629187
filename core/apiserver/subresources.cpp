#include "apiserver/subresources.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "manifest/merge_patch.h"

namespace schedscope {
namespace {

// A scenario's patch merges a pod's containers by name, so each gets only what changes in it.
Json container_patches(const Json& before, const Json& after, Subresource subresource) {
  const auto same_name = [](const Json& a, const Json& b) {
    return json_at(a, {"name"}) == json_at(b, {"name"});
  };
  if (after.is_object() ||
      !std::equal(before.begin(), before.end(), after.begin(), after.end(), same_name))
    throw InputError(Reason("Subresource.ContainersAreFixed"));
  Json patches = Json::array();
  for (std::size_t i = 0; i < before.size(); ++i) {
    Json& patch = patches.emplace_back(merge_patch_between(before[i], after[i]));
    patch["name"] = json_at(after[i], {"name"});
    if (subresource != Subresource::Resize && patch.contains("resources"))
      throw InputError(Reason("Subresource.ResourcesNeedResize"));
  }
  return patches;
}

bool has_only_fields(const Json& map, std::string_view fields) {
  for (const auto& [key, value] : map.items()) {
    if (!has_word(fields, key)) return false;
  }
  return true;
}

bool only_resizes(const Json& patch) {
  const Json& spec = json_at(patch, {"spec"});
  if (!has_only_fields(patch, "spec") ||
      !has_only_fields(spec, "containers initContainers resources"))
    return false;
  for (const char* list : {"containers", "initContainers"}) {
    for (const Json& container : json_at(spec, {list})) {
      if (!has_only_fields(container, "name resources resizePolicy")) return false;
    }
  }
  return true;
}

}  // namespace

Json patch_for_update(const Json& before, const Json& after, Subresource subresource) {
  if (!after.is_object()) throw InputError(Reason("Patch.NotAnObject"));
  Json patch = merge_patch_between(before, after);
  if (subresource == Subresource::Status)
    return patch.contains("status") ? Json{{"status", patch["status"]}} : Json::object();
  patch.erase("status");
  for (const char* list : {"containers", "initContainers"}) {
    if (json_at(before, {"kind"}) != "Pod" || !json_at(patch, {"spec"}).contains(list)) continue;
    patch["spec"][list] = container_patches(json_at(before, {"spec", list}),
                                            json_at(after, {"spec", list}), subresource);
  }
  if (subresource != Subresource::Resize && json_at(before, {"kind"}) == "Pod" &&
      json_at(patch, {"spec"}).contains("resources"))
    throw InputError(Reason("Subresource.ResourcesNeedResize"));
  if (subresource == Subresource::Resize && !only_resizes(patch)) {
    throw InputError(Reason("Subresource.NotOnlyResources")
                         .with("pod", before.at("metadata").value("name", "")));
  }
  return patch;
}

}  // namespace schedscope
