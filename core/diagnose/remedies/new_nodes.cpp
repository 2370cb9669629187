// The remedy that adds nodes.

#include "api/amounts.h"
#include "api/devices.h"
#include "api/pod_group.h"
#include "api/storage.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/blockers/taints.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/pool_growth.h"
#include "diagnose/remedies/typos.h"
#include "sim/steps.h"

namespace schedscope {
namespace {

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

// More are written once, in a step that has `copies`.
constexpr int kMostNodesWrittenOut = 8;

std::vector<std::string> free_names(int count, const ObjectStore& objects) {
  std::vector<std::string> names;
  for (int number = 1; std::ssize(names) < count; ++number) {
    if (std::string name = cat("new-node-", number); !objects.find<Node>(name))
      names.push_back(std::move(name));
  }
  return names;
}

// A name that is free with any number.
std::string numbered_name(const ObjectStore& objects) {
  const ObjectStore::Table& nodes = objects.all(Node::kKind);
  for (std::string stem = "new-node-";; stem = cat("new-", stem)) {
    const auto next = nodes.lower_bound(stem);
    if (next == nodes.end() || !next->first.starts_with(stem)) return cat(stem, kCopyNumber);
  }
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
    for (Json& driver : copy(*drivers, name)["spec"]["drivers"])
      driver["nodeID"] = numbered_copy(name, 0);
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
  if (key.view().starts_with("kubernetes.io/") || key == kNodeGroupLabel || key == kZoneLabel ||
      key == kRegionLabel || key == kBetaZoneLabel || key == kBetaRegionLabel ||
      context.pod.spec->source.find(cat('"', key, '"')) != std::string::npos)
    return true;
  const auto [known, is_new] = context.notes.get<LabelsInUse>().by_key.try_emplace(key);
  if (is_new) known->second = is_named_by_a_rule(key, context.cluster);
  return known->second;
}

using Amounts = std::map<Symbol, std::int64_t, std::less<>>;

// The amounts that a node like the model must have more of, to hold the pod beside its DaemonSet
// pods. None at all if no such machine is sold, or the pod has misspelt a resource.
std::optional<Amounts> enlargement(const RemedyContext& context, const Node& model) {
  constexpr std::int64_t kGibibyte = 1 << 30;
  constexpr std::int64_t kMostUnits = 256;  // Cores, or devices.
  constexpr std::int64_t kMostGibibytes = 2048;

  Amounts larger;
  const PodRequest& request = context.pod.spec->request;
  const Resources allocatable = Resources::from(model.allocatable);
  const NodeInfo* running = context.cache().find_node(model.id);
  for (const auto& [resource, exact] : request.exact) {
    const std::int64_t own = request.total.get(resource);
    const std::int64_t needed =
        saturating_add(own, running ? requested_by_daemons(*running, resource) : 0);
    if (own <= 0 || needed <= allocatable.get(resource)) continue;
    const std::int64_t unit =
        resource == kCpu ? 1000 : (is_extended_resource(resource) ? 1 : kGibibyte);
    if (needed > unit * (unit == kGibibyte ? kMostGibibytes : kMostUnits)) return std::nullopt;
    if (intended_resource(resource, allocatable)) return std::nullopt;
    larger[resource] = (needed + unit - 1) / unit * unit;
  }
  return larger;
}

// A new node, as it differs from a model.
struct Draft {
  const Node* model;
  LabelPlan plan;
  Amounts larger;
  bool is_untainted = false;  // It lacks a taint that the model has for good.

  bool is_of_other_kind() const {
    return is_untainted || !larger.empty() || !plan.changes().empty();
  }
  int cost() const {
    return (is_untainted ? 25 : 0) + (larger.empty() ? 0 : 25) + 5 * plan.distance();
  }
};

bool passes(const Taint& taint, const RemedyContext& context) {
  return tells_of_state(taint) || context.cluster.surroundings().karpenter.is_startup_taint(taint);
}

// An instance type that the cluster has is what it is, and so is a pool, unless Karpenter's.
bool belies_a_label(const Draft& draft, const RemedyContext& context) {
  const Pool* pool = context.cluster.surroundings().pools.of(*draft.model);
  const bool has_fixed_pool = pool && pool->manager != Pool::Manager::Karpenter;
  if (has_fixed_pool && draft.is_of_other_kind() && draft.plan.is_demanded(pool->label) &&
      draft.plan.labels().find(pool->label) == pool->name)
    return true;
  const bool is_other_machine =
      !draft.larger.empty() ||
      std::ranges::any_of(draft.plan.changes(), is_platform_label, &Labels::Entry::first);
  return std::ranges::any_of(draft.plan.labels(), [&](const Labels::Entry& label) {
    const auto& [key, value] = label;
    if (!draft.plan.is_demanded(key)) return false;
    if (draft.model->labels.find(key) == value)
      return is_instance_type_key(key) && is_other_machine;
    const bool names_kind = is_instance_type_key(key) || (has_fixed_pool && key == pool->label);
    return names_kind && std::ranges::count(context.cache().column(key).values, value) > 0;
  });
}

std::optional<Draft> draft_like(const Node& model, const RemedyContext& context) {
  if (is_serverless(model)) return std::nullopt;
  auto plan = LabelPlan::of(model, context.pod, context.objects());
  auto larger = plan ? enlargement(context, model) : std::nullopt;
  if (!larger) return std::nullopt;
  Draft draft{&model, std::move(*plan), std::move(*larger),
              !std::ranges::all_of(barring_taints(context.pod, model),
                                   [&](const Taint& taint) { return passes(taint, context); })};
  if (belies_a_label(draft, context)) return std::nullopt;
  return draft;
}

// Like the context's node, unless some pool has a node that needs less change, or has room to grow.
std::optional<Draft> nearest_draft(const RemedyContext& context) {
  const auto hindrance = [&](const Draft& draft) {
    return 2 * draft.cost() + (has_unasked_windows(draft.plan.labels(), context.pod) ? 200 : 0) +
           (is_leaving(*draft.model) || is_at_its_maximum(*draft.model, context) ? 1 : 0);
  };
  std::optional<Draft> best = draft_like(*context.node.node, context);
  for (const Pool& pool : context.cluster.surroundings().pools.all()) {
    for (const NodeRef& model : pool.models) {
      if (best && hindrance(*best) == 0) return best;
      // The pod's own rules about zones may suit only the one that the context's node is in.
      if (best && best->plan.is_zone_bound() && !best->plan.is_moved() &&
          model->zone() != best->plan.zone())
        continue;
      auto draft = draft_like(*model, context);
      if (draft && (!best || hindrance(*draft) < hindrance(*best))) best = std::move(draft);
    }
  }
  return best;
}

Reason describe_nodes(const Draft& draft, int count, const RemedyContext& context) {
  const auto& [model, plan, larger, is_untainted] = draft;
  // What the new node has, and what the model has.
  const auto new_and_old = [&](Symbol resource) {
    const std::int64_t old = Resources::from(draft.model->allocatable).get(resource);
    return format_comparable(
        resource, {draft.larger.contains(resource) ? draft.larger.at(resource) : old, old});
  };
  Reason shape = Reason("Remedy.NodeShape")
                     .with("cpu", new_and_old(kCpu).back())
                     .with("memory", new_and_old(kMemory).back());
  if (!plan.zone().empty())
    shape = Reason("Remedy.NodeShapeInZone").with("shape", shape).with("zone", plan.zone());
  const bool has_other_type =
      std::ranges::any_of(plan.changes(), is_instance_type_key, &Labels::Entry::first);
  Reason nodes =
      Reason("Remedy.AddNodes").with("count", count).with("node", model->id).with("shape", shape);
  if (!context.cache().find_node(model->id))
    nodes = Reason("Remedy.AddNodesOfTemplate").with("count", count).with("shape", shape);
  if (is_untainted) nodes = Reason("Remedy.AddUntaintedNodes").with("nodes", nodes);
  if (has_other_type)
    nodes = Reason("Remedy.AddNodesOfOtherType").with("count", count).with("shape", shape);
  std::vector<std::string> labels;
  for (const auto& [key, value] : plan.changes()) labels.push_back(cat(key, '=', value));
  if (!labels.empty())
    nodes = Reason("Remedy.AddLabelledNodes").with("nodes", nodes).with("labels", labels);
  if (plan.needs_driver()) nodes = Reason("Remedy.AddNodesWithDriver").with("nodes", nodes);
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
  // A DaemonSet's pod is of use only on its own node.
  auto draft = is_daemon(context.pod) ? std::nullopt : nearest_draft(context);
  if (!draft) return std::nullopt;
  if (draft->is_of_other_kind()) draft->plan.forget_machine();
  const Node& model = *draft->model;
  const PodSpec& pod = *context.pod.spec;
  const std::vector<Taint> barring = barring_taints(context.pod, model);
  const auto is_dropped = [&](const Taint& taint) {
    return passes(taint, context) || std::ranges::count(barring, taint) > 0;
  };

  NewNodes added{{"add-node", cost::kPurchase + count - 1 + draft->cost()}};
  Remedy& remedy = added.remedy;
  // A node that is out of service may be of a kind that is being retired.
  remedy.cost += model.unschedulable || !barring.empty() ? 3 : 0;
  const NodeRef blocked = context.objects().find<Node>(report.name.view());
  const bool is_in_same_domains =
      draft->plan.distance() == 0 && model.zone() == context.node.node->zone();
  for (const Blocker& blocker : report.blockers) {
    if (is_in_same_domains && goes_by_shared_label(blocker.rejection, *blocked))
      added.inherited.push_back(blocker.rejection);
  }
  Json made = Json::array();
  Json status = only_fields(plain_manifest(model)["status"], "allocatable capacity");
  for (const auto& [resource, amount] : draft->larger) {
    for (Json& amounts : status) amounts[resource.str()] = format_amount(resource, amount);
  }
  if (!pod.required_features.empty()) status["declaredFeatures"] = features_for(pod, model);
  const bool are_many = count > kMostNodesWrittenOut;
  const std::vector<std::string> names = are_many ? std::vector{numbered_name(context.objects())}
                                                  : free_names(count, context.objects());
  for (const std::string& name : names) {
    add_driver_objects(context.objects(), model, name, made);
    Json labels = Json::object();
    for (const auto& [key, value] : draft->plan.labels()) {
      if (!marks_control_plane(key) && is_read(key, context))
        labels[key.str()] = value == model.id ? name : value.str();
    }
    labels[kHostnameLabel.str()] = name;
    made.push_back({{"apiVersion", "v1"},
                    {"kind", "Node"},
                    {"metadata", {{"name", name}, {"labels", labels}}},
                    {"spec", json_field("taints", taints_without(model, is_dropped))},
                    {"status", status}});
  }
  added.last = Symbol(numbered_copy(names.back(), count));
  remedy.steps.push_back(apply_step(std::move(made)));
  if (are_many) remedy.steps.back()["copies"] = count;

  remedy.summary = describe_nodes(*draft, count, context);
  if (const auto missing = model.undeclared(pod.required_features); !missing.empty()) {
    remedy.cost += 5;
    remedy.summary =
        Reason("Remedy.AddDeclaringNodes").with("nodes", remedy.summary).with("features", missing);
  }
  fit_to_platform(context,
                  {model, draft->plan, count, !draft->larger.empty(), draft->is_of_other_kind()},
                  remedy);
  return added;
}

}  // namespace schedscope
