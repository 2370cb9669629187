// A best-first search. Plans are put together from a remedy for each blocker of a node, and the
// least disturbing is replayed. One that fails is extended by what then blocks the pod.

#include "diagnose/fixes/fix_search.h"

#include "api/storage.h"
#include "base/sort.h"
#include "diagnose/blockers/provisioners.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/blockers/taints.h"
#include "diagnose/fixes/applied_fix.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/rival_jobs.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostChanges = 3;

std::span<const LikeNodes> nearest_groups(const Survey& survey) {
  return std::span(survey.groups).first(std::min(survey.groups.size(), kGroupsSearched));
}

// What came of a plan that changes a pod. For a like pod, the same would.
struct Precedent {
  std::optional<Proof> proof;                // If it is a fix.
  std::optional<std::vector<Plan>> sequels;  // If it is not: the longer plans that it leads to.
};

struct Precedents {
  std::map<std::string, std::vector<std::pair<Reason, Precedent>>> by_likeness;
};

class FixSearch {
 public:
  FixSearch(LoadedCluster& cluster, const Pod& pod, bool thorough, const std::string& likeness)
      : cluster_(cluster),
        sandbox_(cluster.sandbox()),
        pod_(pod),
        origin_(cluster.world(), pod),
        thorough_(thorough),
        precedents_(likeness.empty() ? nullptr
                                     : &sandbox_.notes().get<Precedents>().by_likeness[likeness]) {}

  std::vector<Fix> run(const Survey& survey) {
    if (awaits_victims() || (survey.fits() && holds_of(pod_, survey).empty())) offer_waiting();
    if (origin_.is_outdated()) offer_present_template();
    if (const Standoff* standoff = standoff_of(cluster_, pod_, survey)) {
      if (auto remedy = suspend_rivals(*standoff, cluster_.objects()))
        offer({{std::move(*remedy)}});
    }
    for (const LikeNodes& group : nearest_groups(survey)) {
      branch({.node = group.nearest().name}, sandbox_.start(), pod_, survey, group.nearest());
      offer_nodes(group, survey, 1);
    }
    if (survey.groups.empty()) offer_first_nodes(survey);
    while (!frontier_.empty() && !is_done()) {
      const Plan plan = std::move(frontier_.extract(frontier_.begin()).mapped());
      if (is_worth_trying(plan)) attempt(plan, survey);
    }
    sort_stably(fixes_, {}, [](const Fix& fix) { return std::pair(!fix.guard.empty(), fix.cost); });
    return std::move(fixes_);
  }

 private:
  // What keeps the pod from every node alike. A rejection with no plugin stands for no profile.
  std::vector<Rejection> holds_of(const Pod& pod, const Survey& survey) const {
    std::vector<Rejection> holds;
    if (!pod.spec->gates.empty()) holds.push_back({Symbol("SchedulingGates")});
    if (!sandbox_.start().scheduler().config().profile_for(pod)) holds.emplace_back();
    holds.insert(holds.end(), survey.pod_blockers.begin(), survey.pod_blockers.end());
    if (auto wait = awaited_provisioner(cluster_, pod_); wait && survey.pod_blockers.empty())
      holds.push_back(std::move(*wait));
    return holds;
  }

  RemedyContext context_at(const World& world, const Pod& pod, Symbol node) const {
    const NodeInfo* found = world.scheduler().state().cache.find_node(node);
    return {cluster_, origin_, world, pod, found ? *found : first_node_, sandbox_.notes()};
  }

  void offer(Plan plan) { frontier_.emplace(plan.cost(), std::move(plan)); }

  // A pod that is nominated while it is being bound, or just after that timed out, has none.
  bool awaits_victims() const {
    return !pod_.nominated_node.empty() &&
           !cluster_.world().scheduler().state().cache.is_assumed(pod_.uid) &&
           !awaited_provisioner(cluster_, pod_);
  }

  void offer_waiting() {
    offer({{{"wait", 0,
             awaits_victims() ? Reason("Remedy.WaitForVictims").with("node", pod_.nominated_node)
                              : Reason("Remedy.WaitForNextTry")}}});
  }

  // The pod that its owner would make now has blockers of its own, or none.
  void offer_present_template() {
    const PodRef next = origin_.successor({});
    if (!next) return;
    const Survey survey = survey_nodes(sandbox_, *next, 1);
    const Remedies update{use_present_template(origin_)};
    if (survey.fits()) offer({update});
    for (const LikeNodes& group : nearest_groups(survey))
      branch({update, group.nearest().name}, sandbox_.start(), *next, survey, group.nearest());
  }

  // With no node to copy, a NodeGroup's template is the model.
  void offer_first_nodes(const Survey& survey) {
    const std::vector<Pool>& pools = cluster_.surroundings().pools.all();
    if (pools.empty() || pools.front().models.empty()) return;
    first_node_.node = pools.front().models.front();
    no_nodes_.nodes = {{first_node_.node->id}};
    offer_nodes(no_nodes_, survey, 1);
  }

  void offer_nodes(const LikeNodes& group, const Survey& survey, int count) {
    // A larger shape is offered only if none of the cluster's would do.
    const auto holds_pod = [](const LikeNodes& each) { return !each.smallest_to_hold.empty(); };
    if ((group.count > 0 && group.nearest().blockers.empty()) ||
        (!holds_pod(group) && std::ranges::any_of(survey.groups, holds_pod)))
      return;
    const RemedyContext context = context_at(
        sandbox_.start(), pod_, holds_pod(group) ? group.smallest_to_hold : group.nearest().name);
    auto added = add_nodes(context, group.nearest(), count);
    if (!added) return;
    std::vector<Rejection> blockers = holds_of(pod_, survey);
    blockers.insert(blockers.end(), added->inherited.begin(), added->inherited.end());
    combine({{std::move(added->remedy)}, added->last, &group, count}, context, blockers);
  }

  void branch(const Plan& plan, const World& world, const Pod& pod, const Survey& survey,
              const NodeReport& node) {
    if (!node.blockers.empty() &&
        is_out_of_bounds(*world.objects().find<Node>(node.name.view()), pod))
      return;
    std::vector<Rejection> blockers = holds_of(pod, survey);
    for (const Blocker& blocker : node.blockers) blockers.push_back(blocker.rejection);
    if (!blockers.empty()) combine(plan, context_at(world, pod, node.name), blockers);
  }

  void combine(const Plan& plan, const RemedyContext& context,
               const std::vector<Rejection>& blockers) {
    if (blockers.empty()) {
      offer(plan);
      return;
    }
    if (plan.remedies.size() == kMostChanges) return;
    for (Remedy& remedy : remedies_for(context, blockers.front())) {
      if (!goes_with(plan, remedy)) continue;
      std::vector<Rejection> rest(blockers.begin() + 1, blockers.end());
      std::erase_if(rest, [&](const Rejection& each) {
        return std::ranges::count(remedy.also_clears, each.plugin) > 0;
      });
      Plan longer = plan;
      longer.remedies.push_back(std::move(remedy));
      combine(longer, context, rest);
    }
  }

  bool goes_with(const Plan& plan, const Remedy& remedy) const {
    // A patch that suits an outdated pod may not suit the template that it would be put to.
    const bool goes_to_template = remedy.edits_pod() && remedy.kind != "remove-gate";
    if (origin_.is_outdated() && goes_to_template && !plan.has(kRollOut)) return false;
    // Two cuts could add up to one that is too deep.
    const auto is_cut = [](const Remedy& each) {
      return each.kind == "lower-request" && each.cost > cost::kTypo;
    };
    if (is_cut(remedy) && std::ranges::any_of(plan.remedies, is_cut)) return false;
    return std::ranges::count(plan.remedies, remedy.summary, &Remedy::summary) == 0;
  }

  bool has_answer() const {
    return std::ranges::any_of(fixes_, [](const Fix& fix) { return fix.guard.empty(); });
  }

  bool is_done() const {
    if (!has_answer()) return replays_ >= (thorough_ ? 60 : 30);
    return thorough_ ? fixes_.size() >= 5 || replays_ >= 24 : fixes_.size() >= 2 || replays_ >= 4;
  }

  bool is_worth_trying(const Plan& plan) {
    if (has_answer() &&
        (plan.remedies.size() == kMostChanges || (!thorough_ && !plan.is_cheap_to_replay())))
      return false;
    Reason summary = plan.summary();
    if (is_redundant(plan, plan.is_guarded()) || std::ranges::count(tried_, summary) > 0)
      return false;
    tried_.push_back(std::move(summary));
    return true;
  }

  // One fix of each kind is enough, and one that only adds to another is of no use.
  bool is_redundant(const Plan& plan, bool is_guarded) const {
    return std::ranges::any_of(fixes_, [&](const Fix& fix) {
      return (fix.guard.empty() || is_guarded) &&
             std::ranges::all_of(fix.kinds, [&](std::string_view kind) { return plan.has(kind); });
    });
  }

  Sharing sharing_of(const Plan& plan) const {
    if (plan.edits_pod()) return Sharing::None;
    if (plan.model || plan.kinds() == std::vector<std::string_view>{"uncordon"})
      return thorough_ || has_unbound_claim() ? Sharing::First : Sharing::Only;
    // Like pods vie for the room that it makes.
    return precedents_ && !plan.has("wait") ? Sharing::IfOthersArePlaced : Sharing::None;
  }

  // Null where the pod's place in the queue may matter, which a pod that is made again gives up.
  Precedent* precedent_for(const Plan& plan) {
    if (!precedents_ || !plan.edits_pod() || plan.change_of(pod_).in_place) return nullptr;
    const Reason summary = plan.summary().with("node", plan.node);
    const auto known =
        std::ranges::find(*precedents_, summary, &std::pair<Reason, Precedent>::first);
    return known != precedents_->end() ? &known->second
                                       : &precedents_->emplace_back(summary, Precedent()).second;
  }

  void attempt(const Plan& plan, const Survey& survey) {
    Precedent unshared;
    Precedent* const shared = precedent_for(plan);
    Precedent& precedent = shared ? *shared : unshared;
    if (!precedent.sequels) {
      const Json steps = plan.steps(origin_);
      if (steps.is_null()) return;
      Proof proof =
          precedent.proof ? *precedent.proof : prove(cluster_, pod_.key, steps, sharing_of(plan));
      if (precedent.proof) proof.steps = in_one_go(steps);
      if (!proof.node.empty()) return take(plan, std::move(proof), precedent);
      if (plan.model && !plan.edits_pod() && proof.effects.placed->nodes.contains(plan.node))
        return offer_more_nodes(plan, survey);
      // A precedent must also serve a pod that has no answer yet.
      precedent.sequels = shared || !has_answer() ? sequels_to(plan, proof) : std::vector<Plan>();
    }
    ++replays_;
    if (has_answer()) return;
    for (const Plan& longer : *precedent.sequels) offer(longer);
  }

  void take(const Plan& plan, Proof proof, Precedent& precedent) {
    ++replays_;
    if (proof.is_solitary && plan.is_cheap_to_replay()) {
      precedent.proof = Proof{.node = proof.node, .effects = {.victims = proof.effects.victims}};
    }
    auto fix = fix_as_applied({cluster_, origin_, plan, thorough_}, std::move(proof));
    if (!fix) precedent.sequels.emplace();
    // Its guard may only have shown in the proof.
    if (fix && !is_redundant(plan, !fix->guard.empty())) fixes_.push_back(std::move(*fix));
  }

  // Pods that are ahead in the queue took the new room. None of them needs more than one node.
  void offer_more_nodes(const Plan& plan, const Survey& survey) {
    const int more = thorough_ ? plan.new_nodes + (plan.new_nodes + 1) / 2 : plan.new_nodes * 4;
    const int one_each = static_cast<int>(cluster_.waiting().size());
    offer_nodes(*plan.model, survey, plan.new_nodes < one_each ? std::min(more, one_each) : more);
  }

  // The failed plan, with a remedy for what then blocks the pod.
  std::vector<Plan> sequels_to(const Plan& plan, const Proof& proof) {
    if (!proof.left_in_sandbox || plan.node.empty()) return {};
    const PodRef changed = sandbox_.now().objects().find<Pod>(pod_.key);
    const Survey left = survey_nodes(sandbox_, *changed, 1, {&plan.node, 1});
    if (left.groups.empty()) return {};
    auto others = std::exchange(frontier_, {});
    branch(plan, sandbox_.now(), *changed, left, left.groups.front().nearest());
    std::vector<Plan> sequels;
    for (auto& [cost, longer] : std::exchange(frontier_, std::move(others)))
      sequels.push_back(std::move(longer));
    return sequels;
  }

  bool has_unbound_claim() const {
    return std::ranges::any_of(pod_.spec->volumes, [&](const PodVolume& volume) {
      const auto claim = find_claim(cluster_.objects(), pod_, volume);
      return claim && !claim->is_bound();
    });
  }

  LoadedCluster& cluster_;
  Sandbox& sandbox_;
  const Pod& pod_;
  const PodOrigin origin_;
  bool thorough_;
  std::vector<std::pair<Reason, Precedent>>* precedents_;  // By the summaries of the plans.
  NodeInfo first_node_;
  LikeNodes no_nodes_;
  std::multimap<int, Plan> frontier_;
  std::vector<Reason> tried_;  // The summaries of the plans.
  std::vector<Fix> fixes_;
  int replays_ = 0;
};

}  // namespace

std::vector<Fix> find_fixes(LoadedCluster& cluster, const Pod& pod, const Survey& survey,
                            bool thorough, const std::string& likeness) {
  return FixSearch(cluster, pod, thorough, likeness).run(survey);
}

}  // namespace schedscope
