#pragma once

#include "diagnose/upgrade/outcome.h"

namespace schedscope {

// A run of one release that is made to place each pod as another did, where its filters allow. Both
// then see the same cluster at each decision, so this shows which differences are the release's
// own, and which only follow from earlier ones.
class GuidedRun {
 public:
  // `guide` is the other release's run, and `unguided` this one's. Both must outlast this.
  GuidedRun(const Outcome& guide, const Outcome& unguided) : guide_(guide), unguided_(unguided) {}
  GuidedRun(const GuidedRun&) = delete;
  GuidedRun& operator=(const GuidedRun&) = delete;
  ~GuidedRun() = default;

  // To join the profiles of the run that fills `outcome`.
  PluginKind plugin();
  Outcome outcome;

  // What this release makes of the guide's placement of a pod.
  enum class Verdict : std::uint8_t {
    Objects,
    Agrees,
    Tied,  // The guide's node and the unguided one are both among the best.
  };
  Verdict verdict_on(const PodIdentity& pod) const;

 private:
  class Guide;

  const Outcome& guide_;
  const Outcome& unguided_;
  std::set<PodIdentity> held_back_;  // They would have had a node.
  std::map<PodIdentity, std::set<Symbol>> best_nodes_;
  std::map<PodIdentity, Symbol> refused_hints_;  // Batching would have put them there.
  Symbol wanted_node_;                           // In the present cycle.
};

}  // namespace schedscope
