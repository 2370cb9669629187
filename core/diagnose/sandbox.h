#pragma once

#include <map>
#include <unordered_set>

#include "manifest/json_slices.h"
#include "sim/world.h"

namespace schedscope {

// Where pods have gone that waited at the start.
struct PlacedPods {
  std::map<std::string, Symbol> by_pod;
  std::unordered_set<Symbol> nodes;
};

// What became of pods since the start. Both are by key.
struct Effects {
  // Shared, since a change may let in all pods, and then serves each of them.
  std::shared_ptr<const PlacedPods> placed = std::make_shared<PlacedPods>();
  std::vector<std::string> victims;  // Had a node, and are gone or going.
};

// A world in which steps can be tried and taken back. Playing them here has exactly the outcome of
// appending them to the scenario that led to `start`.
class Sandbox {
 public:
  explicit Sandbox(const World& start);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() = default;

  const World& start() const { return start_; }
  const World& now() const { return now_; }

  void reset();
  // From now on. In the last step it stops early once `is_enough`; only reset may follow that.
  // After an InputError, too, only reset may follow.
  void play(const Json& steps, const std::function<bool()>& is_enough = {},
            const Controller* instead_of_scenarios = nullptr);
  void consult(const std::function<void(Handle&)>& work) { now_.consult(work); }
  // For work that changes what the scheduler believes. Only consult and reset may follow.
  void meddle(const std::function<void(Handle&)>& work) {
    has_played_ = true;
    now_.consult(work);
  }

  Effects effects() const;
  std::int64_t cycles_played() const {
    return now_.scheduler().queue().cycle() - start_.scheduler().queue().cycle();
  }
  // Of playing the steps from the start; remembered, since one change often serves many pods.
  const Effects& effects_of(const Json& steps);
  // Whether some other pod that waited at the start could preempt this one.
  bool is_outranked(const Pod& pod) const { return pod.priority() < highest_priority_; }
  // For what has been found out by playing. It outlasts a reset.
  StateByType& notes() { return notes_; }

 private:
  const World start_;
  World now_;
  bool has_played_ = true;
  std::int32_t highest_priority_ = INT32_MIN;
  std::map<std::string, Effects> known_effects_;
  StateByType notes_;
};

void run_untraced(World& world);
// Whether a deleted pod's owner makes another.
bool runs_workload_controllers(const World& world);

// For World::continue_with.
std::shared_ptr<Scenario> sequel_to(const Scenario& original, const Json& steps);
std::shared_ptr<Scenario> sequel_of_text(const Scenario& original, std::string steps);

// Those that have no node and have not finished, by key.
std::vector<PodRef> waiting_pods(const ObjectStore& objects);

}  // namespace schedscope
