// Labels and annotations that ask an admission plugin or an add-on to refuse or change pods. None
// of those is modelled, so each is named in a warning.

#include "admission/plugins.h"
#include "api/pod.h"
#include "api/policies.h"
#include "base/parts.h"

namespace schedscope {
namespace {

struct Mark {
  std::string_view keys;  // Of labels or annotations, separated by spaces.
  ReasonCode warning;
};

constexpr std::string_view kSwitchedOff = "privileged disabled false";

constexpr Mark kNamespaceMarks[] = {
    {"pod-security.kubernetes.io/enforce", "NotModelled.PodSecurity"},
    {"scheduler.alpha.kubernetes.io/node-selector openshift.io/node-selector",
     "NotModelled.PodNodeSelector"},
    {"scheduler.alpha.kubernetes.io/defaultTolerations", "NotModelled.DefaultTolerations"},
    {"scheduler.alpha.kubernetes.io/tolerationsWhitelist", "NotModelled.AllowedTolerations"},
    {"istio-injection istio.io/rev linkerd.io/inject", "NotModelled.SidecarInjection"},
};

constexpr Mark kPodMarks[] = {
    {"sidecar.istio.io/inject linkerd.io/inject", "NotModelled.SidecarInjection"},
    {"kueue.x-k8s.io/queue-name", "NotModelled.Kueue"},
};

bool is_switched_on(std::string_view value) {
  return !value.empty() && !has_word(kSwitchedOff, value);
}

// Any other is free for plugins to read.
void warn_of_unread_annotation(std::string_view key, const Field& value) {
  constexpr std::string_view kPrefix = "schedscope.dev/";
  constexpr std::array<std::string_view, 5> kRead{"run-time", "exit-code", "ready-after",
                                                  "memory-use", "disk-use"};
  if (!key.starts_with(kPrefix)) return;
  const std::string_view name = key.substr(kPrefix.size());
  if (name == "name-seed" || std::ranges::count(kRead, name) > 0) return;
  require_full_engine();
  if (const Reason suggestion = did_you_mean(name, kRead); name.ends_with("-use")) {
    value.warn(Reason("NotModelled.OtherUse"));
  } else if (!suggestion.empty()) {
    value.warn(Reason("NotModelled.MisspeltAnnotation").with("suggestion", suggestion));
  }
}

}  // namespace

void warn_of_namespace_marks(const AdmissionRequest& request) {
  if (!request.is_for<Pod>() || request.old) return;
  // A pod from a cluster has been through them, but one that waits may have to be made again.
  if (!request.admits && !request.root["spec"]["nodeName"].text().empty()) return;
  const ObjectRef space = request.objects.find(Namespace::kKind, request.metadata.ns.view());
  if (!space) return;
  const auto look_at = [&](std::string_view map, std::string_view key, std::string_view value) {
    if (key == "kubernetes.io/metadata.name") return;  // Every namespace has it.
    for (const Mark& mark : kNamespaceMarks) {
      if (!has_word(mark.keys, key) || !is_switched_on(value)) continue;
      request.root.document().warnings.add(space->title(),
                                           Reason("About.Field")
                                               .with("path", cat("metadata.", map, '.', key))
                                               .with("what", Reason(mark.warning)));
    }
  };
  for (const auto& [key, value] : space->labels) look_at("labels", key.view(), value.view());
  for (const auto& [key, value] : space->annotations) look_at("annotations", key, value);
}

void warn_of_pod_marks(const Field& root) {
  for (const Field& metadata : {root["metadata"], root["spec"]["template"]["metadata"]}) {
    for (const char* map : {"labels", "annotations"}) {
      for (const auto& [key, value] : metadata[map].entries()) {
        warn_of_unread_annotation(key, value);
        for (const Mark& mark : kPodMarks) {
          if (has_word(mark.keys, key) && is_switched_on(value.text())) value.warn(mark.warning);
        }
      }
    }
  }
}

}  // namespace schedscope
