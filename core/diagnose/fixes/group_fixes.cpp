// A gang is often short of several places, so each plan here makes one kind of change as often as
// it takes: to all of its members, to several nodes, or to the PodGroup.

#include "diagnose/fixes/group_fixes.h"

#include "base/sort.h"
#include "diagnose/blockers/taints.h"
#include "diagnose/fixes/applied_fix.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/pod_groups.h"

namespace schedscope {
namespace {

// How many pods like this one an empty node like that one holds, by their requests alone.
std::int64_t copies_per_node(const Pod& pod, const NodeInfo& node) {
  std::int64_t copies = node.allocatable.pods;
  for (const auto& [resource, exact] : pod.spec->request.exact) {
    if (const std::int64_t amount = pod.spec->request.total.get(resource); amount > 0)
      copies = std::min(copies, node.allocatable.get(resource) / amount);
  }
  return std::max<std::int64_t>(copies, 1);
}

// Whether a patch that was made for `pod` means the same for `other`.
bool takes_same_patch(const Pod& pod, const Pod& other, const Json& patch,
                      const ObjectStore& objects) {
  if (pod.controller || other.controller) return share_owner(pod, other, objects);
  const Json its = parse_json(other.spec->source);
  const Json own = parse_json(pod.spec->source);
  for (const auto& [field, change] : patch.items()) {
    const bool are_alike = field == "containers"
                               ? std::ranges::equal(pod.spec->containers, other.spec->containers,
                                                    {}, &Container::name, &Container::name) &&
                                     pod.spec->request.exact == other.spec->request.exact
                               : json_at(own, {field}) == json_at(its, {field});
    if (!are_alike) return false;
  }
  return true;
}

class GroupFixSearch {
 public:
  GroupFixSearch(LoadedCluster& cluster, const GroupStanding& standing, bool thorough)
      : cluster_(cluster),
        sandbox_(cluster.sandbox()),
        standing_(standing),
        pod_(standing.stuck ? *standing.stuck : *standing.waiting.front()),
        origin_(cluster.world(), pod_),
        thorough_(thorough) {}

  std::vector<GroupFix> run(const Survey& survey) {
    using Cause = GroupStanding::Cause;
    switch (standing_.cause) {
      case Cause::NoPodGroup:
        attempt_each(provide_pod_group(cluster_, standing_));
        break;
      case Cause::TooFewMembers:
        attempt_each(add_members(cluster_, standing_));
        attempt_each(lower_min_count(cluster_, standing_, standing_.members()));
        break;
      case Cause::MembersHeld:
        attempt_each(lift_gates(standing_));
        break;
      case Cause::Preempts:
        attempt_each(wait_for_victims(cluster_, standing_));
        break;
      case Cause::NoRoom:
      case Cause::None:
        make_room(survey);
        break;
      case Cause::Error:
        break;
    }
    sort_stably(fixes_, {}, [](const GroupFix& each) {
      return std::pair(!each.fix.guard.empty(), each.fix.cost);
    });
    return std::move(fixes_);
  }

 private:
  RemedyContext context_at(const World& world, Symbol node) const {
    return {cluster_, origin_, world, pod_, node, sandbox_.notes()};
  }

  void make_room(const Survey& survey) {
    const std::span groups(survey.groups.data(),
                           std::min<std::size_t>(survey.groups.size(), thorough_ ? 6 : 2));
    const auto holder = std::ranges::find_if(
        groups, [](const LikeNodes& group) { return !group.smallest_to_hold.empty(); });
    if (!groups.empty()) {
      const LikeNodes& model = holder == groups.end() ? groups.front() : *holder;
      if (is_one_of_many() && add_room_for_all(model)) return;
      for (const LikeNodes& group : groups) lift_blockers(survey, group);
      // Enough to start, and then enough for all.
      for (const std::size_t wanted : std::set{standing_.min_count(), standing_.members()}) {
        if (wanted > standing_.fit()) add_room(model, wanted);
      }
    }
    attempt_each(drop_topology(standing_));
    attempt_each(lower_min_count(cluster_, standing_, standing_.fit()));
  }

  // Each remedy for the nearest node; and one that changes a node, for the next few as well.
  void lift_blockers(const Survey& survey, const LikeNodes& group) {
    constexpr std::size_t kMostNodesChanged = 3;
    if (is_out_of_bounds(*cluster_.objects().find<Node>(group.nearest().name.view()), pod_)) return;
    std::vector<Remedies> by_node;
    survey_stuck_member(sandbox_, standing_, 1);
    for (const NodeReport& node :
         std::span(group.nodes).first(std::min(group.nodes.size(), kMostNodesChanged))) {
      if (survey.pod_blockers.empty() && node.blockers.empty()) return;
      const Rejection& first = survey.pod_blockers.empty() ? node.blockers.front().rejection
                                                           : survey.pod_blockers.front();
      by_node.push_back(remedies_for(context_at(sandbox_.now(), node.name), first));
    }
    for (const Remedy& remedy : by_node.front()) {
      if (remedy.kind == kRollOut || has_fix_of(remedy.kind)) continue;
      Plan plan{{remedy}};
      for (std::size_t next = 1; !attempt(plan) && next < by_node.size(); ++next) {
        const auto same = std::ranges::find(by_node[next], remedy.kind, &Remedy::kind);
        if (remedy.edits_pod() || same == by_node[next].end() || same->summary == remedy.summary)
          break;
        plan.remedies.push_back(*same);
      }
    }
  }

  // Any change makes the scheduler try every waiting gang, so each replay is dear.
  bool is_one_of_many() const {
    constexpr std::size_t kFewGangs = 8;
    return !thorough_ && cluster_.world().scheduler().repeating_groups().size() > kFewGangs;
  }

  // Gangs that are ahead take the first new nodes. All gangs try the same counts, and so share
  // the replays.
  bool add_room_for_all(const LikeNodes& group) {
    const std::int64_t one_each = std::ssize(cluster_.waiting());
    for (std::int64_t count = 1;; count = std::min(one_each, 2 * count)) {
      auto added = new_nodes(group, count);
      if (!added) return false;
      if (attempt({{std::move(*added)}}, standing_.min_count(), Sharing::Only)) return true;
      if (count == one_each) return false;
    }
  }

  void add_room(const LikeNodes& group, std::size_t wanted) {
    const std::int64_t missing = wanted - standing_.fit();
    const std::int64_t each = copies_per_node(pod_, context_of_model(group).node);
    // Other rules, or other pods, may leave less room than the requests do.
    for (std::int64_t count = (missing + each - 1) / each;;
         count = std::min(missing, count + (count + 1) / 2)) {
      auto added = new_nodes(group, count);
      if (!added || attempt({{std::move(*added)}}, wanted) || count == missing) return;
    }
  }

  RemedyContext context_of_model(const LikeNodes& group) const {
    return context_at(sandbox_.start(), group.smallest_to_hold.empty() ? group.nearest().name
                                                                       : group.smallest_to_hold);
  }

  std::optional<Remedy> new_nodes(const LikeNodes& group, std::int64_t count) const {
    auto added = add_nodes(context_of_model(group), group.nearest(), static_cast<int>(count));
    if (!added) return std::nullopt;
    if (const std::string domain = standing_.nearest_domain(); !domain.empty()) {
      added->remedy.summary = Reason("Remedy.AddNodesInDomain")
                                  .with("nodes", added->remedy.summary)
                                  .with("domain", domain);
    }
    return std::move(added->remedy);
  }

  bool has_fix_of(std::string_view kind) const {
    return std::ranges::any_of(
        fixes_, [&](const GroupFix& each) { return each.fix.kinds.front() == kind; });
  }

  void attempt_each(Remedies remedies) {
    for (Remedy& remedy : remedies) attempt({{std::move(remedy)}});
  }

  void extend_to_members(Remedy& remedy) const {
    remedy.in_place = false;
    for (const PodRef& other : standing_.waiting) {
      if (other->uid == pod_.uid || std::ranges::count(remedy.siblings, other->uid, &Pod::uid) > 0)
        continue;
      if (takes_same_patch(pod_, *other, remedy.pod_patch, cluster_.objects()))
        remedy.siblings.push_back(other);
    }
    remedy.summary = Reason("Remedy.ForMembers").with("change", remedy.summary);
  }

  // Whether it is a fix that leaves at least `wanted` members with a node.
  bool attempt(Plan plan, std::size_t wanted = 0, Sharing sharing = Sharing::First) {
    if (plan.edits_pod()) extend_to_members(plan.remedies.front());
    const Json steps = plan.steps(origin_);
    if (steps.is_null()) return false;
    // With a lower minCount, the stuck member is the one that goes on waiting.
    const bool leaves_stuck = plan.has("lower-min-count") && !standing_.before_stuck.empty();
    Proof proof = prove(cluster_, leaves_stuck ? standing_.before_stuck.front().key : pod_.key,
                        steps, sharing);
    if (proof.node.empty()) return false;

    const auto placed = proof.effects.placed;
    const auto outsiders = std::make_shared<PlacedPods>(*placed);
    proof.effects.placed = outsiders;
    std::size_t members = standing_.placed;
    for (const PodRef& member : standing_.waiting) members += outsiders->by_pod.erase(member->key);
    if (members < wanted) return false;
    auto fix = fix_as_applied({cluster_, origin_, plan, thorough_}, std::move(proof));
    if (!fix) return false;
    // The same change on several nodes counts as one.
    fix->kinds.resize(1);
    fix->cost -= plan.cost() - Plan{{plan.remedies.front()}}.cost();
    auto& effects = fix->side_effects;
    effects.erase(std::unique(effects.begin(), effects.end()), effects.end());
    if (members < standing_.members()) {
      fix->side_effects.push_back(
          Reason("SideEffect.LeavesMembersWaiting").with("count", standing_.members() - members));
    }
    fixes_.push_back({std::move(*fix), placed});
    return true;
  }

  LoadedCluster& cluster_;
  Sandbox& sandbox_;
  const GroupStanding& standing_;
  const Pod& pod_;  // The member that remedies are made for.
  const PodOrigin origin_;
  bool thorough_;
  std::vector<GroupFix> fixes_;
};

}  // namespace

std::vector<GroupFix> find_group_fixes(LoadedCluster& cluster, const GroupStanding& standing,
                                       const Survey& survey, bool thorough) {
  return GroupFixSearch(cluster, standing, thorough).run(survey);
}

std::vector<Fix> fixes_for_member(std::span<const GroupFix> fixes, const Pod& member,
                                  bool thorough) {
  constexpr std::size_t kMostFixes = 5;
  std::vector<Fix> own;
  for (const auto& [fix, placed] : fixes) {
    const bool is_new = std::ranges::count(own, fix.kinds, &Fix::kinds) == 0;
    if (!placed->by_pod.contains(member.key) || !is_new || own.size() == kMostFixes) continue;
    Fix& copy = own.emplace_back(fix);
    copy.node = placed->by_pod.at(member.key);
    list_also_placed(copy, *placed, member, thorough);
  }
  return own;
}

}  // namespace schedscope
