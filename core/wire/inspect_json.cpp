#include "wire/inspect_json.h"

#include "api/amounts_json.h"
#include "base/sort.h"

namespace schedscope {
namespace {

// Those of the plugins in `only`, or all.
void write_subscriptions(JsonWriter& out, const Profile& profile, const Behaviour& behaviour,
                         std::optional<PluginSet> only = {}) {
  out.array(profile.registrations, [&](const Profile::Registration& registration) {
    if (only && !only->has(registration.plugin)) return;
    const ClusterEventWithHint& subscription = registration.wants;
    out.object([&] {
      out.field("plugin", profile.plugin(registration.plugin).name());
      out.field("resource", subscription.event.resource);
      out.key("actions").array(action_names(subscription.event.actions, behaviour));
      out.field("hinted", static_cast<bool>(subscription.hint));
      out.reason_field("when", subscription.hint ? subscription.when : Reason("Hint.Always"));
      out.field_if("implicit", subscription.implicit);
    });
  });
}

}  // namespace

void write_node_info(JsonWriter& out, const World& world, Symbol node) {
  const SharedState& state = world.scheduler().state();
  const NodeInfo* info = state.cache.find_node(node);
  if (!info) {
    out.raw("null");
    return;
  }
  std::vector<ImageState> images = info->images;
  sort_stably(images, std::less<>(), &ImageState::name);
  out.object([&] {
    out.field("name", node);
    out.field("generation", info->generation);
    write_amounts(out.key("allocatable"), info->allocatable, true);
    write_amounts(out.key("requested"), info->requested, true);
    write_non_zero(out.key("nonZeroRequested"), info->non_zero_requested);
    out.key("hostPorts").objects(info->used_ports, [&](const HostPort& port) {
      out.field("ip", port.ip);
      out.field("protocol", port.protocol);
      out.field("port", port.port);
    });
    out.key("images").objects(images, [&](const ImageState& image) {
      out.field("name", image.name);
      out.field("size", image.size);
      out.field("nodes", image.nodes);
    });
    out.key("claimCounts").map(info->pvc_ref_counts);
    out.key("pods").objects(info->pods, [&](const PodRef& pod) {
      out.field("key", pod->key);
      out.field("assumed", state.cache.is_assumed(pod->uid));
      write_breakdown(out, *pod);
    });
    out.key("nominated").array(state.nominator.pods_on(node), [&](const PodRef& pod) {
      out.value(pod->key);
    });
  });
}

void write_pod_detail(JsonWriter& out, const World& world, std::string_view key) {
  const PodRef pod = world.objects().find<Pod>(key);
  if (!pod) {
    out.raw("null");
    return;
  }
  const Scheduler& scheduler = world.scheduler();
  const QueuedPodInfo* info = scheduler.queue().queues().find(pod->uid);
  out.object([&] {
    if (const Profile* profile = scheduler.config().profile_for(*pod))
      out.field("profile", profile->name);
    write_breakdown(out, *pod);
    out.key("wakeUps");
    if (!info) {
      out.raw("[]");
      return;
    }
    write_subscriptions(out, *info->profile, world.scenario().behaviour, info->rejectors.all());
    out.field_if("wokenByAnything", info->attempts > 0 && info->rejectors.all().empty());
  });
}

void write_profiles(JsonWriter& out, const Scenario& scenario) {
  out.objects(scenario.scheduler->profiles, [&](const Profile& profile) {
    out.field("name", profile.name);
    out.key("points").object([&] {
      for (std::size_t point = 0; point < kPointNames.size(); ++point) {
        out.key(kPointNames.at(point)).array(profile.points.at(point), [&](PluginIndex index) {
          out.value(profile.plugin(index).name());
        });
      }
    });
    out.key("weights").object([&] {
      for (const PluginIndex index : profile.at(Point::Score)) {
        out.field(profile.plugin(index).name(), profile.weights[index]);
      }
    });
    write_subscriptions(out.key("subscriptions"), profile, scenario.behaviour);
  });
}

}  // namespace schedscope
