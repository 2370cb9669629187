// Upstream: core/static_autoscaler.go. The real loop runs every ten seconds. This one runs at the
// same moments, but only after a change or when one of its own times has come.

#include "autoscaler/autoscaler.h"

#include "autoscaler/cloud.h"
#include "autoscaler/node_removal.h"
#include "autoscaler/outlook.h"
#include "autoscaler/upgrade.h"

namespace schedscope {
namespace {

constexpr Millis kUnremovableRecheck = 5 * kMinute;
constexpr std::size_t kMostRemovalsAtOnce = 10;
constexpr int kMostSoftTaintsPerLoop = 10;

struct LoopState {
  // A step without `wait` runs on for a loop that may add nodes, and not for one that can only
  // find nodes to remove.
  bool may_scale_up = false;
  bool has_news = false;
  std::optional<Millis> wakes_at;
  std::optional<Millis> last_loop;

  bool may_have_pending_pods = false;
  std::map<Uid, Reason> told;  // Why each Pending pod gets no node.
};

void schedule_loop(const ControllerContext& context) {
  const LoopState& state = context.state.get<LoopState>();
  const Millis interval = settings_in(context.state).scan_interval;
  const auto delay_until = [&](Millis time) {
    return round_up(std::max(time, context.now + 1), interval) - context.now;
  };
  if (state.may_scale_up) {
    context.enqueue("loop", delay_until(context.now));
  } else if (state.has_news || state.wakes_at) {
    context.enqueue_deadline("loop", delay_until(state.has_news ? context.now : *state.wakes_at));
  }
}

// The size within its bounds that the group should get, if it is outside them.
std::optional<std::int32_t> size_to_restore(const StateByType& state, const Roster& roster) {
  const std::int32_t size = roster.size - roster.retiring;
  const std::int32_t bounded = std::clamp(size, roster.group->min, roster.group->max);
  if (bounded == size || upgrade_of(state, roster.group->id)) return std::nullopt;
  if (bounded > size && roster.zones_to_fill().empty()) return std::nullopt;
  return bounded;
}

std::vector<std::string> keys_of_pods(std::span<const PodRef> pods) {
  std::vector<std::string> keys;
  for (const PodRef& pod : pods) keys.push_back(pod->key);
  return keys;
}

Reason pods_in_words(std::span<const PodRef> pods) {
  if (pods.size() == 1) return Reason("Autoscaler.OnePod").with("pod", pods.front()->key);
  return Reason("Autoscaler.PodAndOthers")
      .with("pod", pods.front()->key)
      .with("count", pods.size() - 1);
}

class AutoscalerLoop {
 public:
  explicit AutoscalerLoop(const ControllerContext& context)
      : context_(context),
        state_(context.state.get<LoopState>()),
        memory_(context.state.get<ScaleDownMemory>()),
        situation_(context) {}

  void run() {
    std::vector<PodRef> pending;
    if (state_.may_have_pending_pods) pending = unschedulable_pods(situation_);
    state_.may_have_pending_pods = !pending.empty();
    told_before_ = std::exchange(state_.told, {});
    if (const Reason why = situation_.why_halted(); !why.empty()) {
      tell_no_scale_up(pending, why);
      memory_.unneeded_since.clear();
    } else if (restore_bounds() || scale_up(std::move(pending))) {
      // The rest waits for a loop that sees the new machines.
      state_.may_scale_up = true;
    } else {
      scale_down();
    }
  }

 private:
  bool restore_bounds() {
    bool has_acted = false;
    for (const Roster& roster : situation_.rosters) {
      const auto size = size_to_restore(context_.state, roster);
      if (!size || (*size < roster.size && !memory_.removals.empty())) continue;
      const std::int32_t present = roster.size - roster.retiring;
      context_.trace.add(NodeGroupRecord{
          "resize",
          (*size > present ? Reason("Autoscaler.GrowsToMin") : Reason("Autoscaler.ShrinksToMax"))
              .with("group", roster.group->id)
              .with("from", present)
              .with("to", *size),
          roster.group->id});
      resize_node_group(context_, roster, *size);
      has_acted = true;
    }
    return has_acted;
  }

  // Whether it has ordered nodes, or is about to.
  bool scale_up(std::vector<PodRef> pending) {
    if (pending.empty()) return false;
    const Triage triage =
        triage_pods(situation_, snapshot_.emplace(situation_), std::move(pending));
    tell_no_scale_up(triage.expendable, why_expendable(situation_));
    const std::vector<PodSet>& sets = triage.needing_nodes;
    if (sets.empty()) return false;
    if (context_.now < when_old_enough(situation_, sets)) {
      state_.told.merge(told_before_);
      return true;
    }
    const ScaleUpPlan plan = plan_scale_up(situation_, *snapshot_, sets, context_.rng);
    if (plan.expansion) {
      state_.told.merge(told_before_);
      expand(*plan.expansion);
      return true;
    }
    for (std::size_t set = 0; set < sets.size(); ++set) {
      const Pod& pod = *sets[set].front();
      if (!pod.spec->resource_claims.empty())
        context_.warnings.add(pod.title(), Reason("Autoscaler.DevicesNotModelled"));
      const std::vector<GroupVerdict>& verdicts = plan.verdicts[set];
      for (const PodRef& told : tell_no_scale_up(sets[set], why_no_scale_up(verdicts))) {
        context_.trace.add(
            KubernetesEvent{"Normal", "NotTriggerScaleUp", told->key, no_scale_up_event(verdicts)});
      }
    }
    return false;
  }

  void expand(const Expansion& expansion) {
    const ExpansionOption& option = expansion.option;
    std::vector<std::string> changes;
    for (Roster roster : situation_.rosters) {
      const NodeGroup& group = *roster.group;
      const std::int32_t from = roster.size;
      std::vector<Symbol> names;
      for (const auto& [its_group, zone] : option.nodes) {
        if (its_group == &group) names.push_back(order_machine(context_, roster, zone));
      }
      if (names.empty()) continue;
      changes.push_back(
          cat('{', group.id, ' ', from, "->", roster.size, " (max: ", group.max, ")}"));
      context_.trace.add(NodeGroupRecord{
          "scaleUp",
          Reason("ScaleUp.Grows")
              .with("group", group.id)
              .with("from", from)
              .with("to", roster.size)
              .with("pods", pods_in_words(option.pods))
              .with("duration", format_duration(group.boot_time))
              .with("choice",
                    &group == option.group
                        ? expansion.why_this_one
                        : Reason("ScaleUp.SharesWithSimilar").with("other", option.group->id)),
          group.id, std::move(names), keys_of_pods(option.pods)});
    }
    const std::string message = cat("pod triggered scale-up: [", join(changes, " "), ']');
    for (const PodRef& pod : option.pods) {
      context_.trace.add(KubernetesEvent{"Normal", "TriggeredScaleUp", pod->key, message});
      state_.told.erase(pod->uid);
    }
    memory_.paused_until =
        std::max(memory_.paused_until, context_.now + situation_.settings.delay_after_add);
  }

  // Returns the pods for which this is news.
  std::vector<PodRef> tell_no_scale_up(std::vector<PodRef> pods, const Reason& why) {
    std::erase_if(pods, [&](const PodRef& pod) {
      state_.told[pod->uid] = why;
      return told_before_[pod->uid] == why;
    });
    if (pods.empty()) return pods;
    context_.trace.add(NodeGroupRecord{
        .action = "noScaleUp",
        .message = Reason("ScaleUp.AddsNoNode").with("pods", pods_in_words(pods)).with("why", why),
        .pods = keys_of_pods(pods)});
    return pods;
  }

  void scale_down() {
    const NodeSurvey survey = survey_nodes(situation_, snapshot_, TrustsMemory::Yes);
    snapshot_.reset();
    state_.wakes_at = survey.outdated_at;
    remember(survey);
    int soft_taints_left = kMostSoftTaintsPerLoop;
    // Empty nodes first.
    for (const bool is_empty : {true, false}) {
      for (const NodeStanding& standing : survey.nodes) {
        if (standing.is_empty != is_empty || standing.state == NodeStanding::State::Leaving)
          continue;
        const bool is_unneeded = standing.state == NodeStanding::State::Unneeded;
        if (is_unneeded && remove_if_due(standing)) continue;
        const bool is_marked =
            std::ranges::count(standing.node->taints, kDeletionCandidateTaint, &Taint::key) > 0;
        if (is_marked != is_unneeded && soft_taints_left-- > 0)
          mark_deletion_candidate(context_, *standing.node, is_unneeded);
      }
    }
  }

  // Also tells what has changed.
  void remember(const NodeSurvey& survey) {
    const auto unneeded_before = std::exchange(memory_.unneeded_since, {});
    auto kept_before = std::exchange(memory_.kept, {});
    for (const NodeStanding& standing : survey.nodes) {
      const Symbol node = standing.node->id;
      const auto since = unneeded_before.find(node);
      const bool was_unneeded = since != unneeded_before.end();
      if (standing.state == NodeStanding::State::Unneeded) {
        memory_.unneeded_since[node] = was_unneeded ? since->second : context_.now;
        if (was_unneeded) continue;
        const Millis left = removal_time(situation_, *standing.node) - context_.now;
        Reason message("ScaleDown.FindsUnneeded");
        message.set("duration", format_duration(left));
        tell("unneeded", standing, std::move(message));
      } else if (standing.state == NodeStanding::State::Blocked) {
        const ScaleDownMemory::Kept& old = kept_before[node];
        memory_.kept[node] = {
            standing.why, standing.pod,
            old.until > context_.now ? old.until : context_.now + kUnremovableRecheck};
        if (old.why != standing.why) tell("kept", standing, Reason("ScaleDown.Keeps"));
      } else if (was_unneeded && standing.state != NodeStanding::State::Leaving) {
        tell("needed", standing, Reason("ScaleDown.NeedsAgain"));
      }
    }
  }

  void tell(std::string_view action, const NodeStanding& standing, Reason message) const {
    if (!context_.trace.enabled()) return;
    message.set("node", standing.node->id);
    message.set("why", why_of(situation_, standing));
    NodeGroupRecord record{
        action, std::move(message), standing.roster->group->id, {standing.node->id}};
    if (!standing.pod.empty()) record.pods.push_back(standing.pod);
    context_.trace.add(std::move(record));
  }

  bool remove_if_due(const NodeStanding& standing) {
    if (const Millis due = removal_time(situation_, *standing.node); due > context_.now) {
      state_.wakes_at = earlier(state_.wakes_at, due);
      return false;
    }
    // The end of a removal is a change, and brings the next loop.
    const auto drains = [](const auto& entry) { return entry.second.drains; };
    if (memory_.removals.size() >= kMostRemovalsAtOnce ||
        (!standing.is_empty && std::ranges::any_of(memory_.removals, drains))) {
      return false;
    }
    start_removal(context_, standing);
    return true;
  }

  const ControllerContext& context_;
  LoopState& state_;
  ScaleDownMemory& memory_;
  const Situation situation_;
  std::optional<ClusterSnapshot> snapshot_;
  std::map<Uid, Reason> told_before_;
};

class AutoscalerController : public Controller {
 public:
  AutoscalerController() : Controller(kAutoscaler.view()) {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (!concerns_node_groups(context.objects(), change)) return;
    LoopState& state = context.state.get<LoopState>();
    const auto before = std::pair(state.may_scale_up, state.has_news);
    if (const Pod* pod = change.new_as<Pod>()) {
      state.may_have_pending_pods |= is_marked_unschedulable(*pod);
    } else if (const auto* group = change.new_as<NodeGroup>()) {
      // A group's status follows every change of its size.
      const Fleet& fleet = fleet_in(context.state);
      state.may_scale_up |=
          fleet.sizes_acted_on.contains(group->id) &&
          size_to_restore(context.state, Roster(*group, context.objects(), fleet)).has_value();
      if (!change.before) state.may_have_pending_pods = has_unschedulable_pod(context.objects());
    }
    state.may_scale_up |= state.may_have_pending_pods;
    state.has_news = true;
    if (before != std::pair(state.may_scale_up, state.has_news)) schedule_loop(context);
  }

  void sync(const ControllerContext& context, const std::string& /*key*/) const override {
    require_full_engine();
    LoopState& state = context.state.get<LoopState>();
    // It may have been asked for both as work and as a deadline.
    if (std::exchange(state.last_loop, context.now) != context.now) {
      state.may_scale_up = state.has_news = false;
      state.wakes_at.reset();
      AutoscalerLoop(context).run();
    }
    schedule_loop(context);
  }

 private:
  static bool has_unschedulable_pod(const ObjectStore& objects) {
    return std::ranges::any_of(objects.all(Pod::kKind), [](const auto& entry) {
      return is_marked_unschedulable(*as<Pod>(entry.second.get()));
    });
  }
};

}  // namespace

void wake_autoscaler(const ControllerContext& context) {
  if (!context.runs(kAutoscaler)) return;
  context.state.get<LoopState>().may_scale_up = true;
  schedule_loop(context.acting_as(autoscaler_controller()));
}

void leave_out_autoscaler(std::vector<const Controller*>& controllers) {
  std::erase_if(controllers, [](const Controller* each) { return each->name() == kAutoscaler; });
}

const Controller& autoscaler_controller() {
  static const AutoscalerController controller;
  return controller;
}

}  // namespace schedscope
