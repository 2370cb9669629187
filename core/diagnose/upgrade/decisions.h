#pragma once

// The decisions in which two runs of one scenario differ.

#include "diagnose/upgrade/outcome.h"

namespace schedscope {

// One thing that every run decides, one way or another.
struct RunDecision {
  enum class Topic : std::uint8_t {
    Scenario,  // Whether it is accepted.
    Request,   // Whether the API server refuses one, and in which words.
    Placement,
    Victims,
    Wait,
    Attempts,
    EarlierMessage,
    LastMessage,
    Scores,
  };

  Topic topic = Topic::Scenario;
  PodIdentity pod;
  std::string request;
  DecisionTime time;
  std::size_t message = 0;  // For an earlier message: its position among those of its step.

  // Whether it changes what later pods find.
  bool moves_pods() const { return topic <= Topic::Victims; }
};

// Equal in two runs that decided the same.
std::string answer_in(const Outcome& outcome, const RunDecision& decision);
// "" if the pod did not fail so often.
std::string earlier_message(const PodFate& fate, const RunDecision& decision);

// Earliest first. Of a pod that goes elsewhere, the lesser differences are left out.
std::vector<RunDecision> differing_decisions(const Outcome& before, const Outcome& after);

}  // namespace schedscope
