#include "simulation/second_opinion.h"

#include "wire/trace_json.h"

namespace schedscope::simulation {
namespace {

void rebuild(Cache& fresh, Cache old) {
  old.take_snapshot();
  // Nodes without a zone are visited in order of arrival, and a later change of zone leaves that.
  for (const NodeInfo* row : old.nodes()) {
    auto bare = std::make_shared<Node>();
    bare->id = row->name;
    fresh.set_node(bare);
  }
  fresh.take_snapshot();
  for (const NodeInfo* row : old.nodes()) {
    fresh.set_node(row->node);
    for (const PodRef& pod : row->pods) fresh.set_pod(pod);
  }
  fresh.take_snapshot();
  for (const NodeInfo* row : old.nodes()) {
    auto& rebuilt = const_cast<NodeInfo&>(*fresh.find_node(row->name));
    rebuilt.images = row->images;
    rebuilt.used_ports = row->used_ports;
  }
}

std::string outcome_text(Symbol node, const std::optional<Failure>& failure) {
  if (!failure) return node.str();
  std::string text =
      cat(failure->message, " Nominated: ", failure->nominated_node.value_or(Symbol()));
  for (const PodRef& victim : failure->victims) text += cat(" Victim: ", victim->key);
  return text;
}

std::string record_text(AttemptRecord attempt) {
  // Of several pods in the way it names one, and which depends on the order in which they came.
  for (NodeVerdict& verdict : attempt.detail->verdicts) {
    if (verdict.rejection && verdict.rejection->plugin == "InterPodAffinity")
      verdict.rejection->detail = {};
  }
  const TraceRecord record{.body = std::move(attempt)};
  JsonWriter out;
  write_trace(out, {&record, 1});
  return out.take();
}

void require_same(const std::string& own, const std::string& fresh) {
  if (own == fresh) return;
  const auto alike = std::ranges::mismatch(own, fresh).in1 - own.begin();
  const std::size_t from = std::max<std::ptrdiff_t>(alike - 200, 0);
  throw std::logic_error(cat("a decision is that of a scheduler with no history\n  decided: ",
                             own.substr(from, 400), "\n  afresh:  ", fresh.substr(from, 400)));
}

}  // namespace

SecondOpinion::SecondOpinion(const std::shared_ptr<const std::string>& settings, const World& world,
                             const Pod& pod, std::size_t start)
    : pod(pod.uid), next_start(start) {
  const auto scenario = decode_scenario(settings, *settings);
  const SharedState& old = world.scheduler().state();
  SharedState state;
  state.behaviour = old.behaviour;
  state.nominator = old.nominator;
  state.pod_groups = old.pod_groups;
  state.preempting = old.preempting;
  state.plugin_state = old.plugin_state;
  state.rng = old.rng;
  rebuild(state.cache, old.cache);

  DryRunClient client;
  Trace trace(true);
  Warnings warnings;
  const Millis now = world.scheduler().next_due(world.now()).value_or(world.now());
  Handle handle{now, state, world.objects(), client, trace, warnings};
  const Profile& profile = *scenario->scheduler->profile_for(pod);
  for (const PluginIndex index : profile.at(Point::PreEnqueue)) {
    is_gated |= !profile.plugin(index).pre_enqueue(handle, pod).is_success();
  }
  Cycle cycle(handle, profile, pod, &detail);
  cycle.number = world.scheduler().queue().cycle() + 1;
  decision = schedule_pod(cycle, next_start);
}

void SecondOpinion::compare(const Scheduler::Attempt& attempt, const Trace& trace) const {
  // Reserve and Permit come after the decision.
  const bool refused_later =
      !decision.failure && attempt.failure && attempt.failure->node_was_chosen;
  if (!refused_later) {
    require_same(
        outcome_text(attempt.assumed ? attempt.assumed->node_name : Symbol(), attempt.failure),
        outcome_text(decision.node, decision.failure));
  }
  for (const TraceRecord& record : trace.records()) {
    const auto* own = std::get_if<AttemptRecord>(&record.body);
    if (!own) continue;
    AttemptRecord fresh = *own;
    fresh.chosen = decision.node;
    fresh.detail = detail;
    require_same(record_text(*own), record_text(fresh));
  }
}

}  // namespace schedscope::simulation
