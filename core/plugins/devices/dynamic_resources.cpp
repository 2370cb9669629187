#include "plugins/devices/dynamic_resources.h"

#include "api/claim_patches.h"
#include "framework/diagnosis.h"
#include "plugins/devices/allocator.h"
#include "plugins/devices/pod_claims.h"

namespace schedscope {
namespace {

constexpr const char* kClaimsField = "spec.resourceClaims";

bool is_out_of_reach(const ResourceClaim& claim, const Node& node) {
  const auto& allocation = claim.status.allocation;
  return allocation && allocation->nodes && !allocation->nodes->matches(node.id, node.labels);
}

// "metadata.name=a", "zone in (a,b)".
Reason describe_reach(const NodeSelector& nodes) {
  std::vector<Reason> terms;
  for (const NodeSelectorTerm& term : nodes.terms) {
    std::vector<std::string> requirements;
    requirements.reserve(term.names.size() + term.labels.size());
    for (const Requirement& each : term.names) requirements.push_back(each.text());
    for (const Requirement& each : term.labels) requirements.push_back(each.text());
    terms.push_back(Reason::verbatim(join(requirements, ", ")));
  }
  return join_reasons(terms, "List.Or");
}

DeviceInventory& inventory_of(Handle& handle) {
  return handle.state.plugin_state.get<DeviceInventory>();
}

struct DynamicResourcesState {
  std::vector<ResourceClaimRef> claims;
  DeviceAllocator::Problem unallocated;  // Those of them that have no devices yet.

  const ResourceClaim* claim_out_of_reach(const Node& node) const {
    for (const ResourceClaimRef& claim : claims) {
      if (is_out_of_reach(*claim, node)) return claim.get();
    }
    return nullptr;
  }
};

class DynamicResources : public Plugin {
 public:
  explicit DynamicResources(DynamicResourcesArgs args)
      : Plugin("DynamicResources", {Point::PreEnqueue, Point::PreFilter, Point::Filter,
                                    Point::PostFilter, Point::Reserve, Point::PreBind}),
        args_(args) {
    if (args.scores) add_point(Point::Score);
  }

  // The rule: the node must have free devices for the claims that have none yet, and must reach
  // the devices of the others.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    require_full_engine();
    const auto& state = cycle.state.read<DynamicResourcesState>();
    Status allocated = try_allocating(cycle, state.unallocated, *node.node);
    if (!allocated.is_success()) return allocated;
    return state.claim_out_of_reach(*node.node) ? Status::unresolvable(kOutOfReach)
                                                : Status::success();
  }

  // There is no use in trying a pod before its claims exist.
  Status pre_enqueue(Handle& handle, const Pod& pod) const override {
    const PodClaims found(handle.objects, pod);
    return found.are_ready() ? Status::success() : Status::unresolvable(found.problem);
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    Handle& handle = cycle.handle;
    PodClaims found(handle.objects, cycle.pod);
    if (!found.are_ready()) {
      return {Status::unresolvable(found.problem),
              {Reason("DynamicResources.ClaimUnusable"), kClaimsField}};
    }
    if (found.claims.empty()) return {Status::skip()};
    require_full_engine();

    DeviceInventory& inventory = inventory_of(handle);
    DeviceAllocator::Problem unallocated{
        {}, &inventory, &handle.objects, &handle.warnings, args_.filter_timeout};
    for (const ResourceClaimRef& claim : found.claims) {
      if (claim->status.allocation) continue;
      PreFilterResult result = check_unallocated(*claim, inventory, handle.objects);
      if (!result.status.is_success()) return result;
      unallocated.claims.push_back(claim);
    }
    inventory.refresh(handle.objects);
    cycle.state.write(DynamicResourcesState{std::move(found.claims), std::move(unallocated)});
    return {};
  }

  // A claim that ties the pod to the wrong nodes can start afresh, if nobody else is using it.
  PostFilterResult post_filter(Cycle& cycle, const Diagnosis& diagnosis) const override {
    if (!cycle.handle.behaviour().dynamic_resources) {
      return {Status::unschedulable("plugin disabled")};
    }
    // It looks for the state that its PreFilter writes, which an earlier refusal prevents.
    if (!cycle.ran_pre_filter(*this)) return {Status::error(kNoState)};
    const auto* state = cycle.state.find<DynamicResourcesState>();
    const auto no_help = [&](const char* reason) -> PostFilterResult {
      const bool is_silent = cycle.handle.behaviour().device_post_filter_is_silent;
      return {is_silent ? Status(Code::Unschedulable) : Status::unschedulable(reason)};
    };
    if (!state) return no_help("no new claims to deallocate");
    require_full_engine();
    const NodeToStatus& rejected = diagnosis.rejected;
    const FilterResult for_reach{Status::unresolvable(kOutOfReach), *cycle.profile.find(name())};
    for (const ResourceClaimRef& claim : state->claims) {
      const auto was_in_the_way = [&](const NodeToStatus::Entry& entry) {
        return rejected.result_of(entry) == for_reach && is_out_of_reach(*claim, *entry.node->node);
      };
      const std::size_t own_reservations = claim->is_reserved_for(cycle.pod) ? 1 : 0;
      if (claim->status.reserved_for.size() > own_reservations) continue;
      if (std::ranges::none_of(rejected.entries, was_in_the_way)) continue;
      if (const ApiResult failure = cycle.handle.api.patch(*claim, deallocation_patch())) {
        return {Status::error(failure->message)};
      }
      return {Status::unschedulable("deallocation of ResourceClaim completed")};
    }
    return no_help("still not schedulable");
  }

  // The search is deterministic, so doing it again is cheaper than keeping each node's result.
  Status reserve(Cycle& cycle, const Pod& pod) const override {
    if (!cycle.handle.behaviour().dynamic_resources) return {};
    if (!cycle.ran_pre_filter(*this)) return Status::error(kNoState);
    const auto* state = cycle.state.find<DynamicResourcesState>();
    if (!state || state->unallocated.claims.empty()) return {};
    require_full_engine();
    const DeviceAllocator::Problem& problem = state->unallocated;
    DeviceAllocator allocator(problem, *cycle.handle.cache().find_node(pod.node_name)->node);
    if (!cycle.runs_filter(*cycle.profile.find(name())) ||
        allocator.search() != DeviceAllocator::Outcome::Allocated) {
      return Status::error("claim allocation not found for node");
    }
    std::vector<Allocation> allocations = allocator.allocations();
    for (std::size_t i = 0; i < allocations.size(); ++i) {
      inventory_of(cycle.handle).pending[problem.claims[i]->uid] = {pod.uid,
                                                                    std::move(allocations[i])};
    }
    return {};
  }

  // An allocation that PreBind has written stays, for the pod's next attempt to use or undo.
  void unreserve(Handle& handle, const Pod& pod) const override {
    if (pod.spec->resource_claims.empty()) return;
    require_full_engine();
    std::erase_if(inventory_of(handle).pending,
                  [&](const auto& entry) { return entry.second.pod == pod.uid; });
    for (const PodResourceClaim& entry : pod.spec->resource_claims) {
      const auto claim =
          handle.objects.find<ResourceClaim>(pod.ns, claim_name_of(pod, entry).value_or(""));
      if (!claim || !claim->is_reserved_for(pod)) continue;
      std::vector<ClaimConsumer> others = claim->status.reserved_for;
      std::erase_if(others, [&](const ClaimConsumer& each) { return each.uid == pod.uid_text(); });
      handle.api.patch(*claim, reservation_patch(others));
    }
  }

  PreBindPreFlight pre_bind_pre_flight(Handle&, const Pod& pod) const override {
    return {.has_work = !pod.spec->resource_claims.empty(), .allows_parallel = true};
  }

  TimedStatus pre_bind(Handle& handle, const Pod& pod, Millis waited) const override {
    if (pod.spec->resource_claims.empty()) return {};
    require_full_engine();
    // Writing takes a moment, so a cycle that follows at once finds the allocation still pending.
    const auto is_ours = [&](const auto& entry) { return entry.second.pod == pod.uid; };
    if (waited == 0 && std::ranges::any_of(inventory_of(handle).pending, is_ours)) {
      return {Status(Code::Wait), 1, Reason("DynamicResources.WritingAllocation")};
    }
    for (const PodResourceClaim& entry : pod.spec->resource_claims) {
      const std::string_view claim_name = claim_name_of(pod, entry).value_or("");
      if (claim_name.empty()) continue;
      const auto claim = handle.objects.find<ResourceClaim>(pod.ns, claim_name);
      if (!claim || claim->is_terminating()) {
        return {Status::error(
            cat("claim ", object_key(pod.ns, claim_name), " got deleted in the meantime"))};
      }
      if (claim->is_reserved_for(pod)) continue;
      if (Status status = write_claim(handle, *claim, pod); !status.is_success())
        return {std::move(status)};
    }
    return {};
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    using namespace action;
    if (!behaviour.dynamic_resources) return std::vector<ClusterEventWithHint>();
    return {{
        on_node(behaviour, kAdd | kUpdateNodeLabel | kUpdateNodeAllocatable),
        {{resource::kResourceClaim, kAdd | kUpdate},
         after_claim_changed,
         Reason("DynamicResources.WhenClaimChanges")},
        {{resource::kPod, kUpdatePodGeneratedResourceClaim},
         after_claim_generated,
         Reason("DynamicResources.WhenClaimsMade")},
        {{resource::kDeviceClass, kAdd | kUpdate}},
        {{resource::kResourceSlice, kAdd | kUpdate}},
    }};
  }

  static Hint after_claim_changed(const Handle& handle, const Pod& waiting, const Change& change) {
    const PodClaims own(handle.objects, waiting);
    if (!own.are_ready()) return Hint::skip("DynamicResources.StillUnusable");
    const ResourceClaim* before = change.old_as<ResourceClaim>();
    const ResourceClaim& after = *change.new_as<ResourceClaim>();
    if (before && before->status.allocation && !after.status.allocation) {
      return Hint::queue("DynamicResources.DevicesFreed");
    }
    if (std::ranges::none_of(own.claims,
                             [&](const auto& claim) { return claim->uid == after.uid; })) {
      return Hint::skip("DynamicResources.OtherClaim");
    }
    if (!before) return Hint::queue("DynamicResources.ClaimCreated");
    return before->status == after.status ? Hint::skip("DynamicResources.StatusUnchanged")
                                          : Hint::queue("DynamicResources.StatusChanged");
  }

  static Hint after_claim_generated(const Handle& handle, const Pod& waiting,
                                    const Change& change) {
    if (change.after->uid != waiting.uid) return Hint::skip("DynamicResources.ClaimOfOtherPod");
    return PodClaims(handle.objects, *change.new_as<Pod>()).are_ready()
               ? Hint::queue("DynamicResources.AllClaimsMade")
               : Hint::skip("DynamicResources.StillUnusable");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status& status) const override {
    require_full_engine();
    const auto& state = cycle.state.read<DynamicResourcesState>();
    if (status == Status::unresolvable(kTimedOut)) {
      return {Reason("DynamicResources.TimedOut"), kClaimsField};
    }
    if (status == Status::unresolvable(kNoDevices)) {
      return {DeviceAllocator(state.unallocated, *node.node).explain_shortage(), kClaimsField};
    }
    const ResourceClaim& claim = *state.claim_out_of_reach(*node.node);
    return {Reason("DynamicResources.OutOfReach")
                .with("claim", claim.name())
                .with("nodes", describe_reach(*claim.status.allocation->nodes)),
            kClaimsField};
  }

 private:
  static constexpr const char* kNoDevices = "cannot allocate all claims";
  static constexpr const char* kTimedOut = "timed out trying to allocate devices";
  static constexpr const char* kOutOfReach = "resourceclaim not available on the node";
  static constexpr const char* kNoState = "not found";

  static Status try_allocating(const Cycle& cycle, const DeviceAllocator::Problem& problem,
                               const Node& node) {
    if (problem.claims.empty()) return Status::success();
    DeviceAllocator allocator(problem, node);
    switch (allocator.search()) {
      case DeviceAllocator::Outcome::Allocated:
        return Status::success();
      case DeviceAllocator::Outcome::Impossible:
        return Status::unresolvable(kNoDevices);
      case DeviceAllocator::Outcome::TimedOut:
        cycle.handle.warnings.add(cycle.pod.title(), Reason("DynamicResources.TimeoutIsEstimated"));
        return Status::unresolvable(kTimedOut);
      default:
        return Status::error(allocator.error());
    }
  }

  static PreFilterResult check_unallocated(const ResourceClaim& claim,
                                           const DeviceInventory& inventory,
                                           const ObjectStore& objects) {
    if (inventory.pending.contains(claim.uid)) {
      return {
          Status::unresolvable(
              cat("resource claim ", claim.key, " is in the process of being allocated")),
          {Reason("DynamicResources.BeingAllocated").with("claim", claim.name()), kClaimsField}};
    }
    for (const DeviceRequest& request : claim.requests) {
      for (const DeviceDemand& demand : request.alternatives) {
        if (objects.find<DeviceClass>(demand.class_name.view())) continue;
        return {Status::unresolvable(cat("request ", demand.name, ": device class ",
                                         demand.class_name, " does not exist")),
                {Reason("DynamicResources.NoSuchClass")
                     .with("claim", claim.name())
                     .with("class", demand.class_name),
                 kClaimsField}};
      }
    }
    return {};
  }

  static Status write_claim(Handle& handle, const ResourceClaim& claim, const Pod& pod) {
    DeviceInventory& inventory = inventory_of(handle);
    const auto promise = inventory.pending.find(claim.uid);
    if (promise == inventory.pending.end() || promise->second.pod != pod.uid) {
      std::vector<ClaimConsumer> consumers = claim.status.reserved_for;
      consumers.push_back(ClaimConsumer::of(pod));
      const ApiResult failure = handle.api.patch(claim, reservation_patch(consumers));
      return failure ? Status::error(
                           cat("add reservation to claim ", claim.key, ": ", failure->message))
                     : Status();
    }
    if (claim.status.allocation) {
      return Status::error(cat("claim ", claim.key, " got allocated elsewhere in the meantime"));
    }
    const Allocation allocation = std::move(inventory.pending.extract(promise).mapped().allocation);
    const std::uint64_t version = handle.objects.version_of(ResourceClaim::kKind);
    if (const ApiResult failure =
            handle.api.patch(claim, allocation_patch(claim, allocation, pod))) {
      return Status::error(
          cat("add allocation and reservation to claim ", claim.key, ": ", failure->message));
    }
    inventory.note_allocated(allocation, version, handle.objects);
    return {};
  }

  DynamicResourcesArgs args_;
};

}  // namespace

std::unique_ptr<Plugin> make_dynamic_resources(DynamicResourcesArgs args) {
  return std::make_unique<DynamicResources>(args);
}

}  // namespace schedscope
