// Remedies for the pod's own affinity and anti-affinity to other pods.

#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/typos.h"

namespace schedscope {
namespace {

// Labels that no pod has, where some pod near the node has nearly those.
void correct_pod_selector(const RemedyContext& context, Json terms, Remedies& out) {
  for (Json& term : terms) {
    const Json wanted = json_at(term, {"labelSelector", "matchLabels"});
    for (const auto& [key, value] : wanted.items()) {
      if (!value.is_string()) continue;
      const Labels::Entry label{Symbol(key), Symbol(value.get<std::string>())};
      std::set<std::string_view> values;
      context.objects().each_in<Pod>(context.pod.ns, [&](const Pod& other) {
        if (const auto held = other.labels.find(label.first)) values.insert(held->view());
      });
      const auto meant = intended_name(label.second.view(), values);
      if (!meant || !is_typo(label.second.view(), *meant)) continue;
      term["labelSelector"]["matchLabels"][key] = *meant;
      out.push_back({"correct-label", cost::kTypo + 5,
                     Reason("Remedy.CorrectPodAffinity")
                         .with("from", cat(key, '=', label.second))
                         .with("to", cat(key, '=', *meant)),
                     affinity_patch("podAffinity", json_field(kRequiredRules, terms))});
      return;
    }
  }
}

// A term that names no namespace looks only in the pod's own.
void widen_namespaces(const RemedyContext& context, Json terms, Remedies& out) {
  std::size_t position = 0;
  for (const AffinityTerm& term : context.pod.spec->affinity_terms) {
    if (term.role != AffinityTerm::Role::Require) continue;
    Json& written = terms[position++];
    if (written.contains("namespaces") || written.contains("namespaceSelector")) continue;
    std::set<Symbol, std::less<>> found;
    const auto note = [&](const Pod& other) {
      if (term.selector.matches(other.labels)) found.insert(other.ns);
      return false;
    };
    context.cache().pod_index().find({.matches = note, .selector = &term.selector}, {});
    if (found.size() != 1 || found.contains(context.pod.ns)) continue;
    written["namespaces"] = Json::array({found.begin()->view()});
    out.push_back({"correct-label", cost::kTweak,
                   Reason("Remedy.NameAffinityNamespace").with("namespace", *found.begin()),
                   affinity_patch("podAffinity", json_field(kRequiredRules, terms))});
    return;
  }
}

// The running replicas of the same controller, if they are few enough to replace.
std::vector<PodRef> running_siblings(const RemedyContext& context) {
  constexpr std::size_t kMostSiblings = 20;
  std::vector<PodRef> siblings;
  each_sibling(context.pod, context.objects(), [&](const PodRef& other) {
    if (other->is_assigned() && !other->is_finished()) siblings.push_back(other);
    return siblings.size() <= kMostSiblings;
  });
  if (siblings.size() > kMostSiblings) siblings.clear();
  return siblings;
}

}  // namespace

void relax_pod_affinity(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  // Another pod's rule is not this pod's to change.
  if (rejection.detail.field.empty()) return;
  const bool repels = rejection.detail.reason.is("InterPodAffinity.AvoidsPod");
  const char* side = repels ? "podAntiAffinity" : "podAffinity";
  const Json& terms = json_at(context.spec, {"affinity", side, kRequiredRules});
  if (!repels) {
    correct_pod_selector(context, terms, out);
    widen_namespaces(context, terms, out);
  }

  Json preferred = json_at(context.spec, {"affinity", side, kPreferredRules});
  for (const Json& term : terms) preferred.push_back({{"weight", 100}, {"podAffinityTerm", term}});
  Remedy remedy{
      "relax-pod-affinity",
      cost::kConcession,
      repels ? Reason("Remedy.PreferPodAntiAffinity") : Reason("Remedy.PreferPodAffinity"),
      affinity_patch(side, {{kRequiredRules, nullptr}, {kPreferredRules, std::move(preferred)}}),
      {repels ? Reason("SideEffect.MayFailTogether") : Reason("SideEffect.MayRunFarApart")}};
  // Anti-affinity binds both ways, so replicas that keep the old rule would still repel the pod.
  const PodRef culprit = context.objects().find<Pod>(operand_of(rejection, "pod"));
  std::vector<PodRef> siblings = culprit ? running_siblings(context) : std::vector<PodRef>();
  if (std::ranges::count(siblings, culprit) > 0) {
    remedy.siblings = std::move(siblings);
    remedy.cost = cost::kEviction;
    remedy.summary = Reason("Remedy.InEveryReplica").with("change", remedy.summary);
  }
  out.push_back(std::move(remedy));
}

}  // namespace schedscope
