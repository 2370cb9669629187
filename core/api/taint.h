#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/symbol.h"

namespace schedscope {

inline const Symbol kUnschedulableTaint{"node.kubernetes.io/unschedulable"};
inline const Symbol kNotReadyTaint{"node.kubernetes.io/not-ready"};
inline const Symbol kUnreachableTaint{"node.kubernetes.io/unreachable"};

enum class TaintEffect : std::uint8_t { NoSchedule, PreferNoSchedule, NoExecute };
std::string_view name_of(TaintEffect effect);

struct Taint {
  Symbol key;
  Symbol value;
  TaintEffect effect = TaintEffect::NoSchedule;

  // As kubectl taint takes it: "dedicated=batch:NoSchedule".
  std::string text() const;
  bool operator==(const Taint&) const = default;
};

struct Toleration {
  Symbol key;                   // Empty: any key.
  std::optional<Symbol> value;  // Absent for the operator Exists.
  std::optional<TaintEffect> effect;
  std::optional<std::int64_t> seconds;

  bool covers(const Taint& taint) const {
    return (!effect || *effect == taint.effect) && (key.empty() || key == taint.key) &&
           (!value || *value == taint.value);
  }
  bool operator==(const Toleration&) const = default;
};

bool tolerates(std::span<const Toleration> tolerations, const Taint& taint);
// The first NoSchedule or NoExecute taint that is not tolerated, or null.
const Taint* first_barring_taint(std::span<const Taint> taints,
                                 std::span<const Toleration> tolerations);

}  // namespace schedscope
