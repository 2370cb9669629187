#include "diagnose/sizing/least_nodes.h"

#include "base/sort.h"
#include "diagnose/owner.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostNodes = 5000;

ShortWorkload shortage_of(const Standings::value_type& entry) {
  return {entry.first, entry.second.waiting, entry.second.message};
}

bool any_waits(const Standings& standings) {
  return std::ranges::any_of(standings, [](const auto& each) { return each.second.waiting > 0; });
}

std::vector<ResourceNeed> needs_in(const SizeTrial& trial, const NodeShape& shape) {
  Resources requested;
  Resources daemons;  // Zones may differ, so this is only an estimate.
  const std::vector<const NodeInfo*> nodes = emptiest_first(trial.world());
  for (const NodeInfo* node : nodes) {
    for (const PodRef& pod : node->pods) {
      Resources& sum = is_daemon(*pod) ? daemons : requested;
      if (is_daemon(*pod) && node != nodes.front()) continue;
      const std::int64_t count = sum.pods;
      sum.add(pod->request().total, 1);
      sum.pods = count + 1;
    }
  }
  std::vector<Symbol> resources{kCpu, kMemory, kPods, kEphemeralStorage};
  for (const auto& [name, amount] : requested.scalars) resources.push_back(name);
  std::vector<ResourceNeed> needs;
  for (const Symbol name : resources) {
    ResourceNeed need{name, requested.get(name), shape.allocatable().get(name), daemons.get(name)};
    const std::int64_t room = need.allocatable - need.daemons;
    if (need.requested == 0 || room <= 0) continue;
    need.nodes = static_cast<std::size_t>((need.requested - 1) / room + 1);
    needs.push_back(need);
  }
  sort_stably(needs, std::greater<>(), [](const ResourceNeed& need) {
    return static_cast<double>(need.requested) /
           static_cast<double>(need.allocatable - need.daemons);
  });
  return needs;
}

class CountSearch {
 public:
  CountSearch(LoadedCluster& cluster, const NodeShape& shape, Loss loss, LeastNodes& answer)
      : cluster_(cluster),
        shape_(shape),
        demand_(demand_of(cluster)),
        loss_(loss),
        answer_(answer) {}

  void run() {
    const std::size_t ample = learn_from_ample_nodes();
    if (answer_.pods == 0) return;
    const std::size_t by_sum = answer_.needs.empty() ? 1 : answer_.needs.front().nodes;
    answer_.count = search(by_sum, std::min(kMostNodes, 2 * ample + shape_.zones().size()));
    if (!answer_.count) return;
    answer_.never_back = outcome_of(*answer_.count).never_back;
    if (*answer_.count == 1) return;
    const Outcome& fewer = outcome_of(*answer_.count - 1);
    answer_.with_one_fewer = fewer.shortages;
    if (!fewer.lost.empty()) {
      answer_.limit = (loss_ == Loss::Zone ? Reason("Sizing.LimitedByZoneLoss")
                                           : Reason("Sizing.LimitedByNodeLoss"))
                          .with("lost", fewer.lost);
    } else if (*answer_.count <= by_sum) {
      answer_.limit =
          Reason("Sizing.LimitedBySum").with("resource", answer_.needs.front().resource);
    } else {
      answer_.limit = Reason("Sizing.LimitedByRules").with("count", by_sum);
    }
  }

 private:
  struct Outcome {
    std::vector<ShortWorkload> shortages;  // That more nodes would end. Empty if the count will do.
    Symbol lost;                           // If they came only after this loss.
    std::vector<ShortWorkload> never_back;
  };

  // Finds what can be held at all. Returns a count that holds it.
  std::size_t learn_from_ample_nodes() {
    for (std::size_t count = shape_.zones().size();; count = std::min(kMostNodes, 3 * count)) {
      const SizeTrial trial(cluster_, shape_, demand_, count);
      best_ = trial.standings();
      const bool may_need_more = !trial.has_spare_nodes() || count < nodes_for_gangs(trial);
      if (any_waits(best_) && may_need_more && count < kMostNodes) continue;
      for (const auto& entry : best_) {
        if (entry.second.waiting > 0) answer_.never_held.push_back(shortage_of(entry));
        if (!entry.second.is_daemon) answer_.pods += entry.second.placed;
      }
      answer_.needs = needs_in(trial, shape_);
      answer_.caveats = demand_.caveats;
      for (Reason& warning : cluster_.warnings_added_by(trial.world()))
        answer_.caveats.push_back(std::move(warning));
      return count;
    }
  }

  // A gang can wait although some nodes are empty, but not once each pod could have its own.
  std::size_t nodes_for_gangs(const SizeTrial& trial) const {
    const std::vector<PodRef> waiting = waiting_pods(trial.world().objects());
    const bool any_gang = std::ranges::any_of(
        waiting, [](const PodRef& pod) { return !pod->spec->pod_group.empty(); });
    std::size_t pods = 0;
    for (const auto& [workload, each] : best_)
      pods += each.is_daemon ? 0 : each.placed + each.waiting;
    return any_gang ? pods * shape_.zones().size() : 0;
  }

  // Goes up in growing steps until a count will do, and then halves the last step.
  std::optional<std::size_t> search(std::size_t first, std::size_t most) {
    const auto holds = [&](std::size_t count) { return outcome_of(count).shortages.empty(); };
    std::size_t too_few = 0;
    std::size_t enough = std::min(first, most);
    while (!holds(enough)) {
      if (enough == most) return std::nullopt;
      too_few = enough;
      enough = std::min(most, enough + 1 + (enough - first) / 2);
    }
    if (too_few == 0 && enough > 1 && !holds(enough - 1)) return enough;
    while (enough - too_few > 1) {
      const std::size_t middle = (too_few + enough) / 2;
      (holds(middle) ? enough : too_few) = middle;
    }
    return enough;
  }

  const Outcome& outcome_of(std::size_t count) {
    const auto [known, is_new] = outcomes_.try_emplace(count);
    Outcome& outcome = known->second;
    if (!is_new) return outcome;
    const SizeTrial trial(cluster_, shape_, demand_, count);
    for (const auto& entry : trial.standings()) {
      if (is_short(entry)) outcome.shortages.push_back(shortage_of(entry));
    }
    for (const Symbol lost : trial.possible_losses(loss_)) {
      if (outcome.shortages.empty()) try_loss(trial, lost, outcome);
    }
    return outcome;
  }

  // Whether it has fewer pods than it has on ample nodes.
  bool is_short(const Standings::value_type& entry) const {
    const auto& [workload, standing] = entry;
    const auto best = best_.find(workload);
    if (standing.waiting == 0 || best == best_.end()) return standing.waiting > 0;
    return best->second.waiting == 0 ||
           (!standing.is_daemon && standing.placed < best->second.placed);
  }

  // New nodes tell a lack of room from a rule or a disk that ties a pod to what is lost.
  void try_loss(SizeTrial trial, Symbol lost, Outcome& outcome) const {
    constexpr std::size_t kMostAdded = 20;
    trial.lose(loss_, lost);
    Standings hurt = trial.standings();
    std::erase_if(hurt,
                  [&](const auto& entry) { return entry.second.is_daemon || !is_short(entry); });
    std::size_t waiting = 0;
    for (const auto& [workload, standing] : hurt) waiting += standing.waiting;
    if (waiting == 0) return;
    trial.add_nodes(std::min(waiting, kMostAdded));
    Standings helped = trial.standings();
    for (const auto& entry : hurt) {
      if (helped[entry.first].placed > entry.second.placed) {
        outcome.shortages.push_back(shortage_of(entry));
        outcome.lost = lost;
      } else if (std::ranges::count(outcome.never_back, entry.first, &ShortWorkload::workload) ==
                 0) {
        outcome.never_back.push_back(shortage_of(entry));
      }
    }
  }

  LoadedCluster& cluster_;
  const NodeShape& shape_;
  const SizingInput demand_;
  const Loss loss_;
  LeastNodes& answer_;
  Standings best_;
  std::map<std::size_t, Outcome> outcomes_;
};

Reason summary_of(const LeastNodes& answer, std::string_view shape, Loss loss) {
  if (answer.pods == 0)
    return answer.never_held.empty() ? Reason("Sizing.NoPods")
                                     : Reason("Sizing.HoldsNothing").with("shape", shape);
  if (!answer.count) return Reason("Sizing.NoCount").with("shape", shape);
  Reason but;
  if (!answer.never_back.empty())
    but = Reason("Sizing.SomeNeverBack").with("count", answer.never_back.size());
  if (!answer.never_held.empty())
    but = Reason("Sizing.SomeNeverHeld").with("count", answer.never_held.size());
  Reason spare;
  if (loss != Loss::None)
    spare = loss == Loss::Zone ? Reason("Sizing.WithZoneLost") : Reason("Sizing.WithNodeLost");
  return Reason("Sizing.Count")
      .with("count", *answer.count)
      .with("shape", shape)
      .with("pods", Reason("Count.Pods").with("count", answer.pods))
      .with("spare", spare)
      .with("but", but);
}

}  // namespace

LeastNodes least_nodes(LoadedCluster& cluster, std::string_view shape_text,
                       std::vector<Symbol> zones, Loss loss) {
  const NodeShape shape(cluster, shape_text, std::move(zones));
  if (loss == Loss::Zone && shape.zones().size() < 2)
    throw InputError(Reason("Sizing.OneZone").with("zone", shape.zones().front()));
  LeastNodes answer{.zones = shape.zones()};
  CountSearch(cluster, shape, loss, answer).run();
  answer.summary = summary_of(answer, shape_text, loss);
  if (!answer.count) return answer;
  answer.node_group = shape.group_manifest(*answer.count);
  if (loss == Loss::Node && *answer.count > kMostNodeLossesTried)
    answer.caveats.push_back(Reason("Sizing.FullestLost").with("count", kMostNodeLossesTried));
  if (loss != Loss::None) answer.caveats.push_back(Reason("Sizing.RoomOnly"));
  if (cluster.dumped_namespaces().empty()) answer.caveats.push_back(Reason("Sizing.NoSystemPods"));
  answer.caveats.push_back(Reason("Sizing.NoHeadroom"));
  return answer;
}

}  // namespace schedscope
