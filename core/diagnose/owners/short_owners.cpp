#include <nlohmann/json.hpp>

#include "api/policies.h"
#include "controllers/ownership.h"
#include "controllers/rollout.h"
#include "diagnose/owner.h"
#include "diagnose/owners/owner_fixes.h"
#include "diagnose/shell.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostOwnersWithFixes = 50;

// The pods that have not finished, and a count of those that have succeeded.
struct Brood {
  std::vector<PodRef> pods;
  std::int64_t succeeded = 0;
};

// By the title of each pod's controller, and of the Deployment above that.
std::map<std::string, Brood> broods_in(const ObjectStore& objects) {
  std::map<std::string, Brood> broods;
  std::vector<Brood*> own;
  const Pod* last = nullptr;
  for (const auto& [key, object] : objects.all(Pod::kKind)) {
    const PodRef pod = as<Pod>(object);
    if (!pod->controller) continue;
    if (!last || !are_siblings(*last, *pod)) {
      own = {&broods[id_of_owner(*pod)]};
      if (const auto top = owner_of(*pod, objects); top && top->kind != pod->controller->kind)
        own.push_back(&broods[cat(top->kind, ' ', object_key(pod->ns, top->name))]);
    }
    last = pod.get();
    for (Brood* brood : own) {
      brood->succeeded += pod->phase == PodPhase::Succeeded ? 1 : 0;
      if (!pod->is_finished()) brood->pods.push_back(pod);
    }
  }
  return broods;
}

std::string describing_object(const Object& object) {
  return cat("kubectl describe ", kubectl_target(object.kind.view(), object.ns, object.name()));
}

class OwnerExaminer {
 public:
  explicit OwnerExaminer(LoadedCluster& cluster)
      : cluster_(cluster), objects_(cluster.objects()), broods_(broods_in(objects_)) {}

  std::vector<Finding> run(Symbol ns) {
    const auto visit = [&](const auto& owner) {
      if (is_asked_about(owner, ns)) examine(owner);
    };
    objects_.each<Deployment>(visit);
    objects_.each<StatefulSet>(visit);
    objects_.each<DaemonSet>(visit);
    objects_.each<Job>(visit);
    for (const Symbol kind : {ReplicaSet::kKind, ReplicationController::kKind}) {
      for (const auto& [key, object] : objects_.all(kind)) {
        const Workload& set = *as_workload(object.get());
        if (is_asked_about(set, ns) && !as<Deployment>(find_owner(objects_, set)))
          explain_shortage(set, set, set.replicas - count_of(set));
      }
    }
    return std::move(found_);
  }

 private:
  const std::vector<PodRef>& pods_of(const Workload& workload) {
    return broods_[workload.title()].pods;
  }

  // In a dump's own status. A run has all of its pods, so it needs none.
  std::optional<std::int64_t> stated(const Workload& workload, std::string_view field) const {
    if (cluster_.is_run() || workload.given_uid.empty()) return std::nullopt;
    return parse_integer(json_member(json_member(*workload.source, "status"), field));
  }

  // The input may lack pods that the owner's status counts.
  std::int64_t count_of(const Workload& workload, std::string_view field = "replicas") {
    const std::int64_t seen =
        std::ranges::count_if(pods_of(workload), [](const PodRef& pod) { return is_active(*pod); });
    return std::max(seen, stated(workload, field).value_or(0));
  }

  // Where nothing plays the kubelet, a pod that has a node is taken to be ready.
  bool is_unready(const Pod& pod) const {
    const Condition* ready = find_condition(pod.conditions, kReady);
    return (ready && ready->status != kTrue) || !pod.is_assigned() ||
           (pod.phase == PodPhase::Pending && cluster_.is_dumped(pod) &&
            !pod.spec->initial_node.empty());
  }

  void examine(const Deployment& deployment) {
    const Workload* present = nullptr;
    std::vector<const Workload*> sets;
    for (const ObjectRef& object : made_by(deployment, ReplicaSet::kKind, objects_)) {
      sets.push_back(as_workload(object.get()));
      if (sets.back()->template_hash == deployment.template_hash) present = sets.back();
    }
    std::int64_t outdated = 0;
    const Workload* maker = &deployment;
    std::int64_t missing = 0;
    for (const Workload* set : sets) {
      if (set != present) outdated += set->replicas;
      const std::int64_t lack = set->replicas - count_of(*set);
      if (lack > 0 && (missing == 0 || set == present)) maker = set;
      missing += std::max<std::int64_t>(lack, 0);
    }
    missing = std::max(missing, deployment.replicas - count_of(deployment));
    if (explain_shortage(deployment, *maker, missing)) return;
    if (deployment.paused && (outdated > 0 || (sets.empty() && missing > 0))) {
      const std::int64_t surge = deployment.rolling ? max_surge(deployment) : 0;
      add({deployment, deployment, outdated > 0 ? surge : missing},
          {.cause = "paused", .summary = Reason("Short.Paused"), .is_deliberate = true});
    } else if (present && outdated > 0) {
      explain_stall(deployment, *present);
    }
  }

  void explain_stall(const Deployment& deployment, const Workload& present) {
    const std::vector<PodRef>& pods = pods_of(present);
    // A pod that has no node has a diagnosis of its own.
    const auto holder = std::ranges::find_if(pods, [&](const PodRef& pod) {
      return pod->is_assigned() && is_active(*pod) && is_unready(*pod);
    });
    if (holder == pods.end()) return;
    Finding finding = held_by(**holder, "stalled", "Short.Stalled");
    const Json whole = render(deployment);
    for (const Json& condition : json_at(whole, {"status", "conditions"})) {
      if (json_at(condition, {"reason"}) == "ProgressDeadlineExceeded")
        finding.details.push_back(Reason("Short.PastDeadline"));
    }
    finding.commands.push_back(shell_comment("To go back to the former template:"));
    finding.commands.push_back(cat("kubectl rollout undo ",
                                   kubectl_target("deployment", deployment.ns, deployment.name())));
    add({deployment, present}, std::move(finding));
  }

  void examine(const StatefulSet& set) {
    const std::int64_t missing = set.replicas - count_of(set);
    if (missing <= 0) return;
    // It makes a pod only when all before it are ready, and a name only when that is free.
    for (std::int64_t i = 0; i < set.replicas; ++i) {
      const PodRef pod = objects_.find<Pod>(cat(set.key, '-', set.first_ordinal + i));
      if (!pod && set.ordered) break;
      if (!pod || !(pod->is_terminating() || (set.ordered && is_unready(*pod)))) continue;
      Finding finding = held_by(
          *pod, "held",
          pod->is_terminating() ? ReasonCode("Short.NameTaken") : ReasonCode("Short.InOrder"));
      finding.missing = missing;
      finding.summary = with_count(missing, finding.summary);
      return add({set, set}, std::move(finding));
    }
    explain_shortage(set, set, missing);
  }

  void examine(const DaemonSet& set) {
    std::int64_t wanted = stated(set, "desiredNumberScheduled").value_or(0);
    if (set.given_uid.empty() && set.pod) {
      objects_.each<Node>([&](const Node& node) {
        wanted += set.pod->accepts(node) && !first_barring_taint(node.taints, set.pod->tolerations)
                      ? 1
                      : 0;
      });
    }
    explain_shortage(set, set, wanted - count_of(set, "currentNumberScheduled"));
  }

  void examine(const Job& job) {
    const bool has_ended =
        job.stated.outcome ||
        (job.reported && std::ranges::any_of(job.reported->conditions, [](const Condition& each) {
           return (each.type == "Complete" || each.type == "Failed") && each.status == kTrue;
         }));
    if (has_ended || job.is_managed_elsewhere) return;
    const std::int64_t succeeded =
        std::max<std::int64_t>(job.stated.succeeded, broods_[job.title()].succeeded);
    const std::int64_t left =
        job.completions ? *job.completions - succeeded : (succeeded > 0 ? 0 : job.replicas);
    const std::int64_t missing =
        std::min<std::int64_t>(job.replicas, left) - count_of(job, "active");
    if (!job.suspended || missing <= 0) {
      explain_shortage(job, job, missing);
    } else if (const auto queue = job.labels.find(Symbol("kueue.x-k8s.io/queue-name"))) {
      add({job, job}, {.cause = "queued",
                       .summary = with_count(missing, Reason("Short.Queued").with("queue", *queue)),
                       .commands = {cat("kubectl describe workloads.kueue.x-k8s.io -n ",
                                        shell_word(job.ns.view()))},
                       .missing = missing,
                       .is_deliberate = true});
    } else {
      add({job, job, missing}, {.cause = "suspended",
                                .summary = with_count(missing, Reason("Short.Suspended")),
                                .missing = missing,
                                .is_deliberate = true});
    }
  }

  static Reason with_count(std::int64_t missing, const Reason& why) {
    return Reason("Short.Summary").with("count", missing).with("why", why);
  }

  static Finding held_by(const Pod& pod, std::string_view cause, ReasonCode account) {
    Reason state = pod.is_assigned() ? Reason("Short.NotReady") : Reason("Short.HasNoNode");
    if (const std::string word = why_not_started(pod); !word.empty())
      state = Reason("Short.NotReadyBecause").with("reason", word);
    Reason summary(account);
    summary.set("pod", pod.name());
    summary.set("state", state);
    return {.cause = cause, .summary = summary, .commands = {describing_object(pod)}};
  }

  // A class of which the input has none may only have been left out.
  std::optional<Refusal> unseen_class(const Workload& maker) const {
    for (const auto& [field, kind, cause] :
         {std::tuple("priorityClassName", PriorityClass::kKind, "priority-class"),
          std::tuple("runtimeClassName", RuntimeClass::kKind, "runtime-class")}) {
      const std::string name = text_at(*maker.source, {"spec", "template", "spec", field});
      if (name.empty() || system_priority(name) || !objects_.all(kind).empty()) continue;
      return Refusal{cause,
                     Reason("Refused.ClassUnseen").with("kind", kind).with("name", name),
                     {cat("kubectl get ", kubectl_target(kind.view(), {}, name))}};
    }
    return std::nullopt;
  }

  // Whether there is something to tell.
  bool explain_shortage(const Workload& owner, const Workload& maker, std::int64_t missing) {
    if (missing <= 0 || owner.is_terminating()) return false;
    Shortage shortage{owner, maker, missing, nullptr, reported_refusal(maker, cluster_)};
    if (shortage.reported.empty()) shortage.reported = reported_refusal(owner, cluster_);
    if (maker.kind != Deployment::kKind && !pods_of(maker).empty())
      shortage.sibling = pods_of(maker).back();
    std::optional<Refusal> refusal = worked_out_refusal(shortage, cluster_.world());
    if (!refusal) refusal = refusal_as_reported(shortage, objects_);
    // With no cause in sight, only the owner's own status shows that the pods were not left out.
    const bool is_certain = stated(maker, "observedGeneration") || stated(maker, "replicas");
    if (!refusal && pods_of(maker).empty() &&
        (is_certain || maker.given_uid.empty() || maker.kind == Job::kKind))
      refusal = unseen_class(maker);
    const auto* deployment = as<Deployment>(&owner);
    if (!refusal && (!is_certain || (deployment && deployment->paused && &maker == &owner)))
      return false;
    if (!refusal)
      refusal = Refusal{"unknown", cluster_.surroundings().reports.has_events()
                                       ? Reason("Refused.Unknown")
                                       : Reason("Refused.UnknownWithoutEvents")};
    const bool is_rollout = deployment && count_of(owner) >= owner.replicas;
    Finding finding{.cause = refusal->cause,
                    .summary = is_rollout ? Reason("Short.RolloutRefused")
                                                .with("count", missing)
                                                .with("why", refusal->account)
                                          : with_count(missing, refusal->account),
                    .reported = shortage.reported,
                    .commands = refusal->commands,
                    .missing = missing};
    add(shortage, std::move(finding));
    if (found_.back().fixes.empty()) found_.back().commands.push_back(describing_object(maker));
    return true;
  }

  void add(const Shortage& shortage, Finding finding) {
    finding.object = objects_.find(shortage.owner.kind, shortage.owner.key);
    if (found_.size() < kMostOwnersWithFixes) add_owner_fixes(cluster_, shortage, finding);
    found_.push_back(std::move(finding));
  }

  LoadedCluster& cluster_;
  const ObjectStore& objects_;
  std::map<std::string, Brood> broods_;
  std::vector<Finding> found_;
};

}  // namespace

std::vector<Finding> short_owners(LoadedCluster& cluster, Symbol ns) {
  return OwnerExaminer(cluster).run(ns);
}

}  // namespace schedscope
