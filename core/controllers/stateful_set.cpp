#include <nlohmann/json.hpp>

#include "api/storage.h"
#include "controllers/pod_owner.h"
#include "controllers/revisions.h"
#include "controllers/workloads.h"

namespace schedscope {
namespace {

// By uid: each set as it was when all its pods were last up to date. Pods below the partition are
// made from that.
struct SettledStatefulSets {
  std::map<Uid, std::shared_ptr<const StatefulSet>> versions;
};

std::optional<std::int64_t> ordinal_of(const Workload& set, const Pod& pod) {
  const std::string_view key = pod.key;
  if (key.size() <= set.key.size() + 1 || !key.starts_with(set.key) || key[set.key.size()] != '-')
    return std::nullopt;
  const auto ordinal = parse_integer(key.substr(set.key.size() + 1));
  return ordinal >= 0 ? ordinal : std::nullopt;
}

std::string claim_name_for(std::string_view claim_template, std::string_view pod_name) {
  return cat(claim_template, '-', pod_name);
}

void create_set_claims(const ControllerContext& context, const StatefulSet& set,
                       std::string_view pod_name) {
  if (set.claim_templates.empty()) return;
  Json spec = std::move(parse_json(*set.source)["spec"]);
  for (Json& claim : spec["volumeClaimTemplates"]) {
    Json& metadata = claim["metadata"];
    const std::string name = claim_name_for(metadata["name"].get<std::string>(), pod_name);
    if (context.objects().find<PersistentVolumeClaim>(set.ns, name)) continue;
    claim.erase("status");
    claim["apiVersion"] = "v1";
    claim["kind"] = "PersistentVolumeClaim";
    metadata["name"] = name;
    metadata["namespace"] = set.ns.view();
    for (const auto& [key, value] : spec["selector"]["matchLabels"].items())
      metadata["labels"][key] = value;
    if (set.claims_go_with_set) metadata["ownerReferences"] = Json::array({owner_reference(set)});
    context.api.apply(
        context.because(cat("StatefulSet ", set.name(), " needs a volume for ", pod_name)),
        json_text(claim));
  }
}

std::string stateful_pod(const StatefulSet& version, Symbol revision, const std::string& name,
                         std::int64_t ordinal) {
  Json pod = pod_from_template(version);
  pod["metadata"]["name"] = name;
  Json& labels = pod["metadata"]["labels"];
  labels[kRevisionLabel.str()] = revision.view();
  labels["statefulset.kubernetes.io/pod-name"] = name;
  labels["apps.kubernetes.io/pod-index"] = cat(ordinal);
  if (version.claim_templates.empty()) return json_text(pod);

  Json volumes = Json::array();
  for (const std::string& claim_template : version.claim_templates) {
    Json& volume = volumes.emplace_back();
    volume["name"] = claim_template;
    volume["persistentVolumeClaim"]["claimName"] = claim_name_for(claim_template, name);
  }
  for (Json& volume : pod["spec"]["volumes"]) {
    if (std::ranges::count(version.claim_templates, volume.value("name", "")) == 0)
      volumes.push_back(volume);
  }
  pod["spec"]["volumes"] = std::move(volumes);
  return json_text(pod);
}

class StatefulSetController : public PodOwner {
 public:
  StatefulSetController() : PodOwner(StatefulSet::kKind) {}

  void observe(const ControllerContext& context, const Change& change) const override {
    PodOwner::observe(context, change);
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
    const StatefulSet& settled;
    Revisions revisions;
    // From the first ordinal; null where a pod is missing.
    std::vector<const Brood::Member*> slots;
    std::map<std::int64_t, const Brood::Member*, std::greater<>> surplus;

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
    const auto count_of = [&](Symbol revision) -> std::int64_t {
      return std::ranges::count_if(brood.members(), [&](const auto& entry) {
        return is_active(*entry.second.pod) && revisions.is_of(*entry.second.pod, revision);
      });
    };
    const std::int64_t updated = count_of(latest);
    auto& settled = context.memory.get<SettledStatefulSets>().versions[set->uid];
    if (!settled || (updated == set->replicas && brood.ready() == updated)) settled = set;

    Look look{context, *set, *settled, revisions};
    look.slots.resize(set->replicas);
    for (const auto& [uid, member] : brood.members()) {
      const auto ordinal = ordinal_of(*set, *member.pod);
      if (!ordinal) continue;
      const std::int64_t slot = *ordinal - set->first_ordinal;
      (slot >= 0 && slot < set->replicas ? look.slots[slot] : look.surplus[*ordinal]) = &member;
    }
    if (fill_slots(look) && remove_surplus(look)) replace_outdated(look);

    const Symbol former = revisions.name_of(*settled);
    report_status(context, *set,
                  {{{"replicas", std::ssize(brood.members())},
                    {"readyReplicas", brood.ready()},
                    {"availableReplicas", brood.available(context.now, set->min_ready)},
                    {"currentReplicas", former == latest ? updated : count_of(former)},
                    {"updatedReplicas", updated}},
                   {},
                   {{"currentRevision", former.str()}, {"updateRevision", latest.str()}}});
  }

  // This and the next tell whether the following stage may go ahead.
  bool fill_slots(const Look& look) const {
    std::int64_t actions = 0;
    for (std::size_t slot = 0; slot < look.slots.size() && actions < kBurst; ++slot) {
      const Brood::Member* member = look.slots[slot];
      if (!member) {
        if (!fill(look, static_cast<std::int64_t>(slot))) return false;
        ++actions;
      } else if (member->pod->is_finished() && !member->pod->is_terminating()) {
        delete_pod(look.context, *member->pod,
                   cat("StatefulSet ", look.set.name(), " replaces a pod that ended"));
        ++actions;
      }
      if (look.set.ordered && (!member || !look.is_up(*member))) return false;
    }
    return actions == 0;
  }

  bool fill(const Look& look, std::int64_t slot) const {
    const StatefulSet& set = look.set;
    const std::int64_t ordinal = set.first_ordinal + slot;
    const std::string name = cat(set.name(), '-', ordinal);
    if (look.context.objects().find<Pod>(set.ns, name)) {
      look.context.warnings.add(set.title(),
                                cat("it cannot make ", name, " while another pod has that name"));
      return false;
    }
    create_set_claims(look.context, set, name);
    const StatefulSet& version = slot < set.partition.value_or(0) ? look.settled : set;
    return create_pod(look.context, set,
                      stateful_pod(version, look.revisions.name_of(version), name, ordinal),
                      look.wish());
  }

  static bool remove_surplus(const Look& look) {
    for (const auto& [ordinal, member] : look.surplus) {
      const Pod& pod = *member->pod;
      if (!pod.is_terminating()) {
        if (look.set.claims_go_when_scaled) hand_claims_to(look, pod);
        delete_pod(look.context, pod, look.wish());
      }
      if (look.set.ordered) return false;
    }
    return true;
  }

  // They are then collected once the pod has gone.
  static void hand_claims_to(const Look& look, const Pod& pod) {
    for (const std::string& claim_template : look.set.claim_templates) {
      const ObjectRef claim = look.context.objects().find<PersistentVolumeClaim>(
          pod.ns, claim_name_for(claim_template, pod.name()));
      if (claim)
        set_owner(
            look.context, *claim, &pod,
            cat("StatefulSet ", look.set.name(), " keeps no claim of a pod that it scales away"));
    }
  }

  static void replace_outdated(const Look& look) {
    if (!look.set.partition) return;
    const Symbol latest = look.revisions.name_of(look.set);
    for (std::int64_t slot = look.set.replicas - 1; slot >= *look.set.partition; --slot) {
      const Brood::Member& member = *look.slots[slot];
      if (!member.pod->is_terminating() && !look.revisions.is_of(*member.pod, latest)) {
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
