#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/symbol.h"

namespace schedscope {

inline const Symbol kHostnameLabel{"kubernetes.io/hostname"};
inline const Symbol kZoneLabel{"topology.kubernetes.io/zone"};
inline const Symbol kRegionLabel{"topology.kubernetes.io/region"};
inline const Symbol kBetaZoneLabel{"failure-domain.beta.kubernetes.io/zone"};
inline const Symbol kBetaRegionLabel{"failure-domain.beta.kubernetes.io/region"};

class Labels {
 public:
  using Entry = std::pair<Symbol, Symbol>;

  std::optional<Symbol> find(Symbol key) const {
    for (const auto& [held, value] : entries_) {
      if (held == key) return value;
    }
    return std::nullopt;
  }
  bool has(Symbol key) const { return find(key).has_value(); }

  void set(Symbol key, Symbol value) {
    const auto at = std::ranges::lower_bound(entries_, key, std::less<>(), &Entry::first);
    if (at != entries_.end() && at->first == key) {
      at->second = value;
    } else {
      entries_.emplace(at, key, value);
    }
  }

  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  bool operator==(const Labels&) const = default;

 private:
  std::vector<Entry> entries_;  // By key.
};

}  // namespace schedscope
