#include "plugins/devices/dynamic_resources.h"

#include "api/claim_patches.h"
#include "framework/diagnosis.h"
#include "plugins/devices/allocator.h"
#include "plugins/devices/binding_conditions.h"
#include "plugins/devices/claim_binding.h"
#include "plugins/devices/extended_resources.h"
#include "plugins/devices/pod_claims.h"
#include "plugins/score_math.h"

namespace schedscope {
namespace {

constexpr const char* kClaimsField = "spec.resourceClaims";
constexpr const char* kRequestsField = "spec.containers[*].resources.requests";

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

// An extended resource that the node does not list and no class provides. NodeResourcesFit has
// refused the node already, unless it is told to ignore that resource.
Symbol unobtainable_resource(const Cycle& cycle, const Node& node) {
  for (const auto& [name, amount] : cycle.pod.spec->request.total.scalars) {
    if (amount > 0 && is_extended_resource(name) && !node.allocatable.find(name) &&
        !cycle.handle.state.provided_resources.class_of(name)) {
      return name;
    }
  }
  return {};
}

bool lists_alternatives(const DeviceRequest& request) {
  return request.alternatives[0].name != request.name;
}

// 8 for each request that got the first entry of its firstAvailable, 7 for the second, and so on.
Score preference_for(const ResourceClaim& claim, const Allocation& allocation) {
  constexpr Score kMostAlternatives = 8;
  Score sum = 0;
  for (const DeviceRequest& request : claim.requests) {
    if (!lists_alternatives(request)) continue;
    Score worth = kMostAlternatives;
    for (const DeviceDemand& demand : request.alternatives) {
      if (std::ranges::count(allocation.results, demand.name, &Allocation::Result::request) > 0)
        sum += worth;
      --worth;
    }
  }
  return sum;
}

class DynamicResources : public Plugin {
 public:
  explicit DynamicResources(DynamicResourcesArgs args)
      : Plugin("DynamicResources", {Point::PreEnqueue, Point::PreFilter, Point::Filter,
                                    Point::PostFilter, Point::Reserve, Point::PreBind}),
        args_(args) {
    if (args.scores) add_point(Point::Score);
  }

  // The rule: the node must have free devices for the claims that have none yet, and must be able
  // to use the devices of the others.
  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    require_full_engine();
    const auto& state = cycle.state.read<DynamicResourcesState>();
    if (state.stale_claim) return Status::unresolvable(kStaleClaim);
    if (state.wants_extended_claim && !unobtainable_resource(cycle, *node.node).empty())
      return Status::unresolvable(kNoResource);
    if (Status allocated = try_allocating(cycle, node); !allocated.is_success()) return allocated;
    for (const ResourceClaimRef& claim : state.claims) {
      if (!why_unavailable(cycle.handle, *claim, *node.node).empty())
        return Status::unresolvable(kUnavailable);
    }
    return Status::success();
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
    const bool has_provided_resource =
        !handle.state.provided_resources.among(cycle.pod.spec->request.total).empty();
    if (found.claims.empty() && !has_provided_resource) return {Status::skip()};
    require_full_engine();

    DynamicResourcesState state{std::move(found.claims)};
    for (const ResourceClaimRef& claim : state.claims) {
      if (claim->status.allocation || is_promised_to_its_group(cycle, *claim)) continue;
      PreFilterResult result = check_unallocated(*claim, inventory_of(handle), handle.objects);
      if (!result.status.is_success()) return result;
      state.unallocated.push_back(claim);
    }
    if (has_provided_resource) {
      const ResourceClaimRef own = find_extended_claim(handle.objects, cycle.pod);
      // A pod that is only being explained may hold that claim already.
      if (own && own->is_reserved_for(cycle.pod) && cycle.pod.extended_claim == own->name()) {
        state.claims.push_back(own);
      } else {
        state.wants_extended_claim = true;
        state.stale_claim = own;
      }
    }
    inventory_of(handle).refresh(handle.objects, handle.behaviour());
    cycle.state.write(std::move(state));
    return {};
  }

  // A claim that ties the pod to the wrong nodes can start afresh, if nobody else is using it.
  PostFilterResult post_filter(Cycle& cycle, const Diagnosis& diagnosis) const override {
    Handle& handle = cycle.handle;
    if (!handle.behaviour().dynamic_resources) return {Status::unschedulable("plugin disabled")};
    // It looks for the state that its PreFilter writes, which an earlier refusal prevents.
    if (!cycle.ran_pre_filter(*this)) return {Status::error(kNoState)};
    const auto no_help = [&](const char* why) -> PostFilterResult {
      return {handle.behaviour().device_post_filter_is_silent ? Status(Code::Unschedulable)
                                                              : Status::unschedulable(why)};
    };
    const auto* state = cycle.state.find<DynamicResourcesState>();
    if (!state) return no_help("no new claims to deallocate");
    require_full_engine();
    const NodeToStatus& rejected = diagnosis.rejected;
    const FilterResult for_claim{Status::unresolvable(kUnavailable), *cycle.profile.find(name())};
    for (const ResourceClaimRef& claim : state->claims) {
      const auto was_in_the_way = [&](const NodeToStatus::Entry& entry) {
        return rejected.result_of(entry) == for_claim &&
               !why_unavailable(handle, *claim, *entry.node->node).empty();
      };
      const std::size_t own_reservations = claim->is_reserved_for(cycle.pod) ? 1 : 0;
      if (claim->status.reserved_for.size() > own_reservations) continue;
      if (std::ranges::none_of(rejected.entries, was_in_the_way)) continue;
      if (const ApiResult failure = handle.api.patch(*claim, deallocation_patch())) {
        return {Status::error(failure->message)};
      }
      return {Status::unschedulable("deallocation of ResourceClaim completed")};
    }
    if (!state->stale_claim) return no_help("still not schedulable");
    const Status deleted = delete_claim(handle, *state->stale_claim);
    return {deleted.is_success() ? Status::unschedulable("deletion of ResourceClaim completed")
                                 : deleted};
  }

  // The earlier a node's devices come in the lists of alternatives, the better.
  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    if (!cycle.handle.behaviour().device_alternatives) return {};
    if (!cycle.ran_pre_filter(*this)) return {0, Status::error(kNoState)};
    const auto* state = cycle.state.find<DynamicResourcesState>();
    if (!state) return {};
    require_full_engine();
    const auto has_a_preference = [](const ResourceClaimRef& claim) {
      return std::ranges::any_of(claim->requests, lists_alternatives);
    };
    if (std::ranges::none_of(state->claims, has_a_preference)) return {};
    const Allocations fresh = allocations_on(cycle, node).value_or(Allocations());
    if (fresh.empty()) return {};
    Score sum = 0;
    for (const auto& [claim, allocation] : fresh) sum += preference_for(*claim, allocation);
    for (const ResourceClaimRef& claim : state->claims) {
      if (claim->status.allocation) sum += preference_for(*claim, *claim->status.allocation);
    }
    return {sum};
  }

  void normalize_score(const Cycle&, NodeSpan, std::span<Score> scores) const override {
    scale_to_highest(scores);
  }

  Status reserve(Cycle& cycle, const Pod& pod) const override {
    Handle& handle = cycle.handle;
    if (!handle.behaviour().dynamic_resources) return {};
    if (!cycle.ran_pre_filter(*this)) return Status::error(kNoState);
    const auto* state = cycle.state.find<DynamicResourcesState>();
    if (!state) return {};
    require_full_engine();
    DeviceInventory& inventory = inventory_of(handle);
    inventory.refresh(handle.objects, handle.behaviour());
    auto allocations = allocations_on(cycle, *handle.cache().find_node(pod.node_name));
    if (!allocations) {
      return state->unallocated.empty() ? Status()
                                        : Status::error("claim allocation not found for node");
    }
    for (auto& [claim, allocation] : *allocations)
      inventory.pending[claim->uid] = {pod.uid, std::move(allocation), claim};
    for (const ResourceClaimRef& claim : state->claims) {
      if (!claim->status.allocation && std::ranges::count(state->unallocated, claim) == 0)
        inventory.borrowers.emplace_back(pod.uid, claim->uid);
    }
    return {};
  }

  void unreserve(Handle& handle, const Pod& pod) const override {
    if (!may_hold_claims(handle, pod)) return;
    require_full_engine();
    release_claims(handle, pod);
  }

  PreBindPreFlight pre_bind_pre_flight(Handle& handle, const Pod& pod) const override {
    return {.has_work = asks_for_devices(pod, handle.state), .allows_parallel = true};
  }

  TimedStatus pre_bind(Handle& handle, const Pod& pod, Millis waited) const override {
    if (!may_hold_claims(handle, pod)) return {};
    require_full_engine();
    return bind_claims(handle, pod, waited, args_.binding_timeout);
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
    if (state.stale_claim) {
      return {Reason("DynamicResources.StaleClaim").with("claim", state.stale_claim->name())};
    }
    if (status == Status::unresolvable(kNoResource)) {
      return {Reason("DynamicResources.NoSuchResource")
                  .with("resource", unobtainable_resource(cycle, *node.node)),
              kRequestsField};
    }
    const char* field = state.claims.empty() ? kRequestsField : kClaimsField;
    if (status == Status::unresolvable(kTimedOut)) {
      return {Reason("DynamicResources.TimedOut"), field};
    }
    if (status != Status::unresolvable(kUnavailable)) {
      return {allocator_for(cycle, node).explain_shortage(), field};
    }
    Reason why;
    for (const ResourceClaimRef& claim : state.claims) {
      if (why.empty()) why = why_unavailable(cycle.handle, *claim, *node.node);
    }
    return {why, field};
  }

 private:
  static constexpr const char* kNoDevices = "cannot allocate all claims";
  static constexpr const char* kInvalidPools = "invalid resource pools were encountered";
  static constexpr const char* kTimedOut = "timed out trying to allocate devices";
  static constexpr const char* kUnavailable = "resourceclaim not available on the node";
  static constexpr const char* kStaleClaim = "cannot schedule extended resource claim";
  static constexpr const char* kNoResource = "cannot fit resource";
  static constexpr const char* kNoState = "not found";

  using Allocations = std::vector<std::pair<ResourceClaimRef, Allocation>>;

  // The class that provided a resource may have gone since Reserve.
  static bool may_hold_claims(const Handle& handle, const Pod& pod) {
    return !pod.spec->resource_claims.empty() ||
           (!pod.spec->request.total.scalars.empty() &&
            handle.state.plugin_state.find<DeviceInventory>());
  }

  DeviceAllocator allocator_for(const Cycle& cycle, const NodeInfo& node) const {
    return {cycle.handle, inventory_of(cycle.handle), *node.node,
            cycle.state.read<DynamicResourcesState>().to_allocate(cycle, node),
            args_.filter_timeout};
  }

  Status try_allocating(const Cycle& cycle, const NodeInfo& node) const {
    const auto& state = cycle.state.read<DynamicResourcesState>();
    if (state.unallocated.empty() && !state.wants_extended_claim) return Status::success();
    const Behaviour& behaviour = cycle.handle.behaviour();
    DeviceAllocator allocator = allocator_for(cycle, node);
    const auto is_invalid = [&](const DevicePool& pool) {
      return behaviour.incomplete_pools_passed_over && !pool.fault.empty();
    };
    switch (allocator.search()) {
      case DeviceAllocator::Outcome::Allocated:
        return Status::success();
      case DeviceAllocator::Outcome::Impossible:
        return Status::unresolvable(std::ranges::any_of(allocator.devices().pools, is_invalid)
                                        ? kInvalidPools
                                        : kNoDevices);
      case DeviceAllocator::Outcome::TimedOut:
        cycle.handle.warnings.add(cycle.pod.title(), Reason("DynamicResources.TimeoutIsEstimated"));
        return behaviour.device_timeout_is_error
                   ? Status::error(cat("node ", node.name, ": ", kTimedOut))
                   : Status::unresolvable(kTimedOut);
      default:
        return Status::error(allocator.error());
    }
  }

  // What Filter found. The search is deterministic, so doing it again is cheaper than keeping each
  // node's result.
  std::optional<Allocations> allocations_on(const Cycle& cycle, const NodeInfo& node) const {
    DeviceAllocator allocator = allocator_for(cycle, node);
    if (!cycle.runs_filter(*cycle.profile.find(name())) ||
        allocator.search() != DeviceAllocator::Outcome::Allocated) {
      return std::nullopt;
    }
    Allocations found;
    for (Allocation& allocation : allocator.allocations())
      found.emplace_back(allocator.claims()[found.size()], std::move(allocation));
    return found;
  }

  // Empty unless the claim has devices that are of no use on the node.
  Reason why_unavailable(const Handle& handle, const ResourceClaim& claim, const Node& node) const {
    const auto& allocation = claim.status.allocation;
    if (!allocation) return {};
    if (allocation->nodes && !allocation->nodes->matches(node.id, node.labels)) {
      return Reason("DynamicResources.OutOfReach")
          .with("claim", claim.name())
          .with("nodes", describe_reach(*allocation->nodes));
    }
    const DeviceReadiness readiness = readiness_of(*allocation, claim.status.reports);
    if (!readiness.failure && !is_overdue(claim, handle.wall_clock(), args_.binding_timeout))
      return {};
    return (readiness.failure ? Reason("DynamicResources.BindingFailed")
                              : Reason("DynamicResources.BindingOverdue"))
        .with("claim", claim.name())
        .with("device", readiness.device)
        .with("condition", readiness.failure ? readiness.failure->type : readiness.awaited);
  }

  // A gang could never share a claim if each member waited for the one before it to be bound. As in
  // Kubernetes, nothing checks that the later member's node reaches those devices.
  static bool is_promised_to_its_group(const Cycle& cycle, const ResourceClaim& claim) {
    const auto& pending = inventory_of(cycle.handle).pending;
    const auto promise = pending.find(claim.uid);
    return promise != pending.end() &&
           cycle.handle.state.pod_groups.members(cycle.pod.spec->pod_group)
               .contains(promise->second.pod);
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

  DynamicResourcesArgs args_;
};

}  // namespace

std::vector<ResourceClaimRef> DynamicResourcesState::to_allocate(const Cycle& cycle,
                                                                 const NodeInfo& node) const {
  std::vector<ResourceClaimRef> all = unallocated;
  if (!wants_extended_claim) return all;
  const auto extended =
      draft_extended_claim(cycle.pod, node, cycle.handle.state.provided_resources);
  if (!extended->requests.empty() || !claims.empty()) all.push_back(extended);
  return all;
}

std::unique_ptr<Plugin> make_dynamic_resources(DynamicResourcesArgs args) {
  return std::make_unique<DynamicResources>(args);
}

}  // namespace schedscope
