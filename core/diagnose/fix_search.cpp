// A best-first search. Plans are put together from a remedy for each blocker of a node, and the
// least disturbing is replayed. One that fails is extended by what then blocks the pod.

#include "diagnose/fix_search.h"

#include "api/storage.h"
#include "base/sort.h"
#include "diagnose/owner.h"
#include "diagnose/plan.h"
#include "diagnose/survey.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostChanges = 3;
constexpr std::size_t kMostGroups = 12;

class FixSearch {
 public:
  FixSearch(Case& subject, const Pod& pod, bool thorough)
      : subject_(subject), sandbox_(subject.sandbox()), pod_(pod), thorough_(thorough) {}

  std::vector<Fix> run(const Survey& survey) {
    if (!pod_.nominated_node.empty() || (survey.fits() && holds_of(pod_, survey).empty()))
      offer_waiting();
    const std::size_t groups = std::min(survey.groups.size(), kMostGroups);
    for (const NodeGroup& group : std::span(survey.groups).first(groups)) {
      branch({.node = group.nearest().name}, sandbox_.start(), pod_, survey, group.nearest());
      offer_nodes(group, survey, 1);
    }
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
    return holds;
  }

  Scene scene_at(const World& world, const Pod& pod, Symbol node) const {
    return {subject_, world, pod, *world.scheduler().state().cache.find_node(node),
            parse_json(pod.spec->source)};
  }

  void offer(Plan plan) { frontier_.emplace(plan.cost(), std::move(plan)); }

  void offer_waiting() {
    const bool is_nominated = !pod_.nominated_node.empty();
    offer({{{"wait", 0,
             is_nominated ? cat("wait for the victims on ", pod_.nominated_node, " to go")
                          : "wait for the scheduler's next try"}}});
  }

  void offer_nodes(const NodeGroup& group, const Survey& survey, int count) {
    // A pod that is too large for every shape may still fit a new node once it asks for less.
    const auto holds_pod = [](const NodeGroup& each) { return !each.smallest_to_hold.empty(); };
    if (group.nearest().blockers.empty() ||
        (!holds_pod(group) && std::ranges::any_of(survey.groups, holds_pod)))
      return;
    const Scene scene = scene_at(sandbox_.start(), pod_,
                                 holds_pod(group) ? group.smallest_to_hold : group.nearest().name);
    auto added = add_nodes(scene, group.nearest(), count);
    if (!added) return;
    std::vector<Rejection> blockers = holds_of(pod_, survey);
    blockers.insert(blockers.end(), added->inherited.begin(), added->inherited.end());
    combine({{std::move(added->remedy)}, added->last, &group, count}, scene, blockers);
  }

  void branch(const Plan& plan, const World& world, const Pod& pod, const Survey& survey,
              const NodeReport& node) {
    std::vector<Rejection> blockers = holds_of(pod, survey);
    for (const Blocker& blocker : node.blockers) blockers.push_back(blocker.rejection);
    if (!blockers.empty()) combine(plan, scene_at(world, pod, node.name), blockers);
  }

  void combine(const Plan& plan, const Scene& scene, const std::vector<Rejection>& blockers) {
    if (blockers.empty()) {
      offer(plan);
      return;
    }
    if (plan.remedies.size() == kMostChanges) return;
    for (Remedy& remedy : remedies_for(scene, blockers.front())) {
      if (std::ranges::count(plan.remedies, remedy.summary, &Remedy::summary) > 0) continue;
      std::vector<Rejection> rest(blockers.begin() + 1, blockers.end());
      std::erase_if(rest, [&](const Rejection& each) {
        return std::ranges::count(remedy.also_clears, each.plugin) > 0;
      });
      Plan longer = plan;
      longer.remedies.push_back(std::move(remedy));
      combine(longer, scene, rest);
    }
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
        (plan.remedies.size() == kMostChanges || (!thorough_ && !plan.is_private())))
      return false;
    // One fix of each kind is enough, and one that only adds to another is of no use.
    const auto kinds = plan.kinds();
    const auto is_part = [&](const Fix& fix) {
      return (fix.guard.empty() || plan.is_guarded()) &&
             std::ranges::all_of(fix.kinds, [&](std::string_view kind) {
               return std::ranges::count(kinds, kind) > 0;
             });
    };
    return std::ranges::none_of(fixes_, is_part) && tried_.insert(plan.summary()).second;
  }

  void attempt(const Plan& plan, const Survey& survey) {
    const bool is_for_all =
        !plan.edits_pod() &&
        (plan.model || plan.kinds() == std::vector<std::string_view>{"uncordon"});
    const Sharing sharing =
        !is_for_all ? Sharing::None
                    : (thorough_ || has_unbound_claim() ? Sharing::First : Sharing::Only);
    const Proof proof = prove(subject_, pod_.key, plan.steps(pod_), sharing);
    if (!proof.node.empty()) {
      ++replays_;
      if (!evicts_sibling(proof)) fixes_.push_back(plan.as_fix(subject_, pod_, proof));
      return;
    }
    const bool is_taken = std::ranges::any_of(
        proof.effects.placed, [&](const auto& entry) { return entry.second == plan.node; });
    if (plan.model && is_taken && !plan.edits_pod()) {
      // Pods that are ahead in the queue took the new room.
      offer_nodes(*plan.model, survey,
                  thorough_ ? plan.new_nodes + (plan.new_nodes + 1) / 2 : plan.new_nodes * 4);
      return;
    }
    ++replays_;
    if (!proof.left_in_sandbox || plan.node.empty() || has_answer()) return;
    const PodRef changed = sandbox_.now().objects().find<Pod>(pod_.key);
    const Survey left = survey_nodes(sandbox_, *changed, 1, plan.node);
    if (!left.groups.empty())
      branch(plan, sandbox_.now(), *changed, left, left.groups.front().nearest());
  }

  // That would only leave another replica waiting instead.
  bool evicts_sibling(const Proof& proof) const {
    return std::ranges::any_of(proof.effects.victims, [&](const std::string& key) {
      return are_siblings(pod_, *subject_.objects().find<Pod>(key));
    });
  }

  bool has_unbound_claim() const {
    return std::ranges::any_of(pod_.spec->volumes, [&](const PodVolume& volume) {
      const auto claim = find_claim(subject_.objects(), pod_, volume);
      return claim && !claim->is_bound();
    });
  }

  Case& subject_;
  Sandbox& sandbox_;
  const Pod& pod_;
  bool thorough_;
  std::multimap<int, Plan> frontier_;
  std::set<std::string> tried_;
  std::vector<Fix> fixes_;
  int replays_ = 0;
};

}  // namespace

std::vector<Fix> find_fixes(Case& subject, const Pod& pod, const Survey& survey, bool thorough) {
  return FixSearch(subject, pod, thorough).run(survey);
}

}  // namespace schedscope
