#include "autoscaler/upgrade.h"

#include "autoscaler/cloud.h"
#include "base/sort.h"
#include "controllers/drain.h"
#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

// EKS gives a drain this long. Here the upgrade is then called stalled, and keeps trying.
constexpr Millis kDrainPatience = 15 * kMinute;

struct GroupUpgrades {
  std::map<Symbol, GroupUpgrade> by_group;
};

// The usual cause is a replacement that has no node, or a budget with no slack at all.
Reason why_budget_holds(const PodDisruptionBudget& budget, const Pod& pod,
                        const ObjectStore& objects) {
  const Pod* pending = nullptr;
  objects.each_in<Pod>(budget.ns, [&](const Pod& other) {
    if (!pending && is_active(other) && !other.is_assigned() &&
        budget.selector.matches(other.labels)) {
      pending = &other;
    }
  });
  const PodDisruptionBudget::Health& health = budget.health;
  Reason advice;
  if (pending) {
    advice = Reason("GroupUpgrade.ReplacementPending").with("pod", pending->key);
  } else if (health.desired >= health.expected) {
    advice = Reason("GroupUpgrade.BudgetHasNoSlack");
  } else {
    advice = Reason("GroupUpgrade.PodsNotReady");
  }
  return Reason("GroupUpgrade.HeldByBudget")
      .with("pod", pod.key)
      .with("budget", budget.name())
      .with("desired", health.desired)
      .with("healthy", health.healthy)
      .with("cause", advice);
}

Reason stall_in_words(Symbol group, const GroupUpgrade& upgrade, const UpgradeHold& hold) {
  return Reason("GroupUpgrade.Stalls")
      .with("group", group)
      .with("node", hold.node)
      .with("time", format_duration(round_down(hold.since - upgrade.began, kSecond)))
      .with("done", upgrade.done())
      .with("total", upgrade.total)
      .with("why", hold.why);
}

class UpgradeRound {
 public:
  UpgradeRound(const ControllerContext& context, const NodeGroup& group, GroupUpgrade& upgrade)
      : context_(context),
        fleet_(context.state.get<Fleet>()),
        roster_(group, context.objects(), fleet_),
        upgrade_(upgrade) {}

  void run() {
    std::erase_if(upgrade_.under_way, [&](auto& replacement) { return advance(replacement); });
    while (begin_next()) advance(upgrade_.under_way.back());
  }

 private:
  bool begin_next() {
    const std::int64_t surging =
        std::ranges::count(upgrade_.under_way, true, &GroupUpgrade::Replacement::surges);
    const bool surges = surging < upgrade_.most_surge;
    if (!surges && std::ssize(upgrade_.under_way) - surging >= upgrade_.most_unavailable)
      return false;
    NodeRef old;
    for (; !old && !upgrade_.waiting.empty(); upgrade_.waiting.pop_back())
      old = find_node(upgrade_.waiting.back());
    if (!old) return false;
    upgrade_.under_way.push_back({old->id, old->zone(), surges});
    context_.trace.add(NodeGroupRecord{
        "upgrade",
        (surges ? Reason("GroupUpgrade.Surges") : Reason("GroupUpgrade.DrainsFirst"))
            .with("node", old->id)
            .with("number", upgrade_.total - std::ssize(upgrade_.waiting))
            .with("total", upgrade_.total),
        roster_.group->id,
        {old->id}});
    return true;
  }

  // Whether it is complete.
  bool advance(GroupUpgrade::Replacement& replacement) {
    const NodeRef old = find_node(replacement.old_node);
    const bool boots = std::ranges::count(fleet_.booting, replacement.new_node, &Machine::name) > 0;
    const bool has_new_node = !boots && find_node(replacement.new_node);
    if (!boots && !has_new_node && (replacement.surges || !old)) order(replacement);
    if (old && (has_new_node || !replacement.surges) && !fleet_.retiring.contains(old->id))
      retire_node(context_, *old);
    return has_new_node && !old;
  }

  // In the old node's zone, unless that is lost or no longer the group's.
  void order(GroupUpgrade::Replacement& replacement) {
    const std::vector<Symbol> zones = roster_.zones_to_fill();
    replacement.new_node = {};
    if (zones.empty()) return;
    const bool keeps_zone = std::ranges::count(zones, replacement.zone) > 0;
    replacement.new_node =
        order_machine(context_, roster_, keeps_zone ? replacement.zone : zones.front());
  }

  NodeRef find_node(Symbol name) const { return context_.objects().find<Node>(name.view()); }

  const ControllerContext& context_;
  const Fleet& fleet_;
  Roster roster_;
  GroupUpgrade& upgrade_;
};

class UpgradeController : public Controller {
 public:
  UpgradeController() : Controller("cloud", "upgrade") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const Object& object = change.subject();
    if (object.kind != NodeGroup::kKind && object.kind != Node::kKind) return;
    const Node* node = as<Node>(&object);
    const Symbol group = node ? node_group_of(*node) : as<NodeGroup>(&object)->id;
    if (upgrade_of(context.state, group)) context.enqueue(group.str());
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    require_full_engine();
    auto& upgrades = context.state.get<GroupUpgrades>().by_group;
    const auto found = upgrades.find(Symbol(key));
    if (found == upgrades.end()) return;
    const auto group = context.objects().find<NodeGroup>(key);
    if (!group) {
      upgrades.erase(found);
      return;
    }
    GroupUpgrade& upgrade = found->second;
    UpgradeRound(context, *group, upgrade).run();
    if (!upgrade.under_way.empty()) {
      watch_for_stall(context, *group, upgrade);
      return;
    }
    context.trace.add(NodeGroupRecord{
        "upgraded",
        Reason("GroupUpgrade.Done")
            .with("group", group->id)
            .with("count", upgrade.total)
            .with("duration", format_duration(round_down(context.now - upgrade.began, kSecond))),
        group->id});
    upgrades.erase(found);
  }

  void at_end(const ControllerContext& context) const override {
    const auto* upgrades = context.state.find<GroupUpgrades>();
    if (!upgrades) return;
    require_full_engine();
    for (const auto& [group, upgrade] : upgrades->by_group) {
      if (const auto hold = hold_on_upgrade(context.state, context.objects(), upgrade))
        context.warnings.add({}, stall_in_words(group, upgrade, *hold));
    }
  }

 private:
  static void watch_for_stall(const ControllerContext& context, const NodeGroup& group,
                              GroupUpgrade& upgrade) {
    const auto hold = hold_on_upgrade(context.state, context.objects(), upgrade);
    const Millis left = hold ? hold->since + kDrainPatience - context.now : 0;
    if (!hold || left > 0) {
      upgrade.stalled_since.reset();
      if (hold) context.enqueue(group.key, left);
    } else if (std::exchange(upgrade.stalled_since, hold->since) != hold->since) {
      NodeGroupRecord record{
          "upgradeStalled", stall_in_words(group.id, upgrade, *hold), group.id, {hold->node}};
      if (!hold->pod.empty()) record.pods.push_back(hold->pod);
      context.trace.add(std::move(record));
    }
  }
};

}  // namespace

const Controller& upgrade_controller() {
  static const UpgradeController controller;
  return controller;
}

void start_upgrade(const ControllerContext& context, const NodeGroup& group, RolloutLimits limits) {
  if (upgrade_of(context.state, group.id))
    throw InputError(Reason("GroupUpgrade.UnderWay").with("group", group.id), {"name"});
  const Fleet& fleet = fleet_in(context.state);
  std::vector<NodeRef> nodes = Roster(group, context.objects(), fleet).nodes;
  std::erase_if(nodes, [&](const NodeRef& node) { return fleet.retiring.contains(node->id); });
  sort_stably(nodes, std::greater<>(), [](const NodeRef& node) { return node->uid; });
  GroupUpgrade upgrade{context.now, std::ssize(nodes)};
  upgrade.most_surge = limits.max_surge.rounded_up(upgrade.total);
  upgrade.most_unavailable = limits.max_unavailable.rounded_up(upgrade.total);
  for (const NodeRef& node : nodes) upgrade.waiting.push_back(node->id);
  context.state.get<GroupUpgrades>().by_group[group.id] = std::move(upgrade);
  context.work.add(upgrade_controller(), group.key, context.now);
}

const GroupUpgrade* upgrade_of(const StateByType& state, Symbol group) {
  const auto* upgrades = state.find<GroupUpgrades>();
  if (!upgrades) return nullptr;
  const auto found = upgrades->by_group.find(group);
  return found == upgrades->by_group.end() ? nullptr : &found->second;
}

std::optional<UpgradeHold> hold_on_upgrade(const StateByType& state, const ObjectStore& objects,
                                           const GroupUpgrade& upgrade) {
  const Fleet& fleet = fleet_in(state);
  std::optional<UpgradeHold> oldest;
  for (const GroupUpgrade::Replacement& replacement : upgrade.under_way) {
    const auto retiring = fleet.retiring.find(replacement.old_node);
    if (retiring == fleet.retiring.end()) {
      if (!replacement.new_node.empty()) continue;
      return UpgradeHold{replacement.old_node, {}, upgrade.began, Reason("Cloud.NoZoneLeft")};
    }
    if (oldest && oldest->since <= retiring->second) continue;
    oldest = {replacement.old_node, {}, retiring->second, Reason("GroupUpgrade.HeldByFinalizers")};
    const auto [key, refusal] = pod_holding_drain(state, replacement.old_node);
    const PodRef pod = objects.find<Pod>(key);
    if (!pod) continue;
    oldest->pod = key;
    const auto budgets = budgets_over(*pod, objects);
    if (refusal.empty()) {
      oldest->why = Reason("GroupUpgrade.PodStaysTerminating").with("pod", key);
    } else if (budgets.size() == 1) {
      oldest->why = why_budget_holds(*budgets.front(), *pod, objects);
    } else {
      oldest->why = Reason("GroupUpgrade.EvictionRefused").with("pod", key).with("cause", refusal);
    }
  }
  return oldest;
}

}  // namespace schedscope
