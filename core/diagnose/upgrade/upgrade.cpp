#include "diagnose/upgrade/upgrade.h"

#include <nlohmann/json.hpp>

#include "diagnose/upgrade/describe.h"
#include "diagnose/upgrade/guided_run.h"

namespace schedscope {
namespace {

const Release& usual_target(const Release& from) {
  const Release& recorded = newest_recorded_release();
  if (is_newer_version(recorded.name, from.name)) return recorded;
  for (const Release& release : known_releases()) {
    if (is_newer_version(release.name, from.name)) return release;
  }
  throw InputError(Reason("Upgrade.NoNewerRelease").with("release", from.name), {"to"});
}

void add_warnings(Upgrade& upgrade, const CarriedGates& gates, Experiments& experiments) {
  const auto add = [&](const Reason& warning) {
    if (std::ranges::count(upgrade.warnings, warning) == 0) upgrade.warnings.push_back(warning);
  };
  if (!upgrade.to.is_recorded) add(warning_of_unrecorded(upgrade.to));
  for (const Reason& warning : warnings_of_left_out(gates)) add(warning);
  if (!gates.conflict.empty())
    add(Reason("Upgrade.GatesConflict")
            .with("cause", gates.conflict)
            .with("release", upgrade.to.name));
  std::ranges::for_each(upgrade.scenario->warnings.reasons(), add);
  std::ranges::for_each(experiments.before().warnings, add);
  std::ranges::for_each(experiments.after().warnings, add);
}

bool share_a_change(const UpgradeDifference& difference, const Experiments::ChangeSet& others) {
  return std::ranges::any_of(difference.cause,
                             [&](auto change) { return others.contains(change); });
}

// Marks the ties, and the differences that only follow from earlier ones. One that either release
// would not make in the other's cluster is not the release's own.
void mark_ties_and_consequences(std::span<const RunDecision> decisions,
                                std::span<UpgradeDifference> differences, const GuidedRun& newer,
                                const GuidedRun& older, Experiments& experiments) {
  using Verdict = GuidedRun::Verdict;
  Experiments::ChangeSet movers;              // Changes that have moved a pod so far.
  Experiments::ChangeSet movers_that_matter;  // Other than by a tie.
  for (std::size_t i = 0; i < decisions.size(); ++i) {
    const RunDecision& decision = decisions[i];
    UpgradeDifference& difference = differences[i];
    bool agrees = false;
    bool is_tie = false;
    if (decision.topic == RunDecision::Topic::Placement) {
      const std::array verdicts{newer.verdict_on(decision.pod), older.verdict_on(decision.pod)};
      agrees = std::ranges::count(verdicts, Verdict::Agrees) > 0;
      is_tie = std::ranges::count(verdicts, Verdict::Objects) == 0;
    } else if (decision.topic != RunDecision::Topic::Scores) {
      agrees = answer_in(newer.outcome, decision) == answer_in(experiments.before(), decision) ||
               answer_in(older.outcome, decision) == answer_in(experiments.after(), decision);
    }
    difference.follows = agrees && share_a_change(difference, movers);
    if (difference.follows) is_tie = is_tie && !share_a_change(difference, movers_that_matter);
    if (is_tie && difference.kind == "node") {
      difference.kind = "tie";
      difference.matters = false;
    }
    if (!decision.moves_pods()) continue;
    movers.insert(difference.cause.begin(), difference.cause.end());
    if (difference.matters)
      movers_that_matter.insert(difference.cause.begin(), difference.cause.end());
  }
}

// One change often rewords every message of a pod. Its last then speaks for the others.
void drop_messages_with_no_new_cause(std::span<const RunDecision> decisions,
                                     std::vector<UpgradeDifference>& differences) {
  std::map<PodIdentity, Experiments::ChangeSet> named;
  for (std::size_t i = 0; i < decisions.size(); ++i) {
    if (decisions[i].topic == RunDecision::Topic::LastMessage)
      named[decisions[i].pod] = differences[i].cause;
  }
  std::vector<UpgradeDifference> kept;
  for (std::size_t i = 0; i < decisions.size(); ++i) {
    if (decisions[i].topic == RunDecision::Topic::EarlierMessage) {
      Experiments::ChangeSet& causes = named[decisions[i].pod];
      if (std::ranges::includes(causes, differences[i].cause)) continue;
      causes.insert(differences[i].cause.begin(), differences[i].cause.end());
    }
    kept.push_back(std::move(differences[i]));
  }
  differences = std::move(kept);
}

}  // namespace

std::vector<Reason> warnings_of_left_out(const CarriedGates& gates) {
  std::vector<Reason> warnings;
  warnings.reserve(gates.left_out.size());
  for (const std::string& gate : gates.left_out) {
    warnings.push_back(
        Reason("Upgrade.GateLeftOut").with("gate", gate).with("release", gates.release.name));
  }
  return warnings;
}

Upgrade try_upgrade(const std::shared_ptr<const std::string>& text, std::string_view json,
                    const Field& to, PluginHost* host) {
  const auto play = [&](const Behaviour& behaviour, Outcome& outcome,
                        std::vector<PluginKind> plugins) {
    try {
      outcome.play(decode_scenario(text, json, std::move(plugins), host, &behaviour));
    } catch (const InputError& refusal) {
      outcome.refusal = refusal;
    }
  };

  Upgrade upgrade{decode_scenario(text, json, {}, host)};
  const Release& from = upgrade.scenario->release;
  const Json gates = json_at(parse_json(upgrade.scenario->head), {"featureGates"});
  const CarriedGates carried = carry_gates(gates, to ? find_release(to) : usual_target(from));
  upgrade.to = carried.release;
  upgrade.changes = changes_between(from, upgrade.to, gates);

  Experiments experiments(behaviour_of(from), upgrade.changes, [&](const Behaviour& mix) {
    Outcome outcome;
    play(mix, outcome, {});
    return outcome;
  });
  const Outcome& before = experiments.before();
  const Outcome& after = experiments.after();
  if (before.refusal && after.refusal) throw InputError(*before.refusal);
  if (!before.refusal && !after.refusal) upgrade.pods_compared = after.pods.size();
  add_warnings(upgrade, carried, experiments);

  const std::vector<RunDecision> decisions = differing_decisions(before, after);
  for (const RunDecision& decision : decisions) {
    upgrade.differences.push_back(
        describe(decision, {before, from.name}, {after, upgrade.to.name}));
    upgrade.differences.back().cause = experiments.cause_of(decision);
  }

  if (upgrade.pods_compared > 0 && std::ranges::any_of(decisions, &RunDecision::moves_pods)) {
    GuidedRun newer(before, after);
    GuidedRun older(after, before);
    play(behaviour_of(upgrade.to), newer.outcome, {newer.plugin()});
    play(behaviour_of(from), older.outcome, {older.plugin()});
    mark_ties_and_consequences(decisions, upgrade.differences, newer, older, experiments);
  }
  drop_messages_with_no_new_cause(decisions, upgrade.differences);
  return upgrade;
}

}  // namespace schedscope
