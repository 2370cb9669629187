#include "plugins/devices/allocator.h"

#include "cluster/device_selection.h"

namespace schedscope {
namespace {

// Devices looked at for one node. It stands in for the real scheduler's clock.
constexpr std::int64_t kMostSearchSteps = 500'000;
// Each pick is a level of recursion.
constexpr std::size_t kMostNeedsAndPicks = 1024;
// About how many picks the real scheduler tries in a millisecond.
constexpr double kRealStepsPerMilli = 500;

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

// The nodes that reach every one of the devices, which were chosen for `node`.
std::optional<NodeSelector> common_reach(const std::vector<const NodeDevices::Candidate*>& chosen,
                                         Symbol node) {
  NodeSelectorTerm term;
  for (const NodeDevices::Candidate* each : chosen) {
    const DeviceReach& reach = each->slice->reach_of(*each->device);
    if (!reach.node_name.empty() || each->device->binds_to_node)
      return NodeSelector{{{.names = {{Symbol("metadata.name"), Operator::In, {node}}}}}};
    if (!reach.node_selector || reach.node_selector->terms.empty()) continue;
    add_requirements(term.labels, reach.node_selector->terms[0].labels);
    add_requirements(term.names, reach.node_selector->terms[0].names);
  }
  return term.can_match() ? std::optional(NodeSelector{{term}}) : std::nullopt;
}

// Kubernetes draws a UUID at random. Ours is the same in every run, so a step can name it.
std::string share_id(Uid claim, std::size_t result) {
  const std::string digits = cat(std::uint64_t{claim} * 100 + result);
  return cat("00000000-0000-4000-8000-", std::string(12 - digits.size(), '0'), digits);
}

}  // namespace

DeviceAllocator::DeviceAllocator(const Handle& handle, const DeviceInventory& inventory,
                                 const Node& node, std::vector<ResourceClaimRef> claims,
                                 Millis timeout)
    : handle_(handle),
      node_(node.id),
      claims_(std::move(claims)),
      timeout_(timeout),
      devices_(inventory, node, handle.behaviour()) {
  for (std::size_t claim = 0; claim < claims_.size(); ++claim) {
    for (const DeviceRequest& request : claims_[claim]->requests)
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
  const double patience = static_cast<double>(timeout_) * kRealStepsPerMilli;
  return timeout_ > 0 && real_steps_ > patience ? Outcome::TimedOut : Outcome::Impossible;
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
      throw SearchFailure{cat("claim ", claims_[need.claim]->key, ": number of requested devices ",
                              total, " exceeds the claim limit of ", kMostDevicesPerClaim)};
    }
    total = 0;
  }
}

std::vector<std::size_t> DeviceAllocator::all_matching(const Need& need,
                                                       const DeviceDemand& demand) {
  for (const DevicePool& pool : devices_.pools) {
    if (pool.is_sound()) continue;
    fail(need, demand,
         cat("asks for all devices, but resource pool ", pool.id(), " is currently ",
             pool.is_complete() ? "invalid" : "being updated"));
  }
  // Before 1.36, a second entry that asks for All reuses the answers for a first one that does.
  const std::vector<DeviceDemand>& entries = need.request->alternatives;
  const bool is_confused = !handle_.behaviour().device_search_keeps_its_place &&
                           &demand == entries.data() + 1 && !entries[0].count;
  std::vector<std::size_t> matching;
  for (std::size_t i = 0; i < devices_.candidates.size(); ++i) {
    take_step();
    if (is_selected({&need, is_confused ? entries.data() : &demand, i}) &&
        has_capacity({&need, &demand, i}, devices_.candidates[i].use.consumed)) {
      matching.push_back(i);
    }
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

// Before 1.36, in a subrequest other than the first, the search loses its place after one device,
// and picks the rest as if that device had been one of the first subrequest's.
bool DeviceAllocator::take_all(std::size_t position, const DeviceDemand& demand, std::size_t had,
                               double orderings) {
  const Need& need = needs_[position];
  const DeviceDemand& first = need.request->alternatives.front();
  const bool loses_its_place =
      &demand != &first && !handle_.behaviour().device_search_keeps_its_place;
  std::vector<std::size_t> matching = all_matching(need, demand);
  if (matching.empty()) return false;
  matching.erase(matching.begin(), matching.begin() + static_cast<std::ptrdiff_t>(had));
  if (std::ssize(matching) > room_in(need.claim)) return false;
  if (loses_its_place) matching.resize(1);
  const std::size_t before = picks_.size();
  for (const std::size_t candidate : matching) {
    const Pick pick{&need, &demand, candidate};
    if (!is_free(pick) || short_counter(pick) || barring_taint(pick)) break;
    if (!meets_constraints(pick)) {
      fail(need, demand,
           cat("cannot add device ", join(candidate_of(pick).id(), "/"),
               " because a claim constraint would not be satisfied"));
    }
    if (!has_capacity(pick, consumed_of(pick))) break;
    take(pick);
  }
  const auto goes_on = [&] {
    if (!loses_its_place) return fill(position + 1, orderings);
    return first.count ? take_some(position, first, 0, 1, orderings)
                       : take_all(position, first, 1, orderings);
  };
  if (picks_.size() == before + matching.size() && goes_on()) return true;
  keep_first(before);
  return false;
}

// Picks the rest of a demand that already `had` some, among the candidates from `from` on.
bool DeviceAllocator::take_some(std::size_t position, const DeviceDemand& demand, std::size_t from,
                                std::int64_t had, double orderings) {
  real_steps_ += orderings;
  if (had == demand.count) return fill(position + 1, orderings);
  // Before 1.36 the real search starts afresh for each device. So it tries a set of devices in
  // every order, where we try it once, and it may take a shareable device twice.
  const bool starts_afresh = !handle_.behaviour().device_search_keeps_its_place;
  const double next_orderings = starts_afresh ? orderings * static_cast<double>(had + 1) : 1;
  for (std::size_t i = from; i < devices_.candidates.size(); ++i) {
    take_step();
    const Candidate& candidate = devices_.candidates[i];
    if (const Symbol repeated = candidate.pool->repeated_device; !repeated.empty()) {
      throw SearchFailure{
          cat("pool ", candidate.pool->name(), " is invalid: duplicate device name ", repeated)};
    }
    // In this order, so that a selector cannot fail on a device that is in use.
    const Pick pick{&needs_[position], &demand, i};
    if (!is_free(pick) || !is_selected(pick) || !has_capacity(pick, consumed_of(pick)) ||
        short_counter(pick) || barring_taint(pick) || !meets_constraints(pick)) {
      continue;
    }
    take(pick);
    const std::size_t next = starts_afresh && candidate.device->is_shareable ? i : i + 1;
    if (take_some(position, demand, next, had + 1, next_orderings)) return true;
    keep_first(picks_.size() - 1);
  }
  return false;
}

void DeviceAllocator::take(Pick pick) {
  const Candidate& candidate = candidate_of(pick);
  if (candidate.device->is_shareable) {
    for (const CapacityShare& share : shares_of(*pick.demand, *candidate.device, {}))
      pick.consumed.set(share.name, share.amount);
  }
  pick.has_drawn = draws_on_counters(pick);
  if (pick.has_drawn) devices_.draw(candidate.draws);
  picks_.push_back(std::move(pick));
}

void DeviceAllocator::keep_first(std::size_t picks) {
  while (picks_.size() > picks) {
    const Need* need = picks_.back().need;
    if (picks_.back().has_drawn) devices_.give_back(candidate_of(picks_.back()).draws);
    picks_.pop_back();
    if (!picks_.empty() && picks_.back().need == need) picks_.back().is_forgotten = true;
  }
}

// Admin access minds only the devices of its own claim.
bool DeviceAllocator::is_free(const Pick& pick) const {
  const bool is_admin = pick.demand->admin_access;
  if (candidate_of(pick).use.is_taken && !is_admin) return false;
  return candidate_of(pick).device->is_shareable ||
         std::ranges::none_of(picks_, [&](const Pick& other) {
           return other.candidate == pick.candidate &&
                  (!is_admin || other.need->claim == pick.need->claim);
         });
}

bool DeviceAllocator::is_selected(const Pick& pick) {
  if (!last_class_ || last_class_->key != pick.demand->class_name.view()) {
    last_class_ = handle_.objects.find<DeviceClass>(pick.demand->class_name.view()).get();
  }
  const Candidate& candidate = candidate_of(pick);
  return last_class_ && passes(last_class_->selectors, *last_class_, candidate) &&
         passes(pick.demand->selectors, *claims_[pick.need->claim], candidate) &&
         candidate.is_within_reach;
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
      handle_.warnings.add(owner.title(),
                           Reason("Cel.DevicePassedOver").with("what", answer.not_modelled));
    }
    if (!answer.matches) return false;
  }
  return true;
}

// By other claims, and by the picks so far.
ResourceList DeviceAllocator::consumed_of(const Pick& pick) const {
  ResourceList consumed = candidate_of(pick).use.consumed;
  for (const Pick& other : picks_) {
    if (other.candidate == pick.candidate) consumed.add(other.consumed);
  }
  return consumed;
}

bool DeviceAllocator::has_capacity(const Pick& pick, const ResourceList& consumed) const {
  const Device& device = *candidate_of(pick).device;
  if (!device.is_shareable && pick.demand->capacity.empty() && consumed.empty()) return true;
  return missing_capacity(*pick.demand, device).empty() &&
         std::ranges::all_of(shares_of(*pick.demand, device, consumed), &CapacityShare::fits);
}

// A shareable device draws on its counters once, for its first user.
bool DeviceAllocator::draws_on_counters(const Pick& pick) const {
  const Candidate& candidate = candidate_of(pick);
  return !candidate.device->is_shareable ||
         (candidate.use.consumed.empty() &&
          std::ranges::count(picks_, pick.candidate, &Pick::candidate) == 0);
}

const NodeDevices::Counter* DeviceAllocator::short_counter(const Pick& pick) const {
  return draws_on_counters(pick) ? devices_.overdrawn_with(candidate_of(pick)) : nullptr;
}

const Taint* DeviceAllocator::barring_taint(const Pick& pick) const {
  return first_barring_taint(candidate_of(pick).taints, pick.demand->tolerations);
}

bool DeviceAllocator::meets(const DeviceConstraint& constraint, const Pick& pick) const {
  const auto is_covered = [&](const Pick& each) {
    return each.need->claim == pick.need->claim &&
           constraint_covers(constraint, each.need->request->name, each.demand->name);
  };
  if (!is_covered(pick)) return true;
  const DeviceProperty* attribute = constrained_attribute(constraint, *candidate_of(pick).device);
  if (!attribute) return false;
  for (std::size_t i = 0; i < picks_.size(); ++i) {
    const Pick& other = picks_[i];
    if (!is_covered(other)) continue;
    const bool agrees =
        *constrained_attribute(constraint, *candidate_of(other).device) == *attribute;
    if (!constraint.is_distinct) return agrees;
    // Before 1.37 Kubernetes keeps one value for each request: the last, until it takes a pick
    // back.
    const bool is_last = i + 1 == picks_.size() || picks_[i + 1].need != other.need;
    const bool is_remembered =
        handle_.behaviour().distinct_attribute_sees_all_picks || (is_last && !other.is_forgotten);
    if (agrees && is_remembered) return false;
  }
  return true;
}

bool DeviceAllocator::meets_constraints(const Pick& pick) const {
  return std::ranges::all_of(claims_[pick.need->claim]->constraints,
                             [&](const DeviceConstraint& each) { return meets(each, pick); });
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
      cat("claim ", claims_[need.claim]->key, ", request ", demand.own_name, ": ", why)};
}

std::vector<Allocation> DeviceAllocator::allocations() const {
  std::vector<Allocation> all(claims_.size());
  for (std::size_t claim = 0; claim < all.size(); ++claim) {
    std::vector<const Candidate*> chosen;
    for (const Pick& pick : picks_) {
      if (pick.need->claim != claim) continue;
      const Candidate& candidate = candidate_of(pick);
      const DeviceDemand& demand = *pick.demand;
      all[claim].results.push_back(
          {demand.name, candidate.id(), demand.admin_access, demand.tolerations,
           candidate.device->binding,
           candidate.device->is_shareable ? share_id(claims_[claim]->uid, chosen.size()) : "",
           pick.consumed});
      chosen.push_back(&candidate);
    }
    all[claim].nodes = common_reach(chosen, node_);
  }
  return all;
}

}  // namespace schedscope
