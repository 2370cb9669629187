// Whom the pod could evict, and whether that would help.

#include "evidence/ideas.h"
#include "plugins/victims.h"
#include "trace/rejection_json.h"

namespace schedscope {

bool would_try_preemption(const Examination& exam) {
  if (!exam.pod().spec->may_preempt || !exam.is_enabled(Point::PostFilter, "DefaultPreemption"))
    return false;
  bool has_victims = false;
  for (const NodeInfo* node : exam.nodes()) {
    if (exam.pre_filter().empty() &&
        exam.cycle().run_filter_plugins_with_nominated_pods(*node).status.is_success())
      return false;
    has_victims = has_victims || !evictable_pods(exam.pod(), *node).empty();
  }
  return has_victims;
}

void write_preemption_chances(JsonWriter& out, const Examination& exam, const NodeInfo& node) {
  const std::vector<PodRef> evictable = evictable_pods(exam.pod(), node);
  Cycle trial = exam.cycle();
  NodeInfo emptied = node;
  for (const PodRef& pod : evictable) trial.remove_pod(*pod, emptied);
  NodeVerdict verdict;
  trial.run_filter_plugins_with_nominated_pods(emptied, &verdict);
  const Rejection* obstacle = verdict.rejection ? &*verdict.rejection : nullptr;
  if (!exam.pre_filter().empty()) obstacle = &exam.pre_filter().front();
  out.key("preemption").object([&] {
    write_pod_keys(out.key("evictable"), evictable);
    if (obstacle) out.key("obstacle").object([&] { write_rejection_fields(out, *obstacle); });
  });
}

}  // namespace schedscope
