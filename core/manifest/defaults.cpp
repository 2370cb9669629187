#include "manifest/defaults.h"

#include <nlohmann/json.hpp>

#include "base/text.h"

namespace schedscope {
namespace {

// Both are by holder: a field, or the kind for the top of an object. "*" is any, and "Kind.field"
// is for a field whose defaults depend on the kind.
constexpr std::string_view kDefaults = R"({
"*":{"readOnly":false,"defaultMode":420},
"spec":{"restartPolicy":"Always","dnsPolicy":"ClusterFirst","schedulerName":"default-scheduler",
  "terminationGracePeriodSeconds":30,"securityContext":{},"hostNetwork":false,"hostPID":false,
  "hostIPC":false,"unschedulable":false,"replicas":1,"paused":false,"minReadySeconds":0,
  "revisionHistoryLimit":10,"progressDeadlineSeconds":600,"podManagementPolicy":"OrderedReady",
  "parallelism":1,"backoffLimit":6,"completionMode":"NonIndexed","suspend":false,
  "volumeMode":"Filesystem"},
"containers":{"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File",
  "stdin":false,"stdinOnce":false,"tty":false},
"ports":{"protocol":"TCP","hostPort":0},
"probe":{"initialDelaySeconds":0,"timeoutSeconds":1,"periodSeconds":10,"successThreshold":1,
  "failureThreshold":3},
"httpGet":{"scheme":"HTTP","path":"/"},
"fieldRef":{"apiVersion":"v1"},
"serviceAccountToken":{"expirationSeconds":3600},
"volumeClaimTemplates":{"apiVersion":"v1","kind":"PersistentVolumeClaim",
  "status":{"phase":"Pending"}},
"strategy":{"type":"RollingUpdate"},
"updateStrategy":{"type":"RollingUpdate"},
"Deployment.rollingUpdate":{"maxSurge":"25%","maxUnavailable":"25%"},
"DaemonSet.rollingUpdate":{"maxSurge":0,"maxUnavailable":1},
"StatefulSet.rollingUpdate":{"partition":0},
"PriorityClass":{"globalDefault":false,"preemptionPolicy":"PreemptLowerPriority"}})";

constexpr std::string_view kImplied = R"({
"spec":{"priority":0,"priorityClassName":"","preemptionPolicy":"PreemptLowerPriority","nodeName":"",
  "enableServiceLinks":true,"serviceAccount":"default","serviceAccountName":"default",
  "unhealthyPodEvictionPolicy":"IfHealthyBudget"},
"ports":{"hostIP":""},
"tolerations":{"operator":"Equal","key":"","value":"","effect":""},
"taints":{"value":""},
"topologySpreadConstraints":{"minDomains":1,"nodeAffinityPolicy":"Honor",
  "nodeTaintsPolicy":"Ignore"},
"StorageClass":{"allowVolumeExpansion":false}})";

const char* default_pull_policy(const Json& image) {
  const std::string text = image.is_string() ? image.get<std::string>() : "";
  const auto parts = split(split(text, "/").back(), "@");
  const bool is_pinned = parts.size() > 1 || parts.front().find(':') != std::string_view::npos;
  return !is_pinned || parts.front().ends_with(":latest") ? "Always" : "IfNotPresent";
}

Json default_value(const Json& map, std::string_view holder, std::string_view key) {
  static const Json defaults = parse_json(kDefaults);
  if (key == "imagePullPolicy") return default_pull_policy(json_at(map, {"image"}));
  if (holder == "image" && key == "pullPolicy")
    return default_pull_policy(json_at(map, {"reference"}));
  if (holder == "initContainers") holder = "containers";
  if (holder.ends_with("Probe")) holder = "probe";
  const Json& own = json_at(defaults, {holder, key});
  return own.is_null() ? json_at(defaults, {"*", key}) : own;
}

const Json& implied_by_absence(std::string_view holder, std::string_view key) {
  static const Json implied = parse_json(kImplied);
  return json_at(implied, {holder, key});
}

}  // namespace

bool repeats_default(const Json& map, std::string_view holder, std::string_view key) {
  const Json& value = json_at(map, {key});
  const Json usual = default_value(map, holder, key);
  // In a probe, 0 asks for the default.
  return value == usual || (holder.ends_with("Probe") && value == 0 && !usual.is_null());
}

bool says_what_absence_implies(const Json& map, std::string_view holder, std::string_view key) {
  return json_at(map, {key}) == implied_by_absence(holder, key);
}

Json implied_value(const Json& map, std::string_view kind, std::string_view holder,
                   std::string_view key) {
  Json value = default_value(map, cat(kind, '.', holder), key);
  if (value.is_null()) value = default_value(map, holder, key);
  return value.is_null() ? implied_by_absence(holder, key) : value;
}

}  // namespace schedscope
