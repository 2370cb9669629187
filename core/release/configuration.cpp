#include "release/configuration.h"

#include "release/profile_builder.h"

namespace schedscope {
namespace {

void decode_backoff(const Field& config, SchedulerConfig& decoded) {
  const Field longest = config["podMaxBackoffSeconds"];
  decoded.initial_backoff = config["podInitialBackoffSeconds"].int32(1, 1) * kSecond;
  decoded.max_backoff = longest.int32(10) * kSecond;
  if (decoded.max_backoff >= decoded.initial_backoff) return;
  longest.fail(
      "podMaxBackoffSeconds (10 by default) must be greater than or equal to "
      "podInitialBackoffSeconds; raise it");
}

// These change no decision here, but the real scheduler checks them.
void check_process_settings(const Field& config) {
  config["parallelism"].int32(16, 1);
  config["clientConnection"]
      .only("kubeconfig acceptContentTypes contentType qps burst")["burst"]
      .int32(0, 0);
  for (const Field& extender : config["extenders"].items()) {
    extender.warn("extenders are not modelled; a real one could reject or prefer nodes");
  }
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
    if (std::ranges::count(decoded.profiles, profile.name, &Profile::name) > 0) {
      name.fail("another profile has this schedulerName; give each its own");
    }
    decoded.profiles.push_back(std::move(profile));
  }
  return decoded;
}

}  // namespace schedscope
