#include "plugins/node_resources_fit.h"

#include "api/amounts.h"
#include "api/basic_fit.h"
#include "framework/cycle.h"

namespace schedscope {
namespace {

class NodeResourcesFit : public Plugin {
 public:
  explicit NodeResourcesFit(NodeResourcesFitArgs args)
      : Plugin("NodeResourcesFit",
               {Point::PreFilter, Point::Filter, Point::PreScore, Point::Score}),
        args_(std::move(args)),
        scorer_(args_.strategy) {}

  PreFilterResult pre_filter(Cycle& cycle) override {
    const Resources& total = cycle.pod.spec->request.total;
    needs_ = {{kPods, 1},
              {kCpu, total.milli_cpu},
              {kMemory, total.memory},
              {kEphemeralStorage, total.ephemeral_storage}};
    for (const auto& [name, amount] : total.scalars) {
      if (amount > 0 && !is_ignored(name)) needs_.push_back({name, amount});
    }
    return {};
  }

  // A verdict's cause has a bit for each entry of `needs_` that the node cannot meet.
  bool filter(Cycle& cycle, NodeSpan nodes, std::span<Verdict> verdicts) override {
    const bool can_be_unresolvable = cycle.handle.behaviour().oversized_request_is_unresolvable;
    const auto verdict_of = [can_be_unresolvable](Shortage shortage) {
      // No eviction makes room for what exceeds the whole node.
      const Verdict refusal = shortage.is_oversized && can_be_unresolvable
                                  ? Verdict::unresolvable(shortage.lacking)
                                  : Verdict::unschedulable(shortage.lacking);
      return shortage.lacking == 0 ? Verdict() : refusal;
    };
    bool is_usual = needs_[kStorage].amount == 0 && needs_.size() <= kFirstScalar + 1;
    const DoublePair request = pair_of(needs_[1].threshold(), needs_[2].threshold());
    // These two loops read only the nodes' summaries, and call nothing.
    bool any_rejected = false;
    if (is_usual && needs_.size() == kFirstScalar) {
      any_rejected = filter_each(nodes, verdicts, [&](const NodeInfo& node) {
        is_usual &= node.is_ordinary;
        const Shortage shortage = usual_shortage(node, request);
        if (shortage.lacking == 0) [[likely]] {
          return Verdict();
        }
        return verdict_of(shortage);
      });
    } else if (is_usual) {
      any_rejected = filter_each(nodes, verdicts, [&, need = needs_.back()](const NodeInfo& node) {
        is_usual &= node.is_ordinary;
        is_usual &= !node.has_several_scalars;
        const auto lacks = [&](std::int64_t room) -> unsigned {
          return static_cast<unsigned>(node.sole_scalar.name != need.name) |
                 static_cast<unsigned>(need.amount > room);
        };
        Shortage shortage = usual_shortage(node, request);
        shortage.lacking |= lacks(node.sole_scalar.free) << kFirstScalar;
        shortage.is_oversized |= lacks(node.sole_scalar.capacity) != 0;
        return verdict_of(shortage);
      });
    }
    if (is_usual) return any_rejected;
    return filter_each(nodes, verdicts,
                       [&](const NodeInfo& node) { return verdict_of(exact_shortage(node)); });
  }

  std::vector<std::string> reasons(const Cycle&, Verdict verdict) const override {
    std::vector<std::string> all;
    for (const Need& need : unmet(verdict)) all.push_back(shortage_reason(need.name));
    return all;
  }

  Detail explain(const Cycle&, const NodeInfo& node, Verdict verdict) const override {
    Detail detail;
    for (const auto& [name, amount] : unmet(verdict)) {
      const std::int64_t capacity = node.allocatable.get(name);
      const std::int64_t free = std::max<std::int64_t>(0, capacity - node.requested.get(name));
      detail.say(detail.text.empty() ? "" : "; ");
      if (name == kPods) {
        detail.say("all ").operand("pods.allocatable", capacity).say(" pod slots are taken");
        continue;
      }
      const std::vector<std::string> shown = format_comparable(name, {amount, free, capacity});
      detail.say("needs ", shown[0], ' ', name, ", ", shown[1], " of ", shown[2], " free");
      detail.at("spec.containers[*].resources.requests");
      // The text may be rounded, and these are exact.
      detail.operands.emplace_back(cat(name, ".requested"), format_amount(name, amount));
      detail.operands.emplace_back(cat(name, ".free"), format_amount(name, free));
      detail.operands.emplace_back(cat(name, ".allocatable"), format_amount(name, capacity));
    }
    return detail;
  }

  Status score(Cycle& cycle, NodeSpan nodes, std::span<Score> scores) override {
    scorer_.score(cycle.pod, nodes, scores);
    return {};
  }

  std::string missing_state_error(Point point) const override {
    if (point == Point::Score) return {};
    return "error reading \"PreFilterNodeResourcesFit\" from cycleState: not found";
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    const bool resize = behaviour.in_place_resize;
    return {{{{resource::kPod, action::kDelete | (resize ? action::kUpdatePodScaleDown : 0)},
              after_pod_change,
              resize ? "any pod leaves a node, or one shrinks in a resource that this pod requests"
                     : "any pod leaves a node"},
             on_node(behaviour, action::kAdd | action::kUpdateNodeAllocatable, after_node_change,
                     "a node arrives or grows, and the pod would fit it if it were empty")}};
  }

 private:
  struct Need {
    Symbol name;
    std::int64_t amount = 0;

    // So that one comparison does what exceeds_room does.
    std::int64_t threshold() const { return amount > 0 ? amount : INT64_MIN; }
  };
  static constexpr std::size_t kStorage = 3;
  static constexpr std::size_t kFirstScalar = 4;

  struct Shortage {
    std::uint64_t lacking = 0;
    bool is_oversized = false;
  };

  // Of pod slots, cpu and memory, on an ordinary node.
  static Shortage usual_shortage(const NodeInfo& node, DoublePair request) {
    return {static_cast<unsigned>(!node.has_pod_slot) |
                where_greater(request, node.capacity - node.used) << 1U,
            where_greater(request, node.capacity) != 0};
  }

  Shortage exact_shortage(const NodeInfo& node) const {
    Shortage shortage{node.has_pod_slot ? 0U : 1U};
    const auto check = [&](std::size_t need, std::int64_t capacity, std::int64_t used) {
      const std::int64_t amount = needs_[need].amount;
      shortage.lacking |= std::uint64_t{exceeds_room(amount, capacity, used)} << need;
      shortage.is_oversized |= amount > capacity;
    };
    const Resources& has = node.allocatable;
    const Resources& used = node.requested;
    check(1, has.milli_cpu, used.milli_cpu);
    check(2, has.memory, used.memory);
    check(kStorage, has.ephemeral_storage, used.ephemeral_storage);
    for (std::size_t i = kFirstScalar; i < needs_.size(); ++i) {
      check(i, has.scalar(needs_[i].name), used.scalar(needs_[i].name));
    }
    return shortage;
  }

  bool is_ignored(Symbol name) const {
    if (args_.ignored_resources.empty() && args_.ignored_groups.empty()) return false;
    const Symbol group(split(name.view(), "/").front());
    return is_extended_resource(name) && (std::ranges::count(args_.ignored_resources, name) > 0 ||
                                          std::ranges::count(args_.ignored_groups, group) > 0);
  }

  std::vector<Need> unmet(Verdict verdict) const {
    std::vector<Need> found;
    for (std::size_t i = 0; i < needs_.size(); ++i) {
      if ((verdict.cause() >> i & 1U) != 0) found.push_back(needs_[i]);
    }
    return found;
  }

  static Hint after_pod_change(const Handle& handle, const Pod& waiting, const Change& change) {
    const Pod& before = *change.old_as<Pod>();
    const Pod* after = change.new_as<Pod>();
    if (!after) {
      // However small it was, it frees a pod slot.
      return held_a_place(before, handle.behaviour())
                 ? Hint::queue("a pod left its node")
                 : Hint::skip("the deleted pod was on no node");
    }
    if (after->uid == waiting.uid) return Hint::queue("the pod itself now requests less");
    if (!after->is_assigned()) return Hint::skip("the pod that shrank is on no node");
    for (const auto& [name, amount] : waiting.request().exact) {
      if (after->request().total.get(name) < before.request().total.get(name)) {
        return Hint::queue("a pod gave back a resource that this pod requests");
      }
    }
    return Hint::skip("the pod shrank only in resources that this pod does not request");
  }

  static Hint after_node_change(const Handle&, const Pod& waiting, const Change& change) {
    const auto capacity = [](const Node& node, Symbol name) {
      const Quantity amount = node.allocatable.find(name).value_or(Quantity());
      return name == kCpu ? amount.millis() : amount.units();
    };
    const Node* before = change.old_as<Node>();
    const Node& after = *change.new_as<Node>();
    const PodRequest& request = waiting.spec->request;
    bool fits = capacity(after, kPods) > 0;
    bool grew = !before || capacity(after, kPods) > capacity(*before, kPods);
    for (const auto& [name, exact] : request.exact) {
      const std::int64_t amount = request.total.get(name);
      if (amount == 0) continue;
      fits &= amount <= capacity(after, name);
      grew |= before && capacity(after, name) > capacity(*before, name);
    }
    if (!fits) return Hint::skip("the pod would not fit the node even if it were empty");
    if (!before) return Hint::queue("the new node is large enough");
    return grew ? Hint::queue("the node has more of something that the pod needs")
                : Hint::skip("the node has no more of anything that the pod needs");
  }

  NodeResourcesFitArgs args_;
  AllocationScorer scorer_;
  std::vector<Need> needs_;
};

}  // namespace

std::unique_ptr<Plugin> make_node_resources_fit(NodeResourcesFitArgs args) {
  return std::make_unique<NodeResourcesFit>(std::move(args));
}

}  // namespace schedscope
