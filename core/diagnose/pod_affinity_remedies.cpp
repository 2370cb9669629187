// Remedies for the pod's own affinity and anti-affinity to other pods.

#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedy.h"
#include "diagnose/slips.h"
#include "diagnose/survey.h"

namespace schedscope {
namespace {

// Labels that no pod has, where some pod near the node has nearly those.
void correct_pod_selector(const Scene& scene, Json terms, Remedies& out) {
  for (Json& term : terms) {
    const Json wanted = json_at(term, {"labelSelector", "matchLabels"});
    for (const auto& [key, value] : wanted.items()) {
      if (!value.is_string()) continue;
      const Labels::Entry label{Symbol(key), Symbol(value.get<std::string>())};
      std::set<std::string_view> values;
      scene.objects().each_in<Pod>(scene.pod.ns, [&](const Pod& other) {
        if (const auto held = other.labels.find(label.first)) values.insert(held->view());
      });
      const auto meant = slip_for(label.second.view(), values);
      if (!meant || !is_slip(label.second.view(), *meant)) continue;
      term["labelSelector"]["matchLabels"][key] = *meant;
      out.push_back({"correct-label", cost::kSlip + 5,
                     Reason("Remedy.CorrectPodAffinity")
                         .with("from", cat(key, '=', label.second))
                         .with("to", cat(key, '=', *meant)),
                     affinity_patch("podAffinity", json_field(kRequiredRules, terms))});
      return;
    }
  }
}

// A term that names no namespace looks only in the pod's own.
void widen_namespaces(const Scene& scene, Json terms, Remedies& out) {
  std::size_t position = 0;
  for (const AffinityTerm& term : scene.pod.spec->affinity_terms) {
    if (term.role != AffinityTerm::Role::Require) continue;
    Json& written = terms[position++];
    if (written.contains("namespaces") || written.contains("namespaceSelector")) continue;
    std::set<Symbol, std::less<>> found;
    const auto note = [&](const Pod& other) {
      if (term.selector.matches(other.labels)) found.insert(other.ns);
      return false;
    };
    scene.world.scheduler().state().cache.pod_index().find(
        {.matches = note, .selector = &term.selector}, {});
    if (found.size() != 1 || found.contains(scene.pod.ns)) continue;
    written["namespaces"] = Json::array({found.begin()->view()});
    out.push_back({"correct-label", cost::kTweak,
                   Reason("Remedy.NameAffinityNamespace").with("namespace", *found.begin()),
                   affinity_patch("podAffinity", json_field(kRequiredRules, terms))});
    return;
  }
}

// The running replicas of the same controller, if they are few enough to replace.
std::vector<PodRef> running_siblings(const Scene& scene) {
  constexpr std::size_t kMostSiblings = 20;
  std::vector<PodRef> siblings;
  each_sibling(scene.pod, scene.objects(), [&](const PodRef& other) {
    if (other->is_assigned() && !other->is_finished()) siblings.push_back(other);
    return siblings.size() <= kMostSiblings;
  });
  if (siblings.size() > kMostSiblings) siblings.clear();
  return siblings;
}

}  // namespace

void relax_pod_affinity(const Scene& scene, const Rejection& rejection, Remedies& out) {
  // Another pod's rule is not this pod's to change.
  if (rejection.detail.field.empty()) return;
  const bool repels = rejection.detail.reason.is("InterPodAffinity.AvoidsPod");
  const char* side = repels ? "podAntiAffinity" : "podAffinity";
  const Json& terms = json_at(scene.spec, {"affinity", side, kRequiredRules});
  if (!repels) {
    correct_pod_selector(scene, terms, out);
    widen_namespaces(scene, terms, out);
  }

  Json preferred = json_at(scene.spec, {"affinity", side, kPreferredRules});
  for (const Json& term : terms) preferred.push_back({{"weight", 100}, {"podAffinityTerm", term}});
  Remedy remedy{
      "relax-pod-affinity",
      cost::kConcession,
      repels ? Reason("Remedy.PreferPodAntiAffinity") : Reason("Remedy.PreferPodAffinity"),
      affinity_patch(side, {{kRequiredRules, nullptr}, {kPreferredRules, std::move(preferred)}}),
      {repels ? Reason("SideEffect.MayFailTogether") : Reason("SideEffect.MayRunFarApart")}};
  // Anti-affinity binds both ways, so replicas that keep the old rule would still repel the pod.
  const PodRef culprit = scene.objects().find<Pod>(operand_of(rejection, "pod"));
  std::vector<PodRef> siblings = culprit ? running_siblings(scene) : std::vector<PodRef>();
  if (std::ranges::count(siblings, culprit) > 0) {
    remedy.siblings = std::move(siblings);
    remedy.cost = cost::kEviction;
    remedy.summary = Reason("Remedy.InEveryReplica").with("change", remedy.summary);
  }
  out.push_back(std::move(remedy));
}

}  // namespace schedscope
