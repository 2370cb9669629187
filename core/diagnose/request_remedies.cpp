// Remedies that change what the pod requests.

#include "api/policies.h"
#include "apiserver/limit_ranges.h"
#include "diagnose/manifests.h"
#include "diagnose/remedy.h"
#include "diagnose/slips.h"
#include "diagnose/strategic_patch.h"
#include "diagnose/survey.h"

namespace schedscope {
namespace {

Quantity quantity_of(Symbol resource, std::int64_t amount) {
  return resource == kCpu ? Quantity::of_millis(amount) : Quantity::of_units(amount);
}

bool exceeds(const ResourceList& list, Symbol resource, Quantity cap) {
  return list.find(resource).value_or(Quantity()) > cap;
}

// What the pod would take if no container asked for more than `cap`.
std::int64_t request_under(const PodSpec& spec, Symbol resource, std::int64_t cap) {
  PodSpec bare{.containers = spec.containers, .overhead = spec.overhead};
  const Quantity most = quantity_of(resource, cap);
  for (Container& container : bare.containers) {
    if (exceeds(container.requests, resource, most)) container.requests.set(resource, most);
  }
  return compute_request(bare, bare.containers).total.get(resource);
}

// The highest round cap with which the pod fits, so that only the largest requests are cut.
std::int64_t highest_cap(const PodSpec& spec, const Shortfall& lack) {
  constexpr std::int64_t kMebibyte = 1 << 20;
  const bool is_bytes = lack.resource != kCpu && !is_extended_resource(lack.resource);
  const std::int64_t unit =
      is_bytes ? 2 * kMebibyte : (lack.resource == kCpu && lack.free > 100 ? 10 : 1);
  std::int64_t low = 0;
  for (std::int64_t high = lack.free / unit; low < high;) {
    const std::int64_t middle = high - (high - low) / 2;
    if (request_under(spec, lack.resource, middle * unit) <= lack.free) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low * unit;
}

Json container_patch(const Container& container, Json fields) {
  fields["name"] = container.name.view();
  return json_field(container.role == Container::Role::Regular ? "containers" : "initContainers",
                    Json::array({std::move(fields)}));
}

// Such a resource's limit must equal its request.
Json resources_patch(Symbol resource, const Json& amount) {
  Json resources = json_field("requests", json_field(resource.view(), amount));
  if (is_extended_resource(resource) || is_huge_pages(resource))
    resources["limits"] = resources["requests"];
  return json_field("resources", std::move(resources));
}

bool limit_ranges_allow(const Scene& scene, const Json& patch) {
  if (scene.objects().all(LimitRange::kKind).empty()) return true;
  Json spec = scene.spec;
  apply_strategic_patch(spec, patch);
  Warnings ignored;
  Document document{spec, scene.world.scenario().behaviour, ignored};
  try {
    apply_limit_ranges(Field(document), scene.pod.ns, scene.objects());
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void rename_resource(const Scene& scene, Symbol resource, Remedies& out) {
  std::set<std::string_view> offered;
  for (const auto& [name, amount] : scene.node.allocatable.scalars) offered.insert(name.view());
  const auto meant =
      is_extended_resource(resource) ? slip_for(resource.view(), offered) : std::nullopt;
  if (!meant) return;
  Remedy remedy{"correct-label", cost::kSlip, cat("request ", *meant, " instead of ", resource)};
  for (const Container& container : scene.pod.spec->containers) {
    const auto amount = container.requests.find(resource);
    if (!amount) continue;
    for (const Json& edit : {resources_patch(resource, nullptr),
                             resources_patch(Symbol(*meant), cat(amount->units()))})
      extend_strategic_patch(remedy.pod_patch, container_patch(container, edit));
  }
  out.push_back(std::move(remedy));
}

// 500m for 500 cpu, and 512Mi for 512Gi. Below 100, the larger unit may well be meant.
std::optional<std::int64_t> in_smaller_unit(Symbol resource, const ResourceList& list) {
  constexpr std::int64_t kLeastCount = 100;
  if (resource != kCpu && resource != kMemory) return std::nullopt;
  const std::int64_t amount = Resources::from(list).get(resource);
  const auto is_many = [&](std::int64_t unit) {
    return amount % unit == 0 && amount / unit >= kLeastCount;
  };
  if (resource == kMemory && is_many(1 << 30)) return amount / 1024;
  if (is_many(resource == kCpu ? 1000 : 1'000'000'000)) return amount / 1000;
  return std::nullopt;
}

// For requests that no node could hold even if it were empty.
void correct_units(const Scene& scene, Remedies& out) {
  Remedy remedy{"lower-request", cost::kSlip};
  std::vector<std::string> corrections;
  for (const Shortfall& lack : shortfalls_on(scene.pod, scene.node)) {
    const Symbol resource = lack.resource;
    for (const Container& container : scene.pod.spec->containers) {
      const auto meant = in_smaller_unit(resource, container.requests);
      if (!meant || *meant > scene.node.allocatable.get(resource)) continue;
      const std::int64_t written = Resources::from(container.requests).get(resource);
      const auto holds = [&](const NodeInfo& row) {
        return row.allocatable.get(resource) >= written;
      };
      if (std::ranges::any_of(scene.world.scheduler().state().cache.rows(), holds)) continue;
      Json edit = resources_patch(resource, format_amount(resource, *meant));
      if (const auto limit = in_smaller_unit(resource, container.limits)) {
        edit["resources"]["limits"][resource.str()] = format_amount(resource, *limit);
        remedy.side_effects.push_back(
            cat("The ", resource, " limit becomes ", format_amount(resource, *limit), '.'));
      }
      extend_strategic_patch(remedy.pod_patch, container_patch(container, std::move(edit)));
      corrections.push_back(cat("the ", resource, " request from ",
                                format_amount(resource, written), " to ",
                                format_amount(resource, *meant)));
    }
  }
  if (corrections.empty() || !limit_ranges_allow(scene, remedy.pod_patch)) return;
  remedy.summary = cat("correct the unit of ", join(corrections, ", and of "));
  out.push_back(std::move(remedy));
}

}  // namespace

void lower_requests(const Scene& scene, Remedies& out) {
  correct_units(scene, out);
  const PodSpec& spec = *scene.pod.spec;
  Remedy remedy{"lower-request"};
  std::vector<std::string> cuts;
  double deepest = 0;
  for (const Shortfall& lack : shortfalls_on(scene.pod, scene.node)) {
    const Symbol resource = lack.resource;
    rename_resource(scene, resource, out);
    const std::int64_t cap = highest_cap(spec, lack);
    if (cap == 0 && !is_scalar_resource(resource)) return;
    for (const Container& container : spec.containers) {
      if (!exceeds(container.requests, resource, quantity_of(resource, cap))) continue;
      const Json amount = cap == 0 ? Json() : Json(format_amount(resource, cap));
      extend_strategic_patch(remedy.pod_patch,
                             container_patch(container, resources_patch(resource, amount)));
    }
    std::int64_t total = request_under(spec, resource, cap);
    if (spec.pod_level_requests.find(resource)) {
      const std::int64_t overhead = Resources::from(spec.overhead).get(resource);
      total = std::max(total, cap);
      if (total <= overhead) return;
      extend_strategic_patch(remedy.pod_patch,
                             resources_patch(resource, format_amount(resource, total - overhead)));
    }
    deepest = std::max(deepest, 1 - static_cast<double>(total) / lack.requested);
    cuts.push_back(total == 0 ? cat("drop the request for ", resource)
                              : cat("lower the ", resource, " request from ",
                                    format_amount(resource, lack.requested), " to ",
                                    format_amount(resource, total)));
    remedy.side_effects.push_back(
        resource == kMemory
            ? "If the pod uses more memory than it requests, it is among the first to be evicted."
        : cap == 0 ? cat("The pod runs without any ", resource, '.')
                   : cat("The pod is guaranteed less ", resource, '.'));
  }
  if (cuts.empty() || !limit_ranges_allow(scene, remedy.pod_patch)) return;
  remedy.summary = join(cuts, ", and ");
  remedy.cost = cost::kTweak + static_cast<int>(deepest * (cost::kDrastic - cost::kTweak));
  out.push_back(std::move(remedy));
}

}  // namespace schedscope
