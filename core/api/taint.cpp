#include "api/taint.h"

#include <algorithm>

#include "base/text.h"

namespace schedscope {

std::string_view name_of(TaintEffect effect) {
  if (effect == TaintEffect::NoSchedule) return "NoSchedule";
  return effect == TaintEffect::NoExecute ? "NoExecute" : "PreferNoSchedule";
}

std::string Taint::text() const {
  return cat(key, value.empty() ? "" : "=", value, ':', name_of(effect));
}

std::optional<std::int64_t> plain_decimal(std::string_view text) {
  const auto number = parse_integer(text);
  return number && cat(*number) == text ? number : std::nullopt;
}

bool Toleration::is_in_range(Symbol taint_value) const {
  const auto number = plain_decimal(taint_value.view());
  const auto bound = plain_decimal(value->view());
  return number && bound && (comparison == Comparison::Gt ? *number > *bound : *number < *bound);
}

std::string Toleration::text() const {
  std::string text = key.empty() ? "*" : key.str();
  if (value && !value->empty()) text += cat("=><"[static_cast<std::size_t>(comparison)], *value);
  return effect ? cat(text, ':', name_of(*effect)) : text;
}

bool tolerates(std::span<const Toleration> tolerations, const Taint& taint) {
  return std::ranges::any_of(tolerations, [&](const Toleration& t) { return t.covers(taint); });
}

const Toleration* range_for(const Taint& taint, std::span<const Toleration> tolerations) {
  for (const Toleration& each : tolerations) {
    if (each.is_numeric() && each.key == taint.key &&
        each.effect.value_or(taint.effect) == taint.effect)
      return &each;
  }
  return nullptr;
}

const Taint* first_barring_taint(std::span<const Taint> taints,
                                 std::span<const Toleration> tolerations) {
  for (const Taint& taint : taints) {
    if (taint.effect != TaintEffect::PreferNoSchedule && !tolerates(tolerations, taint)) {
      return &taint;
    }
  }
  return nullptr;
}

}  // namespace schedscope
