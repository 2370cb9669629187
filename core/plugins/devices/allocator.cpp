#include "plugins/devices/allocator.h"

#include "plugins/devices/selection.h"

namespace schedscope {
namespace {

// Devices looked at for one node. It stands in for the real scheduler's clock.
constexpr std::int64_t kMostSearchSteps = 500'000;
// Each pick is a level of recursion.
constexpr std::size_t kMostNeedsAndPicks = 1024;
// About how many picks the real scheduler tries in a millisecond.
constexpr double kRealStepsPerMilli = 500;

struct SearchFailure {
  std::string message;
};
struct SearchTooLong {};

bool constraint_covers(const DeviceConstraint& constraint, Symbol request, Symbol demand) {
  return constraint.requests.empty() || std::ranges::any_of(constraint.requests, [&](Symbol name) {
           return name == request || name == demand;
         });
}

const DeviceProperty* constrained_attribute(const DeviceConstraint& constraint,
                                            const Device& device) {
  for (const DeviceProperty& attribute : device.attributes) {
    if (attribute.name == constraint.attribute && attribute.domain == constraint.domain)
      return &attribute;
  }
  return nullptr;
}

void add_requirements(std::vector<Requirement>& all, const std::vector<Requirement>& more) {
  for (const Requirement& requirement : more) {
    if (std::ranges::count(all, requirement) == 0) all.push_back(requirement);
  }
}

// The nodes that reach every one of the slices.
std::optional<NodeSelector> common_reach(const std::vector<const ResourceSlice*>& slices) {
  NodeSelectorTerm term;
  for (const ResourceSlice* slice : slices) {
    if (!slice->node_name.empty()) {
      return NodeSelector{
          {{.names = {{Symbol("metadata.name"), Operator::In, {slice->node_name}}}}}};
    }
    if (!slice->node_selector) continue;
    add_requirements(term.labels, slice->node_selector->terms[0].labels);
    add_requirements(term.names, slice->node_selector->terms[0].names);
  }
  return term.can_match() ? std::optional(NodeSelector{{term}}) : std::nullopt;
}

}  // namespace

DeviceAllocator::DeviceAllocator(const Problem& problem, const Node& node)
    : problem_(problem), pools_(problem.inventory->pools_for(node)) {
  for (const DevicePool& pool : pools_) {
    for (const ResourceSlice* slice : pool.slices) {
      for (const Device& device : slice->devices) {
        const bool taken = problem.inventory->is_taken({slice->driver, slice->pool, device.name});
        candidates_.push_back({&pool, slice, &device, taken});
      }
    }
  }
  for (std::size_t claim = 0; claim < problem.claims.size(); ++claim) {
    for (const DeviceRequest& request : problem.claims[claim]->requests)
      needs_.push_back({claim, &request});
  }
}

DeviceAllocator::Outcome DeviceAllocator::search() {
  try {
    check_sizes();
    if (fill(0, 1)) return Outcome::Allocated;
  } catch (SearchFailure& failure) {
    error_ = std::move(failure.message);
    return Outcome::Failed;
  } catch (const SearchTooLong&) {
    return Outcome::TimedOut;
  }
  // We try each set of devices once, but Kubernetes tries it in every order before it gives up.
  const double patience = static_cast<double>(problem_.timeout) * kRealStepsPerMilli;
  return problem_.timeout > 0 && real_steps_ > patience ? Outcome::TimedOut : Outcome::Impossible;
}

void DeviceAllocator::check_sizes() {
  std::int64_t total = 0;
  for (std::size_t i = 0; i < needs_.size(); ++i) {
    const Need& need = needs_[i];
    std::int64_t least = INT64_MAX;
    for (const DeviceDemand& demand : need.request->alternatives) {
      least = std::min<std::int64_t>(
          least, demand.count ? *demand.count : std::ssize(all_matching(need, demand)));
    }
    total = saturating_add(total, least);
    if (i + 1 < needs_.size() && needs_[i + 1].claim == need.claim) continue;
    if (total > std::int64_t{kMostDevicesPerClaim}) {
      throw SearchFailure{cat("claim ", problem_.claims[need.claim]->key,
                              ": number of requested devices ", total,
                              " exceeds the claim limit of ", kMostDevicesPerClaim)};
    }
    total = 0;
  }
}

std::vector<std::size_t> DeviceAllocator::all_matching(const Need& need,
                                                       const DeviceDemand& demand) {
  for (const DevicePool& pool : pools_) {
    if (pool.is_complete() && pool.repeated_device.empty()) continue;
    fail(need, demand,
         cat("asks for all devices, but resource pool ", pool.id(), " is currently ",
             pool.is_complete() ? "invalid" : "being updated"));
  }
  std::vector<std::size_t> matching;
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    take_step();
    if (is_selected({&need, &demand, i})) matching.push_back(i);
  }
  return matching;
}

// `orderings` is the number of orders in which the picks so far could have been made.
bool DeviceAllocator::fill(std::size_t position, double orderings) {
  if (position == needs_.size()) return true;
  if (position + picks_.size() > kMostNeedsAndPicks) throw SearchTooLong();
  for (const DeviceDemand& demand : needs_[position].request->alternatives) {
    if (demand.count > room_in(needs_[position].claim)) continue;
    if (demand.count ? take_some(position, demand, 0, 0, orderings)
                     : take_all(position, demand, 0, orderings)) {
      return true;
    }
  }
  return false;
}

// In a subrequest other than the first, 1.34 loses its place after one device, and picks the rest
// as if that device had been one of the first subrequest's.
bool DeviceAllocator::take_all(std::size_t position, const DeviceDemand& demand, std::size_t had,
                               double orderings) {
  const Need& need = needs_[position];
  const DeviceDemand& first = need.request->alternatives.front();
  std::vector<std::size_t> matching = all_matching(need, demand);
  if (matching.empty()) return false;
  matching.erase(matching.begin(), matching.begin() + static_cast<std::ptrdiff_t>(had));
  if (std::ssize(matching) > room_in(need.claim)) return false;
  if (&demand != &first) matching.resize(1);
  const std::size_t before = picks_.size();
  for (const std::size_t candidate : matching) {
    const Pick pick{&need, &demand, candidate};
    if (!is_free(pick)) break;
    if (!meets_constraints(pick)) {
      fail(need, demand,
           cat("cannot add device ", join(candidates_[candidate].id(), "/"),
               " because a claim constraint would not be satisfied"));
    }
    picks_.push_back(pick);
  }
  const auto goes_on = [&] {
    if (&demand == &first) return fill(position + 1, orderings);
    return first.count ? take_some(position, first, 0, 1, orderings)
                       : take_all(position, first, 1, orderings);
  };
  if (picks_.size() == before + matching.size() && goes_on()) return true;
  picks_.resize(before);
  return false;
}

// Picks the rest of a demand that already `had` some, among the candidates from `from` on.
bool DeviceAllocator::take_some(std::size_t position, const DeviceDemand& demand, std::size_t from,
                                std::int64_t had, double orderings) {
  real_steps_ += orderings;
  if (had == demand.count) return fill(position + 1, orderings);
  for (std::size_t i = from; i < candidates_.size(); ++i) {
    take_step();
    if (const DevicePool& pool = *candidates_[i].pool; !pool.repeated_device.empty()) {
      throw SearchFailure{
          cat("pool ", pool.name(), " is invalid: duplicate device name ", pool.repeated_device)};
    }
    // In this order, so that a selector cannot fail on a device that is in use.
    const Pick pick{&needs_[position], &demand, i};
    if (!is_free(pick) || !is_selected(pick) || !meets_constraints(pick)) continue;
    picks_.push_back(pick);
    if (take_some(position, demand, i + 1, had + 1, orderings * static_cast<double>(had + 1)))
      return true;
    picks_.pop_back();
  }
  return false;
}

// Admin access minds only the devices of its own claim.
bool DeviceAllocator::is_free(const Pick& pick) const {
  const bool is_admin = pick.demand->admin_access;
  if (candidates_[pick.candidate].taken && !is_admin) return false;
  return std::ranges::none_of(picks_, [&](const Pick& other) {
    return other.candidate == pick.candidate &&
           (!is_admin || other.need->claim == pick.need->claim);
  });
}

bool DeviceAllocator::is_selected(const Pick& pick) {
  if (!last_class_ || last_class_->key != pick.demand->class_name.view()) {
    last_class_ = problem_.objects->find<DeviceClass>(pick.demand->class_name.view()).get();
  }
  const Candidate& candidate = candidates_[pick.candidate];
  return passes(last_class_->selectors, *last_class_, candidate) &&
         passes(pick.demand->selectors, *problem_.claims[pick.need->claim], candidate);
}

// For explaining, which also asks about devices that the search never reached.
bool DeviceAllocator::is_selected_without_error(const Pick& pick) {
  try {
    return problem_.objects->find<DeviceClass>(pick.demand->class_name.view()) && is_selected(pick);
  } catch (const SearchFailure&) {
    return false;
  }
}

bool DeviceAllocator::passes(const std::vector<DeviceSelector>& selectors, const Object& owner,
                             const Candidate& candidate) const {
  for (std::size_t i = 0; i < selectors.size(); ++i) {
    const SelectorAnswer answer =
        ask_selector(selectors[i], candidate.slice->driver, *candidate.device);
    if (!answer.error.empty()) {
      throw SearchFailure{cat(owner.kind == DeviceClass::kKind ? "class " : "claim ", owner.key,
                              ": selector #", i, ": CEL runtime error: ", answer.error)};
    }
    if (!answer.not_modelled.empty()) {
      problem_.warnings->add(owner.title(),
                             Reason("Cel.DevicePassedOver").with("what", answer.not_modelled));
    }
    if (!answer.matches) return false;
  }
  return true;
}

bool DeviceAllocator::meets_constraints(const Pick& pick) const {
  for (const DeviceConstraint& constraint : problem_.claims[pick.need->claim]->constraints) {
    const auto is_covered = [&](const Pick& each) {
      return each.need->claim == pick.need->claim &&
             constraint_covers(constraint, each.need->request->name, each.demand->name);
    };
    const auto attribute_of = [&](const Pick& each) {
      return constrained_attribute(constraint, *candidates_[each.candidate].device);
    };
    if (!is_covered(pick)) continue;
    const DeviceProperty* attribute = attribute_of(pick);
    if (!attribute) return false;
    const auto first = std::ranges::find_if(picks_, is_covered);
    if (first != picks_.end() && *attribute_of(*first) != *attribute) return false;
  }
  return true;
}

std::int64_t DeviceAllocator::room_in(std::size_t claim) const {
  return std::int64_t{kMostDevicesPerClaim} -
         std::ranges::count(picks_, claim, [](const Pick& pick) { return pick.need->claim; });
}

void DeviceAllocator::take_step() {
  if (++steps_ > kMostSearchSteps) throw SearchTooLong();
}

void DeviceAllocator::fail(const Need& need, const DeviceDemand& demand,
                           std::string_view why) const {
  throw SearchFailure{
      cat("claim ", problem_.claims[need.claim]->key, ", request ", demand.own_name, ": ", why)};
}

std::vector<Allocation> DeviceAllocator::allocations() const {
  std::vector<Allocation> all(problem_.claims.size());
  for (std::size_t claim = 0; claim < all.size(); ++claim) {
    std::vector<const ResourceSlice*> slices;
    for (const Pick& pick : picks_) {
      if (pick.need->claim != claim) continue;
      const Candidate& candidate = candidates_[pick.candidate];
      all[claim].results.push_back({pick.demand->name, candidate.id(), pick.demand->admin_access});
      slices.push_back(candidate.slice);
    }
    all[claim].nodes = common_reach(slices);
  }
  return all;
}

Reason DeviceAllocator::explain_shortage() {
  if (candidates_.empty()) return Reason("DynamicResources.NoDevices");
  for (const Need& need : needs_) {
    std::vector<Reason> shortages;
    shortages.reserve(need.request->alternatives.size());
    for (const DeviceDemand& demand : need.request->alternatives) {
      shortages.push_back(shortage_of(need, demand));
    }
    if (std::ranges::any_of(shortages, &Reason::empty)) continue;
    return Reason("DynamicResources.Insufficient")
        .with("claim", problem_.claims[need.claim]->name())
        .with("shortages", shortages);
  }
  for (const ResourceClaimRef& claim : problem_.claims) {
    if (claim->constraints.empty()) continue;
    const DeviceConstraint& constraint = claim->constraints[0];
    return Reason("DynamicResources.Constraints")
        .with("claim", claim->name())
        .with("attribute", cat(constraint.domain, '/', constraint.attribute));
  }
  return Reason("DynamicResources.RequestsCompete");
}

bool DeviceAllocator::is_wanted(const Device& device) {
  const auto candidate = static_cast<std::size_t>(
      std::ranges::find(candidates_, &device, &Candidate::device) - candidates_.begin());
  for (const Need& need : needs_) {
    for (const DeviceDemand& demand : need.request->alternatives) {
      if (is_selected_without_error({&need, &demand, candidate})) return true;
    }
  }
  return false;
}

// Empty unless the demand falls short on its own.
Reason DeviceAllocator::shortage_of(const Need& need, const DeviceDemand& demand) {
  std::int64_t matching = 0;
  std::int64_t available = 0;
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    const Pick pick{&need, &demand, i};
    if (!is_selected_without_error(pick)) continue;
    ++matching;
    if (is_free(pick)) ++available;
  }
  if (available >= demand.count.value_or(std::max<std::int64_t>(matching, 1))) return {};
  return (available < matching ? Reason("DynamicResources.TooFewFree")
                               : Reason("DynamicResources.TooFewMatching"))
      .with("request", demand.name)
      .with("needed", demand.count ? Reason::verbatim(cat(*demand.count))
                                   : Reason("DynamicResources.AllDevices"))
      .with("class", demand.class_name)
      .with("matching", matching)
      .with("free", available);
}

}  // namespace schedscope
