// The devices that each node has, and who holds them.

#include "base/sort.h"
#include "cel/expression.h"
#include "evidence/ideas.h"
#include "plugins/devices/allocator.h"
#include "plugins/devices/binding_conditions.h"
#include "plugins/devices/dynamic_resources.h"
#include "plugins/devices/pod_claims.h"

namespace schedscope {
namespace {

DeviceInventory& fresh_inventory(const Examination& exam) {
  DeviceInventory& inventory = inventory_of(exam.handle());
  inventory.refresh(exam.handle().objects, exam.handle().behaviour());
  return inventory;
}

bool mentions(const cel::Expression& expression, Symbol name) {
  return name == expression.value.text ||
         std::ranges::any_of(expression.operands,
                             [&](const cel::Expression& each) { return mentions(each, name); });
}

bool mentions(const ResourceClaim& claim, Symbol name) {
  for (const DeviceRequest& request : claim.requests) {
    for (const DeviceDemand& demand : request.alternatives) {
      if (demand.capacity.find(name)) return true;
      for (const DeviceSelector& selector : demand.selectors) {
        if (selector.parsed && mentions(*selector.parsed, name)) return true;
      }
    }
  }
  return std::ranges::count(claim.constraints, name, &DeviceConstraint::attribute) > 0;
}

void write_traits(JsonWriter& out, const Device& device, std::span<const ResourceClaimRef> claims) {
  out.array(std::array{&device.attributes, &device.capacity}, [&](const auto* properties) {
    for (const DeviceProperty& property : *properties) {
      if (std::ranges::none_of(claims, [&](const ResourceClaimRef& claim) {
            return mentions(*claim, property.name);
          }))
        continue;
      const std::string_view truth = property.text == "1" ? "true" : "false";
      out.value(
          cat(property.name, '=', property.kind == cel::Kind::Bool ? truth : property.text.view()));
    }
  });
}

void write_holder(JsonWriter& out, const Examination& exam, const DeviceHolder& holder) {
  const ResourceClaim& claim = *holder.claim;
  out.field("claim", claim.name());
  out.key("pods").array(exam.shown(), [&](const NodeInfo* node) {
    for (const PodRef& pod : node->pods) {
      if (pod->uid == holder.promised_to || (pod->ns == claim.ns && claim.is_reserved_for(*pod)))
        out.value(pod->key);
    }
  });
}

std::span<const DeviceHolder> holders_of(const DeviceHolders& holders, const DeviceId& device) {
  return std::ranges::equal_range(holders, device, std::less<>(),
                                  [](const DeviceHolder& each) { return each.result.device; });
}

// A counter or a capacity, and who has how much of it.
struct Gauge {
  Symbol name;
  Quantity total;
  Quantity left;
  std::vector<std::pair<const DeviceHolder*, Quantity>> held;
  std::optional<Quantity> wanted;
  bool is_short = false;
};

void write_gauge(JsonWriter& out, const Examination& exam, const Gauge& gauge) {
  const auto write_amount = [&](Quantity amount) {
    const auto whole = static_cast<double>(std::max<std::int64_t>(gauge.total.millis(), 1));
    const double part = static_cast<double>(amount.millis()) / whole;
    out.field("amount", format_device_amount(amount));
    out.field("thousandths", static_cast<int>(std::clamp(part, 0.0, 10.0) * 1000));
  };
  out.field("name", gauge.name);
  out.field("total", format_device_amount(gauge.total));
  out.field("left", format_device_amount(std::max(gauge.left, Quantity())));
  out.key("held").objects(gauge.held, [&](const auto& share) {
    write_amount(share.second);
    out.key("holder").object([&] { write_holder(out, exam, *share.first); });
  });
  if (gauge.wanted) out.key("wanted").object([&] { write_amount(*gauge.wanted); });
  out.field_if("short", gauge.is_short);
}

// What the evidence on one node's devices is made from.
class DeviceSurvey {
 public:
  DeviceSurvey(const Examination& exam, const NodeInfo& node, const DeviceHolders& holders)
      : exam_(exam),
        holders_(holders),
        allocator_(exam.handle(), fresh_inventory(exam), *node.node, claims_on(exam, node)) {
    find_picks(node);
    for (std::size_t i = 0; i < devices().candidates.size(); ++i)
      prospects_.push_back(allocator_.prospect_of(i));
  }

  void write(JsonWriter& out) const {
    if (devices().candidates.empty()) return;
    out.key("devices").array(devices().candidates, [&](const Candidate& candidate) {
      if (candidate.is_within_reach) out.object([&] { write_device(out, candidate); });
    });
    if (devices().counters.empty()) return;
    out.key("counters").objects(devices().counters, [&](const NodeDevices::Counter& counter) {
      out.field("set", counter.set);
      write_gauge(out, exam_, gauge_of(counter));
    });
  }

 private:
  using Candidate = NodeDevices::Candidate;

  // Null if PreFilter has refused the claims, or has not seen them.
  static const DynamicResourcesState* state_of(const Examination& exam) {
    return exam.filter_state<DynamicResourcesState>("DynamicResources");
  }

  static std::vector<ResourceClaimRef> claims_on(const Examination& exam, const NodeInfo& node) {
    const DynamicResourcesState* state = state_of(exam);
    if (!state) return PodClaims(exam.handle().objects, exam.pod()).claims;
    std::vector<ResourceClaimRef> claims = state->claims;
    for (const ResourceClaimRef& claim : state->to_allocate(exam.cycle(), node)) {
      if (std::ranges::count(claims, claim) == 0) claims.push_back(claim);
    }
    return claims;
  }

  // The devices that the pod's claims have already, and those that they would get on the node.
  void find_picks(const NodeInfo& node) {
    for (const ResourceClaimRef& claim : allocator_.claims()) {
      if (!claim->status.allocation) continue;
      for (const Allocation::Result& result : claim->status.allocation->results)
        picks_.push_back({result, claim.get()});
    }
    const DynamicResourcesState* state = state_of(exam_);
    if (!state) return;
    // PreFilter lets a promised claim pass only if an earlier member of the pod's group has it.
    const auto& pending = inventory_of(exam_.handle()).pending;
    for (const ResourceClaimRef& claim : state->claims) {
      const auto promise = pending.find(claim->uid);
      if (promise == pending.end()) continue;
      for (const Allocation::Result& result : promise->second.allocation.results)
        picks_.push_back({result, claim.get()});
    }
    DeviceAllocator search(exam_.handle(), inventory_of(exam_.handle()), *node.node,
                           state->to_allocate(exam_.cycle(), node));
    if (search.search() != DeviceAllocator::Outcome::Allocated) return;
    for (const Allocation& allocation : search.allocations()) {
      for (const Allocation::Result& result : allocation.results) picks_.push_back({result});
    }
  }

  const NodeDevices& devices() const { return allocator_.devices(); }
  const DeviceAllocator::Prospect& prospect_of(const Candidate& candidate) const {
    return prospects_[static_cast<std::size_t>(&candidate - devices().candidates.data())];
  }
  // Its claim is null unless the pod has the device already.
  const DeviceHolder* pick_of(const Candidate& candidate) const {
    const auto found = std::ranges::find(
        picks_, candidate.id(), [](const DeviceHolder& each) { return each.result.device; });
    return found == picks_.end() ? nullptr : &*found;
  }
  bool is_own(const DeviceHolder& holder) const {
    return std::ranges::count(picks_, holder.claim, &DeviceHolder::claim) > 0;
  }

  void write_device(JsonWriter& out, const Candidate& candidate) const {
    const Device& device = *candidate.device;
    const auto& [demand, obstacle] = prospect_of(candidate);
    const DeviceHolder* pick = pick_of(candidate);
    const auto holders = holders_of(holders_, candidate.id());
    out.field("name", device.name);
    write_traits(out.key("traits"), device, allocator_.claims());
    out.field("matches", demand != nullptr);
    if (candidate.use.is_taken && !holders.empty())
      out.key("holder").object([&] { write_holder(out, exam_, holders[0]); });
    out.field_if("picked", pick != nullptr);
    if (!pick) out.field_if("obstacle", obstacle.code());
    if (!candidate.taints.empty()) {
      out.key("taints").objects(candidate.taints, [&](const Taint& taint) {
        out.field("taint", taint.text());
        out.field("tolerated", demand && tolerates(demand->tolerations, taint));
      });
    }
    if (!device.binding.ready.empty())
      write_conditions(out, candidate, pick ? pick->claim : nullptr);
    if (!device.is_shareable) return;
    out.key("capacities").objects(gauges_of(candidate), [&](const Gauge& gauge) {
      write_gauge(out, exam_, gauge);
    });
  }

  static void write_conditions(JsonWriter& out, const Candidate& candidate,
                               const ResourceClaim* claim) {
    const auto is_true = [&](Symbol type) {
      return claim && true_condition(claim->status.reports, candidate.id(), type);
    };
    const BindingConditions& binding = candidate.device->binding;
    std::vector<std::pair<Symbol, const char*>> states;
    states.reserve(binding.ready.size());
    for (const Symbol type : binding.ready)
      states.emplace_back(type, is_true(type) ? "met" : "awaited");
    for (const Symbol type : binding.failed) {
      if (is_true(type)) states.emplace_back(type, "failed");
    }
    out.key("conditions").objects(states, [&](const auto& each) {
      out.field("type", each.first);
      out.field("state", each.second);
    });
  }

  // The pod's own share counts as wanted, whether it has it yet or not.
  std::vector<Gauge> gauges_of(const Candidate& candidate) const {
    const DeviceDemand* demand = prospect_of(candidate).demand;
    const DeviceHolder* pick = pick_of(candidate);
    std::vector<Gauge> gauges;
    for (const CapacityShare& share :
         shares_of(demand ? *demand : DeviceDemand(), *candidate.device, {})) {
      Gauge& gauge = gauges.emplace_back(Gauge{share.name, share.total, share.total});
      for (const DeviceHolder& holder : holders_of(holders_, candidate.id())) {
        const auto amount = holder.result.consumed.find(share.name);
        if (!amount || is_own(holder)) continue;
        gauge.held.emplace_back(&holder, *amount);
        gauge.left = gauge.left - *amount;
      }
      if (demand) gauge.wanted = share.amount;
      if (pick) gauge.wanted = pick->result.consumed.find(share.name);
      gauge.is_short = gauge.wanted && (!share.is_allowed || *gauge.wanted > gauge.left);
    }
    return gauges;
  }

  // What is wanted of it is what the pod's devices take; or, where it gets none, the least that a
  // free device which it accepts would.
  Gauge gauge_of(const NodeDevices::Counter& counter) const {
    const auto index = static_cast<std::size_t>(&counter - devices().counters.data());
    Gauge gauge{counter.name, counter.total, counter.total};
    for (const ResourceSlice* slice : counter.pool->whole_pool) {
      for (const Device& device : slice->devices) {
        const auto holders = holders_of(holders_, slice->id_of(device));
        if (holders.empty() || is_own(holders[0])) continue;
        const Quantity amount =
            NodeDevices::amount_of(devices().draws_of(*counter.pool, *slice, device), index);
        if (amount == Quantity()) continue;
        gauge.held.emplace_back(holders.data(), amount);
        gauge.left = gauge.left - amount;
      }
    }
    const bool has_picks = std::ranges::any_of(
        devices().candidates, [&](const Candidate& each) { return pick_of(each) != nullptr; });
    for (const Candidate& candidate : devices().candidates) {
      const Quantity amount = NodeDevices::amount_of(candidate.draws, index);
      const DeviceHolder* pick = pick_of(candidate);
      if (amount == Quantity() || (candidate.use.is_in_use() && !(pick && pick->claim))) continue;
      if (pick) {
        gauge.wanted = gauge.wanted.value_or(Quantity()) + amount;
      } else if (!has_picks && prospect_of(candidate).demand) {
        gauge.wanted = std::min(gauge.wanted.value_or(amount), amount);
      }
    }
    gauge.is_short = gauge.wanted && *gauge.wanted > gauge.left;
    return gauge;
  }

  const Examination& exam_;
  const DeviceHolders& holders_;
  DeviceAllocator allocator_;
  DeviceHolders picks_;
  std::vector<DeviceAllocator::Prospect> prospects_;
};

}  // namespace

// Sorted by device.
DeviceHolders device_holders(const Examination& exam) {
  if (!shows_devices(exam)) return {};
  require_full_engine();
  DeviceHolders holders;
  const auto add = [&](const Allocation& allocation, const ResourceClaim& claim, Uid promised_to) {
    for (const Allocation::Result& result : allocation.results) {
      if (!result.admin_access) holders.push_back({result, &claim, promised_to});
    }
  };
  exam.handle().objects.each<ResourceClaim>([&](const ResourceClaim& claim) {
    if (claim.status.allocation) add(*claim.status.allocation, claim, 0);
  });
  for (const auto& [uid, promise] : inventory_of(exam.handle()).pending)
    add(promise.allocation, *promise.claim, promise.pod);
  sort_stably(holders, {}, [](const DeviceHolder& each) { return each.result.device; });
  return holders;
}

void write_devices(JsonWriter& out, const Examination& exam, const NodeInfo& node,
                   const DeviceHolders& holders) {
  if (!shows_devices(exam)) return;
  require_full_engine();
  DeviceSurvey(exam, node, holders).write(out);
}

}  // namespace schedscope
