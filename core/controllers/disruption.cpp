// Keeps the status of each PodDisruptionBudget, which tells evictions and preemption how many pods
// may go. Upstream: pkg/controller/disruption.

#include "api/policies.h"
#include "api/workloads.h"
#include "controllers/budget_index.h"
#include "controllers/ownership.h"
#include "controllers/workloads.h"

namespace schedscope {
namespace {

// Running totals over the pods that one budget selects.
struct BudgetCounts {
  struct Owned {
    PodRef example;
    std::int64_t pods = 0;
    std::int64_t most_active = 0;
    std::int64_t active = 0;
  };

  Selector selector;
  std::int64_t pods = 0;
  std::int64_t healthy = 0;
  std::map<OwnerId, Owned> owners;

  void count(const ControllerContext& context, const PodRef& pod, int sign) {
    pods += sign;
    if (!pod->is_terminating() && is_ready(context, *pod)) healthy += sign;
    if (!pod->controller) return;
    Owned& share = owners[id_of_owner(*pod)];
    share.example = pod;
    share.pods += sign;
    if (is_active(*pod)) share.active += sign;
    share.most_active = std::max(share.most_active, share.active);
  }
};

struct NamespaceBudgets {
  std::map<std::string, BudgetCounts> by_key;
  // Only a namespace with many budgets has one, and all of them are in it.
  std::optional<BudgetIndex> index;

  template <class Concerned>
  std::vector<std::string> all_or(const Concerned& concerned) const {
    if (kParts.rare_kinds && index) return concerned(*index);
    std::vector<std::string> keys;
    keys.reserve(by_key.size());
    for (const auto& [key, counts] : by_key) keys.push_back(key);
    return keys;
  }

  void index_if_many() {
    constexpr std::size_t kMany = 20;
    if (index || by_key.size() < kMany) return;
    require_full_engine();
    index.emplace();
    for (const auto& [key, counts] : by_key) {
      index->add(key, counts.selector);
      for (const auto& [owner, share] : counts.owners) index->note_owner(key, owner);
    }
  }

  void count(const ControllerContext& context, const std::string& key, const PodRef& pod,
             int sign) {
    by_key.at(key).count(context, pod, sign);
    if (kParts.rare_kinds && index && pod->controller) index->note_owner(key, id_of_owner(*pod));
  }
};

struct Budgets {
  std::unordered_map<Symbol, NamespaceBudgets> by_namespace;
};

// The sum of the replicas that the pods' owners want. Absent if an owner has no such number.
std::optional<std::int64_t> expected_scale(const ObjectStore& objects, const BudgetCounts& counts) {
  std::map<OwnerId, std::int64_t> scales;
  for (const auto& [id, share] : counts.owners) {
    if (share.pods == 0) continue;
    const Symbol kind = share.example->controller->kind;
    if (kind == DaemonSet::kKind || kind == Job::kKind) return std::nullopt;
    ObjectRef owner = find_owner(objects, *share.example);
    if (const auto deployment = owner ? as<Deployment>(find_owner(objects, *owner)) : nullptr)
      owner = deployment;
    if (const Workload* workload = as_workload(owner.get())) {
      scales[id_as_owner(*workload)] = workload->replicas;
    } else {
      // The input lacks the owner, so its pods must speak for it.
      scales[id] = share.most_active;
    }
  }
  std::int64_t total = 0;
  for (const auto& [id, scale] : scales) total += scale;
  return capped_count(total);
}

// Absent if it cannot be worked out.
std::optional<PodDisruptionBudget::Health> budget_health(const ObjectStore& objects,
                                                         const PodDisruptionBudget& budget,
                                                         const BudgetCounts& counts) {
  using Health = PodDisruptionBudget::Health;
  const auto& minimum = budget.min_available;
  if (minimum && !minimum->is_percentage)
    return Health{counts.healthy, minimum->amount, counts.pods};
  if (!minimum && !budget.max_unavailable) return Health{counts.healthy};
  const auto expected = expected_scale(objects, counts);
  if (!expected) return std::nullopt;
  const std::int64_t desired = minimum ? minimum->rounded_up(*expected)
                                       : *expected - budget.max_unavailable->rounded_up(*expected);
  return Health{counts.healthy, std::max<std::int64_t>(desired, 0), *expected};
}

class DisruptionController : public Controller {
 public:
  DisruptionController() : Controller("workloads", "disruption") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const Object& object = change.subject();
    auto& all = context.state.get<Budgets>().by_namespace;
    const bool is_edit = !change.before || !change.after || change.before->source != object.source;
    if (object.kind == PodDisruptionBudget::kKind) {
      if (is_edit) all[object.ns].by_key.erase(object.key);
      context.enqueue(object.key, 0);
      return;
    }
    const auto found = all.find(object.ns);
    if (found == all.end()) return;
    NamespaceBudgets& budgets = found->second;
    if (object.kind == Pod::kKind) {
      const PodRef before = as<Pod>(change.before);
      const PodRef after = as<Pod>(change.after);
      const auto concerned = [&](const BudgetIndex& index) { return index.for_pod(change); };
      for (const std::string& key : budgets.all_or(concerned)) {
        if (!budgets.by_key.contains(key)) continue;
        const BudgetCounts& counts = budgets.by_key.at(key);
        const bool had = before && counts.selector.matches(before->labels);
        const bool has = after && counts.selector.matches(after->labels);
        if (had) budgets.count(context, key, before, -1);
        if (has) budgets.count(context, key, after, 1);
        if (had || has) context.enqueue(key, 0);
      }
    } else if (is_edit && as_workload(&object)) {
      const auto concerned = [&](const BudgetIndex& index) {
        return index.for_workload(context, object);
      };
      for (const std::string& key : budgets.all_or(concerned)) context.enqueue(key, 0);
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const auto budget = context.objects().find<PodDisruptionBudget>(key);
    if (!budget) return;
    NamespaceBudgets& budgets = context.state.get<Budgets>().by_namespace[budget->ns];
    const auto [entry, is_new] = budgets.by_key.try_emplace(key);
    BudgetCounts& counts = entry->second;
    if (is_new) {
      counts.selector = budget->selector;
      const auto count = [&](const Pod& pod) {
        if (counts.selector.matches(pod.labels))
          budgets.count(context, key, context.objects().find<Pod>(pod.key), 1);
      };
      if (kParts.rare_kinds && budgets.index) {
        budgets.index->add(key, counts.selector);
        for (const Pod* pod : budgets.index->pods_for(*budget, context.objects())) count(*pod);
      } else {
        context.objects().each_in<Pod>(budget->ns, count);
        budgets.index_if_many();
      }
    }
    // When Kubernetes cannot count, it allows no disruption and leaves the other figures alone.
    const auto counted = budget_health(context.objects(), *budget, counts);
    const auto health = counted.value_or(budget->health);
    const auto allowed = static_cast<std::int32_t>(
        counted && health.expected > 0 ? std::max<std::int64_t>(0, health.healthy - health.desired)
                                       : 0);
    if (budget->is_reported && budget->health == health && budget->disruptions_allowed == allowed)
      return;
    auto reported = std::make_shared<PodDisruptionBudget>(*budget);
    reported->is_reported = true;
    reported->health = health;
    reported->disruptions_allowed = allowed;
    reported->disrupted_pods.clear();
    context.api.replace_status(std::move(reported));
  }
};

}  // namespace

const Controller& disruption_controller() {
  static const DisruptionController controller;
  return controller;
}

}  // namespace schedscope
