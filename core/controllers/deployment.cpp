// Gives each template of a Deployment a ReplicaSet, and scales those as its strategy asks. The
// arithmetic is in rollout.cpp. Upstream: pkg/controller/deployment.

#include <nlohmann/json.hpp>

#include "base/sort.h"
#include "controllers/pod_owner.h"
#include "controllers/revisions.h"
#include "controllers/rollout.h"
#include "controllers/rollout_progress.h"
#include "controllers/workloads.h"

namespace schedscope {
namespace {

constexpr const char* kDesiredReplicas = "deployment.kubernetes.io/desired-replicas";
constexpr const char* kMaxReplicas = "deployment.kubernetes.io/max-replicas";

std::optional<std::int64_t> annotated_number(const ReplicaSet& set, const char* annotation) {
  const auto number = parse_integer(set.annotation(annotation).value_or(""));
  return number >= 0 && number <= UINT32_MAX ? number : std::nullopt;
}

// One sync of one Deployment.
class DeploymentSync {
 public:
  DeploymentSync(const ControllerContext& context, const Deployment& deployment)
      : context_(context),
        deployment_(deployment),
        owned_(dependents_of(context, id_as_owner(deployment))) {
    sort_stably(owned_, {}, [](const ObjectRef& set) { return set->created; });
    for (const ObjectRef& object : owned_) {
      const auto* set = as<ReplicaSet>(object.get());
      if (!set) continue;
      OwnedPods& owned = pods_owned_by(context, id_as_owner(*set));
      const bool is_current = !current() && set->template_hash == deployment.template_hash;
      // A set that was just scaled down still has the pods that it is about to delete.
      const auto available =
          std::min<std::int64_t>(owned.available(context.now, set->min_ready), set->replicas);
      sets_.push_back({set, is_current, set->replicas, available, owned.active(),
                       owned.unfinished(), annotated_number(*set, kMaxReplicas).value_or(0)});
      last_revision_ =
          std::max(last_revision_, annotated_number(*set, kRevisionAnnotation).value_or(0));
    }
  }

  void run() {
    if (!current() && (adopt_sets() || (sets_.empty() && rebuild_missing_sets()))) return;
    const bool was_scaled = std::ranges::any_of(sets_, [&](const RolloutSet& each) {
      return each.size > 0 &&
             annotated_number(*each.set, kDesiredReplicas).value_or(deployment_.replicas) !=
                 deployment_.replicas;
    });
    const bool only_scales = deployment_.paused || was_scaled;
    if (only_scales) {
      rescale(deployment_, sets_);
    } else {
      if (!current()) sets_.push_back({.is_current = true});
      advance_rollout(deployment_, sets_);
    }
    for (const RolloutSet& each : sets_) store(each, only_scales || sets_.size() == 1);
    report();
  }

 private:
  const RolloutSet* current() const {
    const auto found = std::ranges::find(sets_, true, &RolloutSet::is_current);
    return found == sets_.end() ? nullptr : &*found;
  }

  std::string_view name() const { return deployment_.name(); }

  // Cut so that a hash of ten letters keeps it within 253.
  std::string set_name(std::string_view hash) const {
    return cat(deployment_.name().substr(0, 242), '-', hash);
  }

  bool adopt_sets() const {
    bool adopted = false;
    for (const ObjectRef& set : dependents_of(context_, id_of_orphans(deployment_.ns))) {
      if (!deployment_.selector.matches(set->labels)) continue;
      set_owner(context_, *set, &deployment_,
                Reason("Deployment.AdoptsReplicaSet").with("name", name()));
      adopted = true;
    }
    return adopted;
  }

  // A dump may hold a Deployment and its pods, and not the ReplicaSets between them.
  bool rebuild_missing_sets() {
    struct Missing {
      std::int64_t pods = 0;
      UnixSeconds newest = 0;
    };
    std::map<Symbol, Missing> missing;
    const std::string prefix = cat(deployment_.key, '-');
    const ObjectStore::Table& pods = context_.objects().all(Pod::kKind);
    for (auto at = pods.lower_bound(prefix); at != pods.end() && at->first.starts_with(prefix);
         ++at) {
      const Pod& pod = *as<Pod>(at->second.get());
      const auto hash = pod.labels.find(kPodTemplateHash);
      if (!hash || !is_active(pod) || !deployment_.selector.matches(pod.labels)) continue;
      if (id_of_owner(pod) != cat("ReplicaSet ", prefix, *hash) ||
          find_owner(context_.objects(), pod))
        continue;
      missing[*hash] = {missing[*hash].pods + 1, std::max(missing[*hash].newest, pod.created)};
    }
    if (missing.empty()) return false;
    context_.warnings.add(deployment_.title(), Reason("Deployment.ReplicaSetsNotInInput"));
    const auto newest = std::ranges::max_element(
        missing, {}, [](const auto& entry) { return entry.second.newest; });
    for (const auto& [hash, group] : missing) {
      Json set = new_set(hash.view(), group.pods);
      if (hash != newest->first)
        set["spec"]["template"]["metadata"]["annotations"]["schedscope.dev/template"] = "unknown";
      context_.create(json_text(set), Reason("Deployment.RebuildsReplicaSet").with("name", name()));
    }
    return true;
  }

  Json scale_patch(std::int64_t size) const {
    Json set;
    set["metadata"]["annotations"][kDesiredReplicas] = cat(deployment_.replicas);
    set["metadata"]["annotations"][kMaxReplicas] =
        cat(deployment_.replicas + max_surge(deployment_));
    set["spec"]["replicas"] = size;
    return set;
  }

  Json new_set(std::string_view hash, std::int64_t size) {
    Json source = parse_json(*deployment_.source);
    Json set = scale_patch(size);
    set["apiVersion"] = "apps/v1";
    set["kind"] = "ReplicaSet";
    Json& spec = set["spec"];
    for (const char* key : {"selector", "template"}) spec[key] = std::move(source["spec"][key]);
    spec["selector"]["matchLabels"][kPodTemplateHash.str()] = hash;
    spec["template"]["metadata"]["labels"][kPodTemplateHash.str()] = hash;
    if (deployment_.min_ready > 0) spec["minReadySeconds"] = deployment_.min_ready / kSecond;
    Json& metadata = set["metadata"];
    metadata["name"] = set_name(hash);
    metadata["namespace"] = deployment_.ns.view();
    metadata["labels"] = spec["template"]["metadata"]["labels"];
    metadata["annotations"][kRevisionAnnotation] = cat(++last_revision_);
    metadata["ownerReferences"].push_back(owner_reference(deployment_));
    return set;
  }

  std::string unused_hash() const {
    for (Rng hashes(deployment_.naming_hash);;) {
      std::string hash = name_suffix(hashes.next(), 10);
      if (!context_.objects().find<ReplicaSet>(deployment_.ns, set_name(hash))) return hash;
    }
  }

  Reason why_scaled(const RolloutSet& each, bool only_scales) const {
    if (only_scales) return wants_replicas(deployment_);
    return (each.is_current ? Reason("Deployment.ScalesNew") : Reason("Deployment.ScalesOld"))
        .with("name", name())
        .with("count", each.size);
  }

  void store(const RolloutSet& each, bool only_scales) {
    if (!each.set) {
      const bool waits_for_old_pods = !deployment_.rolling && each.size < deployment_.replicas;
      if (waits_for_old_pods) return;
      context_.create(json_text(new_set(unused_hash(), each.size)), why_scaled(each, only_scales));
      has_made_set_ = true;
      return;
    }
    const ReplicaSet& set = *each.set;
    const bool is_stale =
        each.size > 0 && annotated_number(set, kDesiredReplicas).value_or(deployment_.replicas) !=
                             deployment_.replicas;
    const bool is_rollback =
        each.is_current && annotated_number(set, kRevisionAnnotation).value_or(0) < last_revision_;
    const bool min_ready_changed = each.is_current && set.min_ready != deployment_.min_ready;
    if (each.size == set.replicas && !is_stale && !is_rollback && !min_ready_changed) return;
    Json merge = scale_patch(each.size);
    if (is_rollback) merge["metadata"]["annotations"][kRevisionAnnotation] = cat(++last_revision_);
    if (min_ready_changed) merge["spec"]["minReadySeconds"] = deployment_.min_ready / kSecond;
    context_.api.patch(context_.because(why_scaled(each, only_scales)), set, std::move(merge));
  }

  void report() const {
    std::int64_t pods = 0;
    std::int64_t updated = 0;
    std::int64_t ready = 0;
    std::int64_t available = 0;
    std::int64_t wanted = 0;
    for (const RolloutSet& each : sets_) {
      wanted += each.size;
      if (!each.set) continue;
      const OwnedPods& owned = pods_owned_by(context_, id_as_owner(*each.set));
      pods += owned.active();
      ready += owned.ready();
      available += each.available;
      if (each.is_current) updated = owned.active();
    }
    const RolloutState state{
        current() ? current()->set : nullptr, has_made_set_, pods, updated, ready, available};
    if (state.is_done(deployment_) || deployment_.paused) clean_up_old_sets();
    std::vector<Condition> conditions{availability(available),
                                      track_progress(context_, deployment_, state)};
    if (const Condition* failure = replica_failure()) conditions.push_back(*failure);
    report_status(context_, deployment_,
                  {{{"replicas", pods},
                    {"updatedReplicas", updated},
                    {"readyReplicas", ready},
                    {"availableReplicas", available},
                    {"unavailableReplicas", std::max<std::int64_t>(0, wanted - available)}},
                   std::move(conditions)});
  }

  // That of the newest template, or else of the oldest set that has one.
  const Condition* replica_failure() const {
    const Condition* found = nullptr;
    for (const RolloutSet& each : sets_) {
      if (!each.set || !each.set->reported || (found && !each.is_current)) continue;
      if (const Condition* own = find_condition(each.set->reported->conditions, kReplicaFailure))
        found = own;
    }
    return found;
  }

  Condition availability(std::int64_t available) const {
    static const Symbol kType{"Available"};
    static const Condition kEnough{kType, kTrue, Symbol("MinimumReplicasAvailable"),
                                   "Deployment has minimum availability."};
    static const Condition kTooFew{kType, kFalse, Symbol("MinimumReplicasUnavailable"),
                                   "Deployment does not have minimum availability."};
    return available >= deployment_.replicas - max_unavailable(deployment_) ? kEnough : kTooFew;
  }

  void clean_up_old_sets() const {
    if (std::ssize(sets_) <= deployment_.history_limit) return;
    std::vector<RolloutSet> old = sets_;
    std::erase_if(
        old, [](const RolloutSet& each) { return each.is_current || each.set->is_terminating(); });
    sort_stably(old, {}, [](const RolloutSet& each) {
      return annotated_number(*each.set, kRevisionAnnotation).value_or(0);
    });
    std::int64_t excess = std::ssize(old) - deployment_.history_limit;
    for (const RolloutSet& each : old) {
      if (excess-- <= 0 || each.set->replicas > 0 || each.size > 0 || each.active > 0) continue;
      context_.api.remove(context_.because(Reason("Deployment.TrimsHistory")
                                               .with("name", name())
                                               .with("limit", deployment_.history_limit)),
                          *each.set, 0);
    }
  }

  const ControllerContext& context_;
  const Deployment& deployment_;
  std::vector<ObjectRef> owned_;
  std::vector<RolloutSet> sets_;
  std::int64_t last_revision_ = 0;
  bool has_made_set_ = false;
};

class DeploymentController : public Controller {
 public:
  DeploymentController() : Controller("workloads", "Deployment") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const Object& object = change.subject();
    if (object.kind == Deployment::kKind) {
      if (change.after && (!change.before || change.before->source != object.source))
        context.enqueue(object.key);
    } else if (object.kind == ReplicaSet::kKind) {
      // A set that has been resized acts on that before its Deployment syncs again.
      const bool is_edit = change.before && change.before->source != object.source;
      enqueue_owner(context, change.before.get(), is_edit ? 2 : 0);
      enqueue_owner(context, change.after.get(), is_edit ? 2 : 0);
    } else if (const Pod* pod = as<Pod>(&object); pod && (!change.after || pod->is_finished())) {
      observe_pod_end(context, *pod, change.before && !change.old_as<Pod>()->is_finished());
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const auto deployment = context.objects().find<Deployment>(key);
    if (deployment && !deployment->is_terminating()) DeploymentSync(context, *deployment).run();
  }

 private:
  // Recreate waits for terminating pods, which a ReplicaSet's status does not count. Kubernetes
  // syncs when one goes only if the Deployment has no pod left at all. A new or a failed pod thus
  // holds the rollout up until a ReplicaSet changes, or the progress deadline brings a sync.
  static void observe_pod_end(const ControllerContext& context, const Pod& pod,
                              bool was_unfinished) {
    const auto own_set = as<ReplicaSet>(find_owner(context.objects(), pod));
    const auto deployment =
        own_set ? as<Deployment>(find_owner(context.objects(), *own_set)) : nullptr;
    if (!deployment) return;
    const auto is_old = [&](const ReplicaSet* set) {
      return set && set->template_hash != deployment->template_hash;
    };
    bool has_pods = false;
    bool has_old_pods = false;
    if (!deployment->rolling) {
      for (const ObjectRef& set : dependents_of(context, id_as_owner(*deployment))) {
        const OwnedPods& owned = pods_owned_by(context, id_as_owner(*set));
        has_pods |= !owned.members().empty();
        has_old_pods |= is_old(as<ReplicaSet>(set.get())) && owned.unfinished() > 0;
      }
    }
    if (!has_pods) {
      context.enqueue(deployment->key);
    } else if (was_unfinished && is_old(own_set.get()) && !has_old_pods && !deployment->paused) {
      context.enqueue_deadline(deployment->key, deployment->progress_deadline);
      context.trace.add(
          NoticeRecord{Reason("Deployment.RecreateWaits")
                           .with("name", deployment->name())
                           .with("deadline", format_duration(deployment->progress_deadline))});
    }
  }

  static void enqueue_owner(const ControllerContext& context, const Object* set, Millis delay) {
    if (set && set->controller && set->controller->kind == Deployment::kKind) {
      context.enqueue(object_key(set->ns, set->controller->name), delay);
    }
  }
};

}  // namespace

const Controller& deployment_controller() {
  static const DeploymentController controller;
  return controller;
}

}  // namespace schedscope
