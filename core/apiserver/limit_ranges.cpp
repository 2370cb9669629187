#include "apiserver/limit_ranges.h"

#include <nlohmann/json.hpp>

#include "api/policies.h"
#include "manifest/pod_spec.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

std::vector<Field> all_containers(const Field& spec) {
  std::vector<Field> containers = spec["initContainers"].items();
  std::ranges::copy(spec["containers"].items(), std::back_inserter(containers));
  return containers;
}

void fill_defaults(const Field& container, std::string_view side, const ResourceList& defaults) {
  for (const auto& [name, amount] : defaults) {
    container.ensure("resources")
        .ensure(side)
        .json()
        .emplace(name.view(), format_quantity(name, amount));
  }
}

void check_bounds(const LimitRange& range, const LimitRange::Limit& bounds,
                  const ResourceRequirements& asked, const Field& place) {
  const auto refuse = [&](Symbol name, std::string_view rule, Quantity amount) {
    place.fail(cat(range.title(), " sets ", rule, ' ', format_quantity(name, amount), " for ", name,
                   " per ", bounds.type, "; change the resources, or the range"));
  };
  for (const auto& [name, least] : bounds.min) {
    if (asked.requests.find(name) < least || asked.limits.find(name).value_or(least) < least) {
      refuse(name, "a minimum of", least);
    }
  }
  for (const auto& [name, most] : bounds.max) {
    if (!asked.limits.find(name) || asked.limits.find(name) > most ||
        asked.requests.find(name) > most) {
      refuse(name, bounds.type == "PersistentVolumeClaim" ? "a maximum of" : "a maximum limit of",
             most);
    }
  }
  for (const auto& [name, ratio] : bounds.max_ratio) {
    const auto request =
        static_cast<double>(asked.requests.find(name).value_or(Quantity()).millis());
    const auto limit = static_cast<double>(asked.limits.find(name).value_or(Quantity()).millis());
    if (request == 0 || limit == 0 ||
        limit / request * 1000 > static_cast<double>(ratio.millis())) {
      refuse(name, "a limit-to-request ratio of at most", ratio);
    }
  }
}

ResourceRequirements pod_totals(const Field& spec) {
  std::vector<Container> containers = decode_containers(spec);
  ResourceRequirements totals{peak_container_requests(containers)};
  for (Container& container : containers) container.requests = container.limits;
  totals.limits = peak_container_requests(containers);
  const ResourceRequirements pod_level = decode_requirements(spec["resources"]);
  for (const auto& [name, amount] : pod_level.requests) totals.requests.set(name, amount);
  for (const auto& [name, amount] : pod_level.limits) totals.limits.set(name, amount);
  return totals;
}

void each_limit(std::string_view type, Symbol ns, const ObjectStore& objects,
                const std::function<void(const LimitRange&, const LimitRange::Limit&)>& visit) {
  objects.each_in<LimitRange>(ns, [&](const LimitRange& range) {
    for (const LimitRange::Limit& limit : range.limits) {
      if (limit.type == type) visit(range, limit);
    }
  });
}

}  // namespace

void apply_limit_ranges(const Field& spec, Symbol ns, const ObjectStore& objects) {
  each_limit("Container", ns, objects, [&](const LimitRange&, const LimitRange::Limit& limit) {
    for (const Field& container : all_containers(spec)) {
      fill_defaults(container, "limits", limit.default_limits);
      fill_defaults(container, "requests", limit.default_requests);
    }
  });
  check_limit_ranges(spec, ns, objects);
}

void check_limit_ranges(const Field& spec, Symbol ns, const ObjectStore& objects) {
  each_limit("Container", ns, objects,
             [&](const LimitRange& range, const LimitRange::Limit& limit) {
               for (const Field& container : all_containers(spec)) {
                 check_bounds(range, limit, decode_requirements(container["resources"]),
                              container["resources"]);
               }
             });
  each_limit("Pod", ns, objects, [&](const LimitRange& range, const LimitRange::Limit& limit) {
    check_bounds(range, limit, pod_totals(spec), spec["containers"]);
  });
}

void apply_claim_limits(const Field& size, Symbol ns, const ObjectStore& objects) {
  static const Symbol kStorage{"storage"};
  if (!size) return;
  each_limit("PersistentVolumeClaim", ns, objects,
             [&](const LimitRange& range, const LimitRange::Limit& limit) {
               ResourceRequirements asked;
               asked.requests.set(kStorage, size.quantity());
               asked.limits = asked.requests;
               check_bounds(range, limit, asked, size);
             });
}

}  // namespace schedscope
