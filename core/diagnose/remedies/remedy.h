#pragma once

// Remedies are small changes that may remove one blocker. They are only guesses: `diagnose/fixes`
// combines them into plans, and calls a plan a fix once it is proved.

#include <nlohmann/json.hpp>

#include "diagnose/remedies/pod_origin.h"
#include "diagnose/remedies/script.h"

namespace schedscope {

// How much a change disturbs. Only the order matters.
namespace cost {
inline constexpr int kTypo = 10;        // Corrects what was never meant.
inline constexpr int kTweak = 20;       // Keeps the intent.
inline constexpr int kOperation = 30;   // Changes one node, or one claim.
inline constexpr int kConcession = 40;  // Gives up something that was asked for.
inline constexpr int kPurchase = 50;
inline constexpr int kEviction = 70;
inline constexpr int kDrastic = 90;
}  // namespace cost

// The kind of remedy that leaves the template as it is, and gets the owner to act on it. Its steps
// only stand in for the owner's controller.
inline constexpr std::string_view kRollOut = "roll-out";

struct Remedy {
  std::string_view kind;
  int cost = 0;
  Reason summary;  // Begins in lower case.
  Json pod_patch;  // Strategic, on the pod's spec. Its commands follow from it.
  std::vector<Reason> side_effects;
  std::vector<std::string> commands;  // These delete nothing.
  ShellScript script;
  Json steps = Json::array();
  Reason guard;                  // The protection that it defeats, if any.
  bool in_place = false;         // A pod that exists may take the patch.
  std::vector<PodRef> siblings;  // Replicas that get the patch, too.
  // The plugins whose refusals it may lift, beside that of the one that it was made for.
  std::vector<Symbol> also_clears;
  std::string displaced;  // The key of a pod that its steps make in place of one that they delete.

  bool edits_pod() const { return !pod_patch.is_null() || kind == kRollOut; }
};

// A pod, and the node that it is to get onto. `spec` is the pod's.
struct RemedyContext {
  RemedyContext(const LoadedCluster& cluster, const PodOrigin& origin, const World& world,
                const Pod& pod, Symbol node, StateByType& notes)
      : RemedyContext(cluster, origin, world, pod, *world.scheduler().state().cache.find_node(node),
                      notes) {}
  RemedyContext(const LoadedCluster& cluster, const PodOrigin& origin, const World& world,
                const Pod& pod, const NodeInfo& node, StateByType& notes)
      : cluster(cluster),
        origin(origin),
        world(world),
        pod(pod),
        node(node),
        spec(parse_json(pod.spec->source)),
        notes(notes) {}

  const LoadedCluster& cluster;
  const PodOrigin& origin;
  const World& world;
  const Pod& pod;
  const NodeInfo& node;
  Json spec;
  StateByType& notes;  // For what holds of the whole cluster.

  const ObjectStore& objects() const { return world.objects(); }
  const Cache& cache() const { return world.scheduler().state().cache; }
};

using Remedies = std::vector<Remedy>;

// What may lift the rejection. The table in remedy.cpp picks among the functions below.
Remedies remedies_for(const RemedyContext& context, const Rejection& rejection);
// For a pod that is older than its owner's template.
Remedy use_present_template(const PodOrigin& origin);
// Parts of a summary: "a to b", and "this, and that".
Reason from_to(std::string_view from, std::string_view to);
Reason together(const std::vector<Reason>& changes);

// Each function of this type adds to `out` what it can think of.
using Propose = void(const RemedyContext& context, const Rejection& rejection, Remedies& out);

Propose lower_requests;      // requests.cpp
Propose uncordon;            // cordons_and_taints.cpp
Propose get_past_taints;     // cordons_and_taints.cpp
Propose meet_node_rules;     // node_affinity.cpp
Propose relax_pod_affinity;  // pod_affinity.cpp
Propose relax_spread;        // spread.cpp
Propose provide_devices;     // devices.cpp
Propose provide_volumes;     // volumes.cpp

// node_software.cpp
Propose upgrade_kubelet;
Propose install_driver;
Propose start_disk_driver;
// The list that the node would have to declare.
Json features_for(const PodSpec& pod, const Node& node);

// other_pods.cpp
Propose move_port;
Propose delete_culprit;    // The pod that the rejection names.
Propose stop_old_replica;  // For a rollout whose new pod needs the room of an old one.
Propose raise_priority;
Remedy deletion_of(const RemedyContext& context, const Pod& pod, std::string_view kind);

// new_nodes.cpp
struct NewNodes {
  Remedy remedy;
  Symbol last;
  std::vector<Rejection> inherited;  // The blockers that they share with their model.
};
// `count` nodes like the context's, or like a pool's that suits the pod better, with the labels and
// the size that the pod needs, and no taint that bars it. `report` is on a node that fails as the
// context's does.
std::optional<NewNodes> add_nodes(const RemedyContext& context, const NodeReport& report,
                                  int count);

// volumes.cpp
// What a provisioner and the binder do once a node is chosen for the pod.
Json binding_steps(const ObjectStore& objects, const Pod& pod, const Node& node);

}  // namespace schedscope
