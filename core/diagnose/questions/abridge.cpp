#include "diagnose/questions/abridge.h"

#include "diagnose/blockers/survey.h"

namespace schedscope {
namespace {

struct NominatedPods {
  std::optional<std::ptrdiff_t> count;
};

std::size_t length_of_commands(const Fix& fix) {
  std::size_t length = 0;
  for (const std::string& command : fix.commands) length += command.size();
  return length;
}

}  // namespace

bool is_too_large_to_tell_in_full(const LoadedCluster& cluster) {
  constexpr std::uint64_t kMostVerdicts = 10'000;
  constexpr std::uint64_t kMostPods = 200;
  const std::uint64_t pods = cluster.waiting().size();
  return pods > kMostPods || pods * cluster.objects().all(Node::kKind).size() > kMostVerdicts;
}

bool are_many_nominated(LoadedCluster& cluster) {
  constexpr std::ptrdiff_t kFew = 50;
  auto& count = cluster.sandbox().notes().get<NominatedPods>().count;
  const auto is_nominated = [](const PodRef& pod) { return !pod->nominated_node.empty(); };
  if (!count) count = std::ranges::count_if(waiting_pods(cluster.objects()), is_nominated);
  return *count > kFew;
}

void abridge_groups(Survey& survey) {
  if (survey.groups.size() <= kGroupsSearched) return;
  const LikeNodes* const largest = &largest_group(survey);
  std::set<Symbol, std::less<>> plugins;
  bool has_large_node = false;
  bool has_holder = false;
  std::vector<LikeNodes> kept;
  for (LikeNodes& group : survey.groups) {
    bool matters = kept.size() < kGroupsSearched || &group == largest;
    if (!is_too_small(group.nearest())) matters |= !std::exchange(has_large_node, true);
    if (!group.smallest_to_hold.empty()) matters |= !std::exchange(has_holder, true);
    for (const Blocker& blocker : group.nearest().blockers)
      matters |= plugins.insert(blocker.rejection.plugin).second;
    if (matters) {
      kept.push_back(std::move(group));
    } else {
      ++survey.groups_left_out;
      survey.nodes_left_out += group.count;
    }
  }
  survey.groups = std::move(kept);
}

void abridge_fixes(PodDiagnosis& found, const LoadedCluster& cluster) {
  constexpr std::size_t kNeverTooLong = 16'000;
  constexpr std::size_t kRoomForAllPods = 32'000'000;
  const std::size_t longest = std::max(kNeverTooLong, kRoomForAllPods / cluster.waiting().size());
  for (std::vector<Fix>* fixes : {&found.fixes, &found.last_resorts}) {
    for (Fix& fix : std::exchange(*fixes, {})) {
      if (fix.victims.size() > kPodsListedAbridged) {
        fix.victims_left_out = fix.victims.size() - kPodsListedAbridged;
        fix.victims.resize(kPodsListedAbridged);
      }
      const std::size_t commands = length_of_commands(fix);
      const bool is_long = fix.prelude.size() + fix.steps.size() + commands > longest;
      if (commands > longest) fix.commands.clear();
      (is_long ? found.long_fixes : *fixes).push_back(std::move(fix));
    }
  }
}

}  // namespace schedscope
