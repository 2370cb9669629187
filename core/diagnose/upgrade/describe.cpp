#include "diagnose/upgrade/describe.h"

#include "diagnose/findings.h"

namespace schedscope {
namespace {

using Side = UpgradeDifference::Side;

// One release refuses something. The other accepts it, or refuses it in other words.
UpgradeDifference describe_refusal(const RunDecision& decision, const RunOnRelease& before,
                                   const RunOnRelease& after) {
  UpgradeDifference difference{"refusal", true};
  Reason what("Upgrade.TheInput");
  const auto side_of = [&](const Outcome& outcome) -> Side {
    if (outcome.refusal) {
      difference.refused_field = outcome.refusal->path();
      return {.message = outcome.refusal->reason()};
    }
    const auto refused = outcome.refused_requests.find(decision.request);
    if (refused == outcome.refused_requests.end()) return {};
    what = Reason::verbatim(refused->second.object);
    return {.message = refused->second.message};
  };
  difference.before = side_of(before.outcome);
  difference.after = side_of(after.outcome);
  if (difference.before.message.empty() || difference.after.message.empty()) {
    const bool is_new = difference.before.message.empty();
    difference.summary = Reason("Upgrade.Refused")
                             .with("what", what)
                             .with("refuser", (is_new ? after : before).release)
                             .with("accepter", (is_new ? before : after).release);
  } else {
    difference.kind = "message";
    difference.matters = false;
    difference.summary = Reason("Upgrade.RefusedInOtherWords").with("what", what);
  }
  return difference;
}

Side side_of_pod(const PodFate* fate, const RunDecision& decision) {
  if (!fate) return {};
  const RunDecision::Topic topic = decision.topic;
  Side side{fate->node};
  if (topic == RunDecision::Topic::EarlierMessage) {
    side.message = Reason::verbatim(earlier_message(*fate, decision));
  } else if (topic == RunDecision::Topic::LastMessage ||
             (topic == RunDecision::Topic::Placement && fate->node.empty())) {
    if (!fate->last_message.empty()) side.message = Reason::verbatim(fate->last_message);
  }
  for (const auto& [victim, key] : fate->victims) side.victims.push_back(key);
  return side;
}

Reason placement_summary(const Side& before, const Side& after) {
  if (after.node.empty()) return Reason("Upgrade.NowPending").with("before", before.node);
  if (before.node.empty()) return Reason("Upgrade.NowPlaced").with("after", after.node);
  return Reason("Upgrade.OtherNode").with("before", before.node).with("after", after.node);
}

Reason victims_summary(const Side& before, const Side& after) {
  if (after.victims.empty())
    return Reason("Upgrade.NoVictims").with("before", first_few(before.victims));
  if (before.victims.empty())
    return Reason("Upgrade.NewVictims").with("after", first_few(after.victims));
  return Reason("Upgrade.OtherVictims")
      .with("before", first_few(before.victims))
      .with("after", first_few(after.victims));
}

Reason wait_summary(const PodFate& before, const PodFate& after) {
  if (before.bound_in_step != after.bound_in_step)
    return Reason("Upgrade.OtherStep")
        .with("before", before.bound_in_step)
        .with("after", after.bound_in_step);
  const auto in_seconds = [](Millis time) { return format_duration(time / kSecond * kSecond); };
  return Reason("Upgrade.OtherWait")
      .with("before", in_seconds(before.waited))
      .with("after", in_seconds(after.waited));
}

// Of the pod's own node if its scores differ, and otherwise of the first whose scores do.
Reason scores_summary(const PodFate& before, const PodFate& after) {
  auto old_scores = *before.scores;
  auto new_scores = *after.scores;
  Symbol node = after.node;
  for (const auto& scored : {*before.scores, *after.scores}) {
    for (const auto& [other, scores] : scored) {
      if (old_scores[node] == new_scores[node]) node = other;
    }
  }
  const std::map<Symbol, Score>& was = old_scores[node];
  const std::map<Symbol, Score>& is = new_scores[node];
  std::vector<Reason> scores;
  for (const auto& [plugin, score] : is) {
    if (!was.contains(plugin)) {
      scores.push_back(Reason("Upgrade.NewScore").with("plugin", plugin).with("after", score));
    } else if (was.at(plugin) != score) {
      scores.push_back(Reason("Upgrade.OtherScore")
                           .with("plugin", plugin)
                           .with("before", was.at(plugin))
                           .with("after", score));
    }
  }
  for (const auto& [plugin, score] : was) {
    if (!is.contains(plugin)) scores.push_back(Reason("Upgrade.NoScore").with("plugin", plugin));
  }
  return Reason("Upgrade.OtherScores").with("node", node).with("scores", first_few(scores));
}

UpgradeDifference describe_pod(const RunDecision& decision, const RunOnRelease& before,
                               const RunOnRelease& after) {
  using enum RunDecision::Topic;
  const PodFate* was = before.outcome.find(decision.pod);
  const PodFate* is = after.outcome.find(decision.pod);
  const std::string& pod = (is ? is : was)->key;
  const Side old_side = side_of_pod(was, decision);
  const Side new_side = side_of_pod(is, decision);
  const auto as_kind = [&](std::string_view kind, bool matters, const Reason& what) {
    const Reason summary = Reason("Upgrade.OfPod").with("pod", pod).with("what", what);
    return UpgradeDifference{kind, matters, summary, pod, 0, old_side, new_side};
  };
  if (!was || !is) {
    const std::string_view release = (is ? after : before).release;
    return as_kind("existence", true, Reason("Upgrade.OnlyMadeOn").with("release", release));
  }
  switch (decision.topic) {
    case Placement:
      return as_kind(was->node.empty() || is->node.empty() ? "pending" : "node", true,
                     placement_summary(old_side, new_side));
    case Victims:
      return as_kind("victims", true, victims_summary(old_side, new_side));
    case Wait:
      return as_kind(
          "wait",
          was->bound_in_step != is->bound_in_step || std::abs(was->waited - is->waited) >= kMinute,
          wait_summary(*was, *is));
    case Attempts:
      return as_kind("attempts", false,
                     Reason("Upgrade.OtherAttempts")
                         .with("before", was->attempts)
                         .with("count", is->attempts));
    case Scores:
      return as_kind("scores", false, scores_summary(*was, *is));
    default:
      return as_kind("message", false, Reason("Upgrade.OtherMessage"));
  }
}

}  // namespace

UpgradeDifference describe(const RunDecision& decision, const RunOnRelease& before,
                           const RunOnRelease& after) {
  UpgradeDifference difference = decision.topic <= RunDecision::Topic::Request
                                     ? describe_refusal(decision, before, after)
                                     : describe_pod(decision, before, after);
  difference.step = decision.time.first;
  return difference;
}

}  // namespace schedscope
