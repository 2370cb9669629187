#include "api/amounts_json.h"

#include <array>

namespace schedscope {
namespace {

// Whether the container at `position` runs at the time when the pod requests most of the resource.
bool is_in_peak(std::span<const Container> containers, std::size_t position, Symbol resource) {
  using enum Container::Role;
  const auto peak = peak_container_requests(containers).find(resource);
  Quantity running;
  for (const Container& container : containers) {
    if (container.role != Init)
      running = running + container.requests.find(resource).value_or(Quantity());
  }
  if (peak == running) return containers[position].role != Init;
  std::size_t init = 0;
  while (peak_container_requests(containers.first(init + 1)).find(resource) != peak) ++init;
  return position == init || (position < init && containers[position].role == Sidecar);
}

}  // namespace

void write_amounts(JsonWriter& out, const Resources& amounts, bool with_pods) {
  out.object([&] {
    out.field(kCpu, amounts.milli_cpu);
    out.field(kMemory, amounts.memory);
    out.field_if("ephemeral-storage", amounts.ephemeral_storage);
    if (with_pods) out.field(kPods, amounts.pods);
    for (const auto& [name, amount] : amounts.scalars) out.field(name, amount);
  });
}

void write_non_zero(JsonWriter& out, const CpuAndMemory& amounts) {
  write_amounts(out, {amounts.milli_cpu, amounts.memory});
}

void write_breakdown(JsonWriter& out, const Pod& pod) {
  struct Part {
    std::string_view role;
    Symbol name;
    const ResourceList* requests;
  };
  constexpr std::array kRoles{"container", "sidecar", "init"};
  const PodSpec& spec = *pod.spec;
  std::vector<Part> parts;
  parts.reserve(spec.containers.size() + 2);
  for (const Container& container : spec.containers) {
    parts.push_back(
        {kRoles.at(static_cast<std::size_t>(container.role)), container.name, &container.requests});
  }
  if (!spec.pod_level_requests.empty()) parts.push_back({"pod", {}, &spec.pod_level_requests});
  if (!spec.overhead.empty()) parts.push_back({"overhead", {}, &spec.overhead});
  out.key("request").object([&] {
    out.key("parts").objects(parts, [&](const Part& part) {
      out.field("role", part.role);
      out.field_if("name", part.name);
      write_amounts(out.key("requests"), Resources::from(*part.requests));
      const auto position = static_cast<std::size_t>(&part - parts.data());
      out.key("counted").array(*part.requests, [&](const ResourceList::Entry& request) {
        const Symbol resource = request.first;
        if (position >= spec.containers.size() || (!spec.pod_level_requests.find(resource) &&
                                                   is_in_peak(spec.containers, position, resource)))
          out.value(resource);
      });
    });
    write_amounts(out.key("total"), pod.request().total);
    write_non_zero(out.key("nonZero"), pod.request().non_zero);
  });
}

}  // namespace schedscope
