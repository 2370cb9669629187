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

bool tolerates(std::span<const Toleration> tolerations, const Taint& taint) {
  return std::ranges::any_of(tolerations, [&](const Toleration& t) { return t.covers(taint); });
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
