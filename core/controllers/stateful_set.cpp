// Keeps one pod for each ordinal of a StatefulSet. It makes the missing ones, deletes the condemned
// ones, whose ordinals are no longer wanted, and then replaces those of an old template.
// Upstream: pkg/controller/statefulset.

#include <nlohmann/json.hpp>

#include "api/storage.h"
#include "controllers/pod_owner.h"
#include "controllers/revisions.h"
#include "controllers/stateful_claims.h"
#include "controllers/workloads.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

struct StatefulProgress {
  // The template of the last rollout that was completed. Pods below the partition are made from it.
  Symbol current_revision;
  std::shared_ptr<const StatefulSet> current_version;
  // A dump holds only the newest template. Then a pod that was made from the older one stands in.
  PodRef current_example;

  // How far the retention policy has been applied since the set was last edited.
  std::uint32_t edits = 0;
  std::size_t replicas_with_retention = 0;
  bool condemned_have_retention = false;
  std::optional<std::int64_t> claim_deletions_seen;
};

struct StatefulSetStates {
  std::map<Uid, StatefulProgress> sets;
  std::map<std::string, std::string> sets_by_awaited_claim;
  std::int64_t claim_deletions = 0;
};

std::optional<std::int64_t> ordinal_of(const Workload& set, const Pod& pod) {
  const std::string_view key = pod.key;
  if (key.size() <= set.key.size() + 1 || !key.starts_with(set.key) || key[set.key.size()] != '-')
    return std::nullopt;
  const auto ordinal = parse_integer(key.substr(set.key.size() + 1));
  return ordinal >= 0 ? ordinal : std::nullopt;
}

// It has been through admission, and its uid spares it a second time.
Json pod_like(const ControllerContext& context, const Pod& example, const StatefulSet& set) {
  Json pod = pod_from_template(set);
  Json model = render(example);
  pod["spec"] = std::move(model["spec"]);
  pod["spec"].erase("nodeName");
  for (const char* key : {"labels", "annotations"})
    pod["metadata"][key] = std::move(model["metadata"][key]);
  pod["metadata"]["uid"] = name_suffix(context.rng.next(), 12);
  return pod;
}

std::string stateful_pod(Json pod, const StatefulSet& set, Symbol revision, const std::string& name,
                         std::int64_t ordinal) {
  pod["metadata"]["name"] = name;
  Json& labels = pod["metadata"]["labels"];
  labels[kRevisionLabel.str()] = revision.view();
  labels["statefulset.kubernetes.io/pod-name"] = name;
  labels["apps.kubernetes.io/pod-index"] = cat(ordinal);
  if (!set.claim_templates.empty()) mount_set_claims(set, name, pod["spec"]["volumes"]);
  return json_text(pod);
}

class StatefulSetController : public PodOwner {
 public:
  StatefulSetController() : PodOwner(StatefulSet::kKind) {}

  void observe(const ControllerContext& context, const Change& change) const override {
    PodOwner::observe(context, change);
    if (!change.after && change.before->kind == PersistentVolumeClaim::kKind) {
      auto& states = context.state.get<StatefulSetStates>();
      ++states.claim_deletions;
      if (const auto entry = states.sets_by_awaited_claim.extract(change.before->key))
        context.enqueue(entry.mapped());
    }
    // A pod that is not the set's own may have been holding one of its names.
    const Pod* gone = change.after ? nullptr : change.old_as<Pod>();
    if (!gone || (gone->controller && gone->controller->kind == StatefulSet::kKind)) return;
    const std::string key = gone->key.substr(0, gone->key.rfind('-'));
    if (context.objects().find<StatefulSet>(key)) context.enqueue(key);
  }

 private:
  struct SyncState {
    const ControllerContext& context;
    const StatefulSet& set;
    Revisions revisions;
    Symbol latest;
    StatefulProgress& progress;
    // From the first ordinal; null where a pod is missing.
    std::vector<const OwnedPods::Member*> replicas;
    std::map<std::int64_t, const OwnedPods::Member*, std::greater<>> condemned;
    // As the status counts them: a terminating pod may still be ready, and is of no revision.
    std::int64_t ready = 0;
    std::int64_t updated = 0;
    std::int64_t current = 0;

    bool is_available(const OwnedPods::Member& member) const {
      return schedscope::is_available(member, context.now, set.min_ready);
    }
  };

  bool selects(const Workload& set, const Pod& pod) const override {
    return ordinal_of(set, pod) && set.selector.matches(pod.labels);
  }

  void manage(const ControllerContext& context, const Workload& owner,
              OwnedPods& owned) const override {
    const auto set = context.objects().find<StatefulSet>(owner.key);
    const Revisions revisions = Revisions::of(context, *set, owned, set->stated_revision);
    const Symbol latest = revisions.name_of(*set);
    SyncState state{context, *set, revisions, latest, progress_of(context, *set, latest)};
    classify_pods(state, owned);
    StatefulProgress& progress = state.progress;
    // OnDelete has no rollout, so it completes none.
    const bool is_complete = set->partition && state.updated == set->replicas &&
                             state.ready == set->replicas && state.condemned.empty();
    if (is_complete || progress.current_revision == latest) {
      progress.current_revision = latest;
      progress.current_version = set;
      state.current = state.updated;
    }
    if (create_missing(state) && delete_condemned(state)) rolling_update(state);

    report_status(
        context, *set,
        {{{"replicas", std::ssize(owned.members())},
          {"readyReplicas", state.ready},
          {"availableReplicas", owned.available(context.now, set->min_ready)},
          {"currentReplicas", state.current},
          {"updatedReplicas", state.updated}},
         {},
         {{"currentRevision", progress.current_revision.str()}, {"updateRevision", latest.str()}}});
  }

  static StatefulProgress& progress_of(const ControllerContext& context, const StatefulSet& set,
                                       Symbol latest) {
    StatefulProgress& progress = context.state.get<StatefulSetStates>().sets[set.uid];
    if (progress.current_revision.empty()) {
      progress.current_revision =
          set.stated_current_revision.empty() ? latest : set.stated_current_revision;
    }
    if (std::exchange(progress.edits, set.edits) != set.edits) {
      progress.replicas_with_retention = 0;
      progress.condemned_have_retention = false;
    }
    return progress;
  }

  static void classify_pods(SyncState& state, const OwnedPods& owned) {
    const StatefulSet& set = state.set;
    StatefulProgress& progress = state.progress;
    state.replicas.resize(set.replicas);
    for (const auto& [uid, member] : owned.members()) {
      const Pod& pod = *member.pod;
      const auto ordinal = ordinal_of(set, pod);
      if (!ordinal) continue;
      const std::int64_t index = *ordinal - set.first_ordinal;
      (index >= 0 && index < set.replicas ? state.replicas[index] : state.condemned[*ordinal]) =
          &member;
      if (member.ready_since || is_ready(state.context, pod)) ++state.ready;
      const Symbol revision = state.revisions.revision_of(pod);
      const bool is_current = revision == progress.current_revision;
      if (is_current && !progress.current_example) progress.current_example = member.pod;
      if (pod.is_terminating()) continue;
      if (revision == state.latest) ++state.updated;
      if (is_current) ++state.current;
    }
  }

  // This and `delete_condemned` tell whether the following stage may go ahead.
  bool create_missing(const SyncState& state) const {
    const std::int64_t deletions = state.context.state.get<StatefulSetStates>().claim_deletions;
    const bool may_lack_claims =
        std::exchange(state.progress.claim_deletions_seen, deletions) != deletions;
    std::int64_t actions = 0;
    SlowStart batches;
    for (std::size_t index = 0; index < state.replicas.size() && actions < kBurstReplicas;
         ++index) {
      const OwnedPods::Member* member = state.replicas[index];
      // The batches are of ordinals, whether or not they have a pod.
      const Creation creation =
          member ? Creation::Made : create_replica(state, static_cast<std::int64_t>(index));
      if (!batches.goes_on_after(creation) || (!member && state.set.ordered)) return false;
      if (!member) {
        ++actions;
        continue;
      }
      const Pod& pod = *member->pod;
      if (pod.is_finished() && !pod.is_terminating()) {
        delete_pod(state.context, pod, replaces_ended_pod(state.set));
        ++actions;
      } else if (may_lack_claims && !pod.is_assigned()) {
        if (create_set_claims(state.context, state.set, pod.name()).are_over_quota)
          state.progress.claim_deletions_seen.reset();
      }
      if (state.set.ordered && !state.is_available(*member)) return false;
      if (index < state.progress.replicas_with_retention) continue;
      apply_claim_retention(state.context, state.set, pod.name());
      state.progress.replicas_with_retention = index + 1;
    }
    return actions == 0;
  }

  Creation create_replica(const SyncState& state, std::int64_t index) const {
    const ControllerContext& context = state.context;
    const StatefulSet& set = state.set;
    const std::int64_t ordinal = set.first_ordinal + index;
    const std::string name = cat(set.name(), '-', ordinal);
    if (context.objects().find<Pod>(set.ns, name)) {
      context.warnings.add(set.title(), Reason("StatefulSet.NameTaken").with("pod", name));
      return Creation::Failed;
    }
    const MissingClaims missing = create_set_claims(context, set, name);
    if (missing.are_over_quota) return Creation::OverQuota;
    if (missing.in_the_way) {
      context.state.get<StatefulSetStates>().sets_by_awaited_claim[*missing.in_the_way] = set.key;
      return Creation::Failed;
    }
    apply_claim_retention(context, set, name);
    // With no partition at all, Kubernetes takes the count of pods not yet updated for one.
    const bool is_below_partition =
        index < (set.lacks_partition ? state.current : set.partition.value_or(0));
    const std::string manifest =
        is_below_partition ? stateful_pod(pod_of_current_revision(state), set,
                                          state.progress.current_revision, name, ordinal)
                           : stateful_pod(pod_from_template(set), set, state.latest, name, ordinal);
    return create_pod(context, set, manifest, wants_replicas(state.set));
  }

  static Json pod_of_current_revision(const SyncState& state) {
    const StatefulProgress& progress = state.progress;
    if (progress.current_version) return pod_from_template(*progress.current_version);
    if (progress.current_example)
      return pod_like(state.context, *progress.current_example, state.set);
    state.context.warnings.add(
        state.set.title(),
        Reason("StatefulSet.RevisionNotInInput").with("revision", progress.current_revision));
    return pod_from_template(state.set);
  }

  static bool delete_condemned(const SyncState& state) {
    if (!std::exchange(state.progress.condemned_have_retention, true)) {
      for (const auto& [ordinal, member] : state.condemned)
        apply_claim_retention(state.context, state.set, member->pod->name(), member->pod.get());
    }
    const auto down = std::ranges::count_if(
        state.condemned, [&](const auto& entry) { return !state.is_available(*entry.second); });
    for (const auto& [ordinal, member] : state.condemned) {
      // In order, a pod that is down may go only if no other is.
      if (state.set.ordered && !state.is_available(*member) && down > 1) return false;
      if (!member->pod->is_terminating())
        delete_pod(state.context, *member->pod, wants_replicas(state.set));
      if (state.set.ordered) return false;
    }
    return true;
  }

  static void rolling_update(const SyncState& state) {
    if (!state.set.partition) return;
    for (std::int64_t index = state.set.replicas - 1; index >= *state.set.partition; --index) {
      const OwnedPods::Member& member = *state.replicas[index];
      if (!member.pod->is_terminating() &&
          state.revisions.revision_of(*member.pod) != state.latest) {
        delete_pod(state.context, *member.pod, rolls_out(state.set));
        return;
      }
      if (!state.is_available(member)) return;
    }
  }
};

}  // namespace

const Controller& stateful_set_controller() {
  static const StatefulSetController controller;
  return controller;
}

}  // namespace schedscope
