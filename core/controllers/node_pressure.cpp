// Evicts pods from a node whose pods use more memory or disk than it has for them. Only annotations
// tell what a pod uses; any other pod uses what it requests. Upstream: pkg/kubelet/eviction.

#include <nlohmann/json.hpp>

#include "controllers/kubelet.h"
#include "controllers/pod_actions.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

constexpr Millis kMonitoringPeriod = 10 * kSecond;
constexpr Millis kPressureTransitionPeriod = 5 * kMinute;

struct PressureSignal {
  Symbol resource;
  Condition under_pressure;
  Condition relieved;
};

std::array<PressureSignal, 2> pressure_signals() {
  const Symbol memory("MemoryPressure");
  const Symbol disk("DiskPressure");
  return {{{kMemory,
            {memory, kTrue, Symbol("KubeletHasInsufficientMemory"),
             "kubelet has insufficient memory available"},
            {memory, kFalse, Symbol("KubeletHasSufficientMemory"),
             "kubelet has sufficient memory available"}},
           {kEphemeralStorage,
            {disk, kTrue, Symbol("KubeletHasDiskPressure"), "kubelet has disk pressure"},
            {disk, kFalse, Symbol("KubeletHasNoDiskPressure"), "kubelet has no disk pressure"}}}};
}

// The default hard threshold, which allocatable already leaves free: 100Mi, or a tenth of the disk.
std::int64_t eviction_threshold(Symbol resource, std::int64_t allocatable) {
  return resource == kMemory ? std::int64_t{100} << 20 : allocatable / 9;
}

struct Pressure {
  bool is_short = false;
  Millis lasts_until = 0;
};

struct WatchedNodes {
  // Those that have had a pod with a stated use, each with the pressures that are ours to end.
  std::map<Symbol, std::map<Symbol, Pressure>> nodes;
};

struct PodUse {
  PodRef pod;
  std::int64_t use = 0;
  std::int64_t request = 0;
  bool is_stated = false;

  // The least goes first.
  auto rank() const { return std::tuple(use <= request, pod->priority(), request - use); }
};

std::optional<Quantity> limit_of_whole_pod(const PodSpec& spec, Symbol resource) {
  if (const auto limit = spec.pod_level_limits.find(resource)) return limit;
  const bool is_capped = std::ranges::all_of(spec.containers, [&](const Container& container) {
    return container.role == Container::Role::Init || container.limits.find(resource);
  });
  return is_capped ? peak_container_limits(spec.containers).find(resource) : std::nullopt;
}

PodUse use_of(const ControllerContext& context, const PodRef& pod, Symbol resource) {
  const std::int64_t request = pod->request().total.get(resource);
  auto use = pod->script.conduct ? pod->script.conduct->use.find(resource) : std::nullopt;
  if (!use) return {pod, request, request};
  if (const auto limit = limit_of_whole_pod(*pod->spec, resource); limit && limit < use) {
    use = limit;
    context.warnings.add(pod->title(), Reason("Pressure.UseAboveLimit")
                                           .with("resource", resource)
                                           .with("limit", format_quantity(resource, *limit)));
  }
  return {pod, use->units(), request, true};
}

std::string in_binary(std::int64_t bytes) {
  return format_canonical(Quantity::of_units(bytes), true);
}

// All that the pod uses above its request is put down to its first container.
std::string overuse_message(const PodUse& victim, Symbol resource) {
  const std::vector<Container>& containers = victim.pod->spec->containers;
  const auto found = std::ranges::find(containers, Container::Role::Regular, &Container::role);
  if (victim.use <= victim.request || found == containers.end()) return {};
  const Container& first = *found;
  const std::int64_t request = first.requests.find(resource).value_or(Quantity()).units();
  return cat("Container ", first.name, " was using ",
             in_binary(victim.use - victim.request + request), ", request is ",
             format_bytes(request), ", has larger consumption of ", resource, ". ");
}

// One look at one resource of one node.
class PressureCheck {
 public:
  PressureCheck(const ControllerContext& context, const Node& node, const PressureSignal& signal)
      : context_(context),
        node_(node),
        signal_(signal),
        allocatable_(node.allocatable.find(signal.resource).value_or(Quantity()).units()) {
    for (const PodRef& pod : pods_of_kubelet(context, node.id)) {
      if (pod->phase != PodPhase::Running) continue;
      pods_.push_back(use_of(context, pod, signal.resource));
      total_ = saturating_add(total_, pods_.back().use);
    }
  }

  bool is_short() const {
    if (std::ranges::none_of(pods_, &PodUse::is_stated)) return false;
    if (allocatable_ > 0) return total_ > allocatable_;
    context_.warnings.add(node_.title(),
                          Reason("Pressure.NoAllocatable").with("resource", signal_.resource));
    return false;
  }

  void begin_pressure() const {
    const Condition* held = find_condition(node_.conditions, signal_.under_pressure.type);
    if (held && held->status == kTrue) return;
    set_node_condition(signal_.under_pressure, Reason("Pressure.Begins")
                                                   .with("use", in_binary(total_))
                                                   .with("resource", signal_.resource)
                                                   .with("allocatable", in_binary(allocatable_))
                                                   .with("condition", signal_.relieved.type));
  }

  void end_pressure() const {
    set_node_condition(signal_.relieved, Reason("Pressure.Ends")
                                             .with("resource", signal_.resource)
                                             .with("condition", signal_.relieved.type));
  }

  // Whether there was one that may go.
  bool evict_one() {
    std::erase_if(pods_, [](const PodUse& each) { return is_critical(*each.pod); });
    if (pods_.empty()) return false;
    const Symbol resource = signal_.resource;
    const PodUse& victim = *std::ranges::min_element(pods_, {}, &PodUse::rank);
    const std::int64_t threshold = eviction_threshold(resource, allocatable_);
    const std::string message = cat(
        "The node was low on resource: ", resource, ". Threshold quantity: ", in_binary(threshold),
        ", available: ", in_binary(std::max<std::int64_t>(threshold - (total_ - allocatable_), 0)),
        ". ", overuse_message(victim, resource));
    kill_pod(context_, *victim.pod,
             Reason("Pressure.Evicts")
                 .with("node", node_.id)
                 .with("resource", resource)
                 .with("use", in_binary(victim.use))
                 .with("request", format_bytes(victim.request)),
             {Symbol("Evicted"), message}, message);
    return true;
  }

 private:
  void set_node_condition(const Condition& condition, const Reason& why) const {
    const NodeRef stored = context_.objects().find<Node>(node_.key);
    Json conditions = Json::array();
    Json manifest = parse_json(*stored->source);
    for (Json& other : manifest["status"]["conditions"]) {
      if (other["type"] != condition.type.view()) conditions.push_back(std::move(other));
    }
    conditions.push_back({{"type", condition.type.view()},
                          {"status", condition.status.view()},
                          {"reason", condition.reason.view()},
                          {"message", condition.message}});
    Json merge;
    merge["status"]["conditions"] = std::move(conditions);
    context_.api.patch(context_.because(why), *stored, std::move(merge));
  }

  const ControllerContext& context_;
  const Node& node_;
  const PressureSignal& signal_;
  std::int64_t allocatable_;
  std::vector<PodUse> pods_;
  std::int64_t total_ = 0;
};

// Its keys are those of nodes.
class NodePressureController : public Controller {
 public:
  NodePressureController() : Controller(kKubelet.view(), "pressure") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    Symbol node;
    if (const Pod* pod = as<Pod>(&change.subject()); pod && pod->is_assigned()) {
      node = pod->node_name;
      if (pod->script.conduct && !pod->script.conduct->use.empty()) watch(context, node);
    } else if (const Node* changed = change.new_as<Node>()) {
      node = changed->id;
    }
    const auto* watched = node.empty() ? nullptr : context.state.find<WatchedNodes>();
    if (!watched) return;
    require_full_engine();
    if (watched->nodes.contains(node))
      context.enqueue(node.str(), kMonitoringPeriod - context.now % kMonitoringPeriod);
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    require_full_engine();
    const NodeRef node = context.objects().find<Node>(key);
    if (!node || readiness_of(*node) == "Unknown") return;
    auto& pressures = context.state.get<WatchedNodes>().nodes[node->id];
    bool has_evicted = false;
    for (const PressureSignal& signal : pressure_signals()) {
      PressureCheck check(context, *node, signal);
      const bool is_short = check.is_short();
      if (!is_short && !pressures.contains(signal.resource)) continue;
      Pressure& pressure = pressures[signal.resource];
      if (std::exchange(pressure.is_short, is_short) || is_short)
        pressure.lasts_until = context.now + kPressureTransitionPeriod;
      if (is_short) {
        check.begin_pressure();
        has_evicted = has_evicted || check.evict_one();
      } else if (context.now < pressure.lasts_until) {
        context.enqueue_deadline(key, pressure.lasts_until - context.now);
      } else {
        check.end_pressure();
        pressures.erase(signal.resource);
      }
    }
    // It looks again as soon as the pod has stopped.
    if (has_evicted) context.enqueue(key, kSecond);
  }

 private:
  static void watch(const ControllerContext& context, Symbol node) {
    require_full_engine();
    context.state.get<WatchedNodes>().nodes.try_emplace(node);
  }
};

}  // namespace

const Controller& node_pressure_controller() {
  static const NodePressureController controller;
  return controller;
}

}  // namespace schedscope
