#include "diagnose/remedies/pool_growth.h"

#include "api/amounts.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/pool_commands.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

using Manager = Pool::Manager;

// How much less it disturbs if an autoscaler does it unasked.
constexpr int kComesByItself = cost::kPurchase - cost::kTweak + 5;

void lead_with(Remedy& remedy, const Reason& how) {
  remedy.summary = Reason("Growth.Summary").with("how", how).with("nodes", remedy.summary);
}

Commands by_hand(const Reason& advice, const Node& model) {
  return {shell_comment(in_english(advice)),
          cat("kubectl get ", kubectl_target("node", {}, model.key), " --show-labels")};
}

void raise_limit(const RemedyContext& context, const PoolVerdict& verdict,
                 const WantedNodes& wanted, Remedy& remedy) {
  const KarpenterPool& pool = *verdict.pool;
  // A limit counts whole machines, and they are larger than what they offer to pods.
  const Json capacity = json_at(plain_manifest(wanted.model), {"status", "capacity"});
  Json limits;
  std::vector<Reason> changes;
  for (const Symbol resource : pool.limited) {
    const std::int64_t unit =
        resource == kCpu ? 1000 : (is_extended_resource(resource) ? 1 : 1 << 30);
    const Json& stated = json_at(capacity, {resource.view()});
    const auto size =
        stated.is_string() ? Quantity::parse(stated.get<std::string>()) : std::nullopt;
    const std::int64_t each =
        std::max({size ? (resource == kCpu ? size->millis() : size->units()) : 0,
                  Resources::from(wanted.model.allocatable).get(resource),
                  context.pod.spec->request.total.get(resource) * (wanted.is_larger ? 2 : 1)});
    std::int64_t needed = pool.used.get(resource);
    for (int i = 0; i < wanted.count; ++i) needed = saturating_add(needed, each);
    if (needed <= pool.limits.get(resource) || needed > INT64_MAX - unit) continue;
    const std::string to = format_amount(resource, (needed + unit - 1) / unit * unit);
    limits[resource.str()] = to;
    changes.push_back(Reason("Growth.Limit")
                          .with("resource", resource)
                          .with("from", format_amount(resource, pool.limits.get(resource)))
                          .with("to", to));
  }
  lead_with(remedy, Reason("Growth.RaiseLimits").with("pool", pool.name).with("limits", changes));
  remedy.commands = {cat("kubectl patch ", kubectl_target("nodepools.karpenter.sh", {}, pool.name),
                         " --type merge -p ",
                         shell_word(json_text(json_field("spec", json_field("limits", limits)))))};
}

void leave_to_karpenter(const RemedyContext& context, const WantedNodes& wanted,
                        const std::vector<PoolVerdict>& verdicts, Remedy& remedy) {
  remedy.side_effects.push_back(Reason("Growth.KarpenterChooses"));
  const PoolVerdict* best = verdicts.empty() ? nullptr : &verdicts.front();
  const ReportedEvent* word = context.cluster.surroundings().karpenter_event(context.pod);
  const bool is_nominated = word && word->reason == "Nominated";
  if (is_nominated || !best || best->allows()) {
    Reason how = best ? Reason("Growth.ByNodePool").with("pool", best->pool->name)
                      : Reason("Growth.ByKarpenter");
    if (word)
      how = is_nominated ? Reason("Growth.AwaitKarpenter") : Reason("Growth.AfterKarpenterFailed");
    lead_with(remedy, how);
    remedy.commands = {
        shell_comment("If no node comes, these tell why."),
        cat("kubectl describe ", kubectl_target("pod", context.pod.ns, context.pod.name())),
        "kubectl get nodepools.karpenter.sh,nodeclaims.karpenter.sh"};
    if (is_nominated || (best && !word))
      remedy.cost = std::min(remedy.cost, cost::kPurchase) - kComesByItself;
  } else if (best->obstacle.empty()) {
    raise_limit(context, *best, wanted, remedy);
    remedy.cost = std::min(remedy.cost, cost::kOperation);
  } else {
    lead_with(remedy, Reason("Growth.OtherNodePool"));
    remedy.commands = {"kubectl get nodepools.karpenter.sh -o yaml"};
  }
}

void make_pool(const Pool& like, const WantedNodes& wanted, Remedy& remedy) {
  const Symbol zone = wanted.plan.zone();
  lead_with(remedy,
            wanted.is_of_other_kind
                ? Reason("Growth.NewPool")
                : Reason("Growth.NewPoolInZone").with("pool", like.title()).with("zone", zone));
  remedy.commands = commands_for_new_pool(like, wanted);
  if (remedy.commands.empty()) {
    remedy.commands = {
        shell_comment("Copy this MachineSet under another name, and change the copy."),
        cat("oc get ",
            kubectl_target("machinesets.machine.openshift.io", Symbol("openshift-machine-api"),
                           like.name.view()),
            " -o yaml")};
  }
}

void grow_pool(const RemedyContext& context, const Pool& pool, const WantedNodes& wanted,
               Remedy& remedy) {
  const Surroundings& around = context.cluster.surroundings();
  const LabelPlan& plan = wanted.plan;
  const bool lacks_zone = plan.is_moved() && !pool.zones.contains(plan.zone());
  if (lacks_zone && pool.manager == Manager::Gke) {
    lead_with(remedy,
              Reason("Growth.ExtendPool").with("pool", pool.title()).with("zone", plan.zone()));
    remedy.commands = commands_to_add_gke_zone(pool, plan.zone());
    return;
  }
  // A pod that names its pool has no use for another.
  if (lacks_zone && !plan.is_demanded(pool.label)) return make_pool(pool, wanted, remedy);

  const auto groups = around.reports.groups_of(pool);
  const bool is_at_max = is_at_its_maximum(wanted.model, context);
  lead_with(
      remedy,
      is_at_max
          ? Reason("Growth.RaiseMax").with("pool", pool.title()).with("max", groups.front().max)
          : Reason("Growth.GrowPool").with("pool", pool.title()));
  remedy.commands = commands_to_grow(pool, wanted, groups);
  if (pool.manager == Manager::Gke && pool.zones.size() > 1) {
    if (!is_at_max)
      remedy.side_effects.push_back(Reason("Growth.InEveryZone").with("zones", pool.zones.size()));
  } else if (plan.is_zone_bound() && (lacks_zone || pool.zones.size() > 1)) {
    remedy.side_effects.push_back(
        Reason("Growth.ZoneNotChosen").with("pool", pool.title()).with("zone", plan.zone()));
  }
  const ReportedEvent* word = around.scale_up_event(context.pod);
  if (groups.empty()) {
    const bool says_max = word && word->message.find("max node group size") != std::string::npos;
    remedy.side_effects.push_back(says_max ? Reason("Growth.ReportedAtMax")
                                           : Reason("Growth.BoundsUnknown"));
  }
  if ((word && word->reason == "FailedScaleUp") ||
      std::ranges::any_of(groups, &ScalingGroup::backs_off))
    remedy.side_effects.push_back(Reason("Growth.CloudGaveNone"));
}

// The new nodes are in the remedy's steps already, so its step only lifts the group's bounds.
void grow_node_group(const NodeGroup& group, const Pool& pool, const WantedNodes& wanted,
                     Remedy& remedy) {
  if (wanted.is_of_other_kind) {
    lead_with(remedy, Reason("Growth.NewGroup"));
    remedy.commands = {
        shell_comment("Copy this NodeGroup under another name, and change its template."),
        cat("kubectl get ", kubectl_target("nodegroup", {}, group.key), " -o yaml")};
    return;
  }
  const std::int64_t size = std::ssize(pool.nodes) + wanted.count;
  const Symbol zone = wanted.plan.zone();
  Json spec = Json::object();
  Reason how = Reason("Growth.GrowGroup").with("group", group.id);
  if (size > group.max) {
    spec["max"] = size;
    how = Reason("Growth.RaiseGroupMax")
              .with("group", group.id)
              .with("from", group.max)
              .with("to", size);
  }
  if (wanted.plan.is_moved() && std::ranges::count(group.zones, zone) == 0) {
    for (const Symbol each : group.zones) {
      if (!each.empty()) spec["zones"].push_back(each.view());
    }
    spec["zones"].push_back(zone.view());
    const Reason extend = Reason("Growth.ExtendGroup").with("group", group.id).with("zone", zone);
    how = size > group.max ? together({extend, how}) : extend;
  }
  lead_with(remedy, how);
  if (spec.empty()) {
    remedy.cost -= kComesByItself;
    spec["size"] = size;
  } else {
    remedy.steps.insert(remedy.steps.begin(), patch_step(group, json_field("spec", spec)));
    remedy.cost -= cost::kPurchase - cost::kOperation;
  }
  remedy.commands = {
      cat(patching_command(kubectl_target("nodegroup", {}, group.key), json_field("spec", spec)),
          " --type merge")};
}

const NodeGroup* node_group_behind(const Pool* pool, const ObjectStore& objects) {
  return pool && pool->manager == Manager::NodeGroup
             ? objects.find<NodeGroup>(pool->name.view()).get()
             : nullptr;
}

}  // namespace

bool is_at_its_maximum(const Node& node, const RemedyContext& context) {
  const Surroundings& around = context.cluster.surroundings();
  const Pool* pool = around.pools.of(node);
  if (const NodeGroup* group = node_group_behind(pool, context.objects()))
    return std::ssize(pool->nodes) >= group->max;
  if (!pool) return false;
  const auto groups = around.reports.groups_of(*pool);
  return !groups.empty() && std::ranges::all_of(groups, &ScalingGroup::is_at_max);
}

void fit_to_platform(const RemedyContext& context, const WantedNodes& wanted, Remedy& remedy) {
  const Surroundings& around = context.cluster.surroundings();
  const Pool* pool = around.pools.of(wanted.model);
  const auto verdicts = around.karpenter.verdicts_on(context.pod, context.objects());
  const ReportedEvent* scale_up = around.scale_up_event(context.pod);
  const bool may_launch = !verdicts.empty() && verdicts.front().obstacle.empty();
  if (const NodeGroup* group = node_group_behind(pool, context.objects()))
    return grow_node_group(*group, *pool, wanted, remedy);
  if (pool && pool->manager == Manager::NodeGroup) pool = nullptr;
  if (may_launch || (pool && pool->manager == Manager::Karpenter)) {
    leave_to_karpenter(context, wanted, verdicts, remedy);
  } else if (around.platform == Platform::GkeAutopilot || around.awaits_scale_up(context.pod)) {
    lead_with(remedy, around.platform == Platform::GkeAutopilot ? Reason("Growth.ByAutopilot")
                                                                : Reason("Growth.ByAutoscaler"));
    remedy.commands = {
        cat("kubectl describe ", kubectl_target("pod", context.pod.ns, context.pod.name()))};
    if (!scale_up || scale_up->reason == "TriggeredScaleUp")
      remedy.cost = std::min(remedy.cost, cost::kPurchase) - kComesByItself;
  } else if (pool && wanted.is_of_other_kind) {
    make_pool(*pool, wanted, remedy);
  } else if (pool) {
    grow_pool(context, *pool, wanted, remedy);
  } else if (around.platform == Platform::Kind) {
    remedy.commands = {
        shell_comment("kind cannot add a node. List one more worker in its configuration, and make "
                      "the cluster again.")};
    remedy.side_effects.push_back(Reason("Growth.KindSharesHost"));
  } else if (around.platform == Platform::K3s) {
    remedy.commands = {
        shell_comment("On a new machine with k3s installed, first set SERVER and TOKEN."),
        R"(k3s agent --server="https://${SERVER:?}:6443" --token="${TOKEN:?}")"};
  } else {
    remedy.commands =
        by_hand(Reason("Remedy.AddNodesByHand").with("count", wanted.count), wanted.model);
  }
}

}  // namespace schedscope
