#pragma once

#include <map>
#include <span>
#include <vector>

#include "api/selector.h"
#include "base/parts.h"
#include "base/sort.h"
#include "cluster/object_store.h"

namespace schedscope {

// Finds which of many selectors may match some labels. It only rules out: ask each one it gives.
template <class Item>
class SelectorIndex {
 public:
  void add(const Item& item, std::span<const Requirement> requirements) {
    // Many selectors share a label such as their release's, so take the least used one.
    const Requirement* rarest = nullptr;
    for (const Requirement& each : requirements) {
      if (each.op != Operator::In) continue;
      if (!rarest || listed_under(each) < listed_under(*rarest)) rarest = &each;
    }
    if (!rarest) {
      for_any_labels_.push_back(item);
      return;
    }
    for (const Symbol value : rarest->values) by_label_[place(rarest->key, value)].push_back(item);
  }

  // In rising order, each once.
  std::vector<Item> candidates(const Labels& labels) const {
    std::vector<Item> items = for_any_labels_;
    for (const auto& [key, value] : labels) {
      const auto found = by_label_.find(place(key, value));
      if (found != by_label_.end())
        items.insert(items.end(), found->second.begin(), found->second.end());
    }
    sort_stably(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
  }

 private:
  using Place = std::pair<std::uintptr_t, std::uintptr_t>;
  static Place place(Symbol key, Symbol value) { return {key.address(), value.address()}; }

  std::size_t listed_under(const Requirement& requirement) const {
    std::size_t count = 0;
    for (const Symbol value : requirement.values) {
      const auto found = by_label_.find(place(requirement.key, value));
      if (found != by_label_.end()) count += found->second.size();
    }
    return count;
  }

  std::map<Place, std::vector<Item>> by_label_;
  std::vector<Item> for_any_labels_;
};

inline std::vector<Requirement> requirements_of(const Selector& all) { return all.requirements(); }
inline std::vector<Requirement> requirements_of(const Labels& all) {
  return equality_requirements(all);
}

// Like each_in for the pod's namespace, but may pass over objects whose `selector` does not match.
template <class T, class Visit>
void each_that_may_select(const Object& pod, const ObjectStore& objects, const Visit& visit) {
  // Making the index costs about as much as this many plain searches.
  constexpr std::size_t kWorthIndexing = 16;
  if (!kParts.speed_ups || objects.all(T::kKind).size() < kWorthIndexing) {
    objects.each_in<T>(pod.ns, visit);
    return;
  }
  struct Kept {
    std::size_t searches = 0;
    std::vector<const T*> by_name;
    SelectorIndex<std::uint32_t> index;
  };
  // No two stores with different objects have the same version, so all worlds can share this.
  thread_local std::uint64_t version = 0;
  thread_local std::unordered_map<Symbol, Kept> by_namespace;
  if (std::exchange(version, objects.version_of(T::kKind)) != objects.version_of(T::kKind))
    by_namespace = {};
  Kept& kept = by_namespace[pod.ns];
  if (++kept.searches < kWorthIndexing) {
    objects.each_in<T>(pod.ns, visit);
    return;
  }
  if (kept.searches == kWorthIndexing) {
    objects.each_in<T>(pod.ns, [&](const T& each) {
      kept.index.add(kept.by_name.size(), requirements_of(each.selector));
      kept.by_name.push_back(&each);
    });
  }
  for (const std::uint32_t position : kept.index.candidates(pod.labels))
    visit(*kept.by_name[position]);
}

}  // namespace schedscope
