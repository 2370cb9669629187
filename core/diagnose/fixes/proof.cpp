#include "diagnose/fixes/proof.h"

#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/remedy.h"

namespace schedscope {
namespace {

// The steps that would move things on for a pod that is still waiting; none if it is stuck.
Json next_stage(Sandbox& sandbox, const Pod& pod, Proof& proof) {
  const World& world = sandbox.now();
  const Cache& cache = world.scheduler().state().cache;
  Json steps = Json::array();
  const auto noted = [&](const char* note) {
    steps = in_one_go(std::move(steps));
    steps.front()["note"] = note;
    return steps;
  };
  if (const auto* attempt = world.scheduler().attempt_of(pod.uid); attempt && attempt->assumed) {
    if (const NodeInfo* node = cache.find_node(attempt->assumed->node_name))
      steps = binding_steps(world.objects(), pod, *node->node);
    return steps.empty() ? steps
                         : noted("A node is chosen, so the pod's volumes are made and bound.");
  }
  if (const NodeInfo* nominated = cache.find_node(pod.nominated_node)) {
    for (const PodRef& other : nominated->pods) {
      if (other->is_terminating()) add_removal(steps, *other);
    }
    if (!steps.empty()) return noted("The victims finish terminating.");
  }
  const QueuedPodInfo* info = world.scheduler().info_of(pod.uid);
  if (proof.waits_for_flush || !info || info->gated_by || !survey_nodes(sandbox, pod, 1).fits())
    return steps;
  proof.waits_for_flush = true;
  steps.push_back({{"wait", "6m"},
                   {"note", "The pod fits, but nothing wakes it until the five-minute flush."}});
  return steps;
}

// Adds to the steps until they place the pod, and gives its node.
Symbol complete(Sandbox& sandbox, const std::string& key, Sharing sharing, Proof& proof) {
  constexpr int kMostStages = 5;
  proof.left_in_sandbox = false;
  if (sharing != Sharing::None) {
    const Effects& effects = sandbox.effects_of(proof.steps);
    const auto& placed = effects.placed->by_pod;
    const auto own = placed.find(key);
    if (own != placed.end() || sharing == Sharing::Only ||
        (sharing == Sharing::IfOthersArePlaced && !placed.empty())) {
      proof.effects = effects;
      return own == placed.end() ? Symbol() : own->second;
    }
  }
  const auto find_pod = [&] { return sandbox.now().objects().find<Pod>(key); };
  // Only preemption could still take a bound pod away, so the rest of the replay cannot matter.
  const auto is_safe = [&] {
    const PodRef pod = find_pod();
    return pod && pod->is_assigned() && !sandbox.is_outranked(*pod);
  };
  sandbox.reset();
  Json stage = proof.steps;
  for (int stages = 1; !stage.empty(); ++stages) {
    sandbox.play(stage, is_safe);
    proof.effects = sandbox.effects();
    proof.is_solitary = stages == 1 && sandbox.cycles_played() == 1;
    const PodRef pod = find_pod();
    if (!pod || pod->is_terminating() || stages > kMostStages) return {};
    if (pod->is_assigned()) return pod->node_name;
    stage = next_stage(sandbox, *pod, proof);
    add_all(proof.steps, stage);
  }
  proof.left_in_sandbox = true;
  return {};
}

}  // namespace

Proof prove(LoadedCluster& cluster, const std::string& pod, const Json& steps, Sharing sharing) {
  Proof proof{in_one_go(steps)};
  try {
    proof.node = complete(cluster.sandbox(), pod, sharing, proof);
  } catch (const InputError&) {
    // The API server refuses the change.
    return {};
  }
  return proof;
}

}  // namespace schedscope
