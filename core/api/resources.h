#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/quantity.h"
#include "base/symbol.h"

namespace schedscope {

inline const Symbol kCpu{"cpu"};
inline const Symbol kMemory{"memory"};
inline const Symbol kEphemeralStorage{"ephemeral-storage"};
inline const Symbol kPods{"pods"};

// Named by a vendor: "nvidia.com/gpu".
bool is_extended_resource(Symbol name);
bool is_huge_pages(Symbol name);
// Tracked by the scheduler, beyond the four above.
bool is_scalar_resource(Symbol name);

// Exact quantities by name, as a manifest states them. Absent differs from zero.
class ResourceList {
 public:
  using Entry = std::pair<Symbol, Quantity>;

  std::optional<Quantity> find(Symbol name) const;
  void set(Symbol name, Quantity amount);
  void add(const ResourceList& other);
  void raise_to(const ResourceList& other);

  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  bool operator==(const ResourceList&) const = default;

 private:
  std::vector<Entry> entries_;  // By name.
};

// What the scheduler counts in: millicores for cpu, whole units for the rest.
struct Resources {
  std::int64_t milli_cpu = 0;
  std::int64_t memory = 0;
  std::int64_t ephemeral_storage = 0;
  std::int64_t pods = 0;
  std::vector<std::pair<Symbol, std::int64_t>> scalars;

  // Rounds up, and drops the names that the scheduler does not track.
  static Resources from(const ResourceList& list);

  std::int64_t scalar(Symbol name) const {
    for (const auto& [held, amount] : scalars) {
      if (held == name) return amount;
    }
    return 0;
  }
  std::int64_t get(Symbol name) const;
  // `sign` is 1 or -1. A sum that would overflow stays at the largest value.
  void add(const Resources& other, int sign);
  bool is_saturated() const;
};

inline std::int64_t saturating_add(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  return __builtin_add_overflow(a, b, &sum) ? INT64_MAX : sum;
}

// An amount in the units of Resources, spelt as a quantity.
std::string format_amount(Symbol resource, std::int64_t amount);

}  // namespace schedscope
