#include "diagnose/platform/karpenter.h"

#include <nlohmann/json.hpp>

#include "base/sort.h"
#include "diagnose/platform/node_demands.h"
#include "diagnose/platform/node_marks.h"
#include "manifest/json_slices.h"

namespace schedscope {
namespace {

// No API server of ours has checked a custom resource, so a value of the wrong type counts as none.
std::string word_at(const Json& json, std::initializer_list<std::string_view> path) {
  const Json& value = json_at(json, path);
  if (value.is_number()) return json_text(value);
  return value.is_string() ? value.get<std::string>() : "";
}

std::vector<Taint> taints_in(const Json& list) {
  std::vector<Taint> taints;
  for (const Json& each : list) {
    Taint taint{Symbol(word_at(each, {"key"})), Symbol(word_at(each, {"value"}))};
    for (const TaintEffect effect : {TaintEffect::PreferNoSchedule, TaintEffect::NoExecute}) {
      if (word_at(each, {"effect"}) == name_of(effect)) taint.effect = effect;
    }
    taints.push_back(taint);
  }
  return taints;
}

Symbol beside(Symbol number, int step) {
  constexpr std::int64_t kLargest = INT64_MAX - 1;
  return Symbol(
      cat(std::clamp(parse_integer(number.view()).value_or(0), -kLargest, kLargest) + step));
}

// Karpenter reads the older keys, and those of disks, as the usual ones.
Symbol usual_key(Symbol key) {
  if (is_zone_key(key)) return kZoneLabel;
  if (key == kBetaRegionLabel) return kRegionLabel;
  if (is_instance_type_key(key)) return kInstanceTypeLabel;
  return key.view().starts_with("beta.kubernetes.io/") ? Symbol(key.view().substr(5)) : key;
}

void add_requirement(const Json& json, std::vector<Requirement>& out) {
  constexpr std::tuple<std::string_view, Operator, int> kOperators[] = {
      {"In", Operator::In, 0},         {"NotIn", Operator::NotIn, 0},
      {"Exists", Operator::Exists, 0}, {"DoesNotExist", Operator::DoesNotExist, 0},
      {"Gt", Operator::Gt, 0},         {"Lt", Operator::Lt, 0},
      {"Gte", Operator::Gt, -1},       {"Lte", Operator::Lt, 1}};
  for (const auto& [name, op, step] : kOperators) {
    if (word_at(json, {"operator"}) != name) continue;
    Requirement wanted{usual_key(Symbol(word_at(json, {"key"}))), op};
    for (const Json& value : json_at(json, {"values"})) {
      const Symbol word(word_at(value, {}));
      wanted.values.push_back(step == 0 ? word : beside(word, step));
    }
    const bool compares = op == Operator::Gt || op == Operator::Lt;
    if (!compares || wanted.values.size() == 1) out.push_back(std::move(wanted));
  }
}

ResourceList amounts_in(const Json& map) {
  ResourceList amounts;
  for (const auto& [name, value] : map.items()) {
    if (const auto amount = Quantity::parse(word_at(value, {}))) amounts.set(Symbol(name), *amount);
  }
  return amounts;
}

const Json& condition_of(const Json& object, std::string_view type) {
  for (const Json& condition : json_at(object, {"status", "conditions"})) {
    if (word_at(condition, {"type"}) == type) return condition;
  }
  return json_at(object, {""});
}

KarpenterPool read_pool(const Object& object) {
  const Json json = parse_json(*object.source);
  const Json& node = json_at(json, {"spec", "template"});
  KarpenterPool pool{cat(object.name()),
                     parse_integer(word_at(json, {"spec", "weight"})).value_or(0)};
  pool.requirements = {{kKarpenterPoolLabel, Operator::In, {Symbol(pool.name)}}};
  for (const auto& [key, value] : json_at(node, {"metadata", "labels"}).items())
    pool.requirements.push_back({Symbol(key), Operator::In, {Symbol(word_at(value, {}))}});
  for (const Json& each : json_at(node, {"spec", "requirements"}))
    add_requirement(each, pool.requirements);
  pool.taints = taints_in(json_at(node, {"spec", "taints"}));
  pool.startup_taints = taints_in(json_at(node, {"spec", "startupTaints"}));
  const ResourceList limits = amounts_in(json_at(json, {"spec", "limits"}));
  pool.limits = Resources::from(limits);
  for (const auto& [name, amount] : limits) pool.limited.push_back(name);
  pool.used = Resources::from(amounts_in(json_at(json, {"status", "resources"})));
  if (const Json& ready = condition_of(json, "Ready"); word_at(ready, {"status"}) == "False")
    pool.not_ready = word_at(ready, {"reason"});
  return pool;
}

std::optional<NodeClaim> unfinished_claim(const ObjectRef& object) {
  const Json json = parse_json(*object->source);
  for (const char* stage : {"Launched", "Registered", "Initialized"}) {
    const Json& condition = condition_of(json, stage);
    if (word_at(condition, {"status"}) == "True" || object->is_terminating()) continue;
    return NodeClaim{object, object->labels.find(kKarpenterPoolLabel).value_or(Symbol()), stage,
                     word_at(condition, {"reason"})};
  }
  return std::nullopt;
}

// Whether some value, or the lack of one, meets them all. They have one key.
bool can_all_hold(const std::vector<Requirement>& requirements) {
  std::vector<std::optional<Symbol>> candidates{std::nullopt, Symbol("any other value")};
  for (const Requirement& each : requirements) {
    const int step = each.op == Operator::Gt ? 1 : (each.op == Operator::Lt ? -1 : 0);
    for (const Symbol value : each.values)
      candidates.emplace_back(step ? beside(value, step) : value);
  }
  return std::ranges::any_of(candidates, [&](std::optional<Symbol> value) {
    return std::ranges::all_of(requirements,
                               [&](const Requirement& each) { return each.accepts(value); });
  });
}

// What the pod's requests, and the instance types that it names, imply for the provider's labels.
std::vector<Requirement> implied_demands(const Pod& pod, const std::vector<Requirement>& demands) {
  constexpr std::int64_t kMebibyte = 1 << 20;
  const Resources& request = pod.spec->request.total;
  std::vector<Requirement> implied;
  for (const char* prefix :
       {"karpenter.k8s.aws/instance-", "eks.amazonaws.com/instance-", "karpenter.azure.com/sku-"}) {
    const auto add = [&](const char* name, Operator op, std::vector<Symbol> values) {
      implied.push_back({Symbol(cat(prefix, name)), op, std::move(values)});
    };
    // A node keeps a part of its size for itself.
    add("cpu", Operator::Gt, {Symbol(cat(request.milli_cpu / 1000))});
    add("memory", Operator::Gt, {Symbol(cat(request.memory / kMebibyte))});
    if (request.scalar(kGpu) > 0)
      add("category", Operator::In, {Symbol("g"), Symbol("p"), Symbol("gr")});
    for (const Requirement& wanted : demands) {
      if (wanted.key != kInstanceTypeLabel || wanted.op != Operator::In) continue;
      std::vector<Symbol> categories;
      categories.reserve(wanted.values.size());
      for (const Symbol type : wanted.values)
        categories.emplace_back(type.view().substr(0, type.view().find_first_of("0123456789-")));
      add("category", Operator::In, std::move(categories));
    }
  }
  return implied;
}

Reason conflict_between(const KarpenterPool& pool, const Pod& pod,
                        std::vector<Requirement> demands) {
  for (Requirement& wanted : demands) wanted.key = usual_key(wanted.key);
  std::ranges::copy(implied_demands(pod, demands), std::back_inserter(demands));
  for (const Requirement& wanted : demands) {
    const auto has_key = [&](const Requirement& each) { return each.key == wanted.key; };
    std::vector<Requirement> all;
    std::ranges::copy_if(pool.requirements, std::back_inserter(all), has_key);
    std::vector<std::string> allowed;
    std::ranges::transform(all, std::back_inserter(allowed), &Requirement::text);
    if (wanted.key == kHostnameLabel && wanted.op == Operator::In)
      return Reason("Karpenter.NamesNode");
    // Of the labels that a pool does not name, a node gets only those that the provider knows.
    if (all.empty() && !is_reserved_label(wanted.key) && !wanted.accepts(std::nullopt))
      return Reason("Karpenter.LacksLabel").with("wanted", wanted.text());
    std::ranges::copy_if(demands, std::back_inserter(all), has_key);
    if (can_all_hold(all)) continue;
    if (allowed.empty()) return Reason("Karpenter.PodContradictsItself").with("key", wanted.key);
    return Reason("Karpenter.Conflict").with("wanted", wanted.text()).with("allowed", allowed);
  }
  return {};
}

PoolVerdict judge(const KarpenterPool& pool, const Pod& pod,
                  const std::vector<std::vector<Requirement>>& demands) {
  if (demands.empty()) return {&pool, Reason("Karpenter.NamesNode")};
  const auto is_met = [&](const auto& list) { return conflict_between(pool, pod, list).empty(); };
  if (std::ranges::none_of(demands, is_met))
    return {&pool, conflict_between(pool, pod, demands.front())};
  if (const Taint* taint = first_barring_taint(pool.taints, pod.spec->tolerations))
    return {&pool, Reason("Karpenter.Tainted").with("taint", taint->text())};
  if (pool.not_ready) return {&pool, Reason("Karpenter.NotReady").with("reason", *pool.not_ready)};
  for (const Symbol resource : pool.limited) {
    // Every node has some cpu and memory, whatever the pod asks for.
    const std::int64_t least = resource == kCpu || resource == kMemory ? 1 : 0;
    const std::int64_t added = std::max(least, pod.spec->request.total.get(resource));
    if (added > 0 && saturating_add(pool.used.get(resource), added) > pool.limits.get(resource))
      return {&pool, {}, resource};
  }
  return {&pool};
}

}  // namespace

bool KarpenterPool::offers(Symbol key, Symbol value) const {
  const auto refuses = [&](const Requirement& each) {
    return each.key == key && !each.accepts(value);
  };
  return std::ranges::count(requirements, key, &Requirement::key) > 0 &&
         std::ranges::none_of(requirements, refuses);
}

Karpenter::Karpenter(const ObjectStore& objects) {
  const auto is_karpenters = [](const ObjectRef& object) {
    return object->api_version.view().starts_with("karpenter.sh/");
  };
  for (const auto& [key, object] : objects.all(Symbol("NodePool"))) {
    if (is_karpenters(object)) pools_.push_back(read_pool(*object));
  }
  for (const auto& [key, object] : objects.all(Symbol("NodeClaim"))) {
    if (!is_karpenters(object)) continue;
    if (auto claim = unfinished_claim(object)) claims_.push_back(std::move(*claim));
  }
}

bool Karpenter::is_startup_taint(const Taint& taint) const {
  return std::ranges::any_of(pools_, [&](const KarpenterPool& pool) {
    return std::ranges::count(pool.startup_taints, taint.key, &Taint::key) > 0;
  });
}

std::vector<PoolVerdict> Karpenter::verdicts_on(const Pod& pod, const ObjectStore& objects) const {
  if (pools_.empty()) return {};
  const auto demands = node_demands(pod, objects);
  std::vector<PoolVerdict> verdicts;
  verdicts.reserve(pools_.size());
  for (const KarpenterPool& pool : pools_) verdicts.push_back(judge(pool, pod, demands));
  sort_stably(verdicts, {}, [](const PoolVerdict& each) {
    return std::tuple(!each.obstacle.empty(), !each.allows(), ~each.pool->weight);
  });
  return verdicts;
}

}  // namespace schedscope
