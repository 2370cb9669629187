#pragma once

// What one run decided, in a form that can be set beside another run of the same scenario.

#include <map>
#include <set>

#include "sim/world.h"

namespace schedscope {

// A generated name can differ from run to run, and a name can be used twice. So a pod is known by
// its owner or else its key, and by how many pods came before it under that.
using PodIdentity = std::pair<std::string, int>;

// When something was decided: the step, and the number of attempts that it had had by then.
using DecisionTime = std::pair<int, int>;

struct FailureMessage {
  std::string text;
  DecisionTime time;
};

struct PodFate {
  std::string key;
  DecisionTime last_tried;
  Symbol node;  // Empty if it was never bound.
  int bound_in_step = 0;
  Millis waited = 0;  // From the start of that step.
  int attempts = 0;
  // By step. A message that repeats the one before it is left out.
  std::map<int, std::vector<FailureMessage>> messages;
  std::string last_message;
  std::map<PodIdentity, std::string> victims;  // With their keys.
  DecisionTime first_preempted;
  // Of the attempt that chose its node: by node, then by plugin. Only the first pods have them.
  std::optional<std::map<Symbol, std::map<Symbol, Score>>> scores;
};

struct RefusedRequest {
  std::string object;  // "Pod default/web".
  Reason message;
  DecisionTime time;
};

class Outcome {
 public:
  std::map<PodIdentity, PodFate> pods;  // Those that the scheduler has seen.
  std::map<std::string, RefusedRequest> refused_requests;
  // Set if the scenario itself was refused, which ends the run.
  std::optional<InputError> refusal;
  std::vector<Reason> warnings;

  void play(const std::shared_ptr<const Scenario>& scenario);

  // Null if there is none.
  const PodFate* find(const PodIdentity& pod) const;
  // During the run, of the pod that now has this key.
  const PodIdentity* identity_of(const std::string& key) const;

 private:
  void note(const World& world, const TraceRecord& record);
  void note_attempt(const World& world, const AttemptRecord& attempt);
  const PodIdentity& identify(const World& world, const std::string& key);
  PodFate& fate_of(const World& world, const std::string& key);

  struct Known {
    Uid uid = 0;
    PodIdentity identity;
  };
  std::map<std::string, Known> by_key_;
  std::map<std::string, int> family_sizes_;
  std::size_t pods_tried_ = 0;
  DecisionTime now_;
};

}  // namespace schedscope
