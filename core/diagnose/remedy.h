#pragma once

// Small changes that may remove a blocker. They are only guesses: the proof decides.

#include <nlohmann/json.hpp>

#include "diagnose/origin.h"
#include "diagnose/script.h"

namespace schedscope {

// How much a change disturbs. Only the order matters.
namespace cost {
inline constexpr int kSlip = 10;        // Corrects what was never meant.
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
  Script script;
  Json steps = Json::array();
  Reason guard;                  // The protection that it defeats, if any.
  bool in_place = false;         // A pod that exists may take the patch.
  std::vector<PodRef> siblings;  // Replicas that get the patch, too.
  // The plugins whose refusals it may lift, beside that of the one that it was made for.
  std::vector<Symbol> also_clears;
  std::string displaced;  // The key of a pod that its steps make in place of one that they delete.

  bool edits_pod() const { return !pod_patch.is_null() || kind == kRollOut; }
};

// A pod, and the node that it is to get onto.
struct Scene {
  const Case& subject;
  const Origin& origin;
  const World& world;
  const Pod& pod;
  const NodeInfo& node;
  Json spec;
  Memory& notes;  // For what holds of the whole case.

  const ObjectStore& objects() const { return world.objects(); }
  const Cache& cache() const { return world.scheduler().state().cache; }
};

using Remedies = std::vector<Remedy>;

// What may lift the rejection. The table in remedy.cpp picks among the functions below.
Remedies remedies_for(const Scene& scene, const Rejection& rejection);
// For a pod that is older than its owner's template.
Remedy use_present_template(const Origin& origin);
// Parts of a summary: "a to b", and "this, and that".
Reason from_to(std::string_view from, std::string_view to);
Reason together(const std::vector<Reason>& changes);

// Each function of this type adds to `out` what it can think of.
using Propose = void(const Scene& scene, const Rejection& rejection, Remedies& out);

Propose lower_requests;      // request_remedies.cpp
Propose uncordon;            // node_remedies.cpp
Propose get_past_taints;     // node_remedies.cpp
Propose meet_node_rules;     // node_rule_remedies.cpp
Propose relax_pod_affinity;  // pod_affinity_remedies.cpp
Propose relax_spread;        // spread_remedies.cpp
Propose provide_devices;     // device_remedies.cpp
Propose provide_volumes;     // volume_remedies.cpp

// room_remedies.cpp
Propose move_port;
Propose delete_culprit;    // The pod that the rejection names.
Propose stop_old_replica;  // For a rollout whose new pod needs the room of an old one.
Propose raise_priority;
Remedy deletion_of(const Scene& scene, const Pod& pod, std::string_view kind);

// new_node_remedies.cpp
struct NewNodes {
  Remedy remedy;
  Symbol last;
  std::vector<Rejection> inherited;  // The blockers that they share with their model.
};
// `count` nodes like the scene's, with the labels and the size that the pod needs, and no taint
// that bars it. `report` is on a node that fails as the scene's does.
std::optional<NewNodes> add_nodes(const Scene& scene, const NodeReport& report, int count);

// volume_remedies.cpp
// What a provisioner and the binder do once a node is chosen for the pod.
Json binding_steps(const ObjectStore& objects, const Pod& pod, const Node& node);

}  // namespace schedscope
