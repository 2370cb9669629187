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

// An unfinished pod that is bound to the node.
struct Resident {
  PodRef latest;
  PodRef held;  // Once admitted: the pod at the size that it has been given.
  Millis starts_at = 0;
  std::optional<Millis> stops_at;
  bool wants_resize = false;
  bool lost_contact = false;  // It was ready until its node failed.
};

struct KubeletNode {
  NodeInfo admitted;
  std::vector<Uid> residents;  // Oldest first.

  void hold(Resident& resident, const PodRef& pod) {
    if (resident.held) admitted.remove_pod(*resident.held);
    resident.held = pod;
    if (pod) admitted.add_pod(pod);
  }
};

struct Kubelets {
  std::unordered_map<Symbol, KubeletNode> nodes;
  // Not by node: pods of an age share a page, which seldom changes once they run.
  PagedMap<Uid, Resident> residents;
};

KubeletNode& kubelet_of(const ControllerContext& context, Symbol node) {
  return context.memory.get<Kubelets>().nodes[node];
}

PagedMap<Uid, Resident>& residents_of(const ControllerContext& context) {
  return context.memory.get<Kubelets>().residents;
}

void wake_resizing(const ControllerContext& context, Uid pod) {
  const Resident& resident = residents_of(context).at(pod);
  if (resident.wants_resize) context.wake(resident.latest->key);
}

bool has_same_sizes(const PodSpec& a, const PodSpec& b) {
  return std::ranges::equal(a.containers, b.containers, [](const Container& x, const Container& y) {
    return x.requests == y.requests && x.limits == y.limits;
  });
}

// A pod that a real kubelet has tried to start, and could not, stays as the dump shows it.
bool awaits_start(const Pod& pod) {
  return pod.phase == PodPhase::Pending &&
         !(pod.start_time && find_condition(pod.conditions, kReady));
}

void end_pod(const ControllerContext& context, const Pod& pod, PodPhase phase, std::string why,
             const KubeletRefusal& cause = {}) {
  change_pod(context, pod, std::move(why), [&](Pod& stored) {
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
      note_resident(context, change, node);
    } else if (std::erase(node.residents, pod->uid) > 0) {
      node.hold(residents_of(context)[pod->uid], nullptr);
      residents_of(context).erase(pod->uid);
      context.wake(pod->key, 0);  // Replaces any timer, which would keep the step waiting.
      for (const PodRef& other : node.admitted.pods) wake_resizing(context, other->uid);
    }
    if (change.after && pod->is_finished() && pod->is_terminating()) context.wake(pod->key);
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const PodRef pod = context.objects().find<Pod>(key);
    if (!pod || !pod->is_assigned()) return;
    KubeletNode& node = kubelet_of(context, pod->node_name);
    // Nothing is heard from a node that is missing or unreachable, so its pods stay as they are.
    if (!node.admitted.node || readiness_of(*node.admitted.node) == "Unknown") return;
    if (pod->is_finished()) {
      if (pod->is_terminating() && !pod->grace_is_over)
        context.api.remove(context.because("its containers have stopped"), *pod, 0);
      return;
    }
    Resident& resident = residents_of(context)[pod->uid];
    if (pod->is_terminating()) {
      stop(context, pod, resident);
    } else if (readiness_of(*node.admitted.node) == kTrue &&
               (resident.held || admit(context, pod, node, resident))) {
      run(context, pod, node, resident);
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
    for (const Uid pod : node.residents) {
      Resident& resident = residents_of(context)[pod];
      if (readiness_of(*after) == "Unknown" && is_ready(context, *resident.latest))
        resident.lost_contact = true;
      context.wake(resident.latest->key);
    }
  }

  static void note_resident(const ControllerContext& context, const Change& change,
                            KubeletNode& node) {
    const PodRef pod = as<Pod>(change.after);
    Resident& resident = residents_of(context)[pod->uid];
    const PodRef previous = std::exchange(resident.latest, pod);
    const bool is_new = !previous;
    if (is_new) insert_in_order(node.residents, pod->uid);
    const bool was_there_already =
        !change.before && (context.now == 0 || pod->phase != PodPhase::Pending);
    if (is_new) resident.starts_at = context.now + (was_there_already ? 0 : kStartUpTime);
    // A kubelet does not judge again what it has taken on.
    if (!change.before && (pod->phase != PodPhase::Pending || !pod->given_uid.empty()))
      node.hold(resident, pod);
    // So that the older version of the pod can be freed.
    if (resident.held && resident.held->takes_same_room_as(*pod))
      std::ranges::replace(node.admitted.pods, std::exchange(resident.held, pod), pod);
    if (previous && previous->spec != pod->spec && !has_same_sizes(*previous->spec, *pod->spec))
      resident.wants_resize = true;

    if (pod->is_terminating()) {
      std::int64_t seconds = *pod->deletion_deadline - context.api.wall_clock(context.now);
      if (is_new) seconds = std::min(seconds, pod->spec->grace_period_seconds);
      resident.stops_at =
          earlier(resident.stops_at, context.now + std::max<std::int64_t>(seconds, 0) * kSecond);
    }
    context.wake(pod->key, is_new && !was_there_already ? 1 : 0);
  }

  static bool admit(const ControllerContext& context, const PodRef& pod, KubeletNode& node,
                    Resident& resident) {
    const auto refusal = refusal_to_run(*pod, node.admitted);
    if (!refusal) {
      node.hold(resident, pod);
      return true;
    }
    if (pod->priority() >= kLowestCriticalPriority && refusal->reason.view().starts_with("OutOf")) {
      context.warnings.add(
          pod->title(),
          "a real kubelet would evict other pods to admit this critical one; that is not modelled");
    }
    context.trace.add(
        KubernetesEvent{"Warning", refusal->reason.view(), pod->key, refusal->message});
    end_pod(context, *pod, PodPhase::Failed,
            cat(pod->node_name, " refuses it (", refusal->reason, "): ", refusal->message),
            {refusal->reason, cat("Pod was rejected: ", refusal->message)});
    return false;
  }

  // Does one thing at a time: each change to the pod brings another look.
  static void run(const ControllerContext& context, const PodRef& pod, KubeletNode& node,
                  Resident& resident) {
    if (resident.wants_resize && resize(context, pod, node, resident)) return;
    if (awaits_start(*pod)) {
      if (context.now < resident.starts_at) {
        context.wake(pod->key, resident.starts_at - context.now);
        return;
      }
      resident.starts_at = context.now;
      for (const ReasonCode caveat : pod->spec->kubelet_caveats)
        context.warnings.add(pod->title(), Reason(caveat));
      make_ready(context, *pod, cat("it is running on ", pod->node_name));
    } else if (std::exchange(resident.lost_contact, false) && !is_ready(context, *pod)) {
      make_ready(context, *pod, cat(pod->node_name, " is back, and the pod is ready again"));
    } else if (pod->phase == PodPhase::Running) {
      finish_when_due(context, *pod, context.now - resident.starts_at);
    }
  }

  static void make_ready(const ControllerContext& context, const Pod& pod, std::string why) {
    change_pod(context, pod, std::move(why), [&](Pod& stored) {
      stored.phase = PodPhase::Running;
      if (!stored.start_time) stored.start_time = context.api.wall_clock(context.now);
      set_condition(stored.conditions, {kReady, kTrue});
    });
  }

  // Whether it changed the pod.
  static bool resize(const ControllerContext& context, const PodRef& pod, KubeletNode& node,
                     Resident& resident) {
    const auto refusal = refusal_to_resize(*pod, *resident.held, node.admitted);
    const Condition* pending = find_condition(pod->conditions, Symbol("PodResizePending"));
    if (refusal && pending && pending->reason == refusal->reason) return false;
    const std::string why =
        refusal ? cat("its resize is ", lower_case(refusal->reason.view()), ": ", refusal->message)
                : "its resize is done";
    context.api.patch(context.because(why), *pod,
                      resize_status(*pod, *(refusal ? resident.held : pod)->spec, refusal));
    const PodRef stored = context.objects().find<Pod>(pod->key);
    if (refusal) return stored != pod;
    resident.wants_resize = false;
    node.hold(resident, stored);
    for (const Uid other : node.residents) wake_resizing(context, other);
    return stored != pod;
  }

  static void finish_when_due(const ControllerContext& context, const Pod& pod, Millis age) {
    if (const auto deadline = pod.spec->active_deadline) {
      if (age >= *deadline) {
        end_pod(context, pod, PodPhase::Failed, "it has run past its activeDeadlineSeconds",
                {Symbol("DeadlineExceeded"),
                 "Pod was active on the node longer than the specified deadline"});
        return;
      }
      context.remind(pod.key, *deadline - age);
    }
    const PodScript& script = pod.script;
    if (!script.run_time) return;
    if (pod.spec->restart_policy == RestartPolicy::Always) {
      context.warnings.add(
          pod.title(),
          "with restartPolicy Always a pod never finishes, whatever its run time; set Never");
    } else if (age < *script.run_time) {
      context.wake(pod.key, *script.run_time - age);
    } else if (script.exit_code == 0) {
      end_pod(context, pod, PodPhase::Succeeded,
              cat("it has finished after ", format_duration(age)));
    } else {
      if (pod.spec->restart_policy == RestartPolicy::OnFailure) {
        context.warnings.add(pod.title(),
                             "container restarts are not modelled, so the pod fails as if its "
                             "restartPolicy were Never");
      }
      end_pod(context, pod, PodPhase::Failed,
              cat("it has failed with exit code ", script.exit_code));
    }
  }

  // Containers take their whole grace period; a pod that has none running goes at once.
  static void stop(const ControllerContext& context, const PodRef& pod, const Resident& resident) {
    const bool has_started = pod->phase != PodPhase::Pending;
    const char* why = has_started ? "its grace period is over" : "it had not started";
    if (has_started && context.now < *resident.stops_at) {
      context.wake(pod->key, *resident.stops_at - context.now);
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
