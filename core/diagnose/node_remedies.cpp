// Remedies that change a node, get past its taints, or add one.

#include "api/devices.h"
#include "api/storage.h"
#include "diagnose/manifests.h"
#include "diagnose/remedy.h"
#include "diagnose/survey.h"
#include "diagnose/taints.h"
#include "diagnose/wording.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

template <class Drops>
Json taints_without(const Node& node, const Drops& drops) {
  Json kept = Json::array();
  for (const Taint& taint : node.taints) {
    if (drops(taint)) continue;
    Json& entry =
        kept.emplace_back(Json{{"key", taint.key.view()}, {"effect", name_of(taint.effect)}});
    if (!taint.value.empty()) entry["value"] = taint.value.view();
  }
  return kept;
}

Remedy tolerate(const Scene& scene, const std::vector<Taint>& taints) {
  Remedy remedy{"add-toleration", cost::kSlip};
  Json tolerations = json_at(scene.spec, {"tolerations"});
  std::vector<std::string> names;
  for (const Taint& taint : taints) {
    Json& added = tolerations.emplace_back(
        Json{{"key", taint.key.view()}, {"effect", name_of(taint.effect)}});
    added["operator"] = taint.value.empty() ? "Exists" : "Equal";
    if (!taint.value.empty()) added["value"] = taint.value.view();
    names.push_back(taint.text());
    // A toleration that only misses the value or the effect shows that the node was meant.
    const bool was_meant =
        !tells_of_state(taint) && !marks_control_plane(taint.key) &&
        std::ranges::any_of(scene.pod.spec->tolerations, [&](const Toleration& own) {
          const std::string_view value = taint.value.view();
          return own.key == taint.key &&
                 (!own.value || closest_word(own.value->view(), {&value, 1}));
        });
    if (remedy.guard.empty() && !was_meant) remedy.guard = guard_of(taint, scene.pod);
  }
  remedy.summary = cat("tolerate ", join(names, " and "));
  remedy.pod_patch = json_field("tolerations", std::move(tolerations));
  remedy.in_place = true;
  return remedy;
}

Remedy repair(const Node& node, const std::vector<Taint>& taints) {
  std::vector<Symbol> keys;
  for (const Taint& taint : taints) {
    if (std::ranges::count(keys, taint.key) == 0) keys.push_back(taint.key);
  }
  Remedy remedy{"repair-node", cost::kEviction,
                cat("repair ", node.id, ", which is marked ", join(keys, " and "))};
  remedy.commands = {
      shell_comment("Mend the cause. The taint goes by itself, so do not remove it by hand."),
      cat("kubectl describe ", kubectl_target("node", {}, node.key))};
  const auto is_gone = [&](const Taint& taint) { return std::ranges::count(keys, taint.key) > 0; };
  remedy.steps.push_back(
      patch_step(node, json_field("spec", json_field("taints", taints_without(node, is_gone)))));
  return remedy;
}

// The labels that a new node is given, beyond those of its model.
class LabelPlan {
 public:
  explicit LabelPlan(const Node& model) : labels(model.labels) {}

  // False if no label could satisfy it.
  bool satisfy(const NodeSelector& selector) {
    if (selector.matches({}, labels)) return true;
    return std::ranges::any_of(selector.terms, [&](const NodeSelectorTerm& term) {
      LabelPlan trial = *this;
      if (!term.can_match() || !term.accepts_name({}) || !trial.satisfy(term.labels)) return false;
      *this = std::move(trial);
      return true;
    });
  }

  bool satisfy(const std::vector<Requirement>& requirements) {
    for (const Requirement& wanted : requirements) {
      if (wanted.key == kHostnameLabel && wanted.op == Operator::In) return false;
      if (wanted.matches(labels)) continue;
      if (marks_control_plane(wanted.key) ||
          (wanted.op != Operator::In && wanted.op != Operator::Exists))
        return false;
      const Symbol value = wanted.values.empty() ? Symbol("true") : wanted.values.front();
      labels.set(wanted.key, value);
      changes.push_back(cat(wanted.key, '=', value));
    }
    return true;
  }

  bool satisfy_volumes(const Scene& scene) {
    for (const PodVolume& mount : scene.pod.spec->volumes) {
      const auto claim = find_claim(scene.objects(), scene.pod, mount);
      if (!claim) continue;
      if (const auto volume = scene.objects().find<PersistentVolume>(claim->volume_name)) {
        if (volume->node_affinity && !satisfy(*volume->node_affinity)) return false;
        for (const Symbol key : {kZoneLabel, kRegionLabel, kBetaZoneLabel, kBetaRegionLabel}) {
          const auto places = volume->labels.find(key);
          if (places && !satisfy({{key, Operator::In, split_zones(*places)}})) return false;
        }
      } else if (const auto made_by =
                     scene.objects().find<StorageClass>(claim->storage_class.view())) {
        if (!made_by->allows(labels) && !satisfy(made_by->allowed_topologies)) return false;
      }
    }
    return true;
  }

  Labels labels;
  std::vector<std::string> changes;
};

// Whether a rule about domains would refuse a copy of the node, too. Only its hostname is new, and
// that attracts no pod.
bool goes_by_shared_label(const Rejection& rejection, const Node& node) {
  if (rejection.plugin != "InterPodAffinity" && rejection.plugin != "PodTopologySpread")
    return false;
  if (rejection.status.code != Code::Unschedulable) return true;
  const std::string_view domain = split(operand_of(rejection, "domain"), "=").back();
  return !domain.empty() && domain != node.labels.find(kHostnameLabel).value_or(node.id).view();
}

// What drivers would publish for a node like the model.
void add_driver_objects(const ObjectStore& objects, const Node& model, const std::string& name,
                        Json& made) {
  const auto copy = [&](const Object& object, const std::string& own_name) -> Json& {
    Json manifest = only_fields(without_annotations(object), "apiVersion kind spec");
    manifest["metadata"] = {{"name", own_name}, {"uid", own_name}};
    return made.emplace_back(std::move(manifest));
  };
  if (const auto drivers = objects.find<CsiNode>(model.key)) {
    for (Json& driver : copy(*drivers, name)["spec"]["drivers"]) driver["nodeID"] = name;
  }
  objects.each<ResourceSlice>([&](const ResourceSlice& slice) {
    if (slice.node_name != model.id) return;
    Json& spec = copy(slice, cat(name, '-', made.size()))["spec"];
    spec["nodeName"] = name;
    spec["pool"]["name"] = cat(name, '-', slice.pool);
  });
}

}  // namespace

void uncordon(const Scene& scene, Remedies& out) {
  const Node& node = *scene.node.node;
  Remedy remedy{"uncordon", cost::kOperation, cat("uncordon ", node.id)};
  remedy.side_effects = {
      "Someone cordoned it, perhaps to repair or retire it. Find out why first."};
  remedy.commands = {
      cat("kubectl uncordon ", node.key.starts_with('-') ? "-- " : "", shell_word(node.key))};
  Json spec = json_field("unschedulable", false);
  const auto mirrors_cordon = [](const Taint& taint) { return taint.key == kUnschedulableTaint; };
  if (std::ranges::any_of(node.taints, mirrors_cordon))
    spec["taints"] = taints_without(node, mirrors_cordon);
  remedy.steps.push_back(patch_step(node, json_field("spec", std::move(spec))));
  if (std::ranges::all_of(barring_taints(scene.pod, node), mirrors_cordon))
    remedy.also_clears = {Symbol("TaintToleration")};
  out.push_back(std::move(remedy));
}

void get_past_taints(const Scene& scene, Remedies& out) {
  const Node& node = *scene.node.node;
  std::vector<Taint> taints = barring_taints(scene.pod, node);
  // Uncordoning takes this one away.
  if (node.unschedulable)
    std::erase_if(taints, [](const Taint& taint) { return taint.key == kUnschedulableTaint; });
  if (taints.empty()) return;
  if (std::ranges::all_of(taints, tells_of_state)) {
    if (!node.unschedulable) out.push_back(repair(node, taints));
  } else {
    out.push_back(tolerate(scene, taints));
  }
}

std::optional<NewNodes> add_nodes(const Scene& scene, const NodeReport& report, int count) {
  const Node& model = *scene.node.node;
  const PodSpec& pod = *scene.pod.spec;
  LabelPlan plan(model);
  if (!plan.satisfy(equality_requirements(pod.node_selector)) ||
      (pod.node_affinity.required && !plan.satisfy(*pod.node_affinity.required)) ||
      !plan.satisfy_volumes(scene)) {
    return std::nullopt;
  }
  const std::vector<Taint> barring = barring_taints(scene.pod, model);
  const auto is_dropped = [&](const Taint& taint) {
    return tells_of_state(taint) || std::ranges::count(barring, taint) > 0;
  };
  const bool is_untainted = !std::ranges::all_of(barring, tells_of_state);

  NewNodes added{{"add-node", cost::kPurchase + count - 1 + (is_untainted ? 25 : 0) +
                                  5 * static_cast<int>(plan.changes.size())}};
  Remedy& remedy = added.remedy;
  // A node that is out of service may be of a kind that is being retired.
  remedy.cost += model.unschedulable || !barring.empty() ? 3 : 0;
  const Node& blocked = *scene.objects().find<Node>(report.name.view());
  for (const Blocker& blocker : report.blockers) {
    if (plan.changes.empty() && goes_by_shared_label(blocker.rejection, blocked))
      added.inherited.push_back(blocker.rejection);
  }
  Json made = Json::array();
  const Json status = only_fields(without_annotations(model)["status"], "allocatable capacity");
  for (int number = 1, left = count; left > 0; ++number) {
    const std::string name = cat("new-node-", number);
    if (scene.objects().find<Node>(name)) continue;
    --left;
    add_driver_objects(scene.objects(), model, name, made);
    Json labels = Json::object();
    for (const auto& [key, value] : plan.labels) {
      if (!marks_control_plane(key)) labels[key.str()] = value == model.id ? name : value.str();
    }
    labels[kHostnameLabel.str()] = name;
    made.push_back({{"apiVersion", "v1"},
                    {"kind", "Node"},
                    {"metadata", {{"name", name}, {"labels", labels}}},
                    {"spec", json_field("taints", taints_without(model, is_dropped))},
                    {"status", status}});
    added.last = Symbol(name);
  }
  remedy.steps.push_back(apply_step(std::move(made)));

  const Resources& size = scene.node.allocatable;
  std::string shape = cat(format_amount(kCpu, size.milli_cpu), " cpu, ",
                          saturating_add(size.memory, 1 << 29) >> 30, " GiB");
  const Symbol zone = plan.labels.find(kZoneLabel).value_or(model.zone());
  if (!zone.empty()) shape += cat(", in ", zone);
  remedy.summary = cat("add ", count == 1 ? "a node" : counted(count, "node"), " like ", model.id,
                       " (", shape, ')');
  if (is_untainted) remedy.summary += " without its taints";
  if (!plan.changes.empty()) remedy.summary += cat(" with ", join(plan.changes, ", "));
  remedy.commands = {shell_comment(cat("With your cloud provider or autoscaler, add ",
                                       counted(count, "node"), " like this one:")),
                     cat("kubectl get ", kubectl_target("node", {}, model.key), " --show-labels")};
  return added;
}

}  // namespace schedscope
