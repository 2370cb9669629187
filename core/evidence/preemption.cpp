// Whom the pod could evict, and whether that would help.

#include "evidence/ideas.h"
#include "plugins/victims.h"
#include "trace/rejection_json.h"

namespace schedscope {
namespace {

bool runs_preemption(const Examination& exam) {
  return exam.is_enabled(Point::PostFilter, "DefaultPreemption");
}

void write_obstacle(JsonWriter& out, const Examination& exam, NodeInfo emptied,
                    std::span<const PodRef> evictable) {
  Cycle trial = exam.cycle();
  for (const PodRef& pod : evictable) trial.remove_pod(*pod, emptied);
  NodeVerdict verdict;
  trial.run_filter_plugins_with_nominated_pods(emptied, &verdict);
  if (verdict.rejection)
    out.key("obstacle").object([&] { write_rejection_fields(out, *verdict.rejection); });
}

}  // namespace

void write_preemption_policy(JsonWriter& out, const Examination& exam) {
  out.field("preemptionRuns", runs_preemption(exam));
  out.field("mayPreempt", exam.pod().spec->may_preempt);
}

void write_preemption_chances(JsonWriter& out, const Examination& exam, const NodeInfo& node,
                              std::span<const Rejection> rejections) {
  const std::vector<PodRef> evictable = evictable_pods(exam.pod(), node);
  const bool is_resolvable = runs_preemption(exam) && exam.pre_filter().empty() &&
                             !rejections.empty() &&
                             std::ranges::all_of(rejections, [](const Rejection& each) {
                               return each.status.code == Code::Unschedulable;
                             });
  out.key("preemption").object([&] {
    write_pod_keys(out.key("evictable"), evictable);
    out.field_if("resolvable", is_resolvable);
    if (is_resolvable && !evictable.empty()) write_obstacle(out, exam, node, evictable);
  });
}

}  // namespace schedscope
