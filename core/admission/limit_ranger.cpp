// LimitRanger: a new pod's containers get the default requests and limits of their namespace's
// LimitRanges. A pod or a claim must be within their bounds, when it is new and when it is resized.

#include <nlohmann/json.hpp>

#include "admission/plugins.h"
#include "api/policies.h"
#include "api/storage.h"
#include "base/parts.h"
#include "manifest/pod_spec.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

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
  const auto refuse = [&](Symbol name, ReasonCode code, Quantity amount) {
    place.fail(Reason(code)
                   .with("range", range.title())
                   .with("amount", format_quantity(name, amount))
                   .with("resource", name)
                   .with("type", bounds.type));
  };
  for (const auto& [name, least] : bounds.min) {
    if (asked.requests.find(name) < least || asked.limits.find(name).value_or(least) < least) {
      refuse(name, "LimitRanger.BelowMinimum", least);
    }
  }
  for (const auto& [name, most] : bounds.max) {
    if (!asked.limits.find(name) || asked.limits.find(name) > most ||
        asked.requests.find(name) > most) {
      if (bounds.type == "PersistentVolumeClaim") refuse(name, "LimitRanger.AboveMaximum", most);
      refuse(name, "LimitRanger.AboveMaximumLimit", most);
    }
  }
  for (const auto& [name, ratio] : bounds.max_ratio) {
    const auto request =
        static_cast<double>(asked.requests.find(name).value_or(Quantity()).millis());
    const auto limit = static_cast<double>(asked.limits.find(name).value_or(Quantity()).millis());
    if (request == 0 || limit == 0 ||
        limit / request * 1000 > static_cast<double>(ratio.millis())) {
      refuse(name, "LimitRanger.AboveRatio", ratio);
    }
  }
}

ResourceRequirements pod_totals(const Field& spec) {
  const std::vector<Container> containers = decode_containers(spec);
  ResourceRequirements totals{peak_container_requests(containers),
                              peak_container_limits(containers)};
  const ResourceRequirements pod_level = decode_requirements(spec["resources"]);
  for (const auto& [name, amount] : pod_level.requests) totals.requests.set(name, amount);
  for (const auto& [name, amount] : pod_level.limits) totals.limits.set(name, amount);
  return totals;
}

using Limit = LimitRange::Limit;

void each_limit(std::string_view type, const AdmissionRequest& request,
                const std::function<void(const LimitRange&, const Limit&)>& visit) {
  request.objects.each_in<LimitRange>(request.metadata.ns, [&](const LimitRange& range) {
    for (const Limit& limit : range.limits) {
      if (limit.type == type) visit(range, limit);
    }
  });
}

bool is_resized(const PodSpec& old, const Field& spec) {
  PodSpec now{.containers = decode_containers(spec)};
  if (spec.behaviour().pod_level_resources) {
    now.pod_level_requests = decode_resource_list(spec["resources"]["requests"]);
    now.pod_level_limits = decode_resource_list(spec["resources"]["limits"]);
  }
  return !now.has_same_sizes_as(old);
}

void limit_pod(const AdmissionRequest& request) {
  const Field spec = request.root["spec"];
  if (request.admits) {
    each_limit("Container", request, [&](const LimitRange&, const Limit& limit) {
      for (const Field& container : all_containers(spec)) {
        fill_defaults(container, "limits", limit.default_limits);
        fill_defaults(container, "requests", limit.default_requests);
      }
    });
  } else if (!request.old || !is_resized(*as<Pod>(request.old)->spec, spec)) {
    return;
  }
  each_limit("Container", request, [&](const LimitRange& range, const Limit& limit) {
    for (const Field& container : all_containers(spec)) {
      const Field resources = container["resources"];
      check_bounds(range, limit, decode_requirements(resources), resources);
    }
  });
  each_limit("Pod", request, [&](const LimitRange& range, const Limit& limit) {
    check_bounds(range, limit, pod_totals(spec), spec["containers"]);
  });
}

void limit_claim(const AdmissionRequest& request) {
  const Field size = request.root["spec"]["resources"]["requests"]["storage"];
  const auto* old = as<PersistentVolumeClaim>(request.old);
  if (!size || (old ? size.quantity().rounded_to_millis() == old->size : !request.admits)) return;
  ResourceRequirements asked;
  asked.requests.set(Symbol("storage"), size.quantity());
  asked.limits = asked.requests;
  each_limit("PersistentVolumeClaim", request, [&](const LimitRange& range, const Limit& limit) {
    check_bounds(range, limit, asked, size);
  });
}

}  // namespace

void admit_limit_ranges(const AdmissionRequest& request) {
  if (request.objects.all(LimitRange::kKind).empty()) return;
  require_full_engine();
  if (request.is_for<Pod>()) limit_pod(request);
  if (request.is_for<PersistentVolumeClaim>()) limit_claim(request);
}

}  // namespace schedscope
