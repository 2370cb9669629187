#include "diagnose/upgrade/decisions.h"

#include "base/sort.h"

namespace schedscope {
namespace {

using Topic = RunDecision::Topic;

std::string answer_of_pod(const PodFate& fate, Topic topic) {
  std::string answer = "=";
  if (topic == Topic::Placement) answer += fate.node.view();
  if (topic == Topic::Wait) answer += cat(fate.bound_in_step, ' ', fate.waited / kSecond);
  if (topic == Topic::Attempts) answer += cat(fate.attempts);
  if (topic == Topic::LastMessage) answer += fate.last_message;
  if (topic == Topic::Victims) {
    for (const auto& [victim, key] : fate.victims)
      answer += cat(victim.first, ' ', victim.second, ' ');
  }
  if (topic == Topic::Scores && fate.scores) {
    for (const auto& [node, scores] : *fate.scores) {
      for (const auto& [plugin, score] : scores) answer += cat(node, ' ', plugin, ' ', score, ' ');
    }
  }
  return answer;
}

// For a pod that both runs have.
std::vector<Topic> differing_topics(const PodFate& a, const PodFate& b) {
  std::vector<Topic> topics;
  const auto add_if_it_differs = [&](Topic topic) {
    const bool differs = answer_of_pod(a, topic) != answer_of_pod(b, topic);
    if (differs) topics.push_back(topic);
    return differs;
  };
  add_if_it_differs(Topic::Victims);
  if (add_if_it_differs(Topic::Placement)) return topics;
  if (!a.node.empty() &&
      (a.bound_in_step != b.bound_in_step || std::abs(a.waited - b.waited) >= kSecond)) {
    topics.push_back(Topic::Wait);
  } else {
    add_if_it_differs(Topic::Attempts);
  }
  if (!a.last_message.empty() && !b.last_message.empty()) add_if_it_differs(Topic::LastMessage);
  if (a.scores && b.scores) add_if_it_differs(Topic::Scores);
  return topics;
}

// When the first of the two runs did what the other did not.
DecisionTime time_of(Topic topic, const PodFate& a, const PodFate& b) {
  if (topic == Topic::Victims) {
    if (a.victims.empty()) return b.first_preempted;
    return b.victims.empty() ? a.first_preempted : std::min(a.first_preempted, b.first_preempted);
  }
  if (a.node.empty() && b.node.empty()) return std::max(a.last_tried, b.last_tried);
  if (a.node.empty()) return b.last_tried;
  return b.node.empty() ? a.last_tried : std::min(a.last_tried, b.last_tried);
}

// Where one run has more messages in a step than the other, only the first two belong together.
void add_earlier_messages(const PodIdentity& pod, const PodFate& a, const PodFate& b,
                          std::vector<RunDecision>& decisions) {
  std::set<std::pair<std::string_view, std::string_view>> told{{a.last_message, b.last_message}};
  for (const auto& [step, ours] : a.messages) {
    const auto theirs = b.messages.find(step);
    if (theirs == b.messages.end()) continue;
    const std::size_t pairs = ours.size() == theirs->second.size() ? ours.size() : 1;
    for (std::size_t i = 0; i < pairs; ++i) {
      const std::string& other = theirs->second[i].text;
      if (ours[i].text != other && told.emplace(ours[i].text, other).second)
        decisions.push_back({Topic::EarlierMessage, pod, {}, ours[i].time, i});
    }
  }
}

void add_pod_decisions(const Outcome& before, const Outcome& after,
                       std::vector<RunDecision>& decisions) {
  for (const auto& [pod, fate] : after.pods) {
    const PodFate* earlier = before.find(pod);
    if (!earlier) {
      decisions.push_back({Topic::Placement, pod, {}, fate.last_tried});
      continue;
    }
    for (const Topic topic : differing_topics(*earlier, fate))
      decisions.push_back({topic, pod, {}, time_of(topic, *earlier, fate)});
    if (earlier->node == fate.node) add_earlier_messages(pod, *earlier, fate, decisions);
  }
  for (const auto& [pod, fate] : before.pods) {
    if (!after.find(pod)) decisions.push_back({Topic::Placement, pod, {}, fate.last_tried});
  }
}

void add_request_decisions(const Outcome& before, const Outcome& after,
                           std::vector<RunDecision>& decisions) {
  auto requests = after.refused_requests;
  requests.insert(before.refused_requests.begin(), before.refused_requests.end());
  for (const auto& [request, refused] : requests) {
    const RunDecision decision{Topic::Request, {}, request, refused.time};
    if (answer_in(before, decision) != answer_in(after, decision)) decisions.push_back(decision);
  }
}

}  // namespace

std::string answer_in(const Outcome& outcome, const RunDecision& decision) {
  if (outcome.refusal) return outcome.refusal->what();
  if (decision.topic == Topic::Request) {
    const auto refused = outcome.refused_requests.find(decision.request);
    return refused == outcome.refused_requests.end() ? "" : in_english(refused->second.message);
  }
  const PodFate* fate = outcome.find(decision.pod);
  if (!fate) return "";
  return decision.topic == Topic::EarlierMessage ? earlier_message(*fate, decision)
                                                 : answer_of_pod(*fate, decision.topic);
}

std::string earlier_message(const PodFate& fate, const RunDecision& decision) {
  const auto step = fate.messages.find(decision.time.first);
  const bool has_it = step != fate.messages.end() && decision.message < step->second.size();
  return has_it ? step->second[decision.message].text : "";
}

std::vector<RunDecision> differing_decisions(const Outcome& before, const Outcome& after) {
  if (before.refusal || after.refusal) return {{Topic::Scenario}};
  std::vector<RunDecision> decisions;
  add_request_decisions(before, after, decisions);
  add_pod_decisions(before, after, decisions);
  sort_stably(decisions, {}, &RunDecision::time);

  // Once pods are elsewhere, scores would differ on any one release too.
  const auto parting = std::ranges::find_if(decisions, &RunDecision::moves_pods);
  const auto is_of_scores = [](const RunDecision& each) { return each.topic == Topic::Scores; };
  decisions.erase(std::remove_if(parting, decisions.end(), is_of_scores), decisions.end());
  return decisions;
}

}  // namespace schedscope
