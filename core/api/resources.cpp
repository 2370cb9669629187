#include "api/resources.h"

#include <algorithm>

#include "base/text.h"

namespace schedscope {

bool is_extended_resource(Symbol name) {
  const std::string_view text = name.view();
  return text.find('/') != std::string_view::npos &&
         text.find("kubernetes.io/") == std::string_view::npos && !text.starts_with("requests.");
}

bool is_huge_pages(Symbol name) { return name.view().starts_with("hugepages-"); }

bool is_scalar_resource(Symbol name) {
  return is_extended_resource(name) || is_huge_pages(name) ||
         name.view().find("kubernetes.io/") != std::string_view::npos ||
         name.view().starts_with("attachable-volumes-");
}

std::optional<Quantity> ResourceList::find(Symbol name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::first);
  return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

void ResourceList::set(Symbol name, Quantity amount) {
  const auto at = std::ranges::lower_bound(entries_, name, std::less<>(), &Entry::first);
  if (at != entries_.end() && at->first == name) {
    at->second = amount;
  } else {
    entries_.emplace(at, name, amount);
  }
}

void ResourceList::add(const ResourceList& other) {
  entries_.reserve(other.entries_.size());
  for (const auto& [name, amount] : other) set(name, find(name).value_or(Quantity()) + amount);
}

void ResourceList::raise_to(const ResourceList& other) {
  for (const auto& [name, amount] : other) set(name, std::max(find(name).value_or(amount), amount));
}

Resources Resources::from(const ResourceList& list) {
  Resources out;
  for (const auto& [name, amount] : list) {
    if (name == kCpu) {
      out.milli_cpu = amount.millis();
    } else if (name == kMemory) {
      out.memory = amount.units();
    } else if (name == kEphemeralStorage) {
      out.ephemeral_storage = amount.units();
    } else if (name == kPods) {
      out.pods = amount.units();
    } else if (is_scalar_resource(name)) {
      out.scalars.emplace_back(name, amount.units());
    }
  }
  return out;
}

std::int64_t Resources::get(Symbol name) const {
  if (name == kCpu) return milli_cpu;
  if (name == kMemory) return memory;
  if (name == kEphemeralStorage) return ephemeral_storage;
  return name == kPods ? pods : scalar(name);
}

void Resources::add(const Resources& other, int sign) {
  milli_cpu = saturating_add(milli_cpu, sign * other.milli_cpu);
  memory = saturating_add(memory, sign * other.memory);
  ephemeral_storage = saturating_add(ephemeral_storage, sign * other.ephemeral_storage);
  for (const auto& [name, amount] : other.scalars) {
    auto held = std::ranges::find(scalars, name, &std::pair<Symbol, std::int64_t>::first);
    if (held == scalars.end()) held = scalars.emplace(held, name, 0);
    held->second = saturating_add(held->second, sign * amount);
  }
}

bool Resources::is_saturated() const {
  return std::max({milli_cpu, memory, ephemeral_storage}) == INT64_MAX ||
         std::ranges::any_of(scalars, [](const auto& held) { return held.second == INT64_MAX; });
}

std::string format_amount(Symbol resource, std::int64_t amount) {
  if (resource == kCpu) return format_millis(amount);
  const bool bytes = resource == kMemory || resource == kEphemeralStorage ||
                     is_huge_pages(resource) || resource == "storage";
  return bytes ? format_bytes(amount) : cat(amount);
}

}  // namespace schedscope
