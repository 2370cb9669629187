#include "evidence/examination.h"

#include "evidence/ideas.h"
#include "plugins/devices/pod_claims.h"
#include "release/plugin_registry.h"

namespace schedscope {
namespace {

Profile with_only_built_in_plugins(const Profile& profile, const Behaviour& behaviour) {
  Profile reduced;
  for (const auto& plugin : profile.plugins) reduced.plugins.push_back(plugin);
  const std::vector<PluginKind> built_in = built_in_plugins(behaviour);
  for (std::size_t point = 0; point < kPointNames.size(); ++point) {
    for (const PluginIndex index : profile.points.at(point)) {
      if (std::ranges::count(built_in, profile.plugin(index).name(), &PluginKind::name) > 0)
        reduced.points.at(point).push_back(index);
    }
  }
  return reduced;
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
  suppose(handle_, profile_, supposed);
  state_.cache.take_snapshot();

  // Several volume plugins each notice the same missing claim.
  for (Rejection& rejection : cycle_.run_every_pre_filter_plugin()) {
    if (pre_filter_.empty() || pre_filter_.back().status != rejection.status)
      pre_filter_.push_back(std::move(rejection));
  }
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
