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
  // How the taint's value must compare with `value`.
  enum class Comparison : std::uint8_t { Equal, Gt, Lt };

  Symbol key;                   // Empty: any key.
  std::optional<Symbol> value;  // Absent for the operator Exists.
  std::optional<TaintEffect> effect;
  std::optional<std::int64_t> seconds;
  Comparison comparison = Comparison::Equal;

  bool covers(const Taint& taint) const {
    return (!effect || *effect == taint.effect) && (key.empty() || key == taint.key) &&
           (!value || (is_numeric() ? is_in_range(taint.value) : *value == taint.value));
  }
  bool is_numeric() const { return comparison != Comparison::Equal; }
  bool is_in_range(Symbol taint_value) const;
  // As a taint is written, with "*" for any key: "dedicated=batch:NoSchedule", "sla>900".
  std::string text() const;
  bool operator==(const Toleration&) const = default;
};

// What Gt and Lt compare: an int64 with no plus sign and no leading zero.
std::optional<std::int64_t> plain_decimal(std::string_view text);
bool tolerates(std::span<const Toleration> tolerations, const Taint& taint);
// The first Gt or Lt toleration that has the taint's key and effect, or null.
const Toleration* range_for(const Taint& taint, std::span<const Toleration> tolerations);
// The first NoSchedule or NoExecute taint that is not tolerated, or null.
const Taint* first_barring_taint(std::span<const Taint> taints,
                                 std::span<const Toleration> tolerations);

}  // namespace schedscope
