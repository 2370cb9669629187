#include "diagnose/remedies/readmission.h"

#include <nlohmann/json.hpp>

#include "api/policies.h"
#include "apiserver/intake.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/strategic_patch.h"

namespace schedscope {
namespace {

// The API server appends an expression to a term's selector for each of its label keys.
void unmerge_label_keys(Json& json) {
  if (!json.is_structured()) return;
  for (Json& child : json) unmerge_label_keys(child);
  if (!json_at(json, {"labelSelector", "matchExpressions"}).is_array()) return;
  Json& expressions = json["labelSelector"]["matchExpressions"];
  const auto remove_last = [&](const Json& key, const char* op) {
    for (std::size_t i = expressions.size(); i-- > 0;) {
      if (json_at(expressions[i], {"key"}) != key || json_at(expressions[i], {"operator"}) != op)
        continue;
      expressions.erase(i);
      return;
    }
  };
  for (const Json& key : json_at(json, {"matchLabelKeys"})) remove_last(key, "In");
  for (const Json& key : json_at(json, {"mismatchLabelKeys"})) remove_last(key, "NotIn");
}

// With no class to look up, the pod's own word for its priority stands.
bool lacks_priority_class(const Json& spec, const ObjectStore& objects) {
  const std::string name = spec.value("priorityClassName", "");
  if (name.empty()) return spec.value("priority", 0) != 0;
  return objects.all(PriorityClass::kKind).empty() && !system_priority(name);
}

bool lacks_runtime_class(const Json& spec, const ObjectStore& objects) {
  return (spec.contains("runtimeClassName") || spec.contains("overhead")) &&
         objects.all(RuntimeClass::kKind).empty();
}

}  // namespace

Json before_admission(Json spec) {
  unmerge_label_keys(spec);
  for (const char* key : {"priority", "preemptionPolicy", "overhead"}) spec.erase(key);
  return spec;
}

Json patch_for_copy(const Pod& pod) {
  const Json stored = parse_json(pod.spec->source);
  const Json written = before_admission(stored);
  Json spec{{"priority", nullptr}, {"preemptionPolicy", nullptr}};
  if (stored.contains("overhead")) spec["overhead"] = nullptr;
  if (pod.is_assigned()) spec["nodeName"] = nullptr;
  for (const char* side : {"podAffinity", "podAntiAffinity"}) {
    const Json& rules = json_at(written, {"affinity", side});
    if (rules != json_at(stored, {"affinity", side})) spec["affinity"][side] = rules;
  }
  constexpr const char* kSpread = "topologySpreadConstraints";
  if (json_at(written, {kSpread}) != json_at(stored, {kSpread}))
    spec[kSpread] = whole_list_patch(written[kSpread]);
  return json_field("spec", std::move(spec));
}

Json after_admission(const Json& spec, const Pod& model, const World& world) {
  Json unchecked = Json::object();
  if (lacks_priority_class(spec, world.objects()))
    unchecked.update(only_fields(spec, "priorityClassName priority preemptionPolicy"));
  if (lacks_runtime_class(spec, world.objects()))
    unchecked.update(only_fields(spec, "runtimeClassName overhead"));
  Json pod = json_field("spec", before_admission(spec));
  for (const auto& [key, value] : unchecked.items()) pod["spec"].erase(key);
  Warnings ignored;
  Document document{pod, world.scenario().behaviour, ignored};
  default_and_admit(default_admission_chain(), rules_for(Pod::kKind),
                    {Field(document), model, world.objects(), true});
  pod["spec"].update(unchecked);
  return std::move(pod["spec"]);
}

bool has_classes_of(const Json& spec, const ObjectStore& objects) {
  return !lacks_priority_class(spec, objects) && !lacks_runtime_class(spec, objects);
}

}  // namespace schedscope
