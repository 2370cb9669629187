// RuntimeClass: a pod gets the overhead, node selector and tolerations of its RuntimeClass.

#include <nlohmann/json.hpp>

#include "admission/plugins.h"
#include "api/pod.h"
#include "api/policies.h"
#include "base/parts.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

// Whether `wide` tolerates all that `narrow` does, and for as long, as admission judges it.
bool is_superset(const Json& wide, const Json& narrow) {
  const auto text = [](const Json& toleration, const char* key) {
    const Json& value = json_at(toleration, {key});
    return value.is_string() ? value.get<std::string>() : std::string();
  };
  if (wide == narrow) return true;
  const bool any_value = text(wide, "operator") == "Exists";
  const std::string effect = text(wide, "effect");
  const Json& seconds = json_at(wide, {"tolerationSeconds"});
  const Json& narrow_seconds = json_at(narrow, {"tolerationSeconds"});
  return (text(wide, "key") == text(narrow, "key") || (text(wide, "key").empty() && any_value)) &&
         (effect.empty() || effect == text(narrow, "effect")) &&
         (effect != "NoExecute" || seconds.is_null() ||
          (!narrow_seconds.is_null() && narrow_seconds <= seconds)) &&
         (any_value ||
          (text(narrow, "operator") == "Equal" && text(wide, "value") == text(narrow, "value")));
}

// Of both lists, only the tolerations that no other one covers stay.
void merge_tolerations(const Field& spec, const Json& added) {
  Json all = Json::array();
  for (const Field& own : spec["tolerations"].items()) all.push_back(own.json());
  for (const Json& toleration : added) all.push_back(toleration);
  Json merged = Json::array();
  for (auto at = all.begin(); at != all.end(); ++at) {
    const auto covers = [&](const Json& other) { return is_superset(other, *at); };
    const auto exceeds = [&](const Json& other) { return other != *at && covers(other); };
    if (std::none_of(merged.begin(), merged.end(), covers) &&
        std::none_of(std::next(at), all.end(), exceeds))
      merged.push_back(*at);
  }
  spec.json()["tolerations"] = std::move(merged);
}

}  // namespace

void admit_runtime_class(const AdmissionRequest& request) {
  if (!request.is_for<Pod>() || !request.admits) return;
  const Field spec = request.root["spec"];
  const Field name = spec["runtimeClassName"];
  const auto runtime = name ? request.objects.find<RuntimeClass>(name.text()) : nullptr;
  if (name && !runtime) name.fail(Reason("RuntimeClass.NotFound").with("name", name.text()));
  const ResourceList stated = decode_resource_list(spec["overhead"]);
  if (!stated.empty() && (!runtime || stated != runtime->overhead))
    spec["overhead"].fail("RuntimeClass.OtherOverhead");
  if (!runtime) return;
  require_full_engine();

  Json source = parse_json(*runtime->source);
  if (!runtime->overhead.empty()) spec.json()["overhead"] = source["overhead"]["podFixed"];
  for (const auto& [key, value] : json_at(source, {"scheduling", "nodeSelector"}).items()) {
    const Field own = spec.ensure("nodeSelector")[key];
    if (own && own.json() != value) {
      own.fail(Reason("RuntimeClass.OtherNodeSelector")
                   .with("class", runtime->title())
                   .with("value", json_text(value)));
    }
    spec.json()["nodeSelector"][key] = value;
  }
  if (source.contains("scheduling")) merge_tolerations(spec, source["scheduling"]["tolerations"]);
}

}  // namespace schedscope
