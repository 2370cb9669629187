// The remedy that adds nodes.

#include "api/amounts.h"
#include "api/devices.h"
#include "api/pod_group.h"
#include "api/storage.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/blockers/taints.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/typos.h"
#include "diagnose/shell.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

bool names_a_place(Symbol key) {
  return key.view().ends_with("zone") || key.view().ends_with("region");
}

// The labels that a new node is given, beyond those of its model.
class LabelPlan {
 public:
  explicit LabelPlan(const Node& model) : labels(model.labels), model_(model.id) {}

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
      // A label that holds the node's own name, as a local disk's does, is true of no other.
      if (labels.find(wanted.key) == model_) return false;
      const Symbol value = wanted.values.empty() ? Symbol("true") : wanted.values.front();
      if (names_a_place(wanted.key)) move_to(value, labels.find(wanted.key));
      labels.set(wanted.key, value);
      changes.push_back(cat(wanted.key, '=', value));
    }
    return true;
  }

  bool satisfy_volumes(const RemedyContext& context) {
    for (const PodVolume& mount : context.pod.spec->volumes) {
      const auto claim = find_claim(context.objects(), context.pod, mount);
      if (!claim) continue;
      if (const auto volume = context.objects().find<PersistentVolume>(claim->volume_name)) {
        if (volume->node_affinity && !satisfy(*volume->node_affinity)) return false;
        for (const Symbol key : {kZoneLabel, kRegionLabel, kBetaZoneLabel, kBetaRegionLabel}) {
          const auto places = volume->labels.find(key);
          if (places && !satisfy({{key, Operator::In, split_zones(*places)}})) return false;
        }
      } else if (const auto made_by =
                     context.objects().find<StorageClass>(claim->storage_class.view())) {
        if (!made_by->allows(labels) && !satisfy(made_by->allowed_topologies)) return false;
      }
    }
    return true;
  }

  Labels labels;
  std::vector<std::string> changes;

 private:
  // A node is in one place, by whichever label that is told.
  void move_to(Symbol place, std::optional<Symbol> former) {
    const Labels before = labels;
    for (const auto& [key, value] : before) {
      if (names_a_place(key) && value == former) labels.set(key, place);
    }
  }

  Symbol model_;
};

// Whether a rule about domains would refuse a copy of the node, too. Only its hostname is new, and
// that attracts no pod.
bool goes_by_shared_label(const Rejection& rejection, const Node& node) {
  if (rejection.plugin != "InterPodAffinity" && rejection.plugin != "PodTopologySpread")
    return false;
  if (rejection.status.code != Code::Unschedulable) return true;
  const std::string_view domain = operand_of(rejection, "domain");
  const Symbol hostname = node.labels.find(kHostnameLabel).value_or(node.id);
  // A spread names a domain by its value, and an affinity term by its whole label.
  const auto is_hostname = [&](const Labels::Entry& label) {
    return label.second == hostname &&
           (domain == hostname.view() || domain == cat(label.first, '=', hostname));
  };
  return !domain.empty() && std::ranges::none_of(node.labels, is_hostname);
}

// What drivers would publish for a node like the model.
void add_driver_objects(const ObjectStore& objects, const Node& model, const std::string& name,
                        Json& made) {
  const auto copy = [&](const Object& object, const std::string& own_name) -> Json& {
    Json manifest = only_fields(plain_manifest(object), "apiVersion kind spec");
    manifest["metadata"] = {{"name", own_name}, {"uid", own_name}};
    return made.emplace_back(std::move(manifest));
  };
  if (const auto drivers = objects.find<CsiNode>(model.key)) {
    for (Json& driver : copy(*drivers, name)["spec"]["drivers"]) driver["nodeID"] = name;
  }
  objects.each<ResourceSlice>([&](const ResourceSlice& slice) {
    if (slice.reach.node_name != model.id) return;
    Json& spec = copy(slice, cat(name, '-', made.size()))["spec"];
    spec["nodeName"] = name;
    spec["pool"]["name"] = cat(name, '-', slice.pool);
  });
}

struct LabelsInUse {
  std::unordered_map<Symbol, bool> by_key;
};

bool is_named_by_a_rule(Symbol key, const LoadedCluster& cluster) {
  const std::string quoted = cat('"', key, '"');
  const auto names_it = [&](std::string_view json) {
    return json.find(quoted) != std::string_view::npos;
  };
  for (const Symbol kind :
       {StorageClass::kKind, PersistentVolume::kKind, CsiStorageCapacity::kKind,
        ResourceSlice::kKind, ResourceClaim::kKind, DaemonSet::kKind, PodGroup::kKind}) {
    for (const auto& [name, object] : cluster.objects().all(kind)) {
      if (names_it(*object->source)) return true;
    }
  }
  return names_it(cluster.settings()) ||
         std::ranges::any_of(cluster.waiting(),
                             [&](const PodRef& pod) { return names_it(pod->spec->source); }) ||
         std::ranges::any_of(cluster.world().scheduler().state().cache.pod_index().held_terms(),
                             [&](const auto& held) { return held.term->topology_key == key; });
}

// Other labels cannot change the proof, and may tell more of the cluster than the fix needs to.
bool is_read(Symbol key, const RemedyContext& context) {
  if (key.view().starts_with("kubernetes.io/") || key == kZoneLabel || key == kRegionLabel ||
      key == kBetaZoneLabel || key == kBetaRegionLabel ||
      context.pod.spec->source.find(cat('"', key, '"')) != std::string::npos)
    return true;
  const auto [known, is_new] = context.notes.get<LabelsInUse>().by_key.try_emplace(key);
  if (is_new) known->second = is_named_by_a_rule(key, context.cluster);
  return known->second;
}

// The amounts that a node like the model must have more of, to hold the pod beside its DaemonSet
// pods. None at all if no such machine is sold, or the pod has misspelt a resource.
std::optional<std::map<Symbol, std::int64_t, std::less<>>> enlargement(
    const RemedyContext& context) {
  constexpr std::int64_t kGibibyte = 1 << 30;
  constexpr std::int64_t kMostUnits = 256;  // Cores, or devices.
  constexpr std::int64_t kMostGibibytes = 2048;

  std::map<Symbol, std::int64_t, std::less<>> larger;
  const PodRequest& request = context.pod.spec->request;
  for (const auto& [resource, exact] : request.exact) {
    const std::int64_t own = request.total.get(resource);
    const std::int64_t needed = saturating_add(own, requested_by_daemons(context.node, resource));
    if (own <= 0 || needed <= context.node.allocatable.get(resource)) continue;
    const std::int64_t unit =
        resource == kCpu ? 1000 : (is_extended_resource(resource) ? 1 : kGibibyte);
    if (needed > unit * (unit == kGibibyte ? kMostGibibytes : kMostUnits)) return std::nullopt;
    if (intended_resource(resource, context.node.allocatable)) return std::nullopt;
    larger[resource] = (needed + unit - 1) / unit * unit;
  }
  return larger;
}

Reason describe_nodes(const NodeInfo& model, int count, const LabelPlan& plan, bool is_untainted,
                      const std::map<Symbol, std::int64_t, std::less<>>& larger) {
  // What the new node has, and what the model has.
  const auto new_and_old = [&](Symbol resource) {
    const std::int64_t old = model.allocatable.get(resource);
    return format_comparable(resource,
                             {larger.contains(resource) ? larger.at(resource) : old, old});
  };
  const Symbol zone = plan.labels.find(kZoneLabel).value_or(model.node->zone());
  Reason shape = Reason("Remedy.NodeShape")
                     .with("cpu", new_and_old(kCpu).back())
                     .with("memory", new_and_old(kMemory).back());
  if (!zone.empty())
    shape = Reason("Remedy.NodeShapeInZone").with("shape", shape).with("zone", zone);
  Reason nodes =
      Reason("Remedy.AddNodes").with("count", count).with("node", model.name).with("shape", shape);
  if (is_untainted) nodes = Reason("Remedy.AddUntaintedNodes").with("nodes", nodes);
  if (!plan.changes.empty())
    nodes = Reason("Remedy.AddLabelledNodes").with("nodes", nodes).with("labels", plan.changes);
  if (larger.empty()) return nodes;
  std::vector<std::string> larger_amounts;
  larger_amounts.reserve(larger.size());
  for (const auto& [resource, amount] : larger)
    larger_amounts.push_back(cat(new_and_old(resource).front(), ' ', resource));
  return Reason("Remedy.AddLargerNodes")
      .with("nodes", nodes)
      .with("amounts", all_of_these(larger_amounts));
}

}  // namespace

std::optional<NewNodes> add_nodes(const RemedyContext& context, const NodeReport& report,
                                  int count) {
  const Node& model = *context.node.node;
  const PodSpec& pod = *context.pod.spec;
  // A DaemonSet's pod is of use only on its own node.
  if (is_daemon(context.pod)) return std::nullopt;
  LabelPlan plan(model);
  if (!plan.satisfy(equality_requirements(pod.node_selector)) ||
      (pod.node_affinity.required && !plan.satisfy(*pod.node_affinity.required)) ||
      !plan.satisfy_volumes(context)) {
    return std::nullopt;
  }
  const auto larger = enlargement(context);
  if (!larger) return std::nullopt;
  const std::vector<Taint> barring = barring_taints(context.pod, model);
  const auto is_dropped = [&](const Taint& taint) {
    return tells_of_state(taint) || std::ranges::count(barring, taint) > 0;
  };
  const bool is_untainted = !std::ranges::all_of(barring, tells_of_state);

  NewNodes added{{"add-node", cost::kPurchase + count - 1 + (is_untainted ? 25 : 0) +
                                  (larger->empty() ? 0 : 25) +
                                  5 * static_cast<int>(plan.changes.size())}};
  Remedy& remedy = added.remedy;
  // A node that is out of service may be of a kind that is being retired.
  remedy.cost += model.unschedulable || !barring.empty() ? 3 : 0;
  const Node& blocked = *context.objects().find<Node>(report.name.view());
  for (const Blocker& blocker : report.blockers) {
    if (plan.changes.empty() && goes_by_shared_label(blocker.rejection, blocked))
      added.inherited.push_back(blocker.rejection);
  }
  Json made = Json::array();
  Json status = only_fields(plain_manifest(model)["status"], "allocatable capacity");
  for (const auto& [resource, amount] : *larger) {
    for (Json& amounts : status) amounts[resource.str()] = format_amount(resource, amount);
  }
  if (!pod.required_features.empty()) status["declaredFeatures"] = features_for(pod, model);
  for (int number = 1, left = count; left > 0; ++number) {
    const std::string name = cat("new-node-", number);
    if (context.objects().find<Node>(name)) continue;
    --left;
    add_driver_objects(context.objects(), model, name, made);
    Json labels = Json::object();
    for (const auto& [key, value] : plan.labels) {
      if (!marks_control_plane(key) && is_read(key, context))
        labels[key.str()] = value == model.id ? name : value.str();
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

  remedy.summary = describe_nodes(context.node, count, plan, is_untainted, *larger);
  if (const auto missing = model.undeclared(pod.required_features); !missing.empty()) {
    remedy.cost += 5;
    remedy.summary =
        Reason("Remedy.AddDeclaringNodes").with("nodes", remedy.summary).with("features", missing);
  }
  remedy.commands = {
      shell_comment(in_english(Reason("Remedy.AddNodesByHand").with("count", count))),
      cat("kubectl get ", kubectl_target("node", {}, model.key), " --show-labels")};
  return added;
}

}  // namespace schedscope
