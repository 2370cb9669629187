#include "evidence/examination.h"

#include "evidence/ideas.h"
#include "plugins/devices/pod_claims.h"
#include "release/profile_builder.h"
#include "scheduler/stale_snapshot.h"

namespace schedscope {
namespace {

// The members of a group leave the queue together, and so hold no room against each other. One that
// is gated stays behind, unless the pod itself is gated too.
void drop_nominations_of_other_members(Handle& handle, const Scheduler& scheduler, const Pod& pod) {
  if (pod.spec->pod_group.empty()) return;
  require_full_engine();
  const auto is_gated = [&](Uid member) {
    const QueuedPodInfo* info = scheduler.info_of(member);
    if (!info || !info->gated_by) return false;
    // The pop asks the gates again, and this one lifts by itself when the evictions are done.
    return info->profile->plugin(*info->gated_by).name() != "DefaultPreemption" ||
           scheduler.state().preempting.contains(member);
  };
  for (const auto& [uid, member] : scheduler.state().pod_groups.members(pod.spec->pod_group)) {
    if (uid != pod.uid && (!is_gated(uid) || is_gated(pod.uid))) handle.state.nominator.remove(uid);
  }
}

// Puts the earlier members on their nodes, as `pod` finds them in its turn. Returns the claims that
// it takes to be in use, if those are not what the nodes say.
std::optional<std::set<std::string>> suppose_earlier_members(
    Handle& handle, const Profile& profile, const Pod& pod, std::span<const SupposedPod> supposed) {
  if (supposed.empty()) return std::nullopt;
  require_full_engine();
  std::vector<PodRef> members{std::make_shared<Pod>(pod)};
  for (const SupposedPod& each : supposed) {
    if (PodRef member = handle.objects.find<Pod>(each.key)) members.push_back(std::move(member));
  }
  handle.state.cache.take_snapshot();
  const StaleSnapshot snapshot(handle, members);
  const bool has_preferences =
      std::ranges::count(pod.spec->affinity_terms, AffinityTerm::Role::Prefer,
                         &AffinityTerm::role) > 0;
  for (const SupposedPod& each : supposed) {
    suppose(handle, profile, std::span(&each, 1));
    const NodeInfo* node = handle.cache().find_node(each.node);
    if (!node) continue;
    const auto held = std::ranges::find(node->pods, each.key, &Pod::key);
    if (held == node->pods.end() || !handle.cache().is_assumed((*held)->uid)) continue;
    const PodRef seen = snapshot.as_seen(*held, has_preferences);
    if (seen != *held) handle.state.cache.assume_pod(seen);
  }
  if (!snapshot.claims_in_use()) return std::nullopt;
  return *snapshot.claims_in_use();
}

}  // namespace

Examination::Examination(const World& world, const Profile& profile, const Pod& pod,
                         std::span<const SupposedPod> supposed)
    : pod_(pod),
      profile_(with_only_built_in_plugins(profile, world.scenario().behaviour)),
      state_{.behaviour = world.scenario().behaviour,
             .cache = world.scheduler().state().cache,
             .nominator = world.scheduler().state().nominator,
             .rng = Rng(0),
             .provided_resources = world.scheduler().state().provided_resources,
             .epoch = world.scheduler().state().epoch},
      handle_{world.now(), state_, world.objects(), client_, untraced_, warnings_},
      cycle_(handle_, profile_, pod_) {
  // The layers that draw these come with the full engine.
  if (!pod.spec->host_ports.empty() || !pod.spec->volumes.empty()) require_full_engine();
  // Only volumes and devices are reserved there, and the lean engine cannot copy it.
  if (!supposed.empty() || asks_for_devices(pod, state_) ||
      std::ranges::any_of(pod.spec->volumes, &PodVolume::has_claim)) {
    require_full_engine();
    state_.plugin_state = world.scheduler().state().plugin_state;
    state_.pod_groups = world.scheduler().state().pod_groups;
  }
  if (state_.cache.is_assumed(pod.uid)) unreserve_and_forget(handle_, profile_, pod);
  state_.cache.remove_pod(pod.uid);
  pod_.node_name = {};
  drop_nominations_of_other_members(handle_, world.scheduler(), pod_);
  const auto claims_in_use = suppose_earlier_members(handle_, profile_, pod_, supposed);
  if (claims_in_use) cycle_.group_turn.claims_in_use = &*claims_in_use;
  state_.cache.take_snapshot();

  // Several volume plugins each notice the same missing claim.
  for (Rejection& rejection : cycle_.run_every_pre_filter_plugin()) {
    if (pre_filter_.empty() || pre_filter_.back().status != rejection.status)
      pre_filter_.push_back(std::move(rejection));
  }
  cycle_.group_turn = {};  // Only PreFilter reads the claims.
  for (const PluginIndex index : profile_.at(Point::Score))
    profile_.plugin(index).pre_score(cycle_, nodes());
}

bool Examination::is_enabled(Point point, const char* plugin) const {
  return std::ranges::any_of(profile_.at(point), [&](PluginIndex index) {
    return profile_.plugin(index).name() == plugin;
  });
}

std::vector<Rejection> Examination::rejections_on(const NodeInfo& node) const {
  std::vector<Rejection> rejections;
  for (const PluginIndex filter : profile_.at(Point::Filter)) {
    if (!cycle_.runs_filter(filter)) continue;
    if (profile_.plugin(filter).name() == "TaintToleration" &&
        taints_only_repeat_cordon(*this, *node.node))
      continue;
    NodeVerdict verdict;
    cycle_.with_only_filter(filter).run_filter_plugins_with_nominated_pods(node, &verdict);
    if (verdict.rejection) rejections.push_back(std::move(*verdict.rejection));
  }
  return rejections;
}

}  // namespace schedscope
