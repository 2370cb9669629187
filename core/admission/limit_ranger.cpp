// LimitRanger: a new pod's containers get the default requests and limits of their namespace's
// LimitRanges. A pod or a claim must be within their bounds, when it is new and when it is resized.

#include <cmath>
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

// Collects what one LimitRange has against an object. The first fault is ours to explain, and
// Kubernetes' own message lists them all.
class BoundsCheck {
 public:
  explicit BoundsCheck(const LimitRange& range) : range_(range) {}

  void check(const LimitRange::Limit& bounds, const ResourceRequirements& asked,
             const Field& place) {
    const auto note = [&](Symbol name, ReasonCode code, Quantity bound, std::string message) {
      if (message.empty()) return;
      if (std::ranges::count(messages_, message) == 0) messages_.push_back(std::move(message));
      if (place_) return;
      place_.emplace(place);
      first_ = Reason(code)
                   .with("range", range_.title())
                   .with("amount", format_quantity(name, bound))
                   .with("resource", name)
                   .with("type", bounds.type);
    };
    const bool is_claim = bounds.type == "PersistentVolumeClaim";
    for (const auto& [name, least] : bounds.min) {
      note(name, "LimitRanger.BelowMinimum", least, below_minimum(bounds.type, name, least, asked));
    }
    for (const auto& [name, most] : bounds.max) {
      note(name,
           is_claim ? ReasonCode("LimitRanger.AboveMaximum") : "LimitRanger.AboveMaximumLimit",
           most, above_maximum(bounds.type, name, most, asked));
    }
    for (const auto& [name, ratio] : bounds.max_ratio)
      note(name, "LimitRanger.AboveRatio", ratio, above_ratio(bounds.type, name, ratio, asked));
  }

  void refuse_if_broken() {
    if (!place_) return;
    const std::string all = join(messages_, ", ");
    first_.set("message", messages_.size() == 1 ? all : cat('[', all, ']'));
    place_->fail(first_);
  }

 private:
  // These three give Kubernetes' words, or "" if the bound is kept.
  static std::string below_minimum(Symbol type, Symbol name, Quantity least,
                                   const ResourceRequirements& asked) {
    const auto request = asked.requests.find(name);
    const auto limit = asked.limits.find(name);
    if (request >= least && limit.value_or(least) >= least) return {};
    const std::string rule =
        cat("minimum ", name, " usage per ", type, " is ", format_quantity(name, least));
    if (!request) return cat(rule, ".  No request is specified");
    if (request < least) return cat(rule, ", but request is ", format_quantity(name, *request));
    return cat(rule, ", but limit is ", format_quantity(name, *limit));
  }

  static std::string above_maximum(Symbol type, Symbol name, Quantity most,
                                   const ResourceRequirements& asked) {
    const auto request = asked.requests.find(name);
    const auto limit = asked.limits.find(name);
    if (limit && limit <= most && request <= most) return {};
    const std::string rule =
        cat("maximum ", name, " usage per ", type, " is ", format_quantity(name, most));
    if (!limit) return cat(rule, ".  No limit is specified");
    if (limit > most && type != "PersistentVolumeClaim")
      return cat(rule, ", but limit is ", format_quantity(name, *limit));
    return cat(rule, ", but request is ", format_quantity(name, *request));
  }

  static std::string above_ratio(Symbol type, Symbol name, Quantity ratio,
                                 const ResourceRequirements& asked) {
    const auto request =
        static_cast<double>(asked.requests.find(name).value_or(Quantity()).millis());
    const auto limit = static_cast<double>(asked.limits.find(name).value_or(Quantity()).millis());
    if (request != 0 && limit != 0 && limit / request * 1000 <= static_cast<double>(ratio.millis()))
      return {};
    const std::string rule = cat(name, " max limit to request ratio per ", type, " is ",
                                 format_canonical(ratio, false), ", but ");
    if (request == 0) return cat(rule, "no request is specified or request is 0");
    if (limit == 0) return cat(rule, "no limit is specified or limit is 0");
    constexpr std::int64_t kMillion = 1'000'000;
    const std::int64_t millionths = std::llround(std::min(limit / request, 1e12) * kMillion);
    return cat(rule, "provided ratio is ", millionths / kMillion, '.',
               cat(kMillion + millionths % kMillion).substr(1));
  }

  const LimitRange& range_;
  std::optional<Field> place_;
  Reason first_;
  std::vector<std::string> messages_;
};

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

// `visit` checks the limits of each range in turn.
void check_ranges(const AdmissionRequest& request,
                  const std::function<void(const Limit&, BoundsCheck&)>& visit) {
  request.objects.each_in<LimitRange>(request.metadata.ns, [&](const LimitRange& range) {
    BoundsCheck bounds(range);
    for (const Limit& limit : range.limits) visit(limit, bounds);
    bounds.refuse_if_broken();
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
    request.objects.each_in<LimitRange>(request.metadata.ns, [&](const LimitRange& range) {
      for (const Limit& limit : range.limits) {
        if (limit.type != "Container") continue;
        for (const Field& container : all_containers(spec)) {
          fill_defaults(container, "limits", limit.default_limits);
          fill_defaults(container, "requests", limit.default_requests);
        }
      }
    });
  } else if (!request.old || !is_resized(*as<Pod>(request.old)->spec, spec)) {
    return;
  }
  check_ranges(request, [&](const Limit& limit, BoundsCheck& bounds) {
    if (limit.type == "Pod") bounds.check(limit, pod_totals(spec), spec["containers"]);
    if (limit.type != "Container") return;
    for (const Field& container : all_containers(spec)) {
      const Field resources = container["resources"];
      bounds.check(limit, decode_requirements(resources), resources);
    }
  });
}

void limit_claim(const AdmissionRequest& request) {
  const Field size = request.root["spec"]["resources"]["requests"]["storage"];
  const auto* old = as<PersistentVolumeClaim>(request.old);
  if (!size || (old ? size.quantity().rounded_to_millis() == old->size : !request.admits)) return;
  ResourceRequirements asked;
  asked.requests.set(Symbol("storage"), size.quantity());
  asked.limits = asked.requests;
  check_ranges(request, [&](const Limit& limit, BoundsCheck& bounds) {
    if (limit.type == "PersistentVolumeClaim") bounds.check(limit, asked, size);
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
