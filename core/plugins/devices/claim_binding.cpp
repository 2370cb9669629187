#include "plugins/devices/claim_binding.h"

#include "api/claim_patches.h"
#include "base/json_writer.h"
#include "cluster/device_inventory.h"
#include "plugins/devices/binding_conditions.h"
#include "plugins/devices/extended_resources.h"
#include "plugins/devices/pod_claims.h"

namespace schedscope {
namespace {

constexpr Millis kWriteTime = 1;
constexpr Millis kConditionPollInterval = 5 * kSecond;

// Those that the pod names, and then the one that the scheduler has made for it.
std::vector<std::string> claim_keys(const ObjectStore& objects, const Pod& pod) {
  std::vector<std::string> keys;
  for (const PodResourceClaim& entry : pod.spec->resource_claims) {
    const std::string_view name = claim_name_of(pod, entry).value_or("");
    if (!name.empty()) keys.push_back(object_key(pod.ns, name));
  }
  if (const ResourceClaimRef own = find_extended_claim(objects, pod)) keys.push_back(own->key);
  return keys;
}

Status allocated_elsewhere(const ResourceClaim& claim) {
  return Status::error(cat("claim ", claim.key, " got allocated elsewhere in the meantime"));
}

Status write_reservation(Handle& handle, const ResourceClaim& claim, const Pod& pod) {
  if (!claim.status.allocation && handle.behaviour().device_binding_conditions)
    return Status::error(cat("claim ", claim.key, " got deallocated elsewhere in the meantime"));
  std::vector<ClaimConsumer> consumers = claim.status.reserved_for;
  consumers.push_back(ClaimConsumer::of(pod));
  const ApiResult failure = handle.api.patch(claim, reservation_patch(consumers));
  return failure
             ? Status::error(cat("add reservation to claim ", claim.key, ": ", failure->message))
             : Status();
}

// `promise` is its key among the pending allocations.
Status write_allocation(Handle& handle, const ResourceClaim& claim, Uid promise, const Pod& pod) {
  if (claim.status.allocation) return allocated_elsewhere(claim);
  DeviceInventory& inventory = inventory_of(handle);
  Allocation allocation = std::move(inventory.pending.extract(promise).mapped().allocation);
  if (handle.behaviour().device_binding_conditions)
    allocation.timestamp = handle.wall_clock() / kSecond;
  const std::uint64_t version = handle.objects.version_of(ResourceClaim::kKind);
  if (const ApiResult failure = handle.api.patch(claim, allocation_patch(claim, allocation, pod))) {
    return Status::error(
        cat("add allocation and reservation to claim ", claim.key, ": ", failure->message));
  }
  inventory.note_allocated(allocation, version, handle.objects);
  return {};
}

Status write_extended_claim(Handle& handle, const Pod& pod) {
  DeviceInventory& inventory = inventory_of(handle);
  const auto promise = inventory.pending.find(pod.uid);
  if (promise == inventory.pending.end()) return {};
  const auto draft = std::static_pointer_cast<const ExtendedClaim>(promise->second.claim);
  const std::uint64_t version = handle.objects.version_of(ResourceClaim::kKind);
  const ApiResult refusal = handle.api.create(extended_claim_manifest(*draft, pod));
  const ResourceClaimRef claim = find_extended_claim(handle.objects, pod);
  if (!claim) {
    return Status::error(cat("create claim for extended resources ", pod.ns,
                             "/: ", refusal.value_or(ApiFailure()).message));
  }
  inventory.note_allocated({}, version, handle.objects);
  if (Status status = write_allocation(handle, *claim, pod.uid, pod); !status.is_success())
    return status;
  // Kubernetes makes an empty claim for a pod with claims of its own, on a node that has the
  // resource itself. So such a pod can never be bound there.
  if (draft->mappings.empty()) {
    return Status::error(cat("nil or empty request mappings, no update of pod ", pod.key,
                             " ExtendedResourceClaimStatus"));
  }
  const ApiResult failure =
      handle.api.patch(pod, extended_claim_status_patch(*draft, claim->name()));
  return failure ? Status::error(cat("update pod ", pod.key,
                                     " ExtendedResourceClaimStatus: ", failure->message))
                 : Status();
}

Status write_claims(Handle& handle, const Pod& pod) {
  for (const std::string& key : claim_keys(handle.objects, pod)) {
    const auto claim = handle.objects.find<ResourceClaim>(key);
    if (!claim || claim->is_terminating())
      return Status::error(cat("claim ", key, " got deleted in the meantime"));
    if (claim->is_reserved_for(pod)) continue;
    // Each member of a group tries to write the allocation that they share, and only the first can.
    if (std::ranges::count(inventory_of(handle).borrowers, std::pair(pod.uid, claim->uid)) > 0)
      return allocated_elsewhere(*claim);
    Status status = inventory_of(handle).pending.contains(claim->uid)
                        ? write_allocation(handle, *claim, claim->uid, pod)
                        : write_reservation(handle, *claim, pod);
    if (!status.is_success()) return status;
  }
  return write_extended_claim(handle, pod);
}

Reason awaiting(const DeviceReadiness& readiness) {
  return Reason("DynamicResources.AwaitingCondition")
      .with("device", readiness.device)
      .with("condition", readiness.awaited);
}

Status binding_failure(const ResourceClaim& claim, const Condition& failure, bool is_reworded) {
  JsonWriter message;
  message.value(failure.message);
  return Status::error(cat(is_reworded ? cat("device binding failed: claim=", claim.name(), ',')
                                       : cat("claim ", claim.name(), " binding failed:"),
                           " reason=", failure.reason, ", message=", message.take()));
}

// One look at what the drivers report.
TimedStatus check_conditions(const Handle& handle, const Pod& pod, Millis timeout) {
  const bool is_reworded = handle.behaviour().device_binding_errors_reworded;
  for (const std::string& key : claim_keys(handle.objects, pod)) {
    const auto claim = handle.objects.find<ResourceClaim>(key);
    if (!claim) return {Status::error(cat("could not find ResourceClaim \"", key, '"'))};
    if (!claim->status.allocation) return {Status(Code::Wait)};
    const DeviceReadiness readiness =
        readiness_of(*claim->status.allocation, claim->status.reports);
    if (readiness.is_ready()) continue;
    if (readiness.failure) return {binding_failure(*claim, *readiness.failure, is_reworded)};
    if (!is_overdue(*claim, handle.wall_clock(), timeout))
      return {Status(Code::Wait), 0, awaiting(readiness)};
    return {Status::error(is_reworded ? cat("device binding timeout: claim=", claim->name())
                                      : cat("claim ", claim->name(), " binding timeout"))};
  }
  return {};
}

// Empty if Reserve has promised the pod nothing.
Reason promised_work(const DeviceInventory& inventory, const Pod& pod) {
  Reason work;
  for (const auto& [claim, promise] : inventory.pending) {
    const bool borrows = std::ranges::count(inventory.borrowers, std::pair(pod.uid, claim)) > 0;
    if (promise.pod != pod.uid && !borrows) continue;
    const DeviceReadiness readiness = readiness_of(promise.allocation, {});
    if (!readiness.is_ready()) return awaiting(readiness);
    work = Reason("DynamicResources.WritingAllocation");
  }
  return work;
}

}  // namespace

TimedStatus bind_claims(Handle& handle, const Pod& pod, Millis waited, Millis timeout) {
  std::vector<Uid>& awaiting_drivers = inventory_of(handle).awaiting_drivers;
  const bool is_written = std::ranges::count(awaiting_drivers, pod.uid) > 0;
  if (!is_written) {
    // Writing takes a moment, so a cycle that follows at once finds the allocation still pending.
    const Reason work = waited == 0 ? promised_work(inventory_of(handle), pod) : Reason();
    if (!work.empty()) return {Status(Code::Wait), kWriteTime, work};
    Status status = write_claims(handle, pod);
    if (!status.is_success() || !handle.behaviour().device_binding_conditions)
      return {std::move(status)};
  }
  // A look that is due together with the deadline is still taken.
  const Millis left = kWriteTime + timeout - waited;
  const bool looks = left > 0 || timeout % kConditionPollInterval == 0;
  TimedStatus answer =
      looks ? check_conditions(handle, pod, timeout) : TimedStatus{Status(Code::Wait)};
  std::erase(awaiting_drivers, pod.uid);
  if (answer.status.code != Code::Wait) return answer;
  if (left <= 0) {
    return {Status::error(handle.behaviour().device_binding_errors_reworded
                              ? "device binding timeout: context deadline exceeded"
                              : "device binding timeout")};
  }
  awaiting_drivers.push_back(pod.uid);
  if (!is_written && handle.trace.enabled()) {
    handle.trace.add(
        KubernetesEvent{"Normal", "BindingConditionsPending", pod.key,
                        cat("waiting for binding conditions for device on node ", pod.node_name)});
  }
  answer.duration = std::min(kConditionPollInterval, left);
  return answer;
}

void release_claims(Handle& handle, const Pod& pod) {
  DeviceInventory& inventory = inventory_of(handle);
  std::erase_if(inventory.pending, [&](const auto& entry) { return entry.second.pod == pod.uid; });
  std::erase_if(inventory.borrowers, [&](const auto& entry) { return entry.first == pod.uid; });
  std::erase(inventory.awaiting_drivers, pod.uid);
  if (const ResourceClaimRef own = find_extended_claim(handle.objects, pod))
    delete_claim(handle, *own);
  for (const std::string& key : claim_keys(handle.objects, pod)) {
    const auto claim = handle.objects.find<ResourceClaim>(key);
    if (!claim || !claim->is_reserved_for(pod)) continue;
    std::vector<ClaimConsumer> others = claim->status.reserved_for;
    std::erase_if(others, [&](const ClaimConsumer& each) { return each.uid == pod.uid_text(); });
    handle.api.patch(*claim, reservation_patch(others));
  }
}

Status delete_claim(Handle& handle, const ResourceClaim& claim) {
  ApiResult failure = handle.api.patch(claim, finalizer_removal_patch(claim));
  if (!failure && !claim.is_terminating()) failure = handle.api.remove(claim);
  return failure ? Status::error(failure->message) : Status();
}

}  // namespace schedscope
