#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "framework/placement.h"
#include "framework/queueing_hint.h"

namespace schedscope {

class Cycle;
struct Diagnosis;
struct PodGroup;

// The extension points, in the order in which a pod meets them (KEP-624).
enum class Point : std::uint8_t {
  PreEnqueue,
  QueueSort,
  PreFilter,
  Filter,
  PostFilter,
  PreScore,
  Score,
  Reserve,
  Permit,
  PreBind,
  Bind,
  PostBind,
  // A pod group's.
  PlacementGenerate,
  PlacementScore,
  PodGroupPostFilter,
};

// As a KubeSchedulerConfiguration spells them, in the order of Point.
inline constexpr std::array<std::string_view, 12> kPointNames{
    "preEnqueue", "queueSort", "preFilter", "filter",  "postFilter", "preScore",
    "score",      "reserve",   "permit",    "preBind", "bind",       "postBind"};
inline constexpr std::array<std::string_view, 3> kGroupPointNames{
    "placementGenerate", "placementScore", "podGroupPostFilter"};

using Score = std::int64_t;
inline constexpr Score kMaxNodeScore = 100;

struct PreFilterResult {
  Status status;
  Detail detail;                                  // Of a rejection.
  std::optional<std::vector<Symbol>> node_names;  // If set, only these nodes are filtered.
};

struct PostFilterResult {
  Status status;
  std::optional<Symbol> nominated_node;  // Absent keeps the pod's nomination; "" clears it.
  std::vector<PodRef> victims;           // For the scheduler to evict, most important first.
};

struct ScoreResult {
  Score score = 0;
  Status status;
};

// With Code::Wait, `duration` is Permit's timeout, or how soon to call PreBind again.
struct TimedStatus {
  Status status;
  Millis duration = 0;
  Reason awaited;  // For the trace: what PreBind waits for.
};

// What a PreBind plugin says of a pod before the binding cycle begins.
struct PreBindPreFlight {
  bool has_work = true;
  bool allows_parallel = false;  // It can run beside its neighbours, if they allow that too.
};

// A plugin overrides the points that it names to the constructor.
//
// It holds only its configuration, so every method is const. What it works out for one pod goes
// into `cycle.state`, and what must last longer into `handle.state.plugin_state`.
class Plugin {
 public:
  Plugin(std::string_view name, std::initializer_list<Point> points) : name_(name) {
    for (const Point point : points) add_point(point);
  }
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;
  virtual ~Plugin() = default;

  Symbol name() const { return name_; }
  bool implements(Point point) const { return (points_ >> static_cast<unsigned>(point) & 1U) != 0; }

  // --- The queue

  // Whether the pod may enter activeQ.
  virtual Status pre_enqueue(Handle&, const Pod&) const { return Status::success(); }
  // QueueSort: a lower rank is tried sooner. Equal ranks keep their order of arrival.
  virtual std::int64_t rank(const Pod&) const { return 0; }
  // The events that can change its mind about a pod. A plugin that does not say gets all of them.
  using Events = std::optional<std::vector<ClusterEventWithHint>>;
  virtual Events events_to_register(const Behaviour&) const { return std::nullopt; }

  // --- Filtering: where can the pod run?

  // Once for the pod. Skip turns off this plugin's Filter for the cycle.
  virtual PreFilterResult pre_filter(Cycle&) const { return {}; }
  // Once for each node.
  virtual Status filter(const Cycle&, const NodeInfo&) const { return Status::success(); }
  // For people: why `filter` gave this rejection. Called only when somebody will read it.
  virtual Detail explain(const Cycle&, const NodeInfo&, const Status&) const { return {}; }
  // Preemption and nominations ask "what if `other` were on this node, or gone from it?". These
  // correct what PreFilter counted, in a copy of the cycle that filters only that one node.
  virtual void add_pod(Cycle&, const Pod& /*other*/, const NodeInfo&) const {}
  virtual void remove_pod(Cycle&, const Pod& /*other*/, const NodeInfo&) const {}
  // Only if no node passed.
  virtual PostFilterResult post_filter(Cycle&, const Diagnosis&) const { return {}; }

  // --- Scoring: where is it best?

  // Once for the pod, with the nodes that passed. Skip turns off this plugin's Score for the cycle.
  virtual Status pre_score(Cycle&, NodeSpan) const { return Status::success(); }
  // Once for each node. Higher is better.
  virtual ScoreResult score(const Cycle&, const NodeInfo&) const { return {}; }
  // Brings the nodes' scores into the range from 0 to kMaxNodeScore.
  virtual void normalize_score(const Cycle&, NodeSpan, std::span<Score>) const {}
  // A plugin that is not built in keeps its profile from batching, unless it says otherwise.
  virtual bool allows_batching() const { return false; }

  // --- Pod groups. `group` is the key of one.

  // Divides the cluster into the sets of nodes that could each hold the whole group.
  virtual Placements generate_placements(const Handle&, Symbol /*group*/,
                                         const Placement& /*whole*/) const {
    return {};
  }
  // Whether a group can still fit, with so many members placed and so many yet to be tried.
  virtual Status placement_feasible(const PodGroup&, std::size_t /*placed*/,
                                    std::size_t /*remaining*/) const {
    return Status::success();
  }
  // As for nodes. `members` are those that found a node in the placement.
  virtual Score score_placement(const Handle&, Symbol /*group*/, const Placement&,
                                std::span<const PodRef> /*members*/) const {
    return 0;
  }
  virtual void normalize_placement_scores(std::span<Score>) const {}

  // --- Binding. From here on `pod` is the assumed pod, with its node.

  virtual Status reserve(Cycle&, const Pod& /*pod*/) const { return Status::success(); }
  virtual void unreserve(Handle&, const Pod& /*pod*/) const {}
  virtual TimedStatus permit(Cycle&, const Pod& /*pod*/) const { return {}; }
  virtual PreBindPreFlight pre_bind_pre_flight(Handle&, const Pod& /*pod*/) const { return {}; }
  // `waited` is the time since this plugin's first call for this binding.
  virtual TimedStatus pre_bind(Handle&, const Pod& /*pod*/, Millis /*waited*/) const { return {}; }
  // Wait means that the call failed, and is worth making again.
  virtual Status bind(Handle&, const Pod& /*pod*/) const { return Status::skip(); }
  virtual void post_bind(Handle&, const Pod& /*pod*/) const {}

 protected:
  void add_point(Point point) { points_ |= 1U << static_cast<unsigned>(point); }

 private:
  Symbol name_;
  unsigned points_ = 0;
};

}  // namespace schedscope
