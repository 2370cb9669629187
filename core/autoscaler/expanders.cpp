#include "autoscaler/expanders.h"

namespace schedscope {
namespace {

// The shares of the new nodes' cpu and memory that stay free, added up.
double waste_of(const ExpansionOption& option) {
  const Resources capacity = Resources::from(option.group->capacity);
  double waste = 0;
  for (const Symbol resource : {kCpu, kMemory}) {
    double requested = 0;
    for (const PodRef& pod : option.pods)
      requested += static_cast<double>(pod->request().total.get(resource));
    const double offered =
        static_cast<double>(capacity.get(resource)) * static_cast<double>(option.nodes.size());
    if (offered > 0) waste += (offered - requested) / offered;
  }
  return waste;
}

// The lowest wins.
double cost_of(const ExpansionOption& option, Expander expander) {
  switch (expander) {
    case Expander::LeastWaste:
      return waste_of(option);
    case Expander::MostPods:
      return -static_cast<double>(option.pods.size());
    case Expander::LeastNodes:
      return static_cast<double>(option.nodes.size());
    case Expander::Priority:
      return -option.group->priority;
    case Expander::Random:
      break;
  }
  return 0;
}

std::vector<Expander> expanders_in_use(const Situation& situation) {
  if (!situation.settings.expanders.empty()) return situation.settings.expanders;
  const bool is_aks = std::ranges::any_of(situation.rosters, [](const Roster& roster) {
    return roster.group->shape && roster.group->shape->cloud == Cloud::Aks;
  });
  if (is_aks || !situation.behaviour().autoscaler_wastes_least) return {};
  return {Expander::LeastWaste};
}

}  // namespace

Expansion choose_expansion(const Situation& situation, std::vector<ExpansionOption> options,
                           Rng& rng) {
  std::vector<Symbol> others;
  others.reserve(options.size());
  for (const ExpansionOption& option : options) others.push_back(option.group->id);
  Expander decider = Expander::Random;
  for (const Expander expander : expanders_in_use(situation)) {
    if (options.size() == 1 || expander == Expander::Random) break;
    double least = cost_of(options.front(), expander);
    for (const ExpansionOption& option : options)
      least = std::min(least, cost_of(option, expander));
    std::erase_if(options, [&](const auto& option) { return cost_of(option, expander) > least; });
    decider = expander;
  }
  const bool is_chance = options.size() > 1;
  Expansion chosen{std::move(options[is_chance ? rng.below(options.size()) : 0])};
  std::erase(others, chosen.option.group->id);
  if (others.empty()) return chosen;
  chosen.why_this_one = is_chance ? Reason("ScaleUp.ChosenByChance").with("others", others)
                                  : Reason("ScaleUp.ChosenByExpander")
                                        .with("expander", name_of(decider))
                                        .with("others", others);
  return chosen;
}

}  // namespace schedscope
