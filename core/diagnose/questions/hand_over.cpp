#include "diagnose/questions/hand_over.h"

#include <nlohmann/json.hpp>

#include "api/claim_patches.h"
#include "api/devices.h"
#include "api/storage.h"
#include "cluster/device_inventory.h"
#include "diagnose/blockers/gaps.h"
#include "diagnose/blockers/group_standing.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/listed_fields.h"
#include "diagnose/manifests.h"
#include "diagnose/questions/aliases.h"
#include "manifest/render.h"
#include "plugins/devices/pod_claims.h"
#include "plugins/spread_rules.h"
#include "plugins/volumes/volume_reservations.h"

namespace schedscope {
namespace {

// Which plugins refuse together, on some node or on all.
std::set<std::string> symptoms_of(const Survey& survey) {
  std::set<std::string> symptoms;
  for (const Rejection& refusal : survey.pod_blockers) symptoms.insert(refusal.plugin.str());
  for (const LikeNodes& group : survey.groups) {
    std::string plugins;
    for (const Blocker& blocker : group.nearest().blockers)
      plugins += cat(' ', blocker.rejection.plugin);
    symptoms.insert(std::move(plugins));
  }
  return symptoms;
}

// Whether `other` is more to the pod than the resources that it takes.
bool bears_on(const Pod& other, const Pod& pod) {
  const PodSpec& own = *pod.spec;
  const PodSpec& its = *other.spec;
  const auto selects = [](const auto& rules, const Pod& target) {
    return std::ranges::any_of(
        rules, [&](const auto& rule) { return rule.selector.matches(target.labels); });
  };
  return (!own.pod_group.empty() && own.pod_group == its.pod_group) ||
         selects(own.affinity_terms, other) || selects(own.spread, other) ||
         selects(its.affinity_terms, pod) || first_clash(own.host_ports, its.host_ports) ||
         (!own.volumes.empty() && !its.volumes.empty()) ||
         (!own.resource_claims.empty() && !its.resource_claims.empty()) || other.is_terminating();
}

// What the scheduler has promised to other pods at Reserve, and no object shows until PreBind. The
// scheduler of a hand-over starts afresh, so it must find this in the objects.
struct Reservations {
  VolumeReservations volumes;
  std::map<Uid, DeviceInventory::Promise> devices;

  const Allocation* allocation_of(const ResourceClaim& claim) const {
    if (claim.status.allocation) return &*claim.status.allocation;
    const auto promise = devices.find(claim.uid);
    return promise == devices.end() ? nullptr : &promise->second.allocation;
  }

  void write_into(Json& manifest, const Object& object) const {
    if (const auto* claim = as<PersistentVolumeClaim>(&object)) {
      if (const auto node = volumes.selected_node(*claim))
        manifest["metadata"]["annotations"][std::string(kSelectedNode)] = *node;
    } else if (const auto* volume = as<PersistentVolume>(&object)) {
      const ClaimReference* holder = volumes.claim_of(*volume);
      if (!holder || volume->claim_ref) return;
      const auto key = split(holder->key, "/");
      manifest["spec"]["claimRef"] = {{"namespace", key.front()}, {"name", key.back()}};
    } else if (const auto* request = as<ResourceClaim>(&object)) {
      if (const Allocation* allocation = allocation_of(*request))
        manifest["status"]["allocation"] = parse_json(allocation_json(*allocation));
    }
  }
};

Reservations reservations_in(Sandbox& sandbox) {
  Reservations found;
  sandbox.consult([&](Handle& handle) {
    found = {handle.state.plugin_state.get<VolumeReservations>(),
             handle.state.plugin_state.get<DeviceInventory>().pending};
  });
  return found;
}

class Excerpt {
 public:
  // Pods that are nominated to a node wait for it too, or else are taken to have got there.
  enum class Rivals : std::uint8_t { Waiting, Placed };

  Excerpt(const World& world, const Reservations& reserved, const Pod& pod, Rivals rivals)
      : world_(world), objects_(world.objects()), reserved_(reserved), pod_(pod), rivals_(rivals) {}

  // Gives `scenario` its cluster, and returns the pod's key there.
  std::string write(const std::set<Symbol, std::less<>>& nodes, Json& scenario) {
    const std::string name = aliases_.alias_of(std::string(pod_.name()), "pending");
    for (const Symbol node : nodes) aliases_.alias_of(node.str(), "node");
    // A class keeps its name if that is part of the name of a resource.
    objects_.each<DeviceClass>([&](const DeviceClass& each) {
      if (pod_.spec->request.exact.find(each.implicit_resource()))
        aliases_.derive(each.key, each.key);
    });
    if (scenario.contains("scheduler")) add_configuration(scenario["scheduler"]);
    for (const Symbol node : nodes) add_node(*world_.scheduler().state().cache.find_node(node));
    add_pod(pod_);
    add_group();
    for (Json& manifest : manifests_) {
      manifest = listed_fields(manifest, manifest["kind"].get<std::string>());
      aliases_.replace_in(manifest);
    }
    scenario["cluster"] = std::move(manifests_);
    return cat(aliases_.alias_of(pod_.ns.str()), '/', name);
  }

 private:
  void add(const ObjectRef& object, std::string_view fields) {
    if (!object || !added_.insert(object->uid).second) return;
    aliases_.alias_of(std::string(object->name()), lower_case(object->kind.view()));
    Json manifest = only_fields(render(*object), cat("apiVersion kind metadata ", fields));
    reserved_.write_into(manifest, *object);
    Json& metadata = manifest["metadata"];
    // Of owners, scheduling asks only whether a claim is its pod's own.
    Json owners;
    for (const Json& owner : metadata["ownerReferences"]) {
      if (owner["kind"] == "Pod") owners.push_back(owner);
    }
    metadata = only_fields(metadata, "name namespace uid labels annotations deletionTimestamp");
    metadata["ownerReferences"] = std::move(owners);
    manifests_.push_back(std::move(manifest));
  }

  // The names of plugins and resources stay. What refers to the cluster follows its aliases.
  void add_configuration(Json& configuration) {
    configuration = listed_fields(configuration, "KubeSchedulerConfiguration");
    configuration.erase("metadata");
    if (!configuration.contains("profiles")) return;
    for (Json& profile : configuration["profiles"]) {
      if (profile.contains("schedulerName")) aliases_.replace_in(profile["schedulerName"]);
      Json configs = Json::array();
      for (Json& config : profile["pluginConfig"]) {
        Json& args = config["args"];
        for (const char* key : {"apiVersion", "kind"}) {
          if (args.contains(key)) args.erase(key);
        }
        for (const char* key : {"addedAffinity", "defaultConstraints"}) {
          if (args.contains(key)) aliases_.replace_in(args[key]);
        }
        if (args.contains("defaultConstraints")) add_peers();
        if (!args.empty()) configs.push_back(config);
      }
      profile["pluginConfig"] = std::move(configs);
    }
  }

  // A Service stands for all that select the pod's peers for the default spread constraints.
  void add_peers() {
    const std::vector<SpreadConstraint> any_rule{{.is_hard = true}};
    if (!pod_.spec->spread.empty() || !peers_.is_absent()) return;
    const auto rules = effective_constraints(pod_, true, any_rule, objects_);
    if (rules.empty()) return;
    peers_ = rules.front().selector;
    Json selector = Json::object();
    for (const Requirement& each : peers_.requirements()) {
      if (const auto value = pod_.labels.find(each.key)) selector[each.key.str()] = value->view();
    }
    const std::string name = cat("peers ", manifests_.size());
    aliases_.alias_of(name, "peers");
    manifests_.push_back(
        {{"apiVersion", "v1"},
         {"kind", "Service"},
         {"metadata", {{"name", name}, {"namespace", pod_.ns.view()}, {"uid", name}}},
         {"spec", {{"selector", selector}}}});
  }

  void add_node(const NodeInfo& node) {
    if (!node.node->zone().empty()) aliases_.alias_of(node.node->zone().str(), "zone");
    Json manifest = render(*node.node);
    manifest["metadata"] = only_fields(manifest["metadata"], "name labels uid");
    manifest["spec"] = only_fields(manifest["spec"], "unschedulable taints");
    for (Json& taint : manifest["spec"]["taints"]) taint.erase("timeAdded");
    manifest["spec"] = only_fields(manifest["spec"], "unschedulable taints");
    manifest["status"] = only_fields(manifest["status"], "allocatable");
    for (const Symbol feature : pod_.spec->required_features) {
      if (node.node->undeclared({feature}).empty())
        manifest["status"]["declaredFeatures"].push_back(feature.view());
    }

    // The pods that only take up room become one that could be preempted, and one that could not.
    std::array<std::vector<const Pod*>, 2> merged;
    std::vector<const Pod*> kept;
    for (const PodRef& other : node.pods) {
      (bears_on(*other, pod_) || is_peer(*other)
           ? kept
           : merged.at(other->priority() < pod_.priority() ? 0 : 1))
          .push_back(other.get());
    }
    std::int64_t slots = node.allocatable.pods;
    for (const auto& pods : merged) slots -= std::max<std::int64_t>(std::ssize(pods) - 1, 0);
    manifest["status"]["allocatable"]["pods"] = cat(std::max<std::int64_t>(slots, 0));
    manifests_.push_back(std::move(manifest));
    for (const PodRef& rival : world_.scheduler().state().nominator.pods_on(node.name)) {
      if (rival->uid != pod_.uid && rival->priority() >= pod_.priority())
        kept.push_back(rival.get());
    }
    for (const Pod* other : kept) add_pod(*other);
    for (const auto& pods : merged) add_merged_pod(node.name, pods);

    if (!pod_.spec->volumes.empty()) add_attachments(node.name);
    if (!asks_for_devices(pod_, world_.scheduler().state())) return;
    for (const Symbol kind : {DeviceClass::kKind, DeviceTaintRule::kKind}) {
      for (const auto& [key, object] : objects_.all(kind)) add(object, "spec");
    }
    add_device_pools(node.name);
    // A claim holds its devices whether or not a pod uses it.
    for (const auto& [key, object] : objects_.all(ResourceClaim::kKind)) {
      const Allocation* allocation = reserved_.allocation_of(*as<ResourceClaim>(object));
      if (!allocation ||
          (allocation->nodes && !allocation->nodes->matches(node.name, node.node->labels)))
        continue;
      add_namespace(object->ns);
      add(object, "spec status");
    }
  }

  // The PodGroup, and the other members that wait.
  void add_group() {
    const Symbol key = pod_.spec->pod_group;
    for (const auto& [uid, member] : world_.scheduler().state().pod_groups.members(key)) {
      if (!member->is_assigned()) add_pod(*member);
    }
    const ObjectRef group = objects_.find(PodGroup::kKind, key.view());
    if (!group) return;
    add(group, "spec");
    Json& spec = manifests_.back()["spec"];
    spec = only_fields(spec, "schedulingPolicy schedulingConstraints priority");
  }

  // Each as a whole, since a pool that lacks a slice may be passed over.
  void add_device_pools(Symbol node) {
    std::set<std::pair<Symbol, Symbol>> pools;
    objects_.each<ResourceSlice>([&](const ResourceSlice& slice) {
      const Symbol own = slice.reach.node_name;
      if (own.empty() || own == node) pools.emplace(slice.driver, slice.pool);
    });
    for (const auto& [key, object] : objects_.all(ResourceSlice::kKind)) {
      const ResourceSlice& slice = *as<ResourceSlice>(object.get());
      if (pools.contains({slice.driver, slice.pool})) add(object, "spec");
    }
  }

  void add_attachments(Symbol node) {
    add(objects_.find<CsiNode>(node.view()), "spec");
    for (const auto& [key, object] : objects_.all(VolumeAttachment::kKind)) {
      const VolumeAttachment& attachment = *as<VolumeAttachment>(object.get());
      if (attachment.node_name != node) continue;
      add(object, "spec");
      add(objects_.find<PersistentVolume>(attachment.volume_name), "spec status");
    }
  }

  bool is_peer(const Pod& other) const {
    return other.ns == pod_.ns && !peers_.is_absent() && peers_.matches(other.labels);
  }

  void add_merged_pod(Symbol node, const std::vector<const Pod*>& pods) {
    if (pods.empty()) return;
    Resources sum;
    std::int32_t priority = INT32_MAX;
    for (const Pod* pod : pods) {
      sum.add(pod->request().total, 1);
      priority = std::min(priority, pod->priority());
    }
    Json container{{"name", "app"}, {"image", "app"}};
    for (const auto& [name, exact] : pod_.request().exact) {
      if (sum.get(name) == 0) continue;
      const std::string amount = format_amount(name, sum.get(name));
      container["resources"]["requests"][name.str()] = amount;
      if (is_scalar_resource(name)) container["resources"]["limits"][name.str()] = amount;
    }
    const std::string name = cat("others ", manifests_.size());
    aliases_.alias_of(name, "others");
    add_namespace(pod_.ns);
    manifests_.push_back(
        {{"apiVersion", "v1"},
         {"kind", "Pod"},
         {"metadata", {{"name", name}, {"namespace", pod_.ns.view()}, {"uid", name}}},
         {"spec",
          {{"nodeName", node.view()},
           {"priority", priority},
           {"containers", Json::array({container})}}}});
  }

  void add_namespace(Symbol ns) {
    aliases_.alias_of(ns.str(), "namespace");
    add(objects_.find(Symbol("Namespace"), ns.view()), "");
  }

  void add_pod(const Pod& pod) {
    if (!added_.insert(pod.uid).second) return;
    add_namespace(pod.ns);
    const std::string alias = aliases_.alias_of(std::string(pod.name()), "pod");
    Json manifest = replica_of(pod);
    manifest["metadata"] = only_fields(manifest["metadata"], "name namespace uid labels");
    manifest["spec"].erase("priorityClassName");
    if (pod.spec->pod_group != pod_.spec->pod_group) manifest["spec"].erase("schedulingGroup");
    if (pod.is_assigned()) {
      manifest["spec"]["nodeName"] = pod.node_name.view();
    } else if (pod.uid != pod_.uid && rivals_ == Rivals::Placed && !pod.nominated_node.empty()) {
      manifest["spec"]["nodeName"] = pod.nominated_node.view();
    } else if (!pod.nominated_node.empty()) {
      manifest["status"]["nominatedNodeName"] = pod.nominated_node.view();
    }
    if (pod.is_being_preempted()) {
      manifest["status"]["conditions"].push_back({{"type", kDisruptionTarget.view()},
                                                  {"status", kTrue.view()},
                                                  {"reason", kPreemptionByScheduler.view()}});
    }
    if (pod.is_terminating())
      manifest["metadata"]["deletionTimestamp"] = format_timestamp(*pod.deletion_deadline);
    manifests_.push_back(std::move(manifest));
    for (const PodVolume& volume : pod.spec->volumes) {
      const std::string name = volume.claim_name_in(pod.name());
      if (volume.source == PodVolume::Source::Ephemeral)
        aliases_.derive(name, cat(alias, '-', aliases_.alias_of(volume.name.str())));
      if (const auto claim = objects_.find<PersistentVolumeClaim>(pod.ns, name)) add_claim(claim);
    }
    for (const PodResourceClaim& entry : pod.spec->resource_claims) {
      add(objects_.find<ResourceClaim>(pod.ns, claim_name_of(pod, entry).value_or("")),
          "spec status");
      for (const auto& [key, each] : objects_.all(DeviceClass::kKind)) add(each, "spec");
    }
  }

  void add_claim(const VolumeClaimRef& claim) {
    add(claim, "spec status");
    add(objects_.find<StorageClass>(claim->storage_class.view()),
        "provisioner volumeBindingMode allowedTopologies");
    for (const auto& [key, driver] : objects_.all(CsiDriver::kKind)) {
      aliases_.derive(driver->key, driver->key);
      add(driver, "spec");
    }
    if (!claim->volume_name.empty()) {
      add(objects_.find<PersistentVolume>(claim->volume_name), "spec status");
      return;
    }
    for (const auto& [key, object] : objects_.all(PersistentVolume::kKind)) {
      const PersistentVolume& volume = *as<PersistentVolume>(object.get());
      const ClaimReference* holder = reserved_.volumes.claim_of(volume);
      if (holder ? holder->names(*claim) : volume.is_offered_to(*claim)) add(object, "spec status");
    }
    for (const auto& [key, capacity] : objects_.all(CsiStorageCapacity::kKind))
      add(capacity, "storageClassName nodeTopology capacity maximumVolumeSize");
  }

  const World& world_;
  const ObjectStore& objects_;
  const Reservations& reserved_;
  const Pod& pod_;
  Rivals rivals_;
  Selector peers_;
  Aliases aliases_;
  std::set<Uid> added_;
  Json manifests_ = Json::array();
};

// Up to `each` nodes of each group, those that their blockers name, and the one it waits for.
std::set<Symbol, std::less<>> choose_nodes(const Pod& pod, const Survey& survey,
                                           const ObjectStore& objects, std::size_t each) {
  std::set<Symbol, std::less<>> nodes;
  if (objects.find<Node>(pod.nominated_node.view())) nodes.insert(pod.nominated_node);
  for (const LikeNodes& group : survey.groups) {
    for (const NodeReport& node :
         std::span(group.nodes).first(std::min(each, group.nodes.size()))) {
      nodes.insert(node.name);
      for (const Blocker& blocker : node.blockers) {
        const PodRef culprit = objects.find<Pod>(operand_of(blocker.rejection, "pod"));
        if (culprit && objects.find<Node>(culprit->node_name.view()))
          nodes.insert(culprit->node_name);
        if (const NodeRef selected = objects.find<Node>(operand_of(blocker.rejection, "node")))
          nodes.insert(selected->id);
      }
    }
  }
  return nodes;
}

// Those on which its members are, or were on trial where they came nearest.
void add_nodes_of_group(const World& world, const GroupStanding& standing,
                        std::set<Symbol, std::less<>>& nodes) {
  const SharedState& state = world.scheduler().state();
  for (const PodRef& member : state.pod_groups.placed(standing.key, state.cache))
    nodes.insert(member->node_name);
  for (const PodRef& member : standing.waiting) nodes.insert(standing.trial_node_of(*member));
  std::erase_if(nodes, [&](Symbol node) { return !state.cache.find_node(node); });
}

bool stands_alike(const GroupStanding* one, const GroupStanding* other) {
  if (!one || !other) return one == other;
  return one->cause == other->cause && one->fit() == other->fit();
}

bool shows_same(const HandOver& excerpt, const Pod& original, const Survey& survey,
                const GroupStanding* standing, PluginHost* host) {
  try {
    const auto text = std::make_shared<const std::string>(excerpt.scenario);
    LoadedCluster small(text, *text, host);
    const PodRef pod = small.find_pod(excerpt.pod);
    return !pod->is_assigned() && pod->nominated_node.empty() == original.nominated_node.empty() &&
           symptoms_of(survey_nodes(small.sandbox(), *pod, 1)) == symptoms_of(survey) &&
           stands_alike(standing_for(small, *pod), standing);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::optional<HandOver> hand_over(LoadedCluster& cluster, std::string_view key, PluginHost* host) {
  constexpr std::array<std::size_t, 4> kNodesFromEachGroup{1, 3, 12, 100};
  const PodRef pod = cluster.find_pod(cluster.find_waiting(key)->key);
  if (pod->is_assigned() || decisive_gap(gaps_of(cluster, *pod))) return std::nullopt;
  const GroupStanding* standing = standing_for(cluster, *pod);
  cluster.sandbox().reset();
  const Survey survey = survey_nodes(cluster.sandbox(), *pod, kNodesFromEachGroup.back());
  const Reservations reserved = reservations_in(cluster.sandbox());
  for (const auto rivals : {Excerpt::Rivals::Waiting, Excerpt::Rivals::Placed}) {
    for (const std::size_t each : kNodesFromEachGroup) {
      Json scenario = parse_json(cluster.settings());
      scenario["title"] = "Why is this pod Pending?";
      scenario["controllers"] = Json::array();
      HandOver excerpt;
      auto nodes = choose_nodes(*pod, survey, cluster.objects(), each);
      if (standing) add_nodes_of_group(cluster.world(), *standing, nodes);
      excerpt.pod = Excerpt(cluster.world(), reserved, *pod, rivals).write(nodes, scenario);
      excerpt.scenario = json_text(scenario);
      if (shows_same(excerpt, *pod, survey, standing, host)) return excerpt;
    }
  }
  return std::nullopt;
}

}  // namespace schedscope
