// The devices that the pod asks for, those that each node has, and who holds them.

#include "base/sort.h"
#include "cel/expression.h"
#include "evidence/ideas.h"
#include "plugins/devices/allocator.h"
#include "plugins/devices/pod_claims.h"

namespace schedscope {
namespace {

bool asks_for_devices(const Examination& exam) {
  return !exam.pod().spec->resource_claims.empty() && exam.filters("DynamicResources");
}

DeviceInventory& device_inventory(const Examination& exam) {
  DeviceInventory& inventory = exam.handle().state.plugin_state.get<DeviceInventory>();
  inventory.refresh(exam.handle().objects);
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

void write_holder(JsonWriter& out, const Examination& exam, const DeviceInventory& inventory,
                  const ResourceClaim& claim) {
  const auto promise = inventory.pending.find(claim.uid);
  out.field("claim", claim.name());
  out.key("pods").array(exam.shown(), [&](const NodeInfo* node) {
    for (const PodRef& pod : node->pods) {
      if (pod->ns != claim.ns || pod->spec->resource_claims.empty()) continue;
      if (claim.is_reserved_for(*pod) ||
          (promise != inventory.pending.end() && promise->second.pod == pod->uid))
        out.value(pod->key);
    }
  });
}

// The devices that the problem's claims have already, and those that they would get on the node.
std::vector<DeviceId> picked_devices(const Examination& exam, DeviceAllocator::Problem problem,
                                     const Node& node) {
  std::vector<DeviceId> picked;
  const auto add = [&](const Allocation& allocation) {
    for (const Allocation::Result& result : allocation.results) picked.push_back(result.device);
  };
  for (const ResourceClaimRef& claim : std::exchange(problem.claims, {})) {
    claim->status.allocation ? add(*claim->status.allocation) : problem.claims.push_back(claim);
  }
  const Cycle& cycle = exam.cycle();
  const PluginIndex plugin = *cycle.profile.find(Symbol("DynamicResources"));
  // The search must not run for claims that PreFilter has refused, or has not seen.
  if (!cycle.runs_filter(plugin) || cycle.lacks_state(Point::Filter, plugin)) return picked;
  DeviceAllocator allocator(problem, node);
  if (allocator.search() != DeviceAllocator::Outcome::Allocated) return picked;
  for (const Allocation& allocation : allocator.allocations()) add(allocation);
  return picked;
}

}  // namespace

// Sorted by device.
DeviceHolders device_holders(const Examination& exam) {
  if (!asks_for_devices(exam)) return {};
  require_full_engine();
  const auto& pending = device_inventory(exam).pending;
  DeviceHolders holders;
  exam.handle().objects.each<ResourceClaim>([&](const ResourceClaim& claim) {
    const auto promise = pending.find(claim.uid);
    if (!claim.status.allocation && promise == pending.end()) return;
    for (const Allocation::Result& result :
         (claim.status.allocation ? *claim.status.allocation : promise->second.allocation)
             .results) {
      if (!result.admin_access) holders.push_back({result.device, &claim});
    }
  });
  sort_stably(holders, {}, &DeviceHolder::device);
  return holders;
}

void write_device_requests(JsonWriter& out, const Examination& exam) {
  out.key("deviceRequests");
  if (!asks_for_devices(exam)) {
    out.raw("[]");
    return;
  }
  require_full_engine();
  out.array(PodClaims(exam.handle().objects, exam.pod()).claims,
            [&](const ResourceClaimRef& claim) {
              for (const DeviceRequest& request : claim->requests) {
                for (const DeviceDemand& demand : request.alternatives) {
                  out.object([&] {
                    out.field("claim", claim->name());
                    out.field("deviceClass", demand.class_name);
                    out.field_if("count", demand.count);
                    out.key("selectors").array(demand.selectors, [&](const DeviceSelector& each) {
                      out.value(each.expression);
                    });
                    out.field_if("fallback", &demand != &request.alternatives.front());
                  });
                }
              }
            });
}

void write_devices(JsonWriter& out, const Examination& exam, const NodeInfo& node,
                   const DeviceHolders& holders) {
  if (!asks_for_devices(exam)) return;
  require_full_engine();
  Handle& handle = exam.handle();
  const DeviceInventory& inventory = device_inventory(exam);
  std::vector<std::pair<DeviceId, const Device*>> devices;
  for (const DevicePool& pool : inventory.pools_for(*node.node)) {
    for (const ResourceSlice* slice : pool.slices) {
      for (const Device& device : slice->devices)
        devices.push_back({{slice->driver, slice->pool, device.name}, &device});
    }
  }
  if (devices.empty()) return;
  const DeviceAllocator::Problem problem{PodClaims(handle.objects, exam.pod()).claims, &inventory,
                                         &handle.objects, &handle.warnings};
  const std::vector<DeviceId> picked = picked_devices(exam, problem, *node.node);
  DeviceAllocator allocator(problem, *node.node);
  out.key("devices").objects(devices, [&](const auto& entry) {
    const auto& [id, device] = entry;
    out.field("name", device->name);
    write_traits(out.key("traits"), *device, problem.claims);
    out.field("matches", allocator.is_wanted(*device));
    const auto holder = std::ranges::lower_bound(holders, id, std::less<>(), &DeviceHolder::device);
    if (holder != holders.end() && holder->device == id)
      out.key("holder").object([&] { write_holder(out, exam, inventory, *holder->claim); });
    out.field_if("picked", std::ranges::count(picked, id) > 0);
  });
}

}  // namespace schedscope
