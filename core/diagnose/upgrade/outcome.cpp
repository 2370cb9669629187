#include "diagnose/upgrade/outcome.h"

namespace schedscope {
namespace {

// Only the plain rules tell scores, and they are too slow for every pod of a large run.
std::size_t pods_to_score(const World& world) {
  constexpr std::size_t kMostVerdicts = 5000;
  return kMostVerdicts / std::max<std::size_t>(world.objects().all(Node::kKind).size(), 1);
}

std::map<Symbol, std::map<Symbol, Score>> scores_in(const AttemptDetail& detail) {
  std::map<Symbol, std::map<Symbol, Score>> scores;
  for (const ScoreColumn& column : detail.scoring) {
    for (std::size_t i = 0; i < detail.scored_nodes.size(); ++i)
      scores[detail.scored_nodes[i]][column.plugin] = column.normalized[i] * column.weight;
  }
  return scores;
}

}  // namespace

void Outcome::play(const std::shared_ptr<const Scenario>& scenario) {
  World world(scenario);
  for (bool goes_on = true; goes_on;) {
    // One for each tick, so that no run is too long for it.
    Trace trace(true);
    if (pods_tried_ > pods_to_score(world)) trace.leave_out_detail();
    goes_on = world.advance(trace);
    for (const TraceRecord& record : trace.records()) note(world, record);
  }
  warnings = world.warnings().reasons();
}

const PodFate* Outcome::find(const PodIdentity& pod) const {
  const auto found = pods.find(pod);
  return found == pods.end() ? nullptr : &found->second;
}

const PodIdentity* Outcome::identity_of(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : &found->second.identity;
}

void Outcome::note(const World& world, const TraceRecord& record) {
  if (record.step > now_.first) now_ = {record.step, 0};
  if (const auto* arrival = std::get_if<EnqueueRecord>(&record.body)) {
    fate_of(world, arrival->pod);
  } else if (const auto* attempt = std::get_if<AttemptRecord>(&record.body)) {
    note_attempt(world, *attempt);
  } else if (const auto* binding = std::get_if<BindingRecord>(&record.body)) {
    if (binding->stage != BindingRecord::Stage::Bound) return;
    PodFate& fate = fate_of(world, binding->pod);
    fate.node = binding->node;
    fate.bound_in_step = record.step;
    fate.waited = record.time - world.step_start();
  } else if (const auto* preemption = std::get_if<PreemptRecord>(&record.body)) {
    PodFate& fate = fate_of(world, preemption->pod);
    if (fate.victims.empty()) fate.first_preempted = fate.last_tried;
    // One that the scheduler never placed is the same pod in every run.
    const PodIdentity* victim = identity_of(preemption->victim);
    fate.victims[victim ? *victim : PodIdentity(preemption->victim, -1)] = preemption->victim;
  } else if (const auto* refused = std::get_if<RefusalRecord>(&record.body)) {
    const auto& [kind, ns, name] = refused->object;
    const std::string object = cat(kind, ' ', object_key(ns, name));
    // A controller tries again and again, under new names.
    const std::string request = refused->actor == kUserActor
                                    ? cat(record.step, ' ', object)
                                    : cat(refused->actor, ' ', kind, ' ', ns);
    refused_requests.try_emplace(request, RefusedRequest{object, refused->message, now_});
  }
}

void Outcome::note_attempt(const World& world, const AttemptRecord& attempt) {
  PodFate& fate = fate_of(world, attempt.pod);
  if (fate.attempts++ == 0) ++pods_tried_;
  ++now_.second;
  fate.last_tried = now_;
  if (attempt.message.empty()) {
    fate.scores = attempt.detail ? std::optional(scores_in(*attempt.detail)) : std::nullopt;
    return;
  }
  std::vector<FailureMessage>& said = fate.messages[now_.first];
  if (said.empty() || said.back().text != attempt.message) said.push_back({attempt.message, now_});
  fate.last_message = attempt.message;
}

const PodIdentity& Outcome::identify(const World& world, const std::string& key) {
  const PodRef pod = world.objects().find<Pod>(key);
  const auto [known, is_new] = by_key_.try_emplace(key);
  if (is_new || (pod && pod->uid != known->second.uid)) {
    const bool is_generated =
        pod && pod->given_uid.empty() && pod->controller && pod->controller->kind != "StatefulSet";
    const std::string family =
        is_generated ? cat(pod->controller->kind, ' ', pod->ns, '/', pod->controller->name) : key;
    known->second = {pod ? pod->uid : 0, {family, family_sizes_[family]++}};
  }
  return known->second.identity;
}

PodFate& Outcome::fate_of(const World& world, const std::string& key) {
  const PodIdentity& identity = identify(world, key);
  if (!pods.contains(identity)) pods[identity] = {key, now_};
  return pods[identity];
}

}  // namespace schedscope
