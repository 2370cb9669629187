#include "diagnose/questions/why_group_pending.h"

#include "api/amounts.h"
#include "diagnose/blockers/group_shortage.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/questions/abridge.h"
#include "diagnose/remedies/pod_groups.h"
#include "diagnose/remedies/typos.h"

namespace schedscope {
namespace {

struct KnownGroupDiagnoses {
  std::map<std::pair<Symbol, bool>, GroupDiagnosis> by_group_and_depth;
};

Reason how_many_fit(const GroupStanding& standing, const ObjectStore& objects) {
  const std::string_view name = group_name(standing.key);
  const Symbol key = standing.cycle->topology_key;
  if (!standing.nearest) {
    const bool is_known = std::ranges::any_of(
        objects.all(Node::kKind), [&](const auto& entry) { return entry.second->labels.has(key); });
    if (key.empty()) return Reason("Pending.NoNodes");
    return (is_known ? Reason("GroupPending.NoPlacement") : Reason("GroupPending.NoSuchLabel"))
        .with("group", name)
        .with("key", key);
  }
  const std::string domain = standing.nearest_domain();
  if (standing.fit() >= standing.min_count()) {
    return (domain.empty() ? Reason("GroupPending.NoRoomForRest")
                           : Reason("GroupPending.DomainIsFull"))
        .with("group", name)
        .with("domain", domain)
        .with("fit", standing.fit())
        .with("members", standing.members());
  }
  return (domain.empty() ? Reason("GroupPending.TooFewFit")
                         : Reason("GroupPending.NoDomainHoldsIt"))
      .with("group", name)
      .with("fit", standing.fit())
      .with("minCount", standing.min_count())
      .with("domain", domain);
}

Reason what_would_do(const GroupShortage& shortage, const GroupStanding& standing) {
  std::vector<Reason> amounts;
  amounts.reserve(shortage.amounts.size());
  for (const auto& [resource, amount] : shortage.amounts) {
    amounts.push_back(Reason("GroupPending.More")
                          .with("amount", format_amount(resource, amount))
                          .with("resource", resource));
  }
  const std::string domain = standing.nearest_domain();
  return (domain.empty() ? Reason("GroupPending.WouldDo") : Reason("GroupPending.WouldDoThere"))
      .with("amounts", amounts)
      .with("nodes", first_few(shortage.nodes));
}

Reason what_stops(const Pod& stuck, const Survey& survey) {
  if (!survey.pod_blockers.empty()) {
    return Reason("GroupPending.BlockedEverywhere")
        .with("pod", stuck.name())
        .with("blocker", account_of(survey.pod_blockers.front()));
  }
  if (survey.groups.empty() || survey.fits()) return {};
  const NodeReport& nearest = survey.groups.front().nearest();
  std::vector<Reason> accounts;
  for (const Blocker* blocker : distinct_blockers(nearest))
    accounts.push_back(account_of(blocker->rejection));
  return Reason("GroupPending.NearestMiss")
      .with("pod", stuck.name())
      .with("node", nearest.name)
      .with("blockers", accounts);
}

Reason why_no_room(LoadedCluster& cluster, const GroupStanding& standing, const Survey& survey) {
  std::vector<Reason> findings{how_many_fit(standing, cluster.objects())};
  if (standing.stuck) {
    if (const auto shortage = shortage_of(cluster.sandbox(), standing, survey))
      findings.push_back(what_would_do(*shortage, standing));
    findings.push_back(what_stops(*standing.stuck, survey));
  }
  std::erase(findings, Reason());
  return Reason("Pending.Unschedulable").with("findings", findings);
}

std::pair<std::string_view, Reason> verdict_on(LoadedCluster& cluster,
                                               const GroupStanding& standing,
                                               const Survey& survey) {
  using Cause = GroupStanding::Cause;
  const std::string_view name = group_name(standing.key);
  switch (standing.cause) {
    case Cause::NoPodGroup: {
      const Symbol ns = standing.waiting.front()->ns;
      const auto meant = intended_object<PodGroup>(name, cluster.objects(), ns);
      return {"gated",
              Reason("GroupPending.NoPodGroup")
                  .with("group", name)
                  .with("namespace", ns)
                  .with("suggestion",
                        meant ? Reason("Input.DidYouMean").with("word", *meant) : Reason())};
    }
    case Cause::TooFewMembers:
      return {"gated", Reason("GroupPending.TooFewMembers")
                           .with("group", name)
                           .with("count", standing.members())
                           .with("minCount", standing.min_count())};
    case Cause::MembersHeld: {
      std::vector<std::string> names;
      names.reserve(standing.held.size());
      for (const PodRef& pod : standing.held) names.emplace_back(pod->name());
      return {"gated", Reason("GroupPending.MembersHeld")
                           .with("group", name)
                           .with("count", names.size())
                           .with("pods", first_few(names))};
    }
    case Cause::Preempts:
      return {"nominated", Reason("GroupPending.Preempts")
                               .with("group", name)
                               .with("pods", first_few(victims_of(cluster, standing)))};
    case Cause::Error:
      return {"unschedulable", Reason("GroupPending.Fails")
                                   .with("group", name)
                                   .with("message", standing.cycle->message)};
    case Cause::NoRoom:
    case Cause::None:
      break;
  }
  return {"unschedulable", why_no_room(cluster, standing, survey)};
}

}  // namespace

const GroupDiagnosis& diagnose_group(LoadedCluster& cluster, const GroupStanding& standing,
                                     bool thorough) {
  auto& known = cluster.sandbox().notes().get<KnownGroupDiagnoses>().by_group_and_depth;
  const std::pair question(standing.key, thorough);
  if (known.contains(question)) return known.at(question);
  GroupDiagnosis found;
  if (standing.stuck) {
    found.survey =
        survey_stuck_member(cluster.sandbox(), standing, thorough ? SIZE_MAX : kNodesShownAbridged);
  }
  std::tie(found.status, found.summary) = verdict_on(cluster, standing, found.survey);
  found.fixes = find_group_fixes(cluster, standing, found.survey, thorough);
  if (!thorough) abridge_groups(found.survey);
  return known[question] = std::move(found);
}

}  // namespace schedscope
