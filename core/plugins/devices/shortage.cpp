// Why a search found nothing, for people. No decision rests on this file.

#include "plugins/devices/allocator.h"

namespace schedscope {
namespace {

Reason trouble_with(const DevicePool& pool) {
  if (!pool.fault.empty())
    return Reason("DevicePool.Invalid").with("pool", pool.name()).with("fault", pool.fault);
  return Reason("DevicePool.Incomplete")
      .with("pool", pool.name())
      .with("found", pool.whole_pool.size())
      .with("expected", pool.slices[0]->slices_in_pool);
}

std::string format_what_is_left(Quantity left) {
  return format_device_amount(std::max(left, Quantity()));
}

}  // namespace

Reason DeviceAllocator::explain_shortage() {
  const auto broken = std::ranges::find_if_not(devices_.pools, &DevicePool::is_sound);
  Reason shortage =
      devices_.candidates.empty() ? Reason("DynamicResources.NoDevices") : first_shortage(false);
  if (broken != devices_.pools.end() && handle_.behaviour().incomplete_pools_passed_over) {
    Reason passed_over =
        Reason("DynamicResources.PoolPassedOver").with("why", trouble_with(*broken));
    if (devices_.candidates.empty() || shortage.empty()) return passed_over;
    return Reason("DynamicResources.Several").with("causes", std::vector{shortage, passed_over});
  }
  if (!shortage.empty()) return shortage;
  for (const ResourceClaimRef& claim : claims_) {
    if (claim->constraints.empty()) continue;
    const DeviceConstraint& constraint = claim->constraints[0];
    return (constraint.is_distinct ? Reason("DynamicResources.NotDistinct")
                                   : Reason("DynamicResources.Constraints"))
        .with("claim", claim->name())
        .with("attribute", cat(constraint.domain, '/', constraint.attribute));
  }
  shortage = first_shortage(true);
  return shortage.empty() ? Reason("DynamicResources.RequestsCompete") : shortage;
}

// With `together`, the devices of one request use up counters for each other.
Reason DeviceAllocator::first_shortage(bool together) {
  for (const Need& need : needs_) {
    std::vector<Reason> shortages;
    shortages.reserve(need.request->alternatives.size());
    for (const DeviceDemand& demand : need.request->alternatives) {
      shortages.push_back(shortage_of(need, demand, together));
    }
    if (std::ranges::any_of(shortages, &Reason::empty)) continue;
    const ResourceClaim& claim = *claims_[need.claim];
    // The claim for extended resources has no name until it is stored.
    if (claim.key.empty())
      return Reason("DynamicResources.TooFewForResource").with("shortages", shortages);
    return Reason("DynamicResources.Insufficient")
        .with("claim", claim.name())
        .with("shortages", shortages);
  }
  return {};
}

// Empty unless the demand falls short on its own.
Reason DeviceAllocator::shortage_of(const Need& need, const DeviceDemand& demand, bool together) {
  std::int64_t matching = 0;
  std::int64_t available = 0;
  std::vector<Reason> obstacles;  // The first of each sort.
  for (std::size_t i = 0; i < devices_.candidates.size(); ++i) {
    const Pick pick{&need, &demand, i};
    if (!is_selected_without_error(pick)) continue;
    ++matching;
    Reason obstacle = obstacle_to(pick);
    if (obstacle.empty()) {
      ++available;
      if (together) take(pick);
    } else if (is_free(pick) &&
               std::ranges::count(obstacles, obstacle.code(), &Reason::code) == 0) {
      obstacles.push_back(std::move(obstacle));
    }
  }
  keep_first(0);
  if (available >= demand.count.value_or(std::max<std::int64_t>(matching, 1))) return {};
  Reason shortage = (available < matching ? Reason("DynamicResources.TooFewFree")
                                          : Reason("DynamicResources.TooFewMatching"))
                        .with("request", demand.name)
                        .with("needed", demand.count ? Reason::verbatim(cat(*demand.count))
                                                     : Reason("DynamicResources.AllDevices"))
                        .with("class", demand.class_name)
                        .with("matching", matching)
                        .with("free", available);
  if (obstacles.empty()) return shortage;
  return Reason("DynamicResources.Obstructed")
      .with("shortage", shortage)
      .with("obstacles", obstacles);
}

DeviceAllocator::Prospect DeviceAllocator::prospect_of(std::size_t candidate) {
  Prospect nearest;
  for (const Need& need : needs_) {
    for (const DeviceDemand& demand : need.request->alternatives) {
      const Pick pick{&need, &demand, candidate};
      if (!is_selected_without_error(pick)) continue;
      Reason obstacle = obstacle_to(pick);
      if (obstacle.empty()) return {&demand};
      if (!nearest.demand) nearest = {&demand, std::move(obstacle)};
    }
  }
  return nearest;
}

// Explaining also asks about devices that the search never reached.
bool DeviceAllocator::is_selected_without_error(const Pick& pick) {
  try {
    return is_selected(pick);
  } catch (const SearchFailure&) {
    return false;
  }
}

Reason DeviceAllocator::obstacle_to(const Pick& pick) const {
  const Candidate& candidate = candidate_of(pick);
  const Symbol device = candidate.device->name;
  if (!is_free(pick)) return Reason("Device.Taken").with("device", device);
  if (const Taint* taint = barring_taint(pick))
    return Reason("Device.Tainted").with("device", device).with("deviceTaint", taint->text());
  if (const NodeDevices::Counter* counter = short_counter(pick)) {
    const auto index = static_cast<std::size_t>(counter - devices_.counters.data());
    return Reason("Device.CounterShort")
        .with("device", device)
        .with("wanted", format_device_amount(NodeDevices::amount_of(candidate.draws, index)))
        .with("counter", counter->name)
        .with("set", counter->set)
        .with("left", format_what_is_left(counter->left))
        .with("total", format_device_amount(counter->total));
  }
  return capacity_obstacle(pick);
}

Reason DeviceAllocator::capacity_obstacle(const Pick& pick) const {
  const Device& device = *candidate_of(pick).device;
  if (const Symbol missing = missing_capacity(*pick.demand, device); !missing.empty())
    return Reason("Device.NoSuchCapacity").with("device", device.name).with("capacity", missing);
  for (const CapacityShare& share : shares_of(*pick.demand, device, consumed_of(pick))) {
    if (share.fits()) continue;
    return (share.is_allowed ? Reason("Device.CapacityShort") : Reason("Device.AgainstPolicy"))
        .with("device", device.name)
        .with("capacity", share.name)
        .with("wanted", format_device_amount(share.amount))
        .with("left", format_what_is_left(share.left))
        .with("total", format_device_amount(share.total));
  }
  return {};
}

}  // namespace schedscope
