#include "plugins/gang_scheduling.h"

#include "api/pod_group.h"
#include "framework/cycle.h"

namespace schedscope {
namespace {

// The rule: no pod of a gang is bound until minCount of them have a node (KEP-4671).
class GangScheduling : public Plugin {
 public:
  explicit GangScheduling(const Behaviour& behaviour)
      : Plugin("GangScheduling", {Point::PreEnqueue}) {
    if (!behaviour.group_cycle_stops_early) add_point(Point::Permit);
  }

  // There is no use in trying a gang before enough of its pods exist.
  Status pre_enqueue(Handle& handle, const Pod& pod) const override {
    const Symbol key = pod.spec->pod_group;
    if (key.empty()) return Status::success();
    const PodGroupRef group = handle.objects.find<PodGroup>(key.view());
    if (!group) {
      return Status::unresolvable(cat("waiting for pods's pod group \"", group_name(key),
                                      "\" to appear in scheduling queue"));
    }
    if (std::ssize(handle.state.pod_groups.members(key)) >= group->min_count) return {};
    return Status::unresolvable(
        "waiting for minCount pods from a gang to appear in scheduling queue");
  }

  // In 1.36 each member waits here, until the one that completes the gang lets them all go.
  TimedStatus permit(Cycle& cycle, const Pod& pod) const override {
    const Symbol key = pod.spec->pod_group;
    if (key.empty()) return {};
    SharedState& state = cycle.handle.state;
    const PodGroupRef group = cycle.handle.objects.find<PodGroup>(key.view());
    if (!group) {
      return {Status::error(cat("failed to get podGroup ", key, ": ", group_not_found(key)))};
    }
    if (group->min_count == 0) return {};
    if (std::cmp_less(state.pod_groups.count_placed(key, state.cache), group->min_count)) {
      return {{Code::Wait, "waiting for minCount pods from a gang to be scheduled"}, 5 * kMinute};
    }
    std::vector<Uid> waiting;
    for (const auto& [uid, entry] : state.waiting.entries()) {
      if (entry.pod->spec->pod_group == key) waiting.push_back(uid);
    }
    for (const Uid member : waiting) state.waiting.allow(member, name());
    return {};
  }

  // 1.37 only counts, and so can give up as soon as too few members are left to try.
  Status placement_feasible(const PodGroup& group, std::size_t placed,
                            std::size_t remaining) const override {
    const std::size_t needed = std::max(group.min_count, 1);
    if (placed + remaining >= needed) return Status::success();
    return Status::unschedulable(cat("minCount (", needed, ") cannot be satisfied: ", placed,
                                     " scheduled, ", remaining, " remaining"));
  }

  Events events_to_register(const Behaviour& behaviour) const override {
    std::vector<ClusterEventWithHint> events{
        {{resource::kPod, action::kAdd}, after_pod_added, Reason("GangScheduling.WhenMemberAdded")},
        {{resource::kPodGroup, action::kAdd},
         after_group_changed,
         Reason("GangScheduling.WhenGroupAdded")}};
    if (behaviour.pod_groups_are_beta) {
      events.push_back({{resource::kPodGroup, action::kUpdate},
                        after_group_changed,
                        Reason("GangScheduling.WhenMinCountFalls")});
    }
    return events;
  }

  static Hint after_pod_added(const Handle&, const Pod& waiting, const Change& change) {
    return change.new_as<Pod>()->spec->pod_group == waiting.spec->pod_group
               ? Hint::queue("GangScheduling.MemberAdded")
               : Hint::skip("GangScheduling.NotAMember");
  }

  static Hint after_group_changed(const Handle&, const Pod& waiting, const Change& change) {
    const PodGroup* before = change.old_as<PodGroup>();
    const PodGroup& after = *change.new_as<PodGroup>();
    if (waiting.spec->pod_group != after.key) return Hint::skip("GangScheduling.OtherGroup");
    if (!before) return Hint::queue("GangScheduling.GroupAdded");
    return after.min_count < before->min_count ? Hint::queue("GangScheduling.MinCountFell")
                                               : Hint::skip("GangScheduling.MinCountDidNotFall");
  }
};

}  // namespace

std::unique_ptr<Plugin> make_gang_scheduling(const Behaviour& behaviour) {
  require_full_engine();
  return std::make_unique<GangScheduling>(behaviour);
}

}  // namespace schedscope
