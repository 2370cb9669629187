#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "framework/subscription.h"

namespace schedscope {

class Cycle;
struct Diagnosis;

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
};

// As a KubeSchedulerConfiguration spells them, in the order of Point.
inline constexpr std::array<std::string_view, 12> kPointNames{
    "preEnqueue", "queueSort", "preFilter", "filter",  "postFilter", "preScore",
    "score",      "reserve",   "permit",    "preBind", "bind",       "postBind"};

using Score = std::int64_t;
inline constexpr Score kMaxScore = 100;

struct PreFilterResult {
  Status status;
  std::optional<std::vector<Symbol>> node_names;  // If set, only these nodes are filtered.
  Detail detail;
};

struct PostFilterResult {
  Status status;
  std::optional<Symbol> nominated_node;  // Absent keeps the pod's nomination; "" clears it.
  std::vector<PodRef> victims;           // For the scheduler to evict, most important first.
};

// With Code::Wait, `duration` is Permit's timeout, or how soon to call PreBind again.
struct TimedStatus {
  Status status;
  Millis duration = 0;
};

// A plugin overrides the points that it names to the constructor.
//
// Everything from PreFilter to Permit runs in one go, so a plugin keeps that cycle's working data
// in its own members. What must last longer goes into SharedState::memory, because copies of a
// world share their plugins.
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

  // The events that can change its mind. A plugin that does not say is given all of them.
  virtual std::optional<std::vector<Subscription>> subscriptions(const Behaviour&) { return {}; }

  virtual Status pre_enqueue(Handle&, const Pod&) { return {}; }
  // For QueueSort: a lower rank is tried sooner. Equal ranks keep their order of arrival.
  virtual std::int64_t rank(const Pod&) const { return 0; }

  // Skip turns off this plugin's Filter for the cycle.
  virtual PreFilterResult pre_filter(Cycle&) { return {}; }
  // `other` is imagined to join (1) or leave (-1) `node`, and only that node is filtered until
  // opposite calls have undone every such change.
  virtual void imagine(Cycle&, const Pod& /*other*/, const NodeInfo& /*node*/, int /*sign*/) {}
  // Fills `verdicts`, and returns true; or may return false instead if every node passes.
  // Verdicts may be thrown away, so it must have no effects. At most Cycle::kBlockSize nodes.
  virtual bool filter(Cycle&, NodeSpan, std::span<Verdict> /*verdicts*/) { return false; }
  virtual std::vector<std::string> reasons(const Cycle&, Verdict) const { return {}; }
  // Called only for the trace.
  virtual Detail explain(const Cycle&, const NodeInfo&, Verdict) const { return {}; }
  virtual PostFilterResult post_filter(Cycle&, const Diagnosis&) { return {}; }

  // Skip turns off this plugin's Score for the cycle.
  virtual Status pre_score(Cycle&, NodeSpan) { return {}; }
  // True only if all nodes are sure to score the same, which spares scoring them unless traced.
  virtual bool is_indifferent(const Cycle&) const { return false; }
  virtual Status score(Cycle&, NodeSpan, std::span<Score>) { return {}; }
  virtual void normalize(NodeSpan, std::span<Score>) const {}

  // A profile may enable Filter or Score without the point before it. This is the error that
  // Kubernetes then gives; a plugin that copes returns none, and that point runs after all.
  virtual std::string missing_state_error(Point) const { return {}; }

  // From here on `pod` is the assumed pod, with its node.
  virtual Status reserve(Cycle&, const Pod& /*pod*/) { return {}; }
  virtual void unreserve(Handle&, const Pod& /*pod*/) {}
  virtual TimedStatus permit(Cycle&, const Pod& /*pod*/) { return {}; }
  // `waited` is the time since this plugin's first call for this binding.
  virtual TimedStatus pre_bind(Handle&, const Pod& /*pod*/, Millis /*waited*/) { return {}; }
  virtual Status bind(Handle&, const Pod& /*pod*/) { return Status::skip(); }
  virtual void post_bind(Handle&, const Pod& /*pod*/) {}

 protected:
  void add_point(Point point) { points_ |= 1U << static_cast<unsigned>(point); }

 private:
  Symbol name_;
  unsigned points_ = 0;
};

// The loops around a plugin's rule for one node. Being templates, they let the rule be inlined.
template <class Rule>
bool filter_each(NodeSpan nodes, std::span<Verdict> verdicts, const Rule& rule) {
  Verdict blend;
  for (std::size_t i = 0; i < nodes.size(); ++i) blend |= verdicts[i] = rule(*nodes[i]);
  return !blend.passes();
}

template <class Rule>
Status score_each(NodeSpan nodes, std::span<Score> scores, const Rule& rule) {
  for (std::size_t i = 0; i < nodes.size(); ++i) scores[i] = rule(*nodes[i]);
  return {};
}

}  // namespace schedscope
