#include "controllers/quota_retries.h"

#include "admission/quota_usage.h"
#include "api/workloads.h"
#include "controllers/pod_actions.h"
#include "controllers/workloads.h"

namespace schedscope {
namespace {

struct RetryBackoff {
  Millis first;
  Millis longest;

  Millis after(int earlier_failures) const {
    return std::min(longest, first << std::min(earlier_failures, 20));
  }
};

RetryBackoff backoff_of(const Controller& controller) {
  if (&controller == &job_controller()) return {kSecond, kMinute};
  return {5, 1000 * kSecond};
}

bool may_leave_more_room(const Change& change) {
  const auto* before = change.old_as<ResourceQuota>();
  const auto* after = change.new_as<ResourceQuota>();
  if (!before) return false;
  if (!after || before->source != after->source) return true;
  return !std::ranges::equal(before->items, after->items, std::less_equal<>(),
                             &ResourceQuota::Item::used, &ResourceQuota::Item::used);
}

// Another pod's name alone is no news.
bool says_the_same(const RefusalRecord& a, const RefusalRecord& b) {
  return a.object.kind == b.object.kind && a.message.code() == b.message.code() &&
         a.message["quota"] == b.message["quota"];
}

class QuotaController : public Controller {
 public:
  QuotaController() : Controller("workloads", "quota") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const Pod* pod = change.new_as<Pod>();
    if (!pod || !pod->is_terminating() || pod->is_finished() || !has_quotas(context.objects()))
      return;
    require_full_engine();
    const UnixSeconds left = counts_until(*pod) + 1 - context.api.wall_clock(context.now);
    if (left <= 0 || quotas_in(pod->ns, context.objects()).empty()) return;
    // Any other pod will most likely be gone by then.
    const NodeRef node = context.objects().find<Node>(pod->node_name.view());
    if (node && readiness_of(*node) == "Unknown") {
      context.enqueue(pod->key, left * kSecond);
    } else {
      context.enqueue_deadline(pod->key, left * kSecond);
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    require_full_engine();
    const PodRef pod = context.objects().find<Pod>(key);
    if (!pod || !pod->is_terminating()) return;
    context.api.recount_quotas(pod->ns, context.now);
    observe(context, {pod, pod});  // The timer may have been an earlier pod's of the same name.
  }
};

}  // namespace

std::string QuotaRetries::Waiting::title(const std::string& key) const {
  // The controllers of workloads are named after their kind, and the others work on pods.
  const bool has_kind = controller->name() == "workloads";
  return cat(has_kind ? split(controller->id().view(), "/").back() : Pod::kKind.view(), ' ', key);
}

void QuotaRetries::note(RefusalRecord refusal) {
  if (!refusal_in_sync_) refusal_in_sync_ = std::move(refusal);
}

void QuotaRetries::end_sync(const ControllerContext& context, const std::string& key) {
  if (is_idle()) return;
  require_full_engine();
  if (!refusal_in_sync_) {
    waiting_.erase({key, context.self.id()});
    return;
  }
  Waiting& entry = waiting_[{key, context.self.id()}];
  if (!says_the_same(entry.refusal, *refusal_in_sync_)) context.trace.add(*refusal_in_sync_);
  entry.controller = &context.self;
  entry.refusal = *std::exchange(refusal_in_sync_, std::nullopt);
  const RetryBackoff backoff = backoff_of(context.self);
  const Millis delay = backoff.after(entry.failures++);
  // A sync that something else caused leaves the retry that is due where it is.
  if (entry.retry_at > context.now) return;
  entry.retry_at = context.now + delay;
  // From there on the retries are evenly spaced, and are played only when one may succeed.
  if (delay < backoff.longest) context.enqueue_deadline(key, delay);
}

void QuotaRetries::observe(const Change& change, AdmissionChain chain, Millis now,
                           WorkQueue& work) {
  if (is_idle()) return;
  require_full_engine();
  const Object& object = change.subject();
  if (!change.after && object.kind == Deployment::kKind)
    waiting_.erase({object.key, deployment_controller().id()});  // It gets no last sync.
  if (!may_leave_more_room(change) && !may_lift_refusal(chain, object.kind)) return;
  const std::string prefix = object_key(object.ns, "");
  for (auto at = waiting_.lower_bound({prefix, {}});
       at != waiting_.end() && at->first.first.starts_with(prefix); ++at) {
    Waiting& entry = at->second;
    const Millis period = backoff_of(*entry.controller).longest;
    if (entry.retry_at < now)
      entry.retry_at += (now - entry.retry_at + period - 1) / period * period;
    work.add(*entry.controller, at->first.first, entry.retry_at);
  }
}

void QuotaRetries::warn_of_waiting(Warnings& warnings) const {
  if (is_idle()) return;
  require_full_engine();
  for (const auto& [item, entry] : waiting_) {
    warnings.add(entry.title(item.first),
                 Reason("Quota.StillRefused").with("cause", entry.refusal.message));
  }
}

const Controller& quota_controller() {
  static const QuotaController controller;
  return controller;
}

}  // namespace schedscope
