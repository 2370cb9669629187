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
  std::size_t slots_with_retention = 0;
  bool surplus_has_retention = false;
  std::optional<std::int64_t> claim_deletions_seen;
};

struct StatefulHistories {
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
      auto& histories = context.memory.get<StatefulHistories>();
      ++histories.claim_deletions;
      if (const auto entry = histories.sets_by_awaited_claim.extract(change.before->key))
        context.wake(entry.mapped());
    }
    // A pod that is not the set's own may have been holding one of its names.
    const Pod* gone = change.after ? nullptr : change.old_as<Pod>();
    if (!gone || (gone->controller && gone->controller->kind == StatefulSet::kKind)) return;
    const std::string key = gone->key.substr(0, gone->key.rfind('-'));
    if (context.objects().find<StatefulSet>(key)) context.wake(key);
  }

 private:
  struct Look {
    const ControllerContext& context;
    const StatefulSet& set;
    Revisions revisions;
    Symbol latest;
    StatefulProgress& progress;
    // From the first ordinal; null where a pod is missing.
    std::vector<const Brood::Member*> slots;
    std::map<std::int64_t, const Brood::Member*, std::greater<>> surplus;
    // As the status counts them: a terminating pod may still be ready, and is of no revision.
    std::int64_t ready = 0;
    std::int64_t updated = 0;
    std::int64_t current = 0;

    bool is_up(const Brood::Member& member) const {
      return is_available(member, context.now, set.min_ready);
    }
    std::string wish() const {
      return cat("StatefulSet ", set.name(), " wants ", count_of_pods(set.replicas));
    }
  };

  bool selects(const Workload& set, const Pod& pod) const override {
    return ordinal_of(set, pod) && set.selector.matches(pod.labels);
  }

  void manage(const ControllerContext& context, const Workload& owner,
              Brood& brood) const override {
    const auto set = context.objects().find<StatefulSet>(owner.key);
    const Revisions revisions = Revisions::of(context, *set, brood, set->stated_revision);
    const Symbol latest = revisions.name_of(*set);
    Look look{context, *set, revisions, latest, progress_of(context, *set, latest)};
    take_stock(look, brood);
    StatefulProgress& progress = look.progress;
    // OnDelete has no rollout, so it completes none.
    const bool is_complete = set->partition && look.updated == set->replicas &&
                             look.ready == set->replicas && look.surplus.empty();
    if (is_complete || progress.current_revision == latest) {
      progress.current_revision = latest;
      progress.current_version = set;
      look.current = look.updated;
    }
    if (fill_slots(look) && remove_surplus(look)) replace_outdated(look);

    report_status(
        context, *set,
        {{{"replicas", std::ssize(brood.members())},
          {"readyReplicas", look.ready},
          {"availableReplicas", brood.available(context.now, set->min_ready)},
          {"currentReplicas", look.current},
          {"updatedReplicas", look.updated}},
         {},
         {{"currentRevision", progress.current_revision.str()}, {"updateRevision", latest.str()}}});
  }

  static StatefulProgress& progress_of(const ControllerContext& context, const StatefulSet& set,
                                       Symbol latest) {
    StatefulProgress& progress = context.memory.get<StatefulHistories>().sets[set.uid];
    if (progress.current_revision.empty()) {
      progress.current_revision =
          set.stated_current_revision.empty() ? latest : set.stated_current_revision;
    }
    if (std::exchange(progress.edits, set.edits) != set.edits) {
      progress.slots_with_retention = 0;
      progress.surplus_has_retention = false;
    }
    return progress;
  }

  static void take_stock(Look& look, const Brood& brood) {
    const StatefulSet& set = look.set;
    StatefulProgress& progress = look.progress;
    look.slots.resize(set.replicas);
    for (const auto& [uid, member] : brood.members()) {
      const Pod& pod = *member.pod;
      const auto ordinal = ordinal_of(set, pod);
      if (!ordinal) continue;
      const std::int64_t slot = *ordinal - set.first_ordinal;
      (slot >= 0 && slot < set.replicas ? look.slots[slot] : look.surplus[*ordinal]) = &member;
      if (member.ready_since || is_ready(look.context, pod)) ++look.ready;
      const Symbol revision = look.revisions.revision_of(pod);
      const bool is_current = revision == progress.current_revision;
      if (is_current && !progress.current_example) progress.current_example = member.pod;
      if (pod.is_terminating()) continue;
      if (revision == look.latest) ++look.updated;
      if (is_current) ++look.current;
    }
  }

  // This and `remove_surplus` tell whether the following stage may go ahead.
  bool fill_slots(const Look& look) const {
    const std::int64_t deletions = look.context.memory.get<StatefulHistories>().claim_deletions;
    const bool may_lack_claims =
        std::exchange(look.progress.claim_deletions_seen, deletions) != deletions;
    std::int64_t actions = 0;
    for (std::size_t slot = 0; slot < look.slots.size() && actions < kBurst; ++slot) {
      const Brood::Member* member = look.slots[slot];
      if (!member) {
        if (!fill(look, static_cast<std::int64_t>(slot)) || look.set.ordered) return false;
        ++actions;
        continue;
      }
      const Pod& pod = *member->pod;
      if (pod.is_finished() && !pod.is_terminating()) {
        delete_pod(look.context, pod,
                   cat("StatefulSet ", look.set.name(), " replaces a pod that ended"));
        ++actions;
      } else if (may_lack_claims && !pod.is_assigned()) {
        create_set_claims(look.context, look.set, pod.name());
      }
      if (look.set.ordered && !look.is_up(*member)) return false;
      if (slot < look.progress.slots_with_retention) continue;
      apply_claim_retention(look.context, look.set, pod.name());
      look.progress.slots_with_retention = slot + 1;
    }
    return actions == 0;
  }

  // Whether it made the pod.
  bool fill(const Look& look, std::int64_t slot) const {
    const ControllerContext& context = look.context;
    const StatefulSet& set = look.set;
    const std::int64_t ordinal = set.first_ordinal + slot;
    const std::string name = cat(set.name(), '-', ordinal);
    if (context.objects().find<Pod>(set.ns, name)) {
      context.warnings.add(set.title(),
                           cat("it cannot make ", name, " while another pod has that name"));
      return false;
    }
    if (const auto claim = create_set_claims(context, set, name)) {
      context.memory.get<StatefulHistories>().sets_by_awaited_claim[*claim] = set.key;
      return false;
    }
    apply_claim_retention(context, set, name);
    // With no partition at all, Kubernetes takes the count of pods not yet updated for one.
    const bool is_held_back =
        slot < (set.lacks_partition ? look.current : set.partition.value_or(0));
    const std::string manifest =
        is_held_back
            ? stateful_pod(held_back_pod(look), set, look.progress.current_revision, name, ordinal)
            : stateful_pod(pod_from_template(set), set, look.latest, name, ordinal);
    return create_pod(context, set, manifest, look.wish());
  }

  static Json held_back_pod(const Look& look) {
    const StatefulProgress& progress = look.progress;
    if (progress.current_version) return pod_from_template(*progress.current_version);
    if (progress.current_example)
      return pod_like(look.context, *progress.current_example, look.set);
    look.context.warnings.add(
        look.set.title(),
        cat("no pod in the input shows the template of revision ", progress.current_revision,
            ", so its pods below the partition are made from the newest template"));
    return pod_from_template(look.set);
  }

  static bool remove_surplus(const Look& look) {
    if (!std::exchange(look.progress.surplus_has_retention, true)) {
      for (const auto& [ordinal, member] : look.surplus)
        apply_claim_retention(look.context, look.set, member->pod->name(), member->pod.get());
    }
    const auto down = std::ranges::count_if(
        look.surplus, [&](const auto& entry) { return !look.is_up(*entry.second); });
    for (const auto& [ordinal, member] : look.surplus) {
      // In order, a pod that is down may go only if no other is.
      if (look.set.ordered && !look.is_up(*member) && down > 1) return false;
      if (!member->pod->is_terminating()) delete_pod(look.context, *member->pod, look.wish());
      if (look.set.ordered) return false;
    }
    return true;
  }

  static void replace_outdated(const Look& look) {
    if (!look.set.partition) return;
    for (std::int64_t slot = look.set.replicas - 1; slot >= *look.set.partition; --slot) {
      const Brood::Member& member = *look.slots[slot];
      if (!member.pod->is_terminating() && look.revisions.revision_of(*member.pod) != look.latest) {
        delete_pod(look.context, *member.pod,
                   cat("StatefulSet ", look.set.name(), " rolls out a new template"));
        return;
      }
      if (!look.is_up(member)) return;
    }
  }
};

}  // namespace

const Controller& stateful_set_controller() {
  static const StatefulSetController controller;
  return controller;
}

}  // namespace schedscope
