#include "release/carried_gates.h"

#include "release/real_gates.h"

namespace schedscope {

CarriedGates carry_gates(const Json& gates, const Release& to) {
  CarriedGates carried{to};
  if (gates.empty()) return carried;
  const std::vector<RealGate> real = real_gates_of(minor_version(to.name));
  for (const auto& setting : gates.items()) {
    const bool can_be_set = std::ranges::any_of(real, [&](const RealGate& gate) {
      if (gate.group == setting.key()) return true;
      return gate.name == setting.key() && (!gate.is_locked || setting.value() == gate.is_on);
    });
    if (can_be_set) {
      carried.kept[setting.key()] = setting.value();
    } else {
      carried.left_out.push_back(setting.key());
    }
  }

  const Behaviour unused;
  Warnings unheard;
  Document document{carried.kept, unused, unheard};
  try {
    set_feature_gates(carried.release, Field(document));
  } catch (const InputError& refusal) {
    carried.conflict = refusal.cause();
    for (FeatureGate& gate : carried.release.gates) {
      if (const Json& is_on = json_at(carried.kept, {gate.name}); is_on.is_boolean())
        gate.is_on = is_on;
    }
  }
  return carried;
}

}  // namespace schedscope
