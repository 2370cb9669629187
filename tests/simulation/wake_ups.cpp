#include "simulation/wake_ups.h"

#include "simulation/known_misses.h"

namespace schedscope::simulation {
namespace {

// By node, the plugins among `asked` that refuse the pod. Nominated pods are left out: Kubernetes
// has no sure event for the end of a nomination.
std::map<Symbol, PluginSet> refusers_of(World& world, const Profile& profile, const Pod& pod,
                                        PluginSet asked) {
  std::map<Symbol, PluginSet> refusers;
  world.consult([&](Handle& handle) {
    const NodeSpan nodes = handle.cache().nodes();
    for (const NodeInfo* node : nodes) refusers[node->name] = {};
    Cycle cycle(handle, profile, pod, nullptr);
    const std::vector<Rejection> refusals = cycle.run_every_pre_filter_plugin();
    for (const Rejection& refusal : refusals) {
      const PluginIndex plugin = profile.find(refusal.plugin).value();
      if (!asked.has(plugin)) continue;
      for (auto& [node, plugins] : refusers) plugins.add(plugin);
    }
    for (const PluginIndex plugin : profile.at(Point::Filter)) {
      if (!asked.has(plugin) || !cycle.runs_filter(plugin)) continue;
      for (const NodeInfo* node : nodes) {
        if (!cycle.run_filter_plugin(plugin, *node).is_success()) refusers[node->name].add(plugin);
      }
    }
  });
  return refusers;
}

template <class Table>
void add_differences(const Table& before, const Table& after, std::vector<Change>& changes) {
  for (const auto& [key, object] : before) {
    if (after.find(key) == after.end()) changes.push_back({object, nullptr});
  }
  for (const auto& [key, object] : after) {
    const auto old = before.find(key);
    if (old == before.end()) {
      changes.push_back({nullptr, object});
    } else if (old->second != object) {
      changes.push_back({old->second, object});
    }
  }
}

std::map<Uid, ObjectRef> pods_on_nodes(const World& world) {
  std::map<Uid, ObjectRef> pods;
  for (const NodeInfo& row : world.scheduler().state().cache.rows()) {
    for (const PodRef& pod : row.pods) pods[pod->uid] = pod;
  }
  return pods;
}

// Found by comparing, so that an event that the scheduler drops is seen too. A pod counts as on its
// node from when it is assumed.
std::vector<Change> changes_between(const World& before, const World& after) {
  std::vector<Change> changes;
  std::set<Symbol> kinds;
  for (const World* world : {&before, &after}) {
    for (const Symbol kind : world->objects().kinds()) kinds.insert(kind);
  }
  for (const Symbol kind : kinds) {
    if (before.objects().version_of(kind) == after.objects().version_of(kind)) continue;
    add_differences(before.objects().all(kind), after.objects().all(kind), changes);
  }
  std::erase_if(changes, [](const Change& change) {
    const auto* pod = as<Pod>(&change.subject());
    return pod && (pod->is_assigned() || !change.before || !change.after ||
                   change.before->edits == change.after->edits);
  });
  add_differences(pods_on_nodes(before), pods_on_nodes(after), changes);
  return changes;
}

std::string describe(const std::vector<Change>& changes) {
  std::vector<std::string> words;
  for (const Change& change : changes) {
    const char* verb = change.after ? " changed" : " went";
    words.push_back(cat(change.subject().title(), change.before ? verb : " came"));
  }
  return join(words, ", ");
}

bool is_asleep(const Scheduler& scheduler, const Pod& pod, std::int64_t cycle) {
  if (const Scheduler::Attempt* attempt = scheduler.attempt_of(pod.uid)) {
    return attempt->cycle == cycle;
  }
  const QueuedPodInfo* info = scheduler.info_of(pod.uid);
  return info && info->queue == QueueName::Unschedulable;
}

}  // namespace

void WakeUpCheck::check(const World& world, WakeUpCounts& counts) {
  // Asking the filters fills caches, which would hide their faults from the other checks.
  World now = world;
  const Scheduler& scheduler = world.scheduler();
  const auto changes = sleepers_.empty() ? std::vector<Change>() : changes_between(*before_, world);
  for (auto at = sleepers_.begin(); at != sleepers_.end();) {
    auto& [key, sleeper] = *at;
    const PodRef pod = world.objects().find<Pod>(key);
    if (pod && !changes.empty()) find_openings(now, pod, sleeper, changes);
    if (!pod || !is_asleep(scheduler, *pod, sleeper.cycle)) {
      counts.due += sleeper.debts.empty() ? 0 : 1;
      at = sleepers_.erase(at);
      continue;
    }
    // An assumed pod's event comes when it is bound, and a pod in mid-attempt hears events later.
    if (scheduler.attempts().empty() && !sleeper.debts.empty()) {
      ++counts.due;
      for (const auto& [node, debt] : sleeper.debts) {
        if (!debt.known_miss.empty()) continue;
        throw std::logic_error(cat("a pod wakes when its rejectors stop refusing a node\n  ", key,
                                   " sleeps on, and ", node, " is open: ", debt.cause));
      }
      ++counts.missed[sleeper.debts.begin()->second.known_miss];
      sleeper.debts.clear();
    }
    ++at;
  }
  add_new_sleepers(now);
  before_ = std::move(now);
}

void WakeUpCheck::add_new_sleepers(World& world) {
  const Scheduler& scheduler = world.scheduler();
  const std::int64_t cycle = scheduler.queue().cycle();
  if (std::exchange(last_cycle_, cycle) == cycle || !scheduler.attempts().contains(cycle)) return;
  const Scheduler::Attempt& attempt = scheduler.attempts().at(cycle);
  if (!attempt.failure || attempt.failure->node_was_chosen) return;
  const PluginSet rejectors = attempt.failure->rejectors.all();
  if (rejectors.empty()) return;  // It backs off, and needs no event.
  const Profile& profile = *attempt.info.profile;
  sleepers_[attempt.info.pod->key] = {cycle, &profile, rejectors,
                                      refusers_of(world, profile, *attempt.info.pod, rejectors)};
}

void WakeUpCheck::find_openings(World& world, const PodRef& pod, Sleeper& sleeper,
                                const std::vector<Change>& changes) {
  const Profile& profile = *sleeper.profile;
  const auto refuses = [&](const char* plugin, Symbol node) {
    PluginSet asked;
    asked.add(profile.find(Symbol(plugin)).value());
    return !refusers_of(world, profile, *pod, asked)[node].empty();
  };
  auto refusers = refusers_of(world, profile, *pod, sleeper.rejectors);
  std::erase_if(sleeper.debts, [&](const auto& debt) {
    return !refusers.contains(debt.first) || !refusers.at(debt.first).empty();
  });
  for (const auto& [node, plugins] : refusers) {
    if (!plugins.empty()) continue;
    const auto old = sleeper.refusers.find(node);
    // Each plugin that gives way should wake the pod; on a new node, that is all of them.
    const PluginSet yielded = old == sleeper.refusers.end() ? sleeper.rejectors : old->second;
    for (const Symbol plugin : profile.names(yielded)) {
      const std::string_view miss = known_miss(plugin, {*pod, world, refuses}, changes);
      sleeper.debts[node] = {cat(plugin, " gave way when ", describe(changes)), miss};
      if (miss.empty()) break;
    }
  }
  sleeper.refusers = std::move(refusers);
}

}  // namespace schedscope::simulation
