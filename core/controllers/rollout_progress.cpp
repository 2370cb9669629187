#include "controllers/rollout_progress.h"

namespace schedscope {
namespace {

const Symbol kProgressing{"Progressing"};
const Symbol kRolledOut{"NewReplicaSetAvailable"};
const Symbol kRollingOut{"ReplicaSetUpdated"};
const Symbol kTimedOut{"ProgressDeadlineExceeded"};

struct RolloutClocks {
  std::map<Uid, Millis> last_progress;  // Of the Deployments that are rolling out.
};

bool has_advanced(const ReportedStatus& before, const RolloutState& now) {
  const auto count = [&](std::string_view name) {
    return std::ranges::find(before.counts, name, &decltype(before.counts)::value_type::first)
        ->second;
  };
  return now.updated > count("updatedReplicas") ||
         now.pods - now.updated < count("replicas") - count("updatedReplicas") ||
         now.ready > count("readyReplicas") || now.available > count("availableReplicas");
}

}  // namespace

Condition track_progress(const ControllerContext& context, const Deployment& deployment,
                         const RolloutState& state) {
  const Symbol was = deployment.reported
                         ? find_condition(deployment.reported->conditions, kProgressing)->reason
                         : deployment.stated_progress;
  const std::string subject = state.newest ? cat("ReplicaSet \"", state.newest->name(), '"')
                                           : cat("Deployment \"", deployment.name(), '"');
  auto& clocks = context.state.get<RolloutClocks>().last_progress;
  // Once it is over, neither scaling nor the loss of a pod starts it again.
  const bool is_over = state.is_done(deployment) ||
                       (was == kRolledOut && state.newest && state.pods == state.updated);
  if (deployment.paused || is_over) {
    if (clocks.erase(deployment.uid) > 0)
      context.work.cancel_deadline(context.self, deployment.key);
    if (deployment.paused)
      return {kProgressing, Symbol("Unknown"), Symbol("DeploymentPaused"), "Deployment is paused"};
    return {kProgressing, kTrue, kRolledOut, cat(subject, " has successfully progressed.")};
  }
  const bool advances =
      state.has_made_set || (deployment.reported && has_advanced(*deployment.reported, state));
  Millis& last_progress = clocks.try_emplace(deployment.uid, context.now).first->second;
  if (advances) last_progress = context.now;
  const Millis left = last_progress + deployment.progress_deadline - context.now;
  if (advances || (was != kTimedOut && left >= 0)) {
    context.enqueue_deadline(deployment.key, left + kSecond);
    return {kProgressing, kTrue, kRollingOut, cat(subject, " is progressing.")};
  }
  if (was != kTimedOut) {
    context.record_update(deployment,
                          Reason("Deployment.DeadlinePassed")
                              .with("deadline", format_duration(deployment.progress_deadline)));
  }
  return {kProgressing, kFalse, kTimedOut, cat(subject, " has timed out progressing.")};
}

}  // namespace schedscope
