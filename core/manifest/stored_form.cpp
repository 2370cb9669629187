// Takes out of a value whatever the API server would drop, or would fill in if it were missing.

#include "manifest/stored_form.h"

#include <nlohmann/json.hpp>

#include "api/quantity.h"
#include "base/text.h"

namespace schedscope {
namespace {

// Their keys are the user's, so none has a default.
constexpr std::string_view kFreeMaps =
    "labels annotations nodeSelector matchLabels volumeAttributes options parameters";
constexpr std::string_view kQuantityMaps = "requests limits overhead";
// Anywhere else `{}`, `false` and `0` are stored, and differ from nothing: think of a selector.
constexpr std::string_view kSameWhenEmpty = "metadata status resources emptyDir";
constexpr std::string_view kSameWhenFalse =
    "hostNetwork hostPID hostIPC stdin stdinOnce tty readOnly";
constexpr std::string_view kSameWhenZero =
    "hostPort initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold";

bool is_filled_in(const std::string& key, const Json& value) {
  static const Json defaults = parse_json(R"({
    "dnsPolicy": "ClusterFirst", "schedulerName": "default-scheduler", "protocol": "TCP",
    "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File",
    "scheme": "HTTP", "timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1,
    "failureThreshold": 3, "defaultMode": 420, "apiVersion": "v1", "expirationSeconds": 3600,
    "volumeMode": "Filesystem", "divisor": "0+0"})");
  const auto found = defaults.find(key);
  return found != defaults.end() && *found == value;
}

bool is_empty_text(const Json& value) {
  return value.is_string() && value.get_ref<const std::string&>().empty();
}

bool is_as_good_as_absent(const std::string& key, const Json& value) {
  if (value.is_object()) {
    return value.empty() && (has_word(kSameWhenEmpty, key) || has_word(kFreeMaps, key) ||
                             has_word(kQuantityMaps, key));
  }
  if (value.empty() || is_filled_in(key, value)) return true;
  if (is_empty_text(value)) return key != "storageClassName";
  return value == false ? has_word(kSameWhenFalse, key)
                        : value == 0 && has_word(kSameWhenZero, key);
}

// 1, "1" and "1000m" are one amount.
void respell_quantity(Json& value) {
  const auto amount =
      Quantity::parse(value.is_string() ? value.get<std::string>() : json_text(value));
  if (!amount) return;
  const std::int64_t units = amount->units();
  value = cat(units, '+', (Quantity::of_units(units) - amount->rounded_to_millis()).millis());
}

void drop_if_equal(Json& map, const char* key, const Json& usual) {
  if (json_at(map, {key}) == usual) map.erase(key);
}

const char* usual_pull_policy(const Json& image) {
  const std::string text = image.is_string() ? image.get<std::string>() : "";
  const auto parts = split(split(text, "/").back(), "@");
  const bool is_pinned = parts.size() > 1 || parts.front().find(':') != std::string_view::npos;
  return !is_pinned || parts.front().ends_with(":latest") ? "Always" : "IfNotPresent";
}

void reduce_pod_spec(Json& spec) {
  drop_if_equal(spec, "restartPolicy", "Always");
  drop_if_equal(spec, "terminationGracePeriodSeconds", 30);
  drop_if_equal(spec, "securityContext", Json::object());
  // The older name of the same field.
  if (spec.contains("serviceAccount")) spec.emplace("serviceAccountName", spec["serviceAccount"]);
  spec.erase("serviceAccount");
}

// `name` is the key that holds `json`, or the list that it is in.
void reduce_to_stored(Json& json, std::string_view name) {
  if (json.is_array()) {
    for (Json& item : json) reduce_to_stored(item, name);
  }
  if (!json.is_object() || has_word(kFreeMaps, name)) return;
  if (name == "spec" && json.contains("containers")) reduce_pod_spec(json);
  if (name == "volumeClaimTemplates") {
    json.erase("kind");
    drop_if_equal(json, "status", parse_json(R"({"phase":"Pending"})"));
  }
  if (name == "httpGet") drop_if_equal(json, "path", "/");
  if (name == "image")
    drop_if_equal(json, "pullPolicy", usual_pull_policy(json_at(json, {"reference"})));
  if (has_word("containers initContainers", name))
    drop_if_equal(json, "imagePullPolicy", usual_pull_policy(json_at(json, {"image"})));
  for (auto at = json.begin(); at != json.end();) {
    const std::string& key = at.key();
    if (has_word(kQuantityMaps, name) || has_word("sizeLimit divisor", key)) respell_quantity(*at);
    reduce_to_stored(*at, key);
    at = is_as_good_as_absent(key, *at) ? json.erase(at) : std::next(at);
  }
}

}  // namespace

Json stored_form(Json value, std::string_view name) {
  reduce_to_stored(value, name);
  const bool is_blank =
      is_empty_text(value) ? name != "storageClassName" : value.is_array() && value.empty();
  return is_blank ? Json() : value;
}

}  // namespace schedscope
