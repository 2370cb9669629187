#pragma once

// Everything that a run decided, and why. A pod is known by its key: "namespace/name".

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "api/status.h"
#include "base/errors.h"
#include "base/sim_time.h"
#include "trace/group_trace.h"

namespace schedscope {

enum class QueueName : std::uint8_t { Active, Backoff, Unschedulable, Gated };
enum class HintAnswer : std::uint8_t { QueueSkip, Queue, Error };
enum class WakeReason : std::uint8_t {
  HintSaidQueue,  // By a plugin that rejected the pod.
  Wildcard,       // The flush, or a forced activation: no hint is asked.
  NoRejectors,    // No plugin is to blame, so any event of interest will do.
  HintsOff,       // The pod changed, or an event arrived during its attempt.
  // The pod was not woken:
  NoSubscriber,      // No plugin subscribes to the event.
  OtherSubscribers,  // None that rejected this pod does.
  PreCheck,          // With hints off, the scheduler's own check dropped it.
  HintSaidSkip,      // Every hint that was asked.
  Gated,
  NotAddressed,  // The event is meant for other pods.
};

std::string_view name_of(QueueName queue);
std::string_view name_of(HintAnswer answer);
std::string_view name_of(WakeReason reason);

struct ObjectName {
  Symbol kind;
  Symbol ns;
  std::string name;
};

// A step of the scenario begins.
struct StepRecord {
  std::string_view action;
  std::string note;
};

// The API server stored a change. Bindings and the scheduler's status patches have none.
struct ObjectRecord {
  std::string_view verb;
  ObjectName object;
  Symbol actor;
  Reason why;
};

// The API server refused a request, and stored nothing.
struct RefusalRecord {
  std::string_view verb;
  ObjectName object;
  Symbol actor;
  FieldPath path;  // From the object's root.
  Reason message;
};

// A pod arrives in a queue.
struct EnqueueRecord {
  std::string pod;
  Symbol event;
  QueueName queue = QueueName::Active;
  bool is_requeue = false;  // It failed an attempt, and now leaves the unschedulable pods.
  std::optional<Millis> backoff_until;
  Symbol gated_by;
  std::string message;
};

// What an event did for one unschedulable pod.
struct Answer {
  struct Hint {
    Symbol plugin;
    HintAnswer answer = HintAnswer::QueueSkip;
    Reason reason;
  };

  std::string pod;
  WakeReason why = WakeReason::NoSubscriber;
  std::vector<Hint> hints;
  Reason detail;

  bool woken() const { return why < WakeReason::NoSubscriber; }
};

// A cluster event reaches the queue. The moves that it causes follow as records of their own.
struct EventRecord {
  Symbol event;
  std::optional<ObjectName> object;
  std::vector<Symbol> subscribers;
  // What it must pass to wake a rejected pod, in upstream's order. Only where there are answers.
  std::vector<std::string_view> checks;
  std::vector<Answer> answers;
  std::vector<std::string> kept_for;  // Pods in mid-attempt, which hear of it if they fail.
  bool replayed = false;              // It was kept, and is now judged for one such pod.
};

// One plugin's scores.
struct ScoreColumn {
  Symbol plugin;
  std::int64_t weight = 0;
  std::vector<std::int64_t> raw;  // In the order of AttemptDetail::scored_nodes.
  std::vector<std::int64_t> normalized;
};

// What NodeResourcesBalancedAllocation compares from 1.36.
struct BalanceChange {
  Symbol node;
  std::int64_t before = 0;
  std::int64_t after = 0;
};

struct PreemptionAccount {
  struct Candidate {
    Symbol node;
    std::vector<std::string> victims;
    int budget_violations = 0;
  };

  std::vector<Candidate> candidates;
  Symbol node;
  Reason decided_by;
};

// The node that batching proposed, from the ranking of an earlier pod.
struct BatchHint {
  Symbol node;
  std::string ranked_for;  // That pod.
  bool is_taken = false;
};

// The part of an attempt that grows with the cluster.
struct AttemptDetail {
  std::vector<std::pair<Symbol, bool>> filters;  // With whether each was skipped.
  std::optional<Rejection> pre_filter;           // It holds for every node.
  std::vector<Symbol> narrowed_by;               // PreFilter plugins that named the nodes to try.
  std::vector<NodeVerdict> verdicts;             // In the order visited.
  std::vector<Symbol> scored_nodes;
  std::vector<ScoreColumn> scoring;
  std::vector<Symbol> skipped_scorers;
  std::vector<BalanceChange> balance;
  std::vector<Symbol> tied;        // For the highest total.
  bool tie_went_by_order = false;  // Rather than by chance.
  bool used_nomination = false;
  std::optional<BatchHint> batch_hint;
  std::optional<PreemptionAccount> preemption;
};

// One scheduling cycle.
struct AttemptRecord {
  std::string pod;
  std::int64_t cycle = 0;
  int attempt = 0;
  Symbol profile;
  QueueName from = QueueName::Active;
  std::size_t node_count = 0;
  Symbol chosen;
  std::string message;
  std::vector<Symbol> rejected_by;
  std::optional<AttemptDetail> detail;
  std::string_view failed_at;  // The extension point that refused the chosen node.
  Symbol group;                // If the cycle was its group's.
  Symbol trial_node;
};

struct PreemptRecord {
  std::string pod;
  std::string victim;
  Symbol node;
  Symbol group;  // If the pod's whole group preempts.
};

// A pod gains a nominated node, or loses it.
struct NominateRecord {
  std::string pod;
  Symbol node;
  bool is_expectation = false;  // It has won the node already, and its binding will take a while.
};

// A step between choosing a node and being bound to it.
struct BindingRecord {
  enum class Stage : std::uint8_t { Assumed, Waiting, Allowed, PreBind, Bound, Failed };

  std::string pod;
  std::int64_t cycle = 0;
  Symbol node;
  Stage stage = Stage::Bound;
  std::vector<Symbol> plugins;
  Reason message;
  std::string_view failed_at;  // For Failed: the extension point.
};

// What has no record of its own: an injected fault, a retry, a skipped pod.
struct NoticeRecord {
  Reason message;
  std::string pod;
  Symbol group;
};

// What the autoscaler, the cloud or an upgrade has decided about node groups and zones.
struct NodeGroupRecord {
  std::string_view action;
  Reason message;
  Symbol group;
  std::vector<Symbol> nodes;
  std::vector<std::string> pods;
};

struct TraceRecord {
  using Body = std::variant<StepRecord, ObjectRecord, RefusalRecord, EnqueueRecord, EventRecord,
                            AttemptRecord, PreemptRecord, NominateRecord, BindingRecord,
                            NoticeRecord, GroupCycleRecord, NodeGroupRecord>;

  int step = 0;
  Millis time = 0;
  Body body;
};

// What `kubectl get events` would list.
struct KubernetesEvent {
  std::string_view type;
  std::string_view reason;
  std::string pod;
  std::string message;
  std::optional<ObjectName> object;  // In place of `pod`, if it is about something else.
  Millis time = 0;
};

// Tracing only decides what is kept: a run takes the same course with it off.
class Trace {
 public:
  explicit Trace(bool enabled = false) : enabled_(enabled) {}

  // Check these before building a record, or its per-node and per-pod parts.
  bool enabled() const { return enabled_ && size_ < kMostRecords; }
  bool detailed() const { return enabled() && cells_ < kMostCells; }
  void leave_out_detail() { cells_ = kMostCells; }
  // Which limit was reached, if one was.
  std::optional<Reason> limit_warning() const;

  void set_position(int step, Millis time) {
    step_ = step;
    time_ = time;
  }
  void add(TraceRecord::Body body);
  void add(KubernetesEvent event);

  const std::vector<TraceRecord>& records() const { return records_; }
  const std::vector<KubernetesEvent>& events() const { return events_; }
  // The verdicts and answers so far.
  std::size_t cells() const { return cells_; }
  // Forgets the records and events. That makes room for more of them, but not for more detail.
  void clear();

 private:
  // So that a report fits in a JavaScript heap of 512 MB.
  static constexpr std::size_t kMostRecords = 250'000;
  static constexpr std::size_t kMostCells = 400'000;

  bool enabled_;
  int step_ = 0;
  Millis time_ = 0;
  std::size_t size_ = 0;  // In records of a usual length.
  std::size_t cells_ = 0;
  std::vector<TraceRecord> records_;
  std::vector<KubernetesEvent> events_;
};

}  // namespace schedscope
