// Remedies that change what the pod requests.

#include "api/amounts.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/strategic_patch.h"
#include "diagnose/remedies/typos.h"

namespace schedscope {
namespace {

// A pod that is left with less of what it asked for could hardly do its work.
constexpr std::int64_t kDeepestCut = 4;

std::int64_t requested_by(const Container& container, Symbol resource) {
  return Resources::from(container.requests).get(resource);
}

// Lowers the largest requests for one resource, of those that the pod's template sets.
class Cut {
 public:
  Cut(const RemedyContext& context, Symbol resource)
      : spec_(*context.pod.spec), resource_(resource) {
    for (const Container& container : spec_.containers) {
      if (context.origin.can_take(container_patch(container, resources_patch(resource, nullptr))))
        own_.insert(container.name);
    }
  }

  // The highest round cap with which the pod takes no more than `free`.
  std::int64_t cap_for(std::int64_t free) const {
    constexpr std::int64_t kMebibyte = 1 << 20;
    const std::int64_t unit = resource_ != kCpu ? 2 * kMebibyte : (free > 100 ? 10 : 1);
    std::int64_t low = 0;
    for (std::int64_t high = free / unit; low < high;) {
      const std::int64_t middle = high - (high - low) / 2;
      if (total_under(middle * unit) <= free) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low * unit;
  }

  bool lowers(const Container& container, std::int64_t cap) const {
    return own_.contains(container.name) && requested_by(container, resource_) > cap;
  }

  // What the whole pod would then take.
  std::int64_t total_under(std::int64_t cap) const {
    PodSpec bare{.containers = spec_.containers, .overhead = spec_.overhead};
    const Quantity most = resource_ == kCpu ? Quantity::of_millis(cap) : Quantity::of_units(cap);
    for (Container& container : bare.containers) {
      if (lowers(container, cap)) container.requests.set(resource_, most);
    }
    return compute_request(bare, bare.containers).total.get(resource_);
  }

 private:
  const PodSpec& spec_;
  Symbol resource_;
  std::set<Symbol, std::less<>> own_;
};

void rename_resource(const RemedyContext& context, Symbol resource, Remedies& out) {
  const auto meant = intended_resource(resource, context.node.allocatable);
  if (!meant) return;
  Remedy remedy{"correct-label", cost::kTypo,
                Reason("Remedy.CorrectResource").with("from", resource).with("to", *meant)};
  for (const Container& container : context.pod.spec->containers) {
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
void correct_units(const RemedyContext& context, Remedies& out) {
  Remedy remedy{"lower-request", cost::kTypo};
  std::vector<Reason> corrections;
  for (const Shortfall& lack : shortfalls_on(context.pod, context.node)) {
    const Symbol resource = lack.resource;
    for (const Container& container : context.pod.spec->containers) {
      const auto meant = in_smaller_unit(resource, container.requests);
      if (!meant || *meant > context.node.allocatable.get(resource)) continue;
      const std::int64_t written = requested_by(container, resource);
      const auto holds = [&](const NodeInfo& row) {
        return row.allocatable.get(resource) >= written;
      };
      if (std::ranges::any_of(context.cache().rows(), holds)) continue;
      Json edit = resources_patch(resource, format_amount(resource, *meant));
      if (const auto limit = in_smaller_unit(resource, container.limits)) {
        edit["resources"]["limits"][resource.str()] = format_amount(resource, *limit);
        remedy.side_effects.push_back(Reason("SideEffect.CorrectsLimit")
                                          .with("resource", resource)
                                          .with("to", format_amount(resource, *limit)));
      }
      extend_strategic_patch(remedy.pod_patch, container_patch(container, std::move(edit)));
      corrections.push_back(Reason("Remedy.UnitOfRequest")
                                .with("resource", resource)
                                .with("from", format_amount(resource, written))
                                .with("to", format_amount(resource, *meant)));
    }
  }
  if (corrections.empty()) return;
  remedy.summary = Reason("Remedy.CorrectUnits").with("changes", together(corrections));
  out.push_back(std::move(remedy));
}

// Gives what the pod then takes, or nothing if it could not work with so little.
std::optional<std::int64_t> cut_to(const RemedyContext& context, const Shortfall& lack,
                                   Json& patch) {
  const PodSpec& spec = *context.pod.spec;
  const Symbol resource = lack.resource;
  // Devices and huge pages are not shared out, so a pod cannot make do with fewer.
  if (is_scalar_resource(resource)) return std::nullopt;
  const Cut cut(context, resource);
  const std::int64_t cap = cut.cap_for(lack.free);
  if (cap == 0) return std::nullopt;
  for (const Container& container : spec.containers) {
    if (!cut.lowers(container, cap)) continue;
    if (cap < requested_by(container, resource) / kDeepestCut) return std::nullopt;
    extend_strategic_patch(
        patch, container_patch(container, resources_patch(resource, format_amount(resource, cap))));
  }
  std::int64_t total = cut.total_under(cap);
  if (spec.pod_level_requests.find(resource)) {
    const std::int64_t overhead = Resources::from(spec.overhead).get(resource);
    total = std::max(total, cap);
    if (total - overhead <= (lack.requested - overhead) / kDeepestCut) return std::nullopt;
    extend_strategic_patch(patch,
                           resources_patch(resource, format_amount(resource, total - overhead)));
  }
  return total;
}

}  // namespace

void lower_requests(const RemedyContext& context, const Rejection&, Remedies& out) {
  correct_units(context, out);
  const Nominator& nominator = context.world.scheduler().state().nominator;
  std::vector<Shortfall> lacks;
  for (const auto& [resource, exact] : context.pod.spec->request.exact) {
    const Shortfall lack{resource, context.pod.spec->request.total.get(resource),
                         free_for(context.pod, context.node, nominator, resource)};
    if (lack.requested <= lack.free) continue;
    lacks.push_back(lack);
    rename_resource(context, resource, out);
  }
  Remedy remedy{"lower-request"};
  std::vector<Reason> cuts;
  double deepest = 0;
  for (const Shortfall& lack : lacks) {
    const auto total = cut_to(context, lack, remedy.pod_patch);
    if (!total) return;
    deepest = std::max(deepest, 1 - static_cast<double>(*total) / lack.requested);
    const auto amounts = format_comparable(lack.resource, {lack.requested, *total});
    cuts.push_back(Reason("Remedy.LowerRequest")
                       .with("resource", lack.resource)
                       .with("from", amounts[0])
                       .with("to", amounts[1]));
    remedy.side_effects.push_back(
        lack.resource == kMemory
            ? Reason("SideEffect.EvictedSooner")
            : Reason("SideEffect.GuaranteedLess").with("resource", lack.resource));
  }
  if (cuts.empty()) return;
  remedy.summary = together(cuts);
  remedy.cost = cost::kTweak + static_cast<int>(deepest * (cost::kDrastic - cost::kTweak));
  out.push_back(std::move(remedy));
}

}  // namespace schedscope
