#include "release/configuration.h"

#include <utility>

#include "release/profile_builder.h"

namespace schedscope {
namespace {

void decode_backoff(const Field& config, SchedulerConfig& decoded) {
  const Field longest = config["podMaxBackoffSeconds"];
  decoded.initial_backoff = config["podInitialBackoffSeconds"].int32(1, 1) * kSecond;
  decoded.max_backoff = longest.int32(10) * kSecond;
  if (decoded.max_backoff >= decoded.initial_backoff) return;
  longest.fail("Config.MaxBackoffTooShort");
}

// These change no decision here, but the real scheduler checks them.
void check_process_settings(const Field& config) {
  config["parallelism"].int32(16, 1);
  config["clientConnection"]
      .only("kubeconfig acceptContentTypes contentType qps burst")["burst"]
      .int32(0, 0);
}

void check_extenders(const Field& list) {
  bool has_binder = false;
  for (const Field& extender : list.items()) {
    extender.only(
        "urlPrefix filterVerb preemptVerb prioritizeVerb weight bindVerb enableHTTPS tlsConfig "
        "httpTimeout nodeCacheCapable managedResources ignorable");
    if (!extender["prioritizeVerb"].text().empty() && extender["weight"].integer() <= 0) {
      extender["weight"].fail("Config.ExtenderNeedsWeight");
    }
    if (!extender["bindVerb"].text().empty() && std::exchange(has_binder, true)) {
      extender["bindVerb"].fail("Config.SecondBindExtender");
    }
    extender.warn("Config.ExtendersNotModelled");
  }
}

// Profiles share one queue. The real check compares the lists as written, not what they come to.
std::string queue_sort_spelling(const Field& profile) {
  std::string spelling;
  for (const std::string_view list : {"enabled", "disabled"}) {
    for (const Field& item : profile["plugins"]["queueSort"][list].items()) {
      spelling += cat(list, ' ', item["name"].text(), ' ', item["weight"].int32(), ';');
    }
  }
  return spelling;
}

}  // namespace

SchedulerConfig decode_configuration(const Field& config, std::span<const PluginKind> registry) {
  config.only(
      "apiVersion kind metadata profiles percentageOfNodesToScore podInitialBackoffSeconds "
      "podMaxBackoffSeconds extenders parallelism leaderElection clientConnection enableProfiling "
      "enableContentionProfiling delayCacheUntilActive");
  config["apiVersion"].choice({"kubescheduler.config.k8s.io/v1"});
  config["kind"].choice({"KubeSchedulerConfiguration"});
  check_process_settings(config);
  check_extenders(config["extenders"]);
  SchedulerConfig decoded;
  decode_backoff(config, decoded);
  const std::int32_t percentage = config["percentageOfNodesToScore"].int32(0, 0, 100);

  std::vector<Field> entries = config["profiles"].items();
  if (entries.empty()) entries.push_back(config["profile"]);
  for (const Field& entry : entries) {
    const Field name =
        entry.only("schedulerName plugins pluginConfig percentageOfNodesToScore")["schedulerName"];
    Profile profile = build_profile(entry, registry);
    profile.name = name || entries.size() > 1 ? name.required().symbol() : kDefaultScheduler;
    profile.percentage_of_nodes_to_score =
        entry["percentageOfNodesToScore"].int32(percentage, 0, 100);
    // Nobody knows what an extender reads of a pod.
    if (!config["extenders"].items().empty()) profile.sign_pod = nullptr;
    if (std::ranges::count(decoded.profiles, profile.name, &Profile::name) > 0) {
      name.fail("Config.RepeatedSchedulerName");
    }
    if (queue_sort_spelling(entry) != queue_sort_spelling(entries.front())) {
      entry["plugins"]["queueSort"].fail("Config.QueueSortDiffers");
    }
    decoded.profiles.push_back(std::move(profile));
  }
  return decoded;
}

}  // namespace schedscope
