#include "diagnose/sandbox.h"

#include <nlohmann/json.hpp>
#include <set>
#include "autoscaler/autoscaler.h"

#include "sim/steps.h"

namespace schedscope {

Sandbox::Sandbox(const World& start)
    : start_(start), now_(sequel_to(start.scenario(), Json::array())) {
  reset();
  for (const PodRef& pod : waiting_pods(start_.objects())) {
    if (pod->spec->may_preempt) highest_priority_ = std::max(highest_priority_, pod->priority());
  }
}

void Sandbox::reset() {
  if (std::exchange(has_played_, false)) now_.rewind_to(start_);
}

std::shared_ptr<Scenario> sequel_to(const Scenario& original, const Json& steps) {
  return sequel_of_text(original, json_text(steps));
}

std::shared_ptr<Scenario> sequel_of_text(const Scenario& original, std::string steps) {
  auto sequel = std::make_shared<Scenario>();
  sequel->text = std::make_shared<const std::string>(std::move(steps));
  sequel->head = original.head;
  sequel->release = original.release;
  sequel->release_choice = original.release_choice;
  sequel->behaviour = original.behaviour;
  sequel->scheduler = original.scheduler;
  sequel->controllers = original.controllers;
  leave_out_autoscaler(sequel->controllers);
  sequel->steps.push_back({.wait = 0});
  for (const std::string_view step : json_elements(*sequel->text))
    sequel->steps.push_back(decode_step(step, sequel->behaviour, sequel->warnings));
  return sequel;
}

void Sandbox::play(const Json& steps, const std::function<bool()>& is_enough,
                   const Controller* instead_of_scenarios) {
  has_played_ = true;
  const auto sequel = sequel_to(start_.scenario(), steps);
  if (instead_of_scenarios) sequel->controllers = {instead_of_scenarios};
  sequel->needs_every_step = true;
  now_.continue_with(sequel);
  Trace untraced;
  while (now_.advance(untraced)) {
    if (is_enough && now_.step() == steps.size() && is_enough()) return;
  }
}

Effects Sandbox::effects() const {
  const auto placed = std::make_shared<PlacedPods>();
  std::set<std::string> victims;
  for (const ObjectRef& touched : now_.objects().journal()) {
    const PodRef before =
        touched->kind == Pod::kKind ? start_.objects().find<Pod>(touched->key) : nullptr;
    if (!before) continue;
    const PodRef after = now_.objects().find<Pod>(before->key);
    if (!after || after->is_terminating()) {
      if (before->is_assigned() && !before->is_terminating()) victims.insert(before->key);
    } else if (after->is_assigned() && !before->is_assigned()) {
      placed->by_pod[before->key] = after->node_name;
      placed->nodes.insert(after->node_name);
    }
  }
  return {placed, {victims.begin(), victims.end()}};
}

const Effects& Sandbox::effects_of(const Json& steps) {
  const auto [known, is_new] = known_effects_.try_emplace(json_text(steps));
  if (is_new) {
    reset();
    play(steps);
    known->second = effects();
  }
  return known->second;
}

void run_untraced(World& world) {
  Trace untraced;
  world.run_to_end(untraced);
}

bool runs_workload_controllers(const World& world) {
  return std::ranges::count(world.scenario().controllers, Symbol("workloads"), &Controller::name) >
         0;
}

std::vector<PodRef> waiting_pods(const ObjectStore& objects) {
  std::vector<PodRef> pods;
  for (const auto& [key, object] : objects.all(Pod::kKind)) {
    const Pod& pod = *as<Pod>(object.get());
    if (!pod.is_assigned() && !pod.is_finished()) pods.push_back(as<Pod>(object));
  }
  return pods;
}

}  // namespace schedscope
