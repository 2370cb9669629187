#include "api/amounts_json.h"

namespace schedscope {

void write_amounts(JsonWriter& out, const Resources& amounts, bool with_pods) {
  out.object([&] {
    out.field(kCpu, amounts.milli_cpu);
    out.field(kMemory, amounts.memory);
    out.field_if("ephemeral-storage", amounts.ephemeral_storage);
    if (with_pods) out.field(kPods, amounts.pods);
    for (const auto& [name, amount] : amounts.scalars) out.field(name, amount);
  });
}

}  // namespace schedscope
