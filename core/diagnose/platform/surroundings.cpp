#include "diagnose/platform/surroundings.h"

namespace schedscope {

Surroundings::Surroundings(const ObjectStore& objects, std::span<const Step::Item> given)
    : platform(platform_of(objects)), pools(objects), karpenter(objects), reports(given, pools) {
  const auto is_for_start_up = [&](const Taint& taint) {
    return purpose_of(taint) == TaintPurpose::StartUp;
  };
  for (const auto& [key, object] : objects.all(Node::kKind)) {
    const NodeRef node = as<Node>(object);
    if (is_leaving(*node)) {
      leaving.push_back(node);
    } else if (is_serverless(*node)) {
      serverless.push_back(node);
    } else if (std::ranges::any_of(node->taints, is_for_start_up)) {
      starting.push_back(node);
    }
  }
}

bool Surroundings::has_karpenter() const {
  return !karpenter.pools().empty() ||
         std::ranges::count(pools.all(), Pool::Manager::Karpenter, &Pool::manager) > 0;
}

TaintPurpose Surroundings::purpose_of(const Taint& taint) const {
  return karpenter.is_startup_taint(taint) ? TaintPurpose::StartUp : schedscope::purpose_of(taint);
}

const ReportedEvent* Surroundings::scale_up_event(const Pod& pod) const {
  return reports.latest_event(pod, "TriggeredScaleUp NotTriggerScaleUp FailedScaleUp");
}

const ReportedEvent* Surroundings::karpenter_event(const Pod& pod) const {
  const auto* nominated = reports.latest_event(pod, "Nominated", "Pod should schedule on");
  const auto* failed = reports.latest_event(pod, "FailedScheduling", "Failed to schedule pod");
  return nominated && (!failed || nominated->time >= failed->time) ? nominated : failed;
}

bool Surroundings::awaits_scale_up(const Pod& pod) const {
  const ReportedEvent* event = scale_up_event(pod);
  return event && event->reason == "TriggeredScaleUp" &&
         std::ranges::none_of(reports.scaling_groups(), [&](const ScalingGroup& group) {
           return group.backs_off && event->message.find(group.name) != std::string::npos;
         });
}

}  // namespace schedscope
