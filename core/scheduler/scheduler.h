#pragma once

#include <map>
#include <variant>

#include "api/pod_group.h"
#include "base/agenda.h"
#include "queue/scheduling_queue.h"
#include "scheduler/decision.h"
#include "scheduler/faults.h"

namespace schedscope {

struct GroupDecision;

inline constexpr Millis kCycleTime = 2;
inline constexpr Millis kApiCallTime = 1;
// When cycles follow each other, a binding is seen in the last moment of the next one: after its
// pod is requeued, before another is popped. In a real cluster this is a race, and recordings show
// that the cycle nearly always wins.
inline constexpr Millis kBindTime = kCycleTime;
// Before each new try of a call that failed with a passing error.
inline constexpr std::array<Millis, 3> kRetryPauses{10, 50, 250};

// kube-scheduler as a value. It takes one pod at a time through a scheduling cycle, which chooses a
// node. A binding cycle then makes that real, while the next pod's scheduling cycle already runs.
//
// A cycle is decided when it starts and takes effect when it ends, and
// all that the real one does in goroutines is a task on an agenda.
class Scheduler {
 public:
  // A pod that has been popped, until it is bound or back in the queue.
  struct Attempt {
    QueuedPodInfo info;
    std::int64_t cycle = 0;
    Millis started = 0;
    PodRef assumed;                  // Null until a node is chosen.
    std::optional<Failure> failure;  // Known, and reported when the cycle ends.
    bool cycle_ended = false;
    bool permitted = true;
    bool was_held_at_permit = false;
    bool is_announced = false;  // It was nominated for expectation.
    std::size_t pre_binds_started = 0;
    struct PreBindWait {
      PluginIndex plugin = 0;
      Millis next_call = 0;
    };
    std::vector<PreBindWait> pre_bind_waits;
    std::optional<std::pair<Millis, std::uint64_t>> pre_bind_timer;  // On the agenda.
    std::optional<Millis> waiting_since;  // At Permit, or for the present PreBind plugins.
    struct PermitTimer {
      Symbol plugin;
      std::pair<Millis, std::uint64_t> ticket;  // On the agenda.
    };
    std::vector<PermitTimer> permit_timers;

    // For the trace: what is known before the decision, and after it.
    AttemptRecord begin_record(std::size_t node_count) const;
    void end_record(AttemptRecord& record) const;
  };

  Scheduler(std::shared_ptr<const SchedulerConfig> config, const Behaviour& behaviour,
            std::uint64_t seed);

  // event_handlers.cpp. `resource` is the name that plugins subscribe to the kind by.
  void load_initial_objects(Handle& handle);
  void on_change(Handle& handle, const Change& change, Symbol resource);
  // A watch that broke and listed again finds the object gone, without its last state.
  void on_missed_delete(Handle& handle, const ObjectRef& last_seen, Symbol resource);

  std::optional<Millis> next_due(Millis now) const;
  // Does the one thing that is due first.
  void run_next(Handle& handle);
  // Acts on what plugins asked for: waiting pods allowed or rejected, and pods to activate.
  void apply_plugin_requests(Handle& handle);
  // Nothing is active, backing off or binding.
  bool is_idle() const { return agenda_.empty() && queue_.is_idle() && !next_group_review(0); }
  // Gives each group that rests another try.
  void resume_groups(Millis now);
  // Call before a step deletes an object.
  void begin_cycle_before_deleting(Handle& handle, const Object& object);

  SharedState& state() { return state_; }
  const SharedState& state() const { return state_; }
  Faults& faults() { return faults_; }
  const Faults& faults() const { return faults_; }
  const SchedulerConfig& config() const { return *config_; }
  const SchedulingQueue& queue() const { return queue_; }
  const std::map<std::int64_t, Attempt>& attempts() const { return attempts_; }  // By cycle.
  const Attempt* attempt_of(Uid pod) const;
  // For a pod that is queued or in mid-attempt.
  const QueuedPodInfo* info_of(Uid pod) const;
  // The node on which room is held for the pod, or to which its binding has been announced.
  Symbol nomination_of(Uid pod) const;
  // When a pod that waits at Permit will be rejected, unless it is allowed first.
  std::optional<Millis> permit_deadline(Uid pod) const;
  // The queued members of a pod group, in the order of its cycle.
  std::vector<PodRef> waiting_members(Symbol group) const;
  // The groups that Kubernetes would now try for ever, with the same result.
  std::vector<Symbol> repeating_groups() const;
  std::size_t next_start_node_index() const { return next_start_node_index_; }
  bool is_in_cycle() const { return in_cycle_; }
  std::int64_t failure_count() const { return failure_count_; }

 private:
  struct EndCycle {
    std::int64_t cycle;
  };
  struct PermitTimeout {
    Uid pod;
    Symbol plugin;
    Millis timeout;
  };
  struct PreBind {
    std::int64_t cycle;
  };
  struct Bind {
    std::int64_t cycle;
    int tries = 0;
  };
  struct PatchStatus {
    PodRef pod;
    PodStatusPatch patch;
    bool holds_up_cycles = false;
    int tries = 0;
  };
  // Evicting takes two calls for each victim: one marks it, and one deletes it.
  struct Eviction {
    PodRef preemptor;
    Symbol node;
    std::vector<PodRef> victims;
    PodRef last_victim;  // Evicted after the others.
    // If a whole group preempts. Then `preemptor` is its first member, and there is no `node`.
    PodGroupRef group;
    std::vector<PodRef> members;
    Millis deletion_time = kApiCallTime;

    // Who is gated meanwhile.
    Uid preemptor_uid() const { return group ? group->uid : preemptor->uid; }
  };
  struct MarkVictims : Eviction {};
  struct DeleteVictims : Eviction {};
  struct EndGroupCycle {
    Symbol group;
    std::vector<std::int64_t> cycles;  // Of its members.
    std::vector<Eviction> evictions;
    std::optional<Condition> condition;
  };
  struct PatchGroupStatus {
    Symbol group;
    std::optional<Condition> condition;
  };
  using Task = std::variant<EndCycle, PermitTimeout, PreBind, Bind, PatchStatus, MarkVictims,
                            DeleteVictims, EndGroupCycle, PatchGroupStatus>;

  // A pod group that has members left to place: see group_retries.cpp.
  struct RetriedGroup {
    enum class Stage : std::uint8_t { Playing, Resting, Repeating };

    Stage stage = Stage::Playing;
    std::vector<std::string> endings;  // Of its last cycle, and of others since anything changed.
    std::optional<Millis> review_since;
  };

  void run_task(Handle& handle, const Task& task);

  // event_handlers.cpp
  void track_membership(const PodRef& before, const PodRef& after);
  void on_node_change(Handle& handle, const Change& change);
  void on_assigned_pod_change(Handle& handle, const PodRef& before, const PodRef& after);
  void on_pending_pod_change(Handle& handle, const PodRef& before, const PodRef& after);
  void on_assumed_pod_leaving(Handle& handle, Uid pod);
  void free_nominated_place(Handle& handle, const PodRef& pod);
  void handle_event(Handle& handle, const EventWithObjects& event, const PreCheck& check = {});

  // scheduling_cycle.cpp
  void schedule_one(Handle& handle);
  // Null if the pod is not to be tried after all.
  Attempt* begin_attempt(Handle& handle, QueuedPodInfo info, std::int64_t cycle);
  void take_node(Cycle& cycle, Attempt& attempt, Symbol node);
  Millis cycle_time(Handle& handle, const Pod& pod);
  std::optional<Failure> run_permit_plugins(Cycle& cycle, Attempt& attempt);
  void end_cycle(Handle& handle, const EndCycle& task);
  // Returns whether the next cycle must wait for a status patch, which it does only if `may_wait`.
  bool end_attempt(Handle& handle, Attempt& attempt, bool may_wait);

  // group_cycle.cpp. `group` is the key of one.
  void schedule_group(Handle& handle, Symbol group);
  static std::vector<Eviction> evictions_for(const GroupDecision& decision);
  void end_group_cycle(Handle& handle, const EndGroupCycle& task);
  void patch_group_status(Handle& handle, const PatchGroupStatus& task);

  // group_retries.cpp
  void remember_ending(const GroupDecision& decision);
  void let_group_rest(Symbol group, Millis now);
  void note_change_for_groups(const Change& change, Millis now);
  std::optional<Millis> next_group_review(Millis now) const;
  void review_resting_groups(Handle& handle);
  bool would_end_as_before(Handle& handle, Symbol group);
  void resume_group(Symbol group, Millis now);

  // binding_cycle.cpp
  void begin_binding_cycle(Handle& handle, Attempt& attempt);
  bool nominate_for_expectation(Handle& handle, Attempt& attempt);
  void end_permit_wait(Handle& handle, const WaitingPods::Release& released);
  void start_binding(Handle& handle, Attempt& attempt, Millis after = 0);
  void time_out_permit(Handle& handle, const PermitTimeout& task);
  void run_pre_bind_plugins(Handle& handle, const PreBind& task);
  // False if the binding has failed.
  bool call_pre_bind(Handle& handle, Attempt& attempt, PluginIndex index);
  void cancel_pre_bind(Handle& handle, Uid pod, const Status& cause);
  void run_bind_plugins(Handle& handle, const Bind& task);
  void fail_binding(Handle& handle, Attempt& attempt, const Failure& failure);

  // failure_handling.cpp
  void unassume(Handle& handle, Attempt& attempt);
  // Requeues the pod and reports why. Returns whether a status patch was sent.
  bool handle_scheduling_failure(Handle& handle, Attempt& attempt, const Failure& failure,
                                 bool in_cycle);
  void patch_status(Handle& handle, const PatchStatus& task);

  // eviction.cpp
  void gate_preemptor(const Eviction& eviction);
  // Returns how long the cycle is held up.
  Millis start_eviction(Handle& handle, Eviction eviction);
  Millis time_to_delete(Handle& handle, const std::vector<PodRef>& victims);
  void mark_victims(Handle& handle, const Eviction& eviction);
  void delete_victims(Handle& handle, const Eviction& eviction);
  static void report_preempted(Handle& handle, const Eviction& eviction, const Pod& victim,
                               bool only_its_binding);

  Millis delay(Handle& handle, Fault::Kind kind, const Pod& pod, Millis usual);
  void count_attempt(const Attempt& attempt, Symbol result, Millis now);
  void forget_attempt(std::int64_t cycle);

  std::shared_ptr<const SchedulerConfig> config_;
  SharedState state_;
  SchedulingQueue queue_;
  Agenda<Task> agenda_;
  Faults faults_;
  std::map<std::int64_t, Attempt> attempts_;  // By cycle.
  std::map<Uid, std::int64_t> latest_cycles_;
  std::map<Symbol, RetriedGroup> retried_groups_;
  bool in_cycle_ = false;
  Millis bindings_land_at_ = 0;
  std::size_t next_start_node_index_ = 0;
  std::int64_t failure_count_ = 0;
};

}  // namespace schedscope
