// Stands in for the kubelet of every node. It runs no containers: it only changes each pod's status
// at the times that a real one would. Upstream: pkg/kubelet, above all its pod workers.

#include "controllers/kubelet.h"

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "api/policies.h"
#include "api/workloads.h"
#include "base/sort.h"
#include "controllers/kubelet_admission.h"
#include "controllers/pod_actions.h"

namespace schedscope {
namespace {

constexpr Millis kStartUpTime = 500;

// What the kubelet knows of an unfinished pod that is bound to its node.
struct PodWorker {
  PodRef latest;
  PodRef allocated;  // Once admitted: the pod at the size that it has been given.
  Millis starts_at = 0;
  std::optional<Millis> stops_at;
  bool wants_resize = false;
  bool lost_contact = false;  // It was ready until its node failed.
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

 private:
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
    const auto refusal = refusal_to_run(*pod, node.admitted);
    if (!refusal) {
      node.allocate(worker, pod);
      return true;
    }
    if (pod->priority() >= kLowestCriticalPriority && refusal->reason.view().starts_with("OutOf")) {
      context.warnings.add(pod->title(), Reason("Kubelet.CriticalPodNotModelled"));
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

  // Does one thing at a time: each change to the pod brings another sync.
  static void run(const ControllerContext& context, const PodRef& pod, KubeletNode& node,
                  PodWorker& worker) {
    if (worker.wants_resize && resize(context, pod, node, worker)) return;
    if (awaits_start(*pod)) {
      if (context.now < worker.starts_at) {
        context.enqueue(pod->key, worker.starts_at - context.now);
        return;
      }
      worker.starts_at = context.now;
      for (const ReasonCode caveat : pod->spec->kubelet_caveats)
        context.warnings.add(pod->title(), Reason(caveat));
      make_ready(context, *pod, Reason("Kubelet.PodRunning").with("node", pod->node_name));
    } else if (std::exchange(worker.lost_contact, false) && !is_ready(context, *pod)) {
      make_ready(context, *pod, Reason("Kubelet.NodeBack").with("node", pod->node_name));
    } else if (pod->phase == PodPhase::Running) {
      finish_when_due(context, *pod, context.now - worker.starts_at);
    }
  }

  static void make_ready(const ControllerContext& context, const Pod& pod, const Reason& why) {
    change_pod(context, pod, why, [&](Pod& stored) {
      stored.phase = PodPhase::Running;
      if (!stored.start_time) stored.start_time = context.api.wall_clock(context.now);
      set_condition(stored.conditions, {kReady, kTrue});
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

const Controller& kubelet() {
  static const Kubelet controller;
  return controller;
}

}  // namespace schedscope
