#include "plugins/insufficient_resource.h"

#include "api/amounts.h"

namespace schedscope {

// The sentence shows a resource's amounts in one unit, which may round them. The exact ones stand
// beside it, as operands such as "cpu.free".
Detail describe_shortages(std::span<const InsufficientResource> lacking) {
  Detail detail{Reason("NodeResourcesFit.Insufficient")};
  std::vector<Reason> shortages;
  for (const InsufficientResource& resource : lacking) {
    const auto set_exact = [&](std::string_view part, std::int64_t amount) {
      detail.reason.set(Symbol(cat(resource.name, '.', part)).c_str(),
                        format_amount(resource.name, amount));
    };
    set_exact("allocatable", resource.allocatable);
    if (resource.name == kPods) {
      shortages.push_back(Reason("NodeResourcesFit.NoPodSlot").with("count", resource.allocatable));
      continue;
    }
    const std::int64_t free = std::max<std::int64_t>(0, resource.free);
    set_exact("requested", resource.requested);
    set_exact("free", free);
    const auto shown =
        format_comparable(resource.name, {resource.requested, free, resource.allocatable});
    shortages.push_back(Reason("NodeResourcesFit.Shortage")
                            .with("resource", resource.name)
                            .with("requested", shown[0])
                            .with("free", shown[1])
                            .with("allocatable", shown[2]));
    detail.field = "spec.containers[*].resources.requests";
  }
  detail.reason.set("shortages", shortages);
  return detail;
}

}  // namespace schedscope
