#pragma once

#include "api/affinity_term.h"
#include "api/host_port.h"
#include "api/node.h"
#include "api/node_selector.h"
#include "api/pod_request.h"
#include "api/pod_volume.h"
#include "api/spread_constraint.h"
#include "base/reason.h"

namespace schedscope {

inline const Symbol kDefaultScheduler{"default-scheduler"};
inline const Symbol kPodScheduled{"PodScheduled"};
inline const Symbol kDisruptionTarget{"DisruptionTarget"};
inline const Symbol kPreemptionByScheduler{"PreemptionByScheduler"};

struct Container {
  enum class Role : std::uint8_t { Regular, Sidecar, Init };

  Symbol name;
  Role role = Role::Regular;
  Symbol image;  // With ":latest" where the manifest gives no tag.
  ResourceList requests;
  ResourceList limits;

  bool has_same_size_as(const Container& other) const {
    return requests == other.requests && limits == other.limits;
  }
};

struct PodResourceClaim {
  Symbol name;
  std::string claim_name;
  std::string template_name;
};

enum class RestartPolicy : std::uint8_t { Always, OnFailure, Never };

enum class QosClass : std::uint8_t { BestEffort, Burstable, Guaranteed };

// What scheduling reads of a spec, with all that can be worked out once. It is Kubernetes'
// PodInfo, and replicas share one.
struct PodSpec {
  std::vector<Container> containers;  // Init containers and sidecars in order, then the rest.
  ResourceList pod_level_requests;
  ResourceList pod_level_limits;
  ResourceList overhead;
  PodRequest request;
  std::vector<HostPort> host_ports;

  Symbol scheduler_name;
  Symbol initial_node;
  std::int32_t priority = 0;
  bool may_preempt = true;
  std::int64_t grace_period_seconds = 30;
  RestartPolicy restart_policy = RestartPolicy::Always;
  std::optional<Millis> active_deadline;
  std::vector<Symbol> gates;
  std::vector<Symbol> readiness_gates;
  Symbol pod_group;  // The key of the PodGroup that it names, if any: "namespace/name".
  // Warnings for when it starts: what a real kubelet would look at, and the model does not.
  std::vector<ReasonCode> kubelet_caveats;
  bool containers_have_restart_rules = false;

  Labels node_selector;
  NodeAffinityRules node_affinity;
  std::vector<Toleration> tolerations;
  std::vector<AffinityTerm> affinity_terms;
  Symbol affinity_id;  // Equal for equal lists of terms.
  std::vector<SpreadConstraint> spread;
  // Equal where the node selector and required node affinity are; set only for a pod that has any.
  Symbol node_rules_id;
  std::vector<Symbol> required_features;  // What its node must declare, sorted.

  std::vector<PodVolume> volumes;
  // What ImageLocality looks for: each container's image and then, where the release counts them,
  // those of image volumes.
  std::vector<Symbol> images;
  std::vector<PodResourceClaim> resource_claims;

  std::string source;  // As JSON, after defaulting and admission.

  bool restricts_nodes() const { return !node_selector.empty() || node_affinity.required; }
  // The node selector and the required node affinity.
  bool accepts(const Node& node) const;
  bool has_same_sizes_as(const PodSpec& other) const;
  bool has_pod_level_resources() const {
    return !pod_level_requests.empty() || !pod_level_limits.empty();
  }
  Container as_one_container() const {
    return {.requests = pod_level_requests, .limits = pod_level_limits};
  }
  QosClass qos_class() const;
};

enum class PodPhase : std::uint8_t { Pending, Running, Succeeded, Failed, Unknown };
std::string_view name_of(PodPhase phase);

// How a pod behaves once it runs. Few pods say, so it is kept apart.
struct PodConduct {
  std::optional<Millis> ready_after;
  bool is_never_ready = false;
  ResourceList use;  // What it really uses, whatever it requests.
};

// What a pod's annotations tell the controllers.
struct PodScript {
  std::optional<Millis> run_time;
  std::int32_t exit_code = 0;
  std::int32_t deletion_cost = 0;
  std::shared_ptr<const PodConduct> conduct;
};

struct Pod : Object {
  static inline const Symbol kKind{"Pod"};

  std::shared_ptr<const PodSpec> spec;
  Symbol node_name;
  PodScript script;

  PodPhase phase = PodPhase::Pending;
  Symbol status_reason;
  std::string status_message;
  Symbol nominated_node;
  std::optional<UnixSeconds> start_time;
  std::vector<Condition> conditions;
  // By the name in spec.resourceClaims: the claim made from its template, or "" if none is needed.
  std::vector<std::pair<Symbol, std::string>> generated_claims;
  Symbol extended_claim;  // The claim that the scheduler made for its extended resources.
  // Set where its status states resources, which may lag behind a resize.
  std::shared_ptr<const PodRequest> request_with_status;

  // What it takes now. That is `spec->request`, except while a resize is under way.
  const PodRequest& request() const {
    return request_with_status ? *request_with_status : spec->request;
  }
  bool takes_same_room_as(const Pod& other) const {
    return spec == other.spec && request_with_status == other.request_with_status;
  }
  std::int32_t priority() const { return spec->priority; }
  bool is_assigned() const { return !node_name.empty(); }
  bool is_finished() const { return phase == PodPhase::Succeeded || phase == PodPhase::Failed; }
  bool is_being_preempted() const;
};

using PodRef = std::shared_ptr<const Pod>;

}  // namespace schedscope
