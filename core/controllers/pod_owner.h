#pragma once

#include "api/workloads.h"
#include "controllers/ownership.h"

namespace schedscope {

enum class Creation : std::uint8_t { Made, OverQuota, Failed };

// An owner makes pods in batches of 1, 2, 4 and so on, and stops after a batch with a refusal.
class SlowStart {
 public:
  // Call it for each pod in turn.
  bool goes_on_after(Creation creation);

 private:
  std::uint64_t tried_ = 0;
  bool was_refused_ = false;
};

// What the controllers of ReplicaSets, StatefulSets, DaemonSets and Jobs share: adopting and
// releasing pods, and making them in spite of refusals.
class PodOwner : public Controller {
 public:
  explicit PodOwner(Symbol kind) : Controller("workloads", kind.view()), kind_(kind) {}

  void observe(const ControllerContext& context, const Change& change) const override;
  void sync(const ControllerContext& context, const std::string& key) const final;

 protected:
  // `owned` is as it was before the call: it hears of changes afterwards.
  virtual void manage(const ControllerContext& context, const Workload& owner,
                      OwnedPods& owned) const = 0;
  // Whether it is the owner's to keep, or to adopt.
  virtual bool selects(const Workload& owner, const Pod& pod) const {
    return owner.selector.matches(pod.labels);
  }

  // If the pod is not made, the owner is enqueued again once the cause may be gone.
  Creation create_pod(const ControllerContext& context, const Workload& owner,
                      std::string_view manifest, const Reason& why) const;
  // The API server's words, if `create_pod` has just been refused and they are known.
  std::string_view last_refusal(const ControllerContext& context, const Workload& owner) const;

 private:
  void observe_pod(const ControllerContext& context, const Change& change) const;
  bool is_bound_and_still_selected(const ControllerContext& context, const Pod& before,
                                   const Pod& after) const;
  void retry_if_cause_is_gone(const ControllerContext& context, const Change& change) const;
  bool claim_pods(const ControllerContext& context, const Workload& owner,
                  const OwnedPods& owned) const;

  Symbol kind_;
};

// The most pods that one sync makes or deletes.
inline constexpr std::int64_t kBurstReplicas = 500;

// A controller waits longer the more pods or nodes it has, so that one sync takes in many changes.
inline Millis delay_for(std::size_t objects) { return static_cast<Millis>(objects / 100); }

// Why an owner makes or deletes a pod.
Reason wants_replicas(const Workload& owner);
Reason rolls_out(const Workload& owner);
Reason replaces_ended_pod(const Workload& owner);

// The event for something that the API server has refused an owner. `what` is for a StatefulSet,
// which names it: "Pod web-0".
void report_failed_create(const ControllerContext& context, const Workload& owner,
                          std::string_view what, std::string_view error);

inline const Symbol kReplicaFailure{"ReplicaFailure"};

// A pod made from the owner's template, with a generateName.
Json pod_from_template(const Workload& owner);

template <class T>
void report_status(const ControllerContext& context, const T& object, ReportedStatus status) {
  if (object.reported == status) return;
  auto reported = std::make_shared<T>(object);
  reported->reported = std::move(status);
  context.api.replace_status(std::move(reported));
}

}  // namespace schedscope
