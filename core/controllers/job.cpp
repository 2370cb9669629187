// Runs a Job's pods until enough have succeeded or too many have failed, with a backoff after each
// failure. Upstream: pkg/controller/job, and pkg/controller/ttlafterfinished.

#include <nlohmann/json.hpp>

#include "base/parts.h"
#include "base/sort.h"
#include "controllers/pod_owner.h"
#include "controllers/workloads.h"

namespace schedscope {
namespace {

const Symbol kCompletionIndex{"batch.kubernetes.io/job-completion-index"};
const Symbol kJobUidLabel{"batch.kubernetes.io/controller-uid"};

// What a Job has been through. Pods may be deleted, so it cannot be counted afresh.
struct JobProgress {
  std::int64_t succeeded = 0;
  std::int64_t failed = 0;
  int failures_in_a_row = 0;
  Millis retry_at = 0;
  // Pods that have ended, or that the Job deleted through no fault of theirs.
  std::set<Uid> counted;

  // Indexes that are running or done, and the lowest that might be neither.
  std::set<std::int64_t> taken_indexes;
  std::int64_t lowest_free_index = 0;

  std::optional<Millis> started_at;
  std::optional<Condition> outcome;
  std::optional<Millis> ended_at;  // Once it has an outcome, and its last pod has stopped.
};

struct JobStates {
  std::map<Uid, JobProgress> jobs;
};

std::optional<std::int64_t> completion_index(const Pod& pod) {
  return parse_integer(pod.labels.find(kCompletionIndex).value_or(Symbol()).view());
}

void free_index(JobProgress& progress, const Pod& pod) {
  const auto index = completion_index(pod);
  if (index < 0) return;
  progress.taken_indexes.erase(*index);
  progress.lowest_free_index = std::min(progress.lowest_free_index, *index);
}

// A Job from a cluster has a past, told by its status and by the pods that remain.
JobProgress progress_so_far(const Job& job, const OwnedPods& owned) {
  JobProgress progress;
  progress.outcome = job.stated.outcome;
  if (progress.outcome) progress.ended_at = 0;
  progress.taken_indexes.insert(job.stated.completed_indexes.begin(),
                                job.stated.completed_indexes.end());
  for (const auto& [uid, member] : owned.members()) {
    const Pod& pod = *member.pod;
    if (!is_active(pod)) progress.counted.insert(uid);
    if (pod.phase == PodPhase::Succeeded) ++progress.succeeded;
    if (pod.phase == PodPhase::Failed) ++progress.failed;
    const auto index = completion_index(pod);
    if (index && (is_active(pod) || pod.phase == PodPhase::Succeeded))
      progress.taken_indexes.insert(*index);
  }
  progress.succeeded = std::max<std::int64_t>(progress.succeeded, job.stated.succeeded);
  progress.failed = std::max<std::int64_t>(progress.failed, job.stated.failed);
  return progress;
}

// A pod that someone else deletes, by preemption too, counts as a failure.
void count_ending(JobProgress& progress, const Pod& pod, Millis now) {
  if (progress.ended_at || !progress.counted.insert(pod.uid).second) return;
  if (pod.phase == PodPhase::Succeeded) {
    ++progress.succeeded;
    progress.failures_in_a_row = 0;
    progress.retry_at = 0;
    return;
  }
  ++progress.failed;
  progress.retry_at =
      now + std::min(10 * kMinute, (10 * kSecond) << std::min(progress.failures_in_a_row++, 6));
  free_index(progress, pod);
}

std::optional<Condition> outcome_of(const Job& job, const JobProgress& progress,
                                    const OwnedPods& owned, Millis now) {
  if (progress.failed > job.backoff_limit) {
    return Condition{Symbol("Failed"), kTrue, Symbol("BackoffLimitExceeded"),
                     "Job has reached the specified backoff limit"};
  }
  if (job.deadline && progress.started_at && now >= *progress.started_at + *job.deadline) {
    return Condition{Symbol("Failed"), kTrue, Symbol("DeadlineExceeded"),
                     "Job was active longer than specified deadline"};
  }
  if (progress.succeeded >= job.completions.value_or(1) && owned.active() == 0) {
    return Condition{Symbol("Complete"), kTrue, Symbol("CompletionsReached"),
                     "Reached expected number of succeeded pods"};
  }
  return std::nullopt;
}

std::int64_t pods_wanted(const Job& job, const JobProgress& progress, const OwnedPods& owned) {
  if (progress.outcome || job.suspended) return 0;
  if (job.completions)
    return std::clamp<std::int64_t>(*job.completions - progress.succeeded, 0, job.replicas);
  // With no count to reach, one success means that the work has run out.
  return progress.succeeded > 0 ? owned.active() : job.replicas;
}

Reason wants_running(const Job& job, std::int64_t pods) {
  return Reason("Job.WantsPods").with("name", job.name()).with("count", pods);
}

class JobController : public PodOwner {
 public:
  JobController() : PodOwner(Job::kKind) {}

  void observe(const ControllerContext& context, const Change& change) const override {
    PodOwner::observe(context, change);
    const Pod* after = change.new_as<Pod>();
    // One that has lost its owner is known by what it was.
    const Pod* pod = after && after->controller ? after : change.old_as<Pod>();
    if (!pod || !pod->controller || pod->controller->kind != Job::kKind) return;
    require_full_engine();
    const auto job = as<Job>(find_owner(context.objects(), *pod));
    auto& jobs = context.state.get<JobStates>().jobs;
    if (!job || !jobs.contains(job->uid)) return;
    if (after && !after->controller) {
      if (is_active(*pod)) free_index(jobs[job->uid], *pod);
      return;
    }
    const bool has_ended =
        !after || pod->is_finished() || (pod->is_terminating() && job->replaces_terminating_pods);
    if (has_ended) count_ending(jobs[job->uid], *pod, context.now);
  }

 private:
  // The selector that Kubernetes generates asks for the Job's uid. Pods that came with the input
  // may bear another, so only those that were made here are held to it.
  bool selects(const Workload& job, const Pod& pod) const override {
    if (!job.selector.is_absent()) return job.selector.matches(pod.labels);
    if (!pod.controller) return false;
    const bool was_made_here = job.given_uid.empty() && pod.controller->uid == job.uid_text();
    return !was_made_here || pod.labels.find(kJobUidLabel) == Symbol(pod.controller->uid);
  }

  void manage(const ControllerContext& context, const Workload& owner,
              OwnedPods& owned) const override {
    require_full_engine();
    const Job& job = *as<Job>(&owner);
    if (job.is_managed_elsewhere) return;
    const auto [entry, is_new] = context.state.get<JobStates>().jobs.try_emplace(job.uid);
    JobProgress& progress = entry->second;
    if (is_new) progress = progress_so_far(job, owned);
    if (!progress.outcome) check_outcome(context, job, progress, owned);
    if (progress.outcome && !progress.ended_at && owned.unfinished() == 0)
      progress.ended_at = context.now;

    const std::int64_t wanted = pods_wanted(job, progress, owned);
    const std::int64_t present =
        job.replaces_terminating_pods ? owned.active() : owned.unfinished();
    if (owned.active() > wanted) delete_excess_pods(context, job, progress, owned, wanted);
    if (present < wanted && context.now < progress.retry_at) {
      context.enqueue(job.key, progress.retry_at - context.now);
    } else if (present < wanted) {
      create_pods(context, job, progress, std::min(wanted - present, kBurstReplicas), wanted);
    }
    report(context, job, progress, owned);
    if (progress.ended_at && job.time_to_live)
      expire(context, job, *progress.ended_at + *job.time_to_live);
  }

  static void check_outcome(const ControllerContext& context, const Job& job, JobProgress& progress,
                            const OwnedPods& owned) {
    progress.started_at =
        job.suspended ? std::nullopt : std::optional(progress.started_at.value_or(context.now));
    progress.outcome = outcome_of(job, progress, owned, context.now);
    if (progress.outcome) {
      const bool failed = progress.outcome->type == "Failed";
      context.record_update(job, failed
                                     ? Reason("Job.Failed").with("reason", progress.outcome->reason)
                                     : Reason("Job.Complete"));
    } else if (job.deadline && progress.started_at) {
      context.enqueue_deadline(job.key, *progress.started_at + *job.deadline - context.now);
    }
  }

  static void expire(const ControllerContext& context, const Job& job, Millis due) {
    if (context.now < due) {
      context.enqueue_deadline(job.key, due - context.now);
    } else {
      context.api.remove(context.because(Reason("Job.TimeToLivePassed")), job, 0);
    }
  }

  void create_pods(const ControllerContext& context, const Job& job, JobProgress& progress,
                   std::int64_t count, std::int64_t wanted) const {
    Json pod = pod_from_template(job);
    Json& metadata = pod["metadata"];
    if (job.selector.is_absent()) {
      for (const char* prefix : {"", "batch.kubernetes.io/"}) {
        metadata["labels"][cat(prefix, "job-name")] = job.name();
        metadata["labels"][cat(prefix, "controller-uid")] = job.uid_text();
      }
    }
    const Reason why = wants_running(job, wanted);
    std::string manifest = json_text(pod);
    SlowStart batches;
    for (std::int64_t& index = progress.lowest_free_index; count > 0; --count) {
      if (job.indexed) {
        while (progress.taken_indexes.contains(index)) ++index;
        if (index >= *job.completions) return;
        metadata["labels"][kCompletionIndex.str()] = cat(index);
        metadata["generateName"] = cat(job.name(), '-', index, '-');
        manifest = json_text(pod);
      }
      const Creation creation = create_pod(context, job, manifest, why);
      if (job.indexed && creation == Creation::Made) progress.taken_indexes.insert(index);
      if (!batches.goes_on_after(creation)) return;
    }
  }

  // Those whose index is no longer wanted go first, and then those that have come least far.
  static void delete_excess_pods(const ControllerContext& context, const Job& job,
                                 JobProgress& progress, const OwnedPods& owned,
                                 std::int64_t wanted) {
    std::vector<const Pod*> pods;
    for (const auto& [uid, member] : owned.members()) {
      if (is_active(*member.pod)) pods.push_back(member.pod.get());
    }
    sort_stably(pods, std::greater<>(), [&](const Pod* pod) {
      const bool is_wanted = !job.indexed || completion_index(*pod) < *job.completions;
      return std::tuple(is_wanted, pod->is_assigned(), is_ready(context, *pod));
    });
    Reason why = wants_running(job, wanted);
    if (job.suspended) why = Reason("Job.Suspended").with("name", job.name());
    if (progress.outcome) why = Reason("Job.Ended").with("name", job.name());
    for (const Pod* pod : std::span(pods).subspan(wanted)) {
      // The pods of a Job that has failed count as failed.
      if (!progress.outcome) progress.counted.insert(pod->uid);
      free_index(progress, *pod);
      delete_pod(context, *pod, why);
    }
  }

  static void report(const ControllerContext& context, const Job& job, const JobProgress& progress,
                     const OwnedPods& owned) {
    ReportedStatus status{{{"active", owned.active()},
                           {"ready", owned.ready()},
                           {"terminating", owned.unfinished() - owned.active()},
                           {"succeeded", capped_count(progress.succeeded)},
                           {"failed", capped_count(progress.failed)}}};
    const auto stamp = [&](Millis time) { return format_timestamp(context.api.wall_clock(time)); };
    if (progress.started_at && job.given_uid.empty())
      status.texts.emplace_back("startTime", stamp(*progress.started_at));
    if (progress.ended_at) {
      status.conditions.push_back(*progress.outcome);
      if (progress.outcome->type == "Complete" && !job.stated.outcome)
        status.texts.emplace_back("completionTime", stamp(*progress.ended_at));
    } else if (progress.outcome) {
      status.conditions.push_back(*progress.outcome);
      status.conditions.back().type =
          Symbol(progress.outcome->type == "Failed" ? "FailureTarget" : "SuccessCriteriaMet");
    } else if (job.suspended) {
      status.conditions.push_back(
          {Symbol("Suspended"), kTrue, Symbol("JobSuspended"), "Job suspended"});
    }
    report_status(context, job, std::move(status));
  }
};

}  // namespace

const Controller& job_controller() {
  static const JobController controller;
  return controller;
}

}  // namespace schedscope
