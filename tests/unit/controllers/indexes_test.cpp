// Each index is held to the plain search that it saves.

#include <catch2/catch.hpp>

#include "base/rng.h"
#include "controllers/budget_index.h"
#include "plugins/volumes/offer_index.h"

namespace schedscope {
namespace {

Symbol one_of(Rng& rng, char letter, int count) { return Symbol(cat(letter, rng.below(count))); }

template <class T>
std::shared_ptr<T> numbered(Rng& rng, int number) {
  auto object = std::make_shared<T>();
  object->kind = T::kKind;
  object->ns = one_of(rng, 'n', 2);
  object->key = object_key(object->ns, cat('o', number));
  for (int i = 0; i < 2; ++i) object->labels.set(one_of(rng, 'k', 3), one_of(rng, 'v', 4));
  return object;
}

std::shared_ptr<PodDisruptionBudget> random_budget(Rng& rng, int number) {
  std::vector<Requirement> requirements(rng.below(3));
  for (Requirement& each : requirements) {
    each = {one_of(rng, 'k', 3),
            rng.below(4) > 0 ? Operator::In : Operator::NotIn,
            {one_of(rng, 'v', 4), one_of(rng, 'v', 4)}};
  }
  auto budget = numbered<PodDisruptionBudget>(rng, number);
  if (rng.below(10) > 0) budget->selector = Selector(requirements);
  return budget;
}

TEST_CASE("the selector index finds each budget of a pod, in order, as budgets change") {
  Rng rng(1);
  ObjectStore objects;
  for (int round = 0; round < 400; ++round) {
    if (round % 80 == 0) {
      for (int i = 0; i < 40; ++i) objects.put(random_budget(rng, i));
    }
    const auto pod = numbered<Pod>(rng, round);
    const auto into = [&](std::vector<std::string>& keys) {
      return [&](const PodDisruptionBudget& budget) {
        if (budget.selector.matches(pod->labels)) keys.push_back(budget.key);
      };
    };
    std::vector<std::string> plain;
    std::vector<std::string> indexed;
    objects.each_in<PodDisruptionBudget>(pod->ns, into(plain));
    each_that_may_select<PodDisruptionBudget>(*pod, objects, into(indexed));
    REQUIRE(indexed == plain);
  }
}

TEST_CASE("the budget index finds each pod of a budget once, as pods change") {
  Rng rng(2);
  ObjectStore objects;
  std::map<Symbol, BudgetIndex> by_namespace;
  for (int round = 0; round < 200; ++round) {
    if (round % 20 == 0) {
      for (int i = 0; i < 30; ++i) objects.put(numbered<Pod>(rng, i));
    }
    const auto budget = random_budget(rng, round);
    std::multiset<std::string> plain;
    std::multiset<std::string> indexed;
    objects.each_in<Pod>(budget->ns, [&](const Pod& pod) {
      if (budget->selector.matches(pod.labels)) plain.insert(pod.key);
    });
    for (const Pod* pod : by_namespace[budget->ns].pods_for(*budget, objects)) {
      if (budget->selector.matches(pod->labels)) indexed.insert(pod->key);
    }
    REQUIRE(indexed == plain);
  }
}

TEST_CASE("an offer index serves while volumes are only taken, and not once one changes") {
  Rng rng(3);
  const ObjectRef first = numbered<PersistentVolume>(rng, 1);
  const ObjectRef second = numbered<PersistentVolume>(rng, 2);
  const ObjectRef changed = std::make_shared<PersistentVolume>(*as<PersistentVolume>(second));
  const OfferIndex index(std::array{&first, &second});
  CHECK(index.ranked(std::array{&second}) ==
        std::vector<const PersistentVolume*>{nullptr, as<PersistentVolume>(second.get())});
  CHECK(index.ranked(std::array{&first, &changed}).empty());
}

}  // namespace
}  // namespace schedscope
