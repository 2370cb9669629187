#include "diagnose/questions/why_pending.h"

#include <nlohmann/json.hpp>

#include "diagnose/blockers/gaps.h"
#include "diagnose/blockers/provisioners.h"
#include "diagnose/blockers/retries.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/fixes/fix_search.h"
#include "diagnose/like_pods.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/questions/abridge.h"
#include "diagnose/questions/around_the_scheduler.h"
#include "diagnose/questions/why_group_pending.h"
#include "diagnose/remedies/pod_origin.h"
#include "diagnose/remedies/rival_jobs.h"

namespace schedscope {
namespace {

// As sentences.
std::vector<Reason> why_no_node(const Survey& survey) {
  if (!survey.pod_blockers.empty())
    return {Reason("Pending.BlockedEverywhere")
                .with("blocker", account_of(survey.pod_blockers.front()))};
  if (survey.groups.empty()) return {Reason("Pending.NoNodes")};
  std::vector<Reason> sentences{Reason("Pending.NoNodeFits")};
  const LikeNodes& largest = largest_group(survey);
  if (!survey.fragmentation.empty()) {
    sentences = {
        Reason("Pending.Fragmented").with("resource", survey.fragmentation.front().resource)};
  } else if (std::ranges::all_of(survey.groups, is_too_small, &LikeNodes::nearest)) {
    sentences.push_back(Reason("Pending.LargerThanAnyNode"));
  } else if (&largest != &survey.groups.front()) {
    sentences.push_back(Reason("Pending.CommonestReason")
                            .with("count", largest.count)
                            .with("title", largest.title));
  }
  const NodeReport& nearest = survey.groups.front().nearest();
  std::vector<Reason> accounts;
  for (const Blocker* blocker : distinct_blockers(nearest))
    accounts.push_back(account_of(blocker->rejection));
  sentences.push_back(
      Reason("Pending.NearestMiss").with("node", nearest.name).with("blockers", accounts));
  return sentences;
}

// The scheduler has tried every waiting pod, so a node may be fuller here than in the cluster.
// Says so beside each amount that counts such a pod, and gives a sentence for the summary.
Reason note_pods_placed_first(const LoadedCluster& cluster, Survey& survey) {
  const auto& placed = cluster.placed_first();
  if (placed.empty()) return {};
  const Cache& cache = cluster.world().scheduler().state().cache;
  bool may_matter = false;
  for (LikeNodes& group : survey.groups) {
    for (NodeReport& node : group.nodes) {
      for (Blocker& blocker : node.blockers) {
        may_matter |= blocker.rejection.status.code == Code::Unschedulable;
        if (placed.contains(operand_of(blocker.rejection, "pod")))
          blocker.rejection.detail.asides.push_back(Reason("Blocker.PodNotPlacedYet"));
        if (blocker.rejection.plugin != "NodeResourcesFit") continue;
        std::vector<std::string> counted;
        for (const PodRef& pod : cache.find_node(node.name)->pods) {
          if (placed.contains(pod->key)) counted.push_back(pod->key);
        }
        if (!counted.empty())
          blocker.rejection.detail.asides.push_back(
              Reason("Blocker.CountsUnplacedPods").with("pods", first_few(counted)));
      }
    }
  }
  if (!may_matter) return {};
  return Reason("Pending.JudgedAfterOthers").with("count", placed.size());
}

// The 7 of "0/7 nodes are available". A dump tells it in no other way.
std::string_view node_count_in(std::string_view message) {
  return message.starts_with("0/") ? message.substr(2, message.find(' ') - 2) : "";
}

Reason disagreement_in(const PodDiagnosis& found) {
  if (found.reported.empty() || found.reported == found.message || found.status == "unjudged")
    return {};
  if (found.status == "fits") return Reason("Disagreement.FitsNow");
  if (found.message.empty()) return {};
  const std::string_view theirs = node_count_in(found.reported);
  const std::string_view ours = node_count_in(found.message);
  if (!theirs.empty() && !ours.empty() && theirs != ours)
    return Reason("Disagreement.NodeCount").with("then", theirs).with("now", ours);
  if (without_preemption(found.reported) == without_preemption(found.message))
    return Reason("Disagreement.PreemptionOnly");
  return Reason("Disagreement.Filters");
}

struct KnownSurveys {
  std::map<std::string, Survey> by_likeness;
};

class PodDiagnoser {
 public:
  PodDiagnoser(LoadedCluster& cluster, const PodRef& given, bool thorough)
      : cluster_(cluster), world_(cluster.world()), found_{given} {
    found_.abridged = !thorough && is_too_large_to_tell_in_full(cluster);
    pod_ = world_.objects().find<Pod>(given->key);
    if (!pod_) pod_ = given;
    info_ = world_.scheduler().info_of(pod_->uid);
  }

  PodDiagnosis run() {
    const Condition* scheduled = find_condition(found_.pod->conditions, kPodScheduled);
    const bool is_from_input = !cluster_.is_run() && cluster_.is_given(*found_.pod);
    if (scheduled && is_from_input && scheduled->reason != "SchedulingGated")
      found_.reported = scheduled->message;
    found_.owner = owner_of(*pod_, world_.objects());
    found_.gaps = gaps_of(cluster_, *pod_);
    if (pod_->is_assigned()) doubt_fit(cluster_, *found_.pod, found_.gaps);
    if (found_.pod->is_terminating()) {
      conclude("terminating", Reason("Pending.Terminating"));
    } else if (pod_->spec->scheduler_name == "fargate-scheduler" &&
               !world_.scheduler().config().profile_for(*pod_)) {
      conclude("other-scheduler", Reason("Pending.Fargate"));
      found_.notes = {note_on_fargate_pod(*pod_)};
      found_.gaps.clear();
    } else if (pod_->is_assigned() && !decisive_gap(found_.gaps)) {
      found_.node = pod_->node_name;
      conclude("fits", Reason("Pending.Fits").with("node", found_.node));
    } else if (const GroupStanding* standing = standing_of_group()) {
      examine_as_member(*standing);
    } else {
      examine();
    }
    found_.disagreement = disagreement_in(found_);
    if (found_.abridged) abridge_fixes(found_, cluster_);
    return std::move(found_);
  }

 private:
  void conclude(std::string_view status, Reason summary) {
    found_.status = status;
    found_.summary = std::move(summary);
  }

  const GroupStanding* standing_of_group() {
    return decisive_gap(found_.gaps) ? nullptr : standing_for(cluster_, *pod_);
  }

  void examine_as_member(const GroupStanding& standing) {
    const std::string_view name = group_name(standing.key);
    found_.pod_group = {standing.key, standing.min_count(), standing.members(), standing.placed};
    if (standing.cycle) found_.pod_group->fit = standing.fit();
    found_.pod_group->domain = standing.nearest_domain();
    const Symbol node = standing.trial_node_of(*pod_);
    if (standing.cause == GroupStanding::Cause::None && !node.empty()) {
      found_.node = node;
      conclude("fits", Reason("GroupPending.Fits").with("node", node).with("group", name));
      return;
    }
    const GroupDiagnosis& shared = diagnose_group(cluster_, standing, !found_.abridged);
    conclude(shared.status, shared.summary);
    if (info_) found_.message = info_->last_failure;
    if (found_.status == "nominated") found_.node = node;
    found_.survey = shared.survey;
    if (found_.status == "unschedulable") look_around();
    offer(fixes_for_member(shared.fixes, *pod_, !found_.abridged));
  }

  Survey take_survey() {
    cluster_.sandbox().reset();
    if (pod_->is_assigned()) return {};
    Survey survey =
        survey_nodes(cluster_.sandbox(), *pod_, found_.abridged ? kNodesShownAbridged : SIZE_MAX);
    if (found_.abridged) abridge_groups(survey);
    return survey;
  }

  const Survey& survey_of_like_pods(const std::string& likeness) {
    auto& known = cluster_.sandbox().notes().get<KnownSurveys>().by_likeness;
    const auto found = known.find(likeness);
    return (found != known.end() ? found : known.emplace(likeness, take_survey()).first)->second;
  }

  void examine() {
    const std::string likeness = found_.abridged ? likeness_of(cluster_, *pod_) : "";
    const Survey* shared = likeness.empty() ? nullptr : &survey_of_like_pods(likeness);
    found_.survey = shared ? *shared : take_survey();
    if (info_) found_.message = info_->last_failure;
    // Where the cluster itself says that the thing is missing, it is.
    if (!found_.message.empty() && !found_.survey.pod_blockers.empty() &&
        found_.message == found_.reported) {
      for (Gap& gap : found_.gaps) gap.decisive = false;
    }
    classify(note_pods_placed_first(cluster_, found_.survey));
    if (found_.status == "fits") doubt_fit(cluster_, *found_.pod, found_.gaps);
    if (const Gap* gap = decisive_gap(found_.gaps)) {
      withhold(*gap);
      return;
    }
    // No hint has a say in when a group's member is tried again.
    if (info_ && (info_->gated_by || (info_->attempts > 0 && pod_->spec->pod_group.empty())))
      found_.retries = retries_of(world_, *info_, found_.survey);
    if (found_.status == "fits" && !(info_ && info_->is_in_unschedulable_pods())) return;
    if (found_.status == "nominated" && found_.abridged && are_many_nominated(cluster_))
      return offer({});
    offer(
        find_fixes(cluster_, *pod_, shared ? *shared : found_.survey, !found_.abridged, likeness));
  }

  void look_around() {
    if (const Standoff* standoff = standoff_of(cluster_, *pod_, found_.survey))
      found_.notes.push_back(note_on(*standoff));
    cluster_.sandbox().reset();
    std::ranges::move(notes_on_autoscalers(cluster_, *pod_), std::back_inserter(found_.notes));
    std::ranges::move(notes_on_platform(cluster_, *pod_, found_.survey),
                      std::back_inserter(found_.notes));
  }

  void offer(std::vector<Fix> fixes) {
    const bool evicts =
        std::ranges::any_of(fixes, [](const Fix& fix) { return !fix.victims.empty(); });
    if (evicts || found_.status == "nominated") add_budget_gap(cluster_, found_.gaps);
    add_fix_gaps(cluster_, *pod_, fixes, found_.gaps);
    (fixes.empty() || fixes.front().guard.empty() ? found_.fixes : found_.last_resorts) =
        std::move(fixes);
  }

  void classify(const Reason& after_others) {
    const Survey& survey = found_.survey;
    const auto* attempt = world_.scheduler().attempt_of(pod_->uid);
    const auto wait = awaited_provisioner(cluster_, *pod_);
    if (!world_.scheduler().config().profile_for(*pod_)) {
      conclude("other-scheduler",
               Reason("Pending.OtherScheduler").with("scheduler", pod_->spec->scheduler_name));
    } else if (info_ && info_->gated_by && info_->attempts == 0) {
      conclude("gated", Reason("Pending.Gated").with("message", info_->gate_message));
    } else if (wait && (survey.fits() || (attempt && attempt->assumed))) {
      found_.message.clear();
      conclude("provisioning", Reason("Pending.Provisioning").with("wait", wait->detail.reason));
    } else if (attempt && attempt->assumed) {
      fits_on(attempt->assumed->node_name, "Pending.FitsOnceBound");
    } else if (survey.fits() && info_ && info_->is_in_unschedulable_pods() &&
               !info_->rejectors.all().empty()) {
      found_.node = survey.groups.front().nearest().name;
      conclude("fits", Reason("Pending.FitsButNotWoken").with("node", found_.node));
    } else if (survey.fits()) {
      fits_on(survey.groups.front().nearest().name, "Pending.FitsAtNextTry");
    } else if (!pod_->nominated_node.empty()) {
      found_.node = pod_->nominated_node;
      conclude("nominated", account_of_nomination());
    } else {
      std::vector<Reason> findings = why_no_node(survey);
      findings.push_back(account_of_injections(world_, *pod_, survey));
      look_around();
      for (const Note& note : found_.notes) {
        if (note.is_finding) findings.push_back(note.message);
      }
      findings.push_back(after_others);
      std::erase(findings, Reason());
      conclude("unschedulable", Reason("Pending.Unschedulable").with("findings", findings));
    }
  }

  Reason account_of_nomination() const {
    std::vector<std::string> leaving;
    if (const NodeInfo* node = world_.scheduler().state().cache.find_node(found_.node)) {
      for (const PodRef& other : node->pods) {
        if (other->is_terminating()) leaving.push_back(other->key);
      }
    }
    const bool is_under_way = found_.pod->nominated_node == found_.node;
    const Reason preemption =
        (is_under_way ? Reason("Pending.Preempting") : Reason("Pending.WouldPreempt"))
            .with("node", found_.node);
    if (leaving.empty()) return Reason("Pending.Nominated").with("preemption", preemption);
    return Reason("Pending.WaitsForVictims")
        .with("preemption", preemption)
        .with("pods", first_few(leaving));
  }

  void fits_on(Symbol node, ReasonCode summary) {
    found_.node = node;
    found_.message.clear();
    conclude("fits", Reason(summary).with("node", node));
  }

  void withhold(const Gap& gap) {
    const bool is_known_anyway = found_.status == "other-scheduler" || !pod_->spec->gates.empty();
    if (!is_known_anyway) conclude("unjudged", Reason("Pending.Unjudged").with("gap", gap.message));
    found_.node = {};
    found_.message.clear();
    std::erase_if(found_.notes, [](const Note& note) { return note.reported.empty(); });
    Survey& survey = found_.survey;
    survey.pod_blockers.clear();
    survey.fragmentation.clear();
    // What does not rest on the unseen objects still stands.
    const auto rests_on_gap = [&](const Blocker& blocker) {
      const Symbol plugin = blocker.rejection.plugin;
      return std::ranges::count(kVolumePlugins, plugin) > 0 || plugin == "DynamicResources" ||
             gap.topic == "unread" || (gap.topic == "namespaces" && plugin == "InterPodAffinity");
    };
    for (LikeNodes& group : survey.groups) {
      for (NodeReport& node : group.nodes) {
        std::erase_if(node.blockers, rests_on_gap);
        if (!node.blockers.empty()) node.blockers.front().beyond_first = false;
      }
      group.title =
          group.nearest().blockers.empty() ? Reason("Group.NotJudged") : title_of(group.nearest());
    }
  }

  LoadedCluster& cluster_;
  const World& world_;
  PodDiagnosis found_;
  PodRef pod_;
  const QueuedPodInfo* info_ = nullptr;
};

}  // namespace

PodDiagnosis diagnose_pod(LoadedCluster& cluster, std::string_view key, bool thorough) {
  return PodDiagnoser(cluster, cluster.find_waiting(key), thorough).run();
}

}  // namespace schedscope
