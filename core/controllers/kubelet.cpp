// Stands in for the kubelet of every node. It runs no containers: it only changes each pod's status
// at the times that a real one would. Upstream: pkg/kubelet, above all its pod workers.

#include "controllers/kubelet.h"

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "api/storage.h"
#include "base/sort.h"
#include "controllers/kubelet_mounts.h"
#include "controllers/kubelet_preemption.h"
#include "controllers/kubelet_readiness.h"
#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

constexpr Millis kStartUpTime = 500;
constexpr Millis kMountPatience = 2 * kSecond;

// What the kubelet knows of an unfinished pod that is bound to its node.
struct PodWorker {
  PodRef latest;
  PodRef allocated;  // Once admitted: the pod at the size that it has been given.
  Millis starts_at = 0;
  std::optional<Millis> stops_at;
  bool wants_resize = false;
  bool lost_contact = false;  // It was ready until its node failed.
  bool has_started_here = false;
  bool is_held_unready = false;  // By its annotation or a gate.
  bool has_failed_to_mount = false;
};

struct KubeletNode {
  NodeInfo admitted;
  std::vector<Uid> workers;  // Oldest first.

  void allocate(PodWorker& worker, const PodRef& pod) {
    if (worker.allocated) admitted.remove_pod(*worker.allocated);
    worker.allocated = pod;
    if (pod) admitted.add_pod(pod);
  }
};

struct Kubelets {
  std::unordered_map<Symbol, KubeletNode> nodes;
  // Not by node: pods of an age share a page, which seldom changes once they run.
  PagedMap<Uid, PodWorker> workers;
};

// Those that may be stuck, by key.
struct HeldPods {
  std::map<std::string, std::set<std::string>> by_claim;
  std::set<std::string> gated;
};

KubeletNode& kubelet_of(const ControllerContext& context, Symbol node) {
  return context.state.get<Kubelets>().nodes[node];
}

PagedMap<Uid, PodWorker>& workers_of(const ControllerContext& context) {
  return context.state.get<Kubelets>().workers;
}

void enqueue_if_resizing(const ControllerContext& context, Uid pod) {
  const PodWorker& worker = workers_of(context).at(pod);
  if (worker.wants_resize) context.enqueue(worker.latest->key);
}

// A pod that a real kubelet has tried to start, and could not, stays as the dump shows it.
bool awaits_start(const Pod& pod) {
  return pod.phase == PodPhase::Pending &&
         !(pod.start_time && find_condition(pod.conditions, kReady));
}

void end_pod(const ControllerContext& context, const Pod& pod, PodPhase phase, const Reason& why,
             const KubeletRefusal& cause = {}) {
  change_pod(context, pod, why, [&](Pod& stored) {
    stored.phase = phase;
    stored.status_reason = cause.reason;
    stored.status_message = cause.message;
    if (!find_condition(stored.conditions, kReady)) return;
    set_condition(
        stored.conditions,
        {kReady, kFalse, Symbol(phase == PodPhase::Succeeded ? "PodCompleted" : "PodFailed")});
  });
}

class Kubelet : public Controller {
 public:
  Kubelet() : Controller(kKubelet.view()) {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (change.subject().kind == Node::kKind) observe_node(context, change);
    if (change.subject().kind == PersistentVolumeClaim::kKind) observe_claim(context, change);
    const Pod* pod = as<Pod>(&change.subject());
    if (!pod || !pod->is_assigned()) return;
    KubeletNode& node = kubelet_of(context, pod->node_name);
    if (change.after && !pod->is_finished()) {
      observe_bound_pod(context, change, node);
    } else if (std::erase(node.workers, pod->uid) > 0) {
      node.allocate(workers_of(context)[pod->uid], nullptr);
      workers_of(context).erase(pod->uid);
      context.enqueue(pod->key, 0);  // Replaces any timer, which would keep the step waiting.
      for (const PodRef& other : node.admitted.pods) enqueue_if_resizing(context, other->uid);
    }
    if (change.after && pod->is_finished() && pod->is_terminating()) context.enqueue(pod->key);
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const PodRef pod = context.objects().find<Pod>(key);
    if (!pod || !pod->is_assigned()) return;
    KubeletNode& node = kubelet_of(context, pod->node_name);
    // Nothing is heard from a node that is missing or unreachable, so its pods stay as they are.
    if (!node.admitted.node || readiness_of(*node.admitted.node) == "Unknown") return;
    if (pod->is_finished()) {
      if (pod->is_terminating() && !pod->grace_is_over)
        context.api.remove(context.because(Reason("Kubelet.ContainersStopped")), *pod, 0);
      return;
    }
    PodWorker& worker = workers_of(context)[pod->uid];
    if (pod->is_terminating()) {
      stop(context, pod, worker);
    } else if (readiness_of(*node.admitted.node) == kTrue &&
               (worker.allocated || admit(context, pod, node, worker))) {
      run(context, pod, node, worker);
    }
  }

  void at_end(const ControllerContext& context) const override {
    const auto* held = context.state.find<HeldPods>();
    if (!held) return;
    require_full_engine();
    for (const std::string& key : held->gated) {
      const PodRef pod = context.objects().find<Pod>(key);
      if (pod && pod->phase == PodPhase::Running) warn_of_unset_gate(context, *pod);
    }
    for (const auto& [claim, keys] : held->by_claim) {
      for (const std::string& key : keys) {
        const PodRef pod = context.objects().find<Pod>(key);
        const auto failure =
            pod && awaits_start(*pod) ? failed_mount(*pod, context.objects()) : std::nullopt;
        if (!failure) continue;
        context.warnings.add(pod->title(),
                             Reason("Mount.NeverStarts").with("cause", failure->cause));
      }
    }
  }

 private:
  static void observe_claim(const ControllerContext& context, const Change& change) {
    require_full_engine();
    if (const auto waiting = context.state.get<HeldPods>().by_claim.extract(change.subject().key)) {
      for (const std::string& pod : waiting.mapped()) context.enqueue(pod);
    }
  }

  static void observe_node(const ControllerContext& context, const Change& change) {
    const Node* before = change.old_as<Node>();
    const NodeRef after = as<Node>(change.after);
    KubeletNode& node = kubelet_of(context, after ? after->id : before->id);
    if (!after) {
      node.admitted.node = nullptr;
      return;
    }
    node.admitted.set_node(after);
    if (before && readiness_of(*before) == readiness_of(*after) &&
        before->allocatable == after->allocatable)
      return;
    for (const Uid pod : node.workers) {
      PodWorker& worker = workers_of(context)[pod];
      if (readiness_of(*after) == "Unknown" && is_ready(context, *worker.latest))
        worker.lost_contact = true;
      context.enqueue(worker.latest->key);
    }
  }

  static void observe_bound_pod(const ControllerContext& context, const Change& change,
                                KubeletNode& node) {
    const PodRef pod = as<Pod>(change.after);
    PodWorker& worker = workers_of(context)[pod->uid];
    const PodRef previous = std::exchange(worker.latest, pod);
    const bool is_new = !previous;
    if (is_new) insert_in_order(node.workers, pod->uid);
    const bool was_there_already =
        !change.before && (context.now == 0 || pod->phase != PodPhase::Pending);
    if (is_new) worker.starts_at = context.now + (was_there_already ? 0 : kStartUpTime);
    // A kubelet does not judge again what it has taken on.
    if (!change.before && (pod->phase != PodPhase::Pending || !pod->given_uid.empty()))
      node.allocate(worker, pod);
    // So that the older version of the pod can be freed.
    if (worker.allocated && worker.allocated->takes_same_room_as(*pod))
      std::ranges::replace(node.admitted.pods, std::exchange(worker.allocated, pod), pod);
    if (previous && previous->spec != pod->spec && !previous->spec->has_same_sizes_as(*pod->spec))
      worker.wants_resize = true;

    if (pod->is_terminating()) {
      std::int64_t seconds = *pod->deletion_deadline - context.api.wall_clock(context.now);
      if (is_new) seconds = std::min(seconds, pod->spec->grace_period_seconds);
      worker.stops_at =
          earlier(worker.stops_at, context.now + std::max<std::int64_t>(seconds, 0) * kSecond);
    }
    context.enqueue(pod->key, is_new && !was_there_already ? 1 : 0);
  }

  static bool admit(const ControllerContext& context, const PodRef& pod, KubeletNode& node,
                    PodWorker& worker) {
    // A pod that was there from the start came before any pressure.
    auto refusal =
        worker.starts_at > 0 ? refusal_under_pressure(*pod, *node.admitted.node) : std::nullopt;
    if (!refusal) refusal = refusal_to_run(*pod, node.admitted);
    if (refusal && is_critical(*pod)) refusal = make_room_for(context, *pod, node.admitted);
    if (!refusal) {
      node.allocate(worker, pod);
      return true;
    }
    context.trace.add(
        KubernetesEvent{"Warning", refusal->reason.view(), pod->key, refusal->message});
    end_pod(context, *pod, PodPhase::Failed,
            Reason("Kubelet.RejectsPod")
                .with("node", pod->node_name)
                .with("reason", refusal->reason)
                .with("message", refusal->message),
            {refusal->reason, cat("Pod was rejected: ", refusal->message)});
    return false;
  }

  static std::optional<KubeletRefusal> make_room_for(const ControllerContext& context,
                                                     const Pod& pod, const NodeInfo& node) {
    const KubeletVictims victims = victims_for_critical(pod, node);
    for (const PodRef& victim : victims.pods) {
      kill_pod(context, *victim,
               Reason("CriticalPod.TakesRoom").with("node", pod.node_name).with("pod", pod.name()),
               {Symbol("Preempting"), "Preempted in order to admit critical pod"},
               "Pod was preempted by Kubelet to accommodate a critical pod.");
    }
    return victims.refusal;
  }

  // Does one thing at a time: each change to the pod brings another sync.
  static void run(const ControllerContext& context, const PodRef& pod, KubeletNode& node,
                  PodWorker& worker) {
    if (worker.wants_resize && resize(context, pod, node, worker)) return;
    if (awaits_start(*pod)) {
      if (context.now < worker.starts_at) {
        context.enqueue(pod->key, worker.starts_at - context.now);
      } else if (mount_volumes(context, *pod, worker)) {
        start(context, *pod, worker);
      }
    } else if (!update_readiness(context, *pod, worker) && pod->phase == PodPhase::Running) {
      finish_when_due(context, *pod, context.now - worker.starts_at);
    }
  }

  // Whether it could.
  static bool mount_volumes(const ControllerContext& context, const Pod& pod, PodWorker& worker) {
    const auto failure = failed_mount(pod, context.objects());
    if (!failure) return true;
    require_full_engine();
    context.state.get<HeldPods>().by_claim[failure->claim].insert(pod.key);
    // A claim that comes with its pod is usually bound in a moment, which is not worth telling.
    if (const Millis grace = worker.starts_at + kMountPatience - context.now; grace > 0) {
      context.enqueue(pod.key, grace);
      return false;
    }
    if (std::exchange(worker.has_failed_to_mount, true)) return false;
    context.trace.add(KubernetesEvent{"Warning", "FailedMount", pod.key, failure->message});
    context.trace.add(NoticeRecord{Reason("Mount.Waits")
                                       .with("pod", pod.name())
                                       .with("node", pod.node_name)
                                       .with("cause", failure->cause),
                                   pod.key});
    return false;
  }

  static void start(const ControllerContext& context, const Pod& pod, PodWorker& worker) {
    worker.starts_at = context.now;
    worker.has_started_here = true;
    for (const ReasonCode caveat : pod.spec->kubelet_caveats) {
      const Reason warning(caveat);
      if (!warning.is("NotModelled.Probes") || !states_readiness(pod))
        context.warnings.add(pod.title(), warning);
    }
    if (const auto unready = unreadiness_of(context, pod, 0)) {
      worker.is_held_unready = true;
      report_running(
          context, pod, unready->condition,
          Reason("Readiness.RunningUnready").with("node", pod.node_name).with("why", unready->why));
    } else {
      report_running(context, pod, {kReady, kTrue},
                     Reason("Kubelet.PodRunning").with("node", pod.node_name));
    }
  }

  // Whether it changed the pod. One that someone else has marked as not ready stays so.
  static bool update_readiness(const ControllerContext& context, const Pod& pod,
                               PodWorker& worker) {
    const auto age =
        worker.has_started_here ? std::optional(context.now - worker.starts_at) : std::nullopt;
    const auto unready =
        pod.phase == PodPhase::Running ? unreadiness_of(context, pod, age) : std::nullopt;
    const bool was_held = std::exchange(worker.is_held_unready, unready.has_value());
    const bool is_back = std::exchange(worker.lost_contact, false);
    if (unready) {
      require_full_engine();
      if (!pod.spec->readiness_gates.empty()) context.state.get<HeldPods>().gated.insert(pod.key);
      if (unready->ends_in) context.enqueue(pod.key, *unready->ends_in);
      if (!is_ready(context, pod)) return false;
      report_running(context, pod, unready->condition,
                     Reason("Readiness.Lost").with("why", unready->why));
      return true;
    }
    if (!was_held && !is_back) return false;
    // A patch that opens a gate replaces all of the pod's conditions.
    if (is_ready(context, pod) && (!was_held || find_condition(pod.conditions, kReady)))
      return false;
    report_running(context, pod, {kReady, kTrue},
                   was_held ? Reason("Readiness.Gained")
                            : Reason("Kubelet.NodeBack").with("node", pod.node_name));
    return true;
  }

  static void report_running(const ControllerContext& context, const Pod& pod,
                             const Condition& ready, const Reason& why) {
    change_pod(context, pod, why, [&](Pod& stored) {
      stored.phase = PodPhase::Running;
      if (!stored.start_time) stored.start_time = context.api.wall_clock(context.now);
      set_condition(stored.conditions, ready);
    });
  }

  // Whether it changed the pod.
  static bool resize(const ControllerContext& context, const PodRef& pod, KubeletNode& node,
                     PodWorker& worker) {
    const auto refusal = refusal_to_resize(*pod, *worker.allocated, node.admitted);
    const Condition* pending = find_condition(pod->conditions, Symbol("PodResizePending"));
    if (refusal && pending && pending->reason == refusal->reason) return false;
    Reason why("Kubelet.Resized");
    if (refusal) {
      const bool is_deferred = refusal->reason == "Deferred";
      why = (is_deferred ? Reason("Kubelet.ResizeDeferred") : Reason("Kubelet.ResizeInfeasible"))
                .with("message", refusal->message);
    }
    context.api.patch(context.because(why), *pod,
                      resize_status(*pod, *(refusal ? worker.allocated : pod)->spec, refusal));
    const PodRef stored = context.objects().find<Pod>(pod->key);
    if (refusal) return stored != pod;
    worker.wants_resize = false;
    node.allocate(worker, stored);
    for (const Uid other : node.workers) enqueue_if_resizing(context, other);
    return stored != pod;
  }

  static void finish_when_due(const ControllerContext& context, const Pod& pod, Millis age) {
    if (const auto deadline = pod.spec->active_deadline) {
      if (age >= *deadline) {
        end_pod(context, pod, PodPhase::Failed, Reason("Kubelet.DeadlinePassed"),
                {Symbol("DeadlineExceeded"),
                 "Pod was active on the node longer than the specified deadline"});
        return;
      }
      context.enqueue_deadline(pod.key, *deadline - age);
    }
    const PodScript& script = pod.script;
    if (!script.run_time) return;
    if (pod.spec->containers_have_restart_rules)
      context.warnings.add(pod.title(), Reason("Kubelet.RestartRulesNotModelled"));
    if (pod.spec->restart_policy == RestartPolicy::Always) {
      context.warnings.add(pod.title(), Reason("Kubelet.NeverFinishes"));
    } else if (age < *script.run_time) {
      context.enqueue(pod.key, *script.run_time - age);
    } else if (script.exit_code == 0) {
      end_pod(context, pod, PodPhase::Succeeded,
              Reason("Kubelet.PodSucceeded").with("duration", format_duration(age)));
    } else {
      if (pod.spec->restart_policy == RestartPolicy::OnFailure) {
        context.warnings.add(pod.title(), Reason("Kubelet.RestartsNotModelled"));
      }
      end_pod(context, pod, PodPhase::Failed,
              Reason("Kubelet.PodFailed").with("code", script.exit_code));
    }
  }

  // Containers take their whole grace period; a pod that has none running goes at once.
  static void stop(const ControllerContext& context, const PodRef& pod, const PodWorker& worker) {
    const bool has_started = pod->phase != PodPhase::Pending;
    const Reason why =
        has_started ? Reason("Kubelet.GracePeriodOver") : Reason("Kubelet.NotStarted");
    if (has_started && context.now < *worker.stops_at) {
      context.enqueue(pod->key, *worker.stops_at - context.now);
    } else if (pod->has_finalizers) {
      end_pod(context, *pod, PodPhase::Failed, why);
    } else {
      context.api.erase(context.because(why), *pod);
    }
  }
};

}  // namespace

std::vector<PodRef> pods_of_kubelet(const ControllerContext& context, Symbol node) {
  std::vector<PodRef> pods;
  for (const Uid uid : kubelet_of(context, node).workers)
    pods.push_back(workers_of(context).at(uid).latest);
  return pods;
}

void kill_pod(const ControllerContext& context, const Pod& pod, const Reason& why,
              const KubeletRefusal& cause, std::string disruption) {
  require_full_engine();
  context.trace.add(KubernetesEvent{"Warning", cause.reason.view(), pod.key, cause.message});
  mark_disrupted(context, pod, Symbol("TerminationByKubelet"), std::move(disruption));
  end_pod(context, *context.objects().find<Pod>(pod.key), PodPhase::Failed, why, cause);
}

const Controller& kubelet() {
  static const Kubelet controller;
  return controller;
}

}  // namespace schedscope
