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
std::string reach_text(const NodeSelector& nodes) {
  std::vector<std::string> terms;
  for (const NodeSelectorTerm& term : nodes.terms) {
    std::vector<std::string> requirements;
    requirements.reserve(term.names.size() + term.labels.size());
    for (const Requirement& each : term.names) requirements.push_back(each.text());
    for (const Requirement& each : term.labels) requirements.push_back(each.text());
    terms.push_back(join(requirements, ", "));
  }
  return join(terms, " or ");
}

DeviceInventory& inventory_of(Handle& handle) { return handle.state.memory.get<DeviceInventory>(); }

class DynamicResources : public Plugin {
 public:
  explicit DynamicResources(DynamicResourcesArgs args)
      : Plugin("DynamicResources", {Point::PreEnqueue, Point::PreFilter, Point::Filter,
                                    Point::PostFilter, Point::Reserve, Point::PreBind}),
        problem_{.timeout = args.filter_timeout} {}

  Status pre_enqueue(Handle& handle, const Pod& pod) override {
    if (pod.spec->resource_claims.empty()) return {};
    const PodClaims found(handle.objects, pod);
    return found.are_ready() ? Status() : Status::unresolvable(found.problem);
  }

  PreFilterResult pre_filter(Cycle& cycle) override {
    claims_.clear();
    problem_.claims.clear();
    if (cycle.pod.spec->resource_claims.empty()) return {Status::skip()};
    PodClaims found(cycle.handle.objects, cycle.pod);
    if (!found.are_ready()) {
      return {Status::unresolvable(found.problem),
              {},
              Detail()
                  .say("a claim of the pod is missing, being deleted, or another pod's")
                  .at(kClaimsField)};
    }
    if (found.claims.empty()) return {Status::skip()};

    DeviceInventory& inventory = inventory_of(cycle.handle);
    for (const ResourceClaimRef& claim : found.claims) {
      if (claim->status.allocation) continue;
      PreFilterResult result = check_unallocated(*claim, inventory, cycle.handle.objects);
      if (!result.status.is_success()) return result;
      problem_.claims.push_back(claim);
    }
    inventory.refresh(cycle.handle.objects);
    problem_.inventory = &inventory;
    problem_.objects = &cycle.handle.objects;
    problem_.warnings = &cycle.handle.warnings;
    claims_ = std::move(found.claims);
    errors_.clear();
    return {};
  }

  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    return filter_each(nodes, verdicts, [&](const NodeInfo& row) {
      const Verdict verdict =
          problem_.claims.empty() ? Verdict() : try_allocating(cycle, *row.node);
      return verdict.passes() && claim_out_of_reach(*row.node) ? Verdict::unresolvable(kOutOfReach)
                                                               : verdict;
    });
  }

  std::vector<std::string> reasons(const Cycle&, Verdict verdict) const override {
    constexpr const char* kReasons[] = {"cannot allocate all claims",
                                        "timed out trying to allocate devices",
                                        "resourceclaim not available on the node"};
    if (verdict.code() == Code::Error) return {errors_.at(verdict.cause())};
    return {kReasons[verdict.cause()]};
  }

  Detail explain(const Cycle&, const NodeInfo& row, Verdict verdict) const override {
    Detail detail;
    if (verdict.cause() == kNoDevices) {
      detail = DeviceAllocator(problem_, *row.node).explain_shortage();
    } else if (verdict.cause() == kTimedOut) {
      detail.say("there are too many choices of devices to try them all in time");
    } else {
      const ResourceClaim& claim = *claim_out_of_reach(*row.node);
      detail.say("claim ")
          .operand("claim", claim.name())
          .say(" already holds devices that need a node with ");
      detail.operand("nodes", reach_text(*claim.status.allocation->nodes));
    }
    return detail.at(kClaimsField);
  }

  // A claim that ties the pod to the wrong nodes can start afresh, if nobody else is using it.
  PostFilterResult post_filter(Cycle& cycle, const Diagnosis& diagnosis) override {
    if (!cycle.handle.behaviour().dynamic_resources)
      return {Status::unschedulable("plugin disabled")};
    // It looks for the state that its PreFilter writes, which an earlier refusal prevents.
    if (!cycle.was_pre_filtered(*this)) return {Status::error(kNoState)};
    if (claims_.empty()) return {Status::unschedulable("no new claims to deallocate")};
    const FilterOutcome for_reach{Verdict::unresolvable(kOutOfReach), *cycle.profile.find(name())};
    for (const ResourceClaimRef& claim : claims_) {
      const auto was_in_the_way = [&](const NodeFailure& failure) {
        return failure.outcome == for_reach && is_out_of_reach(*claim, *failure.node->node);
      };
      const std::size_t own_reservations = claim->is_reserved_for(cycle.pod) ? 1 : 0;
      if (claim->status.reserved_for.size() > own_reservations) continue;
      if (std::ranges::none_of(diagnosis.failures, was_in_the_way)) continue;
      if (const ApiResult failure = cycle.handle.api.patch(*claim, deallocation_patch())) {
        return {Status::error(failure->message)};
      }
      return {Status::unschedulable("deallocation of ResourceClaim completed")};
    }
    return {Status::unschedulable("still not schedulable")};
  }

  std::string missing_state_error(Point) const override { return kNoState; }

  // The search is deterministic, so doing it again is cheaper than keeping each node's result.
  Status reserve(Cycle& cycle, const Pod& pod) override {
    if (!cycle.handle.behaviour().dynamic_resources) return {};
    if (!cycle.was_pre_filtered(*this)) return Status::error(kNoState);
    if (problem_.claims.empty()) return {};
    DeviceAllocator allocator(problem_, *cycle.handle.cache().find_node(pod.node_name)->node);
    const bool has_filter =
        std::ranges::count(cycle.profile.at(Point::Filter), cycle.profile.find(name())) > 0;
    if (!has_filter || allocator.search() != DeviceAllocator::Outcome::Allocated) {
      return Status::error("claim allocation not found for node");
    }
    std::vector<Allocation> allocations = allocator.allocations();
    for (std::size_t i = 0; i < allocations.size(); ++i) {
      inventory_of(cycle.handle).pending[problem_.claims[i]->uid] = {pod.uid,
                                                                     std::move(allocations[i])};
    }
    return {};
  }

  // An allocation that PreBind has written stays, for the pod's next attempt to use or undo.
  void unreserve(Handle& handle, const Pod& pod) override {
    if (pod.spec->resource_claims.empty()) return;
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

  TimedStatus pre_bind(Handle& handle, const Pod& pod, Millis waited) override {
    if (pod.spec->resource_claims.empty()) return {};
    // Writing takes a moment, so a cycle that follows at once finds the allocation still pending.
    const auto is_ours = [&](const auto& entry) { return entry.second.pod == pod.uid; };
    if (waited == 0 && std::ranges::any_of(inventory_of(handle).pending, is_ours)) {
      return {{Code::Wait, "writing the allocation of its claims"}, 1};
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

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    using namespace action;
    if (!behaviour.dynamic_resources) return std::vector<Subscription>();
    return {{
        on_node(behaviour, kAdd | kUpdateNodeLabel | kUpdateNodeAllocatable),
        {{resource::kResourceClaim, kAdd | kUpdate},
         after_claim_changed,
         "the pod's claims all exist, and one of them is new or has a new status, or any claim "
         "gives up its devices"},
        {{resource::kPod, kUpdatePodGeneratedResourceClaim},
         after_claim_generated,
         "the pod itself now has all of its claims"},
        {{resource::kDeviceClass, kAdd | kUpdate}},
        {{resource::kResourceSlice, kAdd | kUpdate}},
    }};
  }

 private:
  // A rejection's cause. An error's is its place in `errors_`.
  enum Cause : std::uint8_t { kNoDevices, kTimedOut, kOutOfReach };
  static constexpr const char* kNoState = "not found";

  static PreFilterResult check_unallocated(const ResourceClaim& claim,
                                           const DeviceInventory& inventory,
                                           const ObjectStore& objects) {
    const auto about_claim = [&] {
      return Detail().at(kClaimsField).say("claim ").operand("claim", claim.name());
    };
    if (inventory.pending.contains(claim.uid)) {
      return {Status::unresolvable(
                  cat("resource claim ", claim.key, " is in the process of being allocated")),
              {},
              about_claim().say(" has devices set aside for another pod, which is not bound yet")};
    }
    for (const DeviceRequest& request : claim.requests) {
      for (const DeviceDemand& demand : request.alternatives) {
        if (objects.find<DeviceClass>(demand.class_name.view())) continue;
        return {Status::unresolvable(cat("request ", demand.name, ": device class ",
                                         demand.class_name, " does not exist")),
                {},
                about_claim()
                    .say(" names the DeviceClass ")
                    .operand("class", demand.class_name)
                    .say(", which does not exist")};
      }
    }
    return {};
  }

  Verdict try_allocating(const Cycle& cycle, const Node& node) {
    DeviceAllocator allocator(problem_, node);
    switch (allocator.search()) {
      case DeviceAllocator::Outcome::Allocated:
        return {};
      case DeviceAllocator::Outcome::Impossible:
        return Verdict::unresolvable(kNoDevices);
      case DeviceAllocator::Outcome::TimedOut:
        cycle.handle.warnings.add(cycle.pod.title(),
                                  "the search for its devices was judged by its steps to time out; "
                                  "whether a real one does depends on the scheduler's machine");
        return Verdict::unresolvable(kTimedOut);
      default:
        errors_.push_back(allocator.error());
        return Verdict(Code::Error, errors_.size() - 1);
    }
  }

  const ResourceClaim* claim_out_of_reach(const Node& node) const {
    for (const ResourceClaimRef& claim : claims_) {
      if (is_out_of_reach(*claim, node)) return claim.get();
    }
    return nullptr;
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

  static Hint after_claim_changed(const Handle& handle, const Pod& waiting, const Change& change) {
    const PodClaims own(handle.objects, waiting);
    if (!own.are_ready()) return Hint::skip("a claim of its own is still missing or unusable");
    const ResourceClaim* before = change.old_as<ResourceClaim>();
    const ResourceClaim& after = *change.new_as<ResourceClaim>();
    if (before && before->status.allocation && !after.status.allocation) {
      return Hint::queue("a claim gave up its devices");
    }
    if (std::ranges::none_of(own.claims,
                             [&](const auto& claim) { return claim->uid == after.uid; })) {
      return Hint::skip("it does not use that claim, which freed no device");
    }
    if (!before) return Hint::queue("its claim was created");
    return before->status == after.status ? Hint::skip("its claim's status is the same as before")
                                          : Hint::queue("its claim's status changed");
  }

  static Hint after_claim_generated(const Handle& handle, const Pod& waiting,
                                    const Change& change) {
    if (change.after->uid != waiting.uid) return Hint::skip("the claim was made for another pod");
    return PodClaims(handle.objects, *change.new_as<Pod>()).are_ready()
               ? Hint::queue("all of its claims have been made")
               : Hint::skip("a claim of its own is still missing or unusable");
  }

  std::vector<ResourceClaimRef> claims_;  // Empty unless PreFilter let the pod through.
  DeviceAllocator::Problem problem_;
  std::vector<std::string> errors_;
};

}  // namespace

std::unique_ptr<Plugin> make_dynamic_resources(DynamicResourcesArgs args) {
  return std::make_unique<DynamicResources>(args);
}

}  // namespace schedscope
