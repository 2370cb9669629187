#include "plugins/node_resources_fit.h"

#include "api/basic_fit.h"
#include "framework/cycle.h"

namespace schedscope {

// The rule: for each resource, the pod's request must fit in what the other pods' requests leave.
// Returns the resources for which it does not.
std::vector<InsufficientResource> fits_request(const FitFilterState& wanted, const NodeInfo& node) {
  std::vector<InsufficientResource> lacking;
  for_each_requested(wanted.request, [&](Symbol name, std::int64_t requested) {
    const std::int64_t allocatable = node.allocatable.get(name);
    const std::int64_t used = node.requested.get(name);
    if (!exceeds_room(requested, allocatable, used)) return;
    if (wanted.leaves_to_devices(name, node.allocatable)) return;  // Another plugin judges these.
    lacking.push_back({name, requested, allocatable - used, allocatable});
  });
  return lacking;
}

namespace {

class NodeResourcesFit : public Plugin {
 public:
  explicit NodeResourcesFit(NodeResourcesFitArgs args)
      : Plugin("NodeResourcesFit", {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score,
                                    Point::PlacementScore}),
        args_(std::move(args)) {}

  // How containers, init containers and overhead add up to one request is in api/pod_request.h.
  PreFilterResult pre_filter(Cycle& cycle) const override {
    Resources request = cycle.pod.request().total;
    std::vector<Symbol> provided = cycle.handle.state.provided_resources.among(request);
    std::erase_if(request.scalars, [&](const auto& scalar) { return is_ignored(scalar.first); });
    cycle.state.write(FitFilterState{std::move(request), std::move(provided)});
    return {};
  }

  Status filter(const Cycle& cycle, const NodeInfo& node) const override {
    const auto lacking = fits_request(cycle.state.read<FitFilterState>(), node);
    if (lacking.empty()) return Status::success();

    Status status(Code::Unschedulable);
    for (const InsufficientResource& resource : lacking) {
      status.reasons.push_back(shortage_reason(resource.name));
      // Unresolvable tells preemption not to try this node.
      if (resource.exceeds_whole_node() &&
          cycle.handle.behaviour().oversized_request_is_unresolvable) {
        status.code = Code::UnschedulableAndUnresolvable;
      }
    }
    return status;
  }

  Status pre_score(Cycle& cycle, NodeSpan) const override {
    auto resources = scored_resources(args_.strategy.resources, cycle.pod.request().scored);
    find_providers(cycle.handle, resources);
    cycle.state.write(FitScoreState{&args_.strategy, std::move(resources)});
    return Status::success();
  }

  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    const auto& [strategy, resources] = cycle.state.read<FitScoreState>();
    return {allocation_score(*strategy, resources, node)};
  }

  // Only for a gang, which may choose between racks or zones.
  Score score_placement(const Handle&, Symbol, const Placement& placement,
                        std::span<const PodRef> members) const override {
    require_full_engine();
    return placement_score(args_.strategy.resources, placement, members);
  }

  // Room appears when a pod leaves or shrinks, or when a node arrives or grows.
  Events events_to_register(const Behaviour& behaviour) const override {
    const bool resize = behaviour.in_place_resize;
    std::vector<ClusterEventWithHint> events{
        {.event = {resource::kPod, action::kDelete | (resize ? action::kUpdatePodScaleDown : 0)},
         .hint = after_pod_change,
         .when = resize ? Reason("NodeResourcesFit.WhenPodLeavesOrShrinks")
                        : Reason("NodeResourcesFit.WhenPodLeaves")},
        on_node(behaviour, action::kAdd | action::kUpdateNodeAllocatable, after_node_change,
                Reason("NodeResourcesFit.WhenNodeGrows"))};
    if (behaviour.device_extended_resources) {
      events.push_back({{resource::kDeviceClass, action::kAdd | action::kUpdate},
                        after_class_change,
                        Reason("NodeResourcesFit.WhenClassProvides")});
    }
    return events;
  }

  // `waiting` is the pod that this plugin rejected. `change` is a pod that left or shrank.
  static Hint after_pod_change(const Handle& handle, const Pod& waiting, const Change& change) {
    const Pod& before = *change.old_as<Pod>();
    const Pod* after = change.new_as<Pod>();
    if (!after) {
      // However small it was, it frees a pod slot.
      return held_a_place(before, handle.behaviour()) ? Hint::queue("NodeResourcesFit.PodLeft")
                                                      : Hint::skip("Hint.DeletedPodHadNoNode");
    }
    if (after->uid == waiting.uid) return Hint::queue("NodeResourcesFit.PodItselfShrank");
    if (!after->is_assigned()) return Hint::skip("NodeResourcesFit.UnassignedPodShrank");
    for (const auto& [name, amount] : waiting.request().exact) {
      if (amount == Quantity()) continue;  // A request of 0 wants nothing.
      if (after->request().total.get(name) < before.request().total.get(name)) {
        return Hint::queue("NodeResourcesFit.WantedResourceFreed");
      }
    }
    return Hint::skip("NodeResourcesFit.OtherResourceFreed");
  }

  // An event carries the Node alone, without its pods. So this can only ask about an empty node.
  static Hint after_node_change(const Handle& handle, const Pod& waiting, const Change& change) {
    const Resources& request = waiting.spec->request.total;
    const FitFilterState wanted{request, handle.state.provided_resources.among(request)};
    NodeInfo empty;
    empty.set_node(as<Node>(change.after));
    if (!fits_request(wanted, empty).empty()) return Hint::skip("NodeResourcesFit.NodeTooSmall");
    if (!change.before) return Hint::queue("NodeResourcesFit.NewNodeLargeEnough");
    for (const Symbol name : wanted.provided) {
      if (wanted.leaves_to_devices(name, empty.allocatable))
        return Hint::queue("NodeResourcesFit.DevicesMayServe");
    }
    const Resources before = Resources::from(change.old_as<Node>()->allocatable);
    return have_any_requested_resources_increased(waiting, before, empty.allocatable)
               ? Hint::queue("NodeResourcesFit.NodeGrew")
               : Hint::skip("NodeResourcesFit.NodeDidNotGrow");
  }

  // A DeviceClass may start to provide a resource that no node has.
  static Hint after_class_change(const Handle&, const Pod& waiting, const Change& change) {
    require_full_engine();
    const DeviceClass* before = change.old_as<DeviceClass>();
    const DeviceClass& after = *change.new_as<DeviceClass>();
    const ResourceList& asked = waiting.spec->request.exact;
    const bool has_new_name = !before || before->extended_resource != after.extended_resource;
    return (has_new_name && asked.find(after.extended_resource)) ||
                   (!before && asked.find(after.implicit_resource()))
               ? Hint::queue("NodeResourcesFit.ClassProvidesIt")
               : Hint::skip("NodeResourcesFit.ClassProvidesNothingNew");
  }

  Detail explain(const Cycle& cycle, const NodeInfo& node, const Status&) const override {
    return describe_shortages(fits_request(cycle.state.read<FitFilterState>(), node));
  }

 private:
  static bool have_any_requested_resources_increased(const Pod& pod, const Resources& before,
                                                     const Resources& after) {
    const PodRequest& request = pod.spec->request;
    for (const auto& [name, amount] : request.exact) {
      if (request.total.get(name) > 0 && after.get(name) > before.get(name)) return true;
    }
    return after.pods > before.pods;
  }

  // Some extended resources are handed out by another program, which then does the counting.
  bool is_ignored(Symbol name) const {
    const std::string_view group = name.view().substr(0, name.view().find('/'));
    return (std::ranges::count(args_.ignored_resources, name) > 0 ||
            std::ranges::count(args_.ignored_groups, group, &Symbol::view) > 0) &&
           is_extended_resource(name);
  }

  NodeResourcesFitArgs args_;
};

}  // namespace

std::unique_ptr<Plugin> make_node_resources_fit(NodeResourcesFitArgs args) {
  return std::make_unique<NodeResourcesFit>(std::move(args));
}

}  // namespace schedscope
