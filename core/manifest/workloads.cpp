#include "base/parts.h"
#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/pod_template.h"
#include "manifest/selectors.h"
#include "manifest/storage.h"

namespace schedscope {
namespace {

void check_pod_count(const Field& field, std::int32_t count) {
  if (count <= kMostReplicas) return;
  field.fail(Reason("Workload.TooManyPods").with("pods", count).with("limit", kMostReplicas));
}

// For pods that are meant to run for ever. `workload.selector` must be set.
PodSpec decode_replicas(const Field& spec, Workload& workload) {
  workload.replicas = spec["replicas"].int32(1, 0);
  check_pod_count(spec["replicas"], workload.replicas);
  workload.min_ready = spec["minReadySeconds"].int32(0, 0) * kSecond;
  if (workload.selector.requirements().empty()) {
    spec["selector"].fail("Workload.EmptySelector");
  }
  PodSpec pod = decode_pod_template(spec, workload);
  if (pod.restart_policy != RestartPolicy::Always) {
    spec["template"]["spec"]["restartPolicy"].refuse(
        Reason("Workload.MustRestart").with("kind", workload.kind));
  }
  return pod;
}

PodSpec decode_workload(const Field& root, std::string_view spec_fields, Workload& workload) {
  const Field spec = root.only(kUsualFields)["spec"].required().only(spec_fields);
  workload.selector = decode_selector(spec["selector"]);
  return decode_replicas(spec, workload);
}

// Absent if the strategy's type is `other_type`.
std::optional<RolloutLimits> decode_rollout(const Field& strategy, std::string_view other_type,
                                            const RolloutLimits& usual) {
  strategy.only("type rollingUpdate");
  if (strategy["type"].choice({"RollingUpdate", other_type}) == 1) return std::nullopt;
  const Field rolling = strategy["rollingUpdate"].only("maxSurge maxUnavailable");
  const RolloutLimits limits{decode_share(rolling["maxSurge"], usual.max_surge),
                             decode_share(rolling["maxUnavailable"], usual.max_unavailable)};
  if (limits.max_surge.amount == 0 && limits.max_unavailable.amount == 0) {
    rolling["maxUnavailable"].refuse("Rollout.NoProgress");
  }
  if (other_type == "OnDelete" && limits.max_surge.is_percentage && limits.max_surge.amount > 100)
    rolling["maxSurge"].refuse("Rollout.Over100Percent");
  if (limits.max_unavailable.is_percentage && limits.max_unavailable.amount > 100) {
    rolling["maxUnavailable"].refuse("Rollout.Over100Percent");
  }
  return limits;
}

std::optional<Millis> decode_seconds(const Field& field) {
  if (!field) return std::nullopt;
  if (field.integer() < 0) field.fail("Field.NegativeSeconds");
  return std::min<std::int64_t>(field.integer(), INT32_MAX) * kSecond;
}

Job::Stated decode_job_status(const Field& status) {
  Job::Stated stated{status["succeeded"].int32(0, 0), status["failed"].int32(0, 0)};
  for (const std::string_view range : split(status["completedIndexes"].text(), ",")) {
    const auto ends = split(range, "-");
    const auto first = parse_integer(ends.front());
    const auto last = parse_integer(ends.back());
    if (!first || !last || *last > kMostReplicas) continue;
    for (auto index = *first;
         index <= *last && std::ssize(stated.completed_indexes) < kMostReplicas; ++index) {
      stated.completed_indexes.push_back(static_cast<std::int32_t>(index));
    }
  }
  for (const Condition& condition : decode_conditions(status["conditions"])) {
    const bool is_final = condition.type == "Complete" || condition.type == "Failed";
    if (is_final && condition.status == kTrue) stated.outcome = condition;
  }
  return stated;
}

}  // namespace

void decode(const Field& root, Service& service) {
  const Field name = root["metadata"]["name"];
  check_dns_label(service.name(), name);
  if (service.name().front() <= '9' && !root.behaviour().service_name_may_start_with_digit)
    name.refuse("Service.NameStartsWithDigit");
  service.selector = decode_labels(root.only(kUsualFields)["spec"]["selector"]);
}

void decode(const Field& root, Deployment& deployment) {
  decode_workload(root,
                  "replicas selector template strategy minReadySeconds revisionHistoryLimit paused "
                  "progressDeadlineSeconds",
                  deployment);
  const Field spec = root["spec"];
  deployment.rolling = decode_rollout(spec["strategy"], "Recreate", {{25, true}, {25, true}});
  if (const Field rolling = spec["strategy"]["rollingUpdate"]; rolling && !deployment.rolling) {
    rolling.refuse("Deployment.RollingUpdateWithRecreate");
  }
  if (const std::int32_t deadline = spec["progressDeadlineSeconds"].int32(600);
      deadline * kSecond <= deployment.min_ready) {
    spec["progressDeadlineSeconds"].refuse(
        Reason("Deployment.DeadlineTooShort").with("deadline", deadline));
  }
  deployment.progress_deadline = spec["progressDeadlineSeconds"].int32(600) * kSecond;
  for (const Field& condition : root["status"]["conditions"].items()) {
    if (condition["type"].text() == "Progressing")
      deployment.stated_progress = condition["reason"].symbol();
  }
  deployment.paused = spec["paused"].flag();
  deployment.history_limit = spec["revisionHistoryLimit"].int32(10, 0);
}

void decode(const Field& root, ReplicaSet& replica_set) {
  decode_workload(root, "replicas selector template minReadySeconds", replica_set);
}

void decode(const Field& root, ReplicationController& controller) {
  const Field spec =
      root.only(kUsualFields)["spec"].required().only("replicas selector template minReadySeconds");
  controller.selector = Selector(equality_requirements(decode_labels(spec["selector"])));
  decode_replicas(spec, controller);
}

void decode(const Field& root, StatefulSet& set) {
  decode_workload(root,
                  "replicas selector template volumeClaimTemplates serviceName podManagementPolicy "
                  "updateStrategy revisionHistoryLimit minReadySeconds ordinals "
                  "persistentVolumeClaimRetentionPolicy",
                  set);
  const Field spec = root["spec"];
  set.ordered = spec["podManagementPolicy"].choice({"OrderedReady", "Parallel"}) == 0;
  set.first_ordinal = spec["ordinals"].only("start")["start"].int32(0, 0);
  const Field strategy = spec["updateStrategy"].only("type rollingUpdate");
  if (strategy["type"].choice({"RollingUpdate", "OnDelete"}) == 0) {
    // maxUnavailable is behind a gate that is off, so the API server drops it.
    set.partition =
        strategy["rollingUpdate"].only("partition maxUnavailable")["partition"].int32(0, 0);
    if (const Field limit = strategy["rollingUpdate"]["maxUnavailable"];
        limit && root.document().from_cluster)
      limit.warn("StatefulSet.MaxUnavailableIgnored");
    set.lacks_partition = !strategy["type"].text().empty() && !strategy["rollingUpdate"];
  }
  for (const Field& claim : spec["volumeClaimTemplates"].items()) {
    const Field name = claim.only(kUsualFields)["metadata"]["name"];
    decode_labels(claim["metadata"]["labels"]);
    if (spec.behaviour().server_checks_stateful_sets) {
      check_dns_label(name.required().text(), name);
      PersistentVolumeClaim checked;
      decode_claim_spec(claim["spec"], checked);
    }
    set.claim_templates.emplace_back(name.text());
  }
  const Field retention =
      spec["persistentVolumeClaimRetentionPolicy"].only("whenDeleted whenScaled");
  set.claims_go_with_set = retention["whenDeleted"].choice({"Retain", "Delete"}) == 1;
  set.claims_go_when_scaled = retention["whenScaled"].choice({"Retain", "Delete"}) == 1;
  set.stated_revision = root["status"]["updateRevision"].symbol();
  set.stated_current_revision = root["status"]["currentRevision"].symbol();
}

void decode(const Field& root, DaemonSet& set) {
  require_full_engine();
  set.pod = std::make_shared<const PodSpec>(decode_workload(
      root, "selector template updateStrategy minReadySeconds revisionHistoryLimit", set));
  const Field spec = root["spec"];
  set.host_network = spec["template"]["spec"]["hostNetwork"].flag();
  set.states_no_updated_pod = root["status"]["currentNumberScheduled"].int32(0, 0) > 0 &&
                              root["status"]["updatedNumberScheduled"].int32(0, 0) == 0;
  set.rolling = decode_rollout(spec["updateStrategy"], "OnDelete", {{0}, {1}});
  if (set.rolling && set.rolling->max_surge.amount > 0 && set.rolling->max_unavailable.amount > 0) {
    spec["updateStrategy"]["rollingUpdate"]["maxSurge"].refuse("DaemonSet.SurgeWithUnavailable");
  }
}

void decode(const Field& root, Job& job) {
  require_full_engine();
  const Field spec = root.only(kUsualFields)["spec"].required().only(
      "parallelism completions backoffLimit suspend template selector manualSelector "
      "completionMode activeDeadlineSeconds ttlSecondsAfterFinished podReplacementPolicy managedBy "
      "podFailurePolicy successPolicy backoffLimitPerIndex maxFailedIndexes");
  job.replicas = spec["parallelism"].int32(1, 0);
  if (spec["completions"] || !spec["parallelism"])
    job.completions = spec["completions"].int32(1, 0);
  // Finished pods stay, so every completion takes up a place.
  check_pod_count(spec[job.completions ? "completions" : "parallelism"],
                  job.completions.value_or(job.replicas));
  job.selector = decode_selector(spec["selector"]);
  if (spec["selector"] && !spec["manualSelector"].flag() && !root.document().from_cluster) {
    Labels generated;
    generated.set(Symbol("job-name"), Symbol(job.name()));
    generated.set(Symbol("batch.kubernetes.io/job-name"), Symbol(job.name()));
    if (!job.selector.matches(generated)) {
      spec["selector"].fail("Job.SelectorIsGenerated");
    }
    job.selector = Selector();
  }
  if (decode_pod_template(spec, job).restart_policy == RestartPolicy::Always) {
    spec["template"]["spec"]["restartPolicy"].refuse("Job.CannotFinish");
  }
  job.backoff_limit = spec["backoffLimit"].int32(6, 0);
  job.suspended = spec["suspend"].flag();
  job.indexed = spec["completionMode"].choice({"NonIndexed", "Indexed"}) == 1;
  if (job.indexed && !job.completions) spec["completions"].fail("Job.IndexedWithoutCompletions");
  if (job.indexed && *job.completions > 0) {
    // It is the last pod's host name.
    check_dns_label(cat(job.name(), '-', *job.completions - 1), root["metadata"]["name"]);
  }
  job.replaces_terminating_pods =
      spec["podReplacementPolicy"].choice({"TerminatingOrFailed", "Failed"}) == 0;
  job.deadline = decode_seconds(spec["activeDeadlineSeconds"]);
  job.time_to_live = decode_seconds(spec["ttlSecondsAfterFinished"]);
  job.stated = decode_job_status(root["status"]);

  const Field manager = spec["managedBy"];
  job.is_managed_elsewhere = manager && manager.text() != "kubernetes.io/job-controller";
  if (job.is_managed_elsewhere) manager.warn("Job.ManagedElsewhere");
  for (const std::string_view policy :
       {"podFailurePolicy", "successPolicy", "backoffLimitPerIndex"}) {
    if (spec[policy]) spec[policy].warn("Job.PolicyIgnored");
  }
}

}  // namespace schedscope
