#include "manifest/pod_template.h"

#include <nlohmann/json.hpp>

#include "base/rng.h"
#include "manifest/metadata.h"
#include "manifest/pod_spec.h"
#include "manifest/stand_in.h"
#include "manifest/stored_form.h"

namespace schedscope {
namespace {

// What follows gives generated pods their names. Saved scenarios use those, so it must not change.

// A real API server writes these into a template, so a dump has them and a manifest may not.
bool is_template_default(const std::string& key, const Json& value) {
  static const Json defaults = parse_json(R"({
    "dnsPolicy": "ClusterFirst", "schedulerName": "default-scheduler", "protocol": "TCP",
    "terminationGracePeriodSeconds": 30, "terminationMessagePath": "/dev/termination-log",
    "terminationMessagePolicy": "File", "imagePullPolicy": "IfNotPresent", "scheme": "HTTP",
    "timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3,
    "defaultMode": 420, "apiVersion": "v1", "service": ""})");
  const auto found = defaults.find(key);
  return found != defaults.end() && *found == value;
}

void strip_template_defaults(Json& json) {
  if (!json.is_structured()) return;
  for (auto at = json.begin(); at != json.end();) {
    // An empty selector matches everything, and an absent one nothing.
    const bool is_selector = json.is_object() && at.key().ends_with("Selector") &&
                             at.key() != "nodeSelector" && at->is_object();
    strip_template_defaults(*at);
    const bool says_nothing =
        json.is_object() && !is_selector && (at->empty() || is_template_default(at.key(), *at));
    at = says_nothing ? json.erase(at) : std::next(at);
  }
}

// A stand-in differs from one browser to the next, and a pod's name must not.
void blank_stand_ins(Json& json) {
  if (json.is_string() && is_stand_in(json.get_ref<const std::string&>())) json = nullptr;
  if (!json.is_structured()) return;
  for (auto at = json.begin(); at != json.end(); ++at) {
    if (json.is_object() && is_stand_in(at.key())) *at = nullptr;
    blank_stand_ins(*at);
  }
}

// What a template's ReplicaSet is named after.
Json named_part(Json pod) {
  blank_stand_ins(pod);
  pod["metadata"]["annotations"] = nullptr;
  for (const char* list : {"containers", "initContainers"}) {
    for (Json& container : pod["spec"][list]) {
      for (const char* key : {"env", "command", "args", "lifecycle", "livenessProbe",
                              "readinessProbe", "startupProbe", "restartPolicyRules"}) {
        container[key] = nullptr;
      }
    }
  }
  return pod;
}

std::uint64_t hash_for_names(Json pod) {
  pod["metadata"]["labels"][kPodTemplateHash.str()] = nullptr;
  pod["metadata"]["annotations"][kNameSeed] = nullptr;
  Json& spec = pod["spec"];
  if (spec["restartPolicy"] == "Always") spec.erase("restartPolicy");
  if (spec["serviceAccount"] == spec["serviceAccountName"]) spec.erase("serviceAccount");
  strip_template_defaults(pod);
  return stable_hash(pod.dump());
}

// Equal for two templates that an API server would store as the same one, however they are spelt.
std::uint64_t template_identity(Json pod) {
  for (const auto& [map, key] :
       {std::pair("labels", kPodTemplateHash.str()), {"annotations", kNameSeed}}) {
    if (Json& entries = pod["metadata"][map]; entries.is_object()) entries.erase(key);
  }
  return stable_hash(json_text(stored_form(std::move(pod), "template")));
}

std::shared_ptr<const PodConduct> decode_conduct(const Field& annotations) {
  const Field ready_after = annotations["schedscope.dev/ready-after"];
  const std::array uses{std::pair{kMemory, annotations["schedscope.dev/memory-use"]},
                        std::pair{kEphemeralStorage, annotations["schedscope.dev/disk-use"]}};
  if (!ready_after && !uses[0].second && !uses[1].second) return nullptr;
  require_full_engine();
  auto conduct = std::make_shared<PodConduct>();
  conduct->is_never_ready = ready_after.text() == "never";
  if (ready_after && !conduct->is_never_ready) {
    conduct->ready_after = parse_duration(ready_after.text());
    if (!conduct->ready_after)
      ready_after.fail(Reason("PodConduct.NotATimeOrNever").with("text", ready_after.text()));
  }
  for (const auto& [resource, use] : uses) {
    if (use.quantity() < Quantity()) use.fail("Resources.Negative");
    if (use) conduct->use.set(resource, use.quantity());
  }
  return conduct;
}

}  // namespace

PodSpec decode_pod_template(const Field& spec, Workload& workload) {
  const Field pod = spec["template"].required().only("metadata spec");
  Object metadata;
  decode_metadata(pod["metadata"], metadata);
  decode_pod_script(pod["metadata"]);
  PodSpec decoded = decode_pod_spec(pod["spec"], workload.ns);
  if (!workload.selector.is_absent() && !workload.selector.matches(metadata.labels)) {
    pod["metadata"]["labels"].fail(
        Reason("Workload.SelectorMismatch").with("selector", workload.selector.id()));
  }
  const auto seed = parse_integer(pod["metadata"]["annotations"][kNameSeed].text());
  workload.naming_hash = seed ? *seed : hash_for_names(named_part(pod.json()));
  workload.template_hash = template_identity(pod.json());
  return decoded;
}

PodScript decode_pod_script(const Field& metadata) {
  const Field annotations = metadata["annotations"];
  if (!annotations) return {};
  const auto number = [&](std::string_view key) -> std::int32_t {
    const Field field = annotations[key];
    const auto value = field ? parse_integer(field.text()) : 0;
    if (value && *value == static_cast<std::int32_t>(*value)) return *value;
    field.refuse(Reason("Field.NotAWholeNumber").with("text", field.text()));
    return 0;
  };
  return {annotations["schedscope.dev/run-time"].duration(), number("schedscope.dev/exit-code"),
          number("controller.kubernetes.io/pod-deletion-cost"), decode_conduct(annotations)};
}

Share decode_share(const Field& field, Share absent) {
  if (!field) return absent;
  if (!field.is_text()) return {field.int32(0, 0)};
  const std::string_view text = field.text();
  const auto percent =
      text.ends_with('%') ? parse_integer(text.substr(0, text.size() - 1)) : std::nullopt;
  if (!percent || text.front() < '0' || *percent > INT32_MAX) {
    field.fail(Reason("Field.NotAPercentage").with("text", text));
  }
  return {*percent, true};
}

}  // namespace schedscope
