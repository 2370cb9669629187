#include "apiserver/outside_admission.h"

#include "api/policies.h"

namespace schedscope {
namespace {

struct Mark {
  std::string_view keys;  // Of labels or annotations, separated by spaces.
  std::string_view effect;
};

constexpr std::string_view kSwitchedOff = "privileged disabled false";
constexpr std::string_view kAddsSidecar = "add a sidecar, with its requests, to new pods";

constexpr Mark kNamespaceMarks[] = {
    {"pod-security.kubernetes.io/enforce", "refuse new pods that break this Pod Security level"},
    {"scheduler.alpha.kubernetes.io/node-selector openshift.io/node-selector",
     "add this node selector to new pods"},
    {"scheduler.alpha.kubernetes.io/defaultTolerations", "add these tolerations to new pods"},
    {"scheduler.alpha.kubernetes.io/tolerationsWhitelist",
     "refuse new pods with other tolerations"},
    {"istio-injection istio.io/rev linkerd.io/inject", kAddsSidecar},
};

constexpr Mark kPodMarks[] = {
    {"sidecar.istio.io/inject linkerd.io/inject", kAddsSidecar},
    {"kueue.x-k8s.io/queue-name", "hold the pods back until their queue has room"},
};

bool is_switched_on(std::string_view value) {
  return !value.empty() && !has_word(kSwitchedOff, value);
}

std::string not_modelled(const Mark& mark) {
  return cat("this is not modelled; a real cluster may ", mark.effect);
}

}  // namespace

void warn_of_namespace_marks(Symbol ns, const ObjectStore& objects, Warnings& warnings) {
  const ObjectRef space = objects.find(Namespace::kKind, ns.view());
  if (!space) return;
  const auto look_at = [&](std::string_view map, std::string_view key, std::string_view value) {
    for (const Mark& mark : kNamespaceMarks) {
      if (has_word(mark.keys, key) && is_switched_on(value))
        warnings.add(space->title(), cat("metadata.", map, '.', key, ": ", not_modelled(mark)));
    }
  };
  for (const auto& [key, value] : space->labels) look_at("labels", key.view(), value.view());
  for (const auto& [key, value] : space->annotations) look_at("annotations", key, value);
}

void warn_of_pod_marks(const Field& root) {
  for (const Field& metadata : {root["metadata"], root["spec"]["template"]["metadata"]}) {
    for (const char* map : {"labels", "annotations"}) {
      for (const auto& [key, value] : metadata[map].entries()) {
        for (const Mark& mark : kPodMarks) {
          if (has_word(mark.keys, key) && is_switched_on(value.text()))
            value.warn(not_modelled(mark));
        }
      }
    }
  }
}

}  // namespace schedscope
