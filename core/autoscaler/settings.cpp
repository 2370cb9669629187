#include "autoscaler/settings.h"

#include <array>

namespace schedscope {
namespace {

// In the order of Expander.
constexpr std::array<std::string_view, 5> kExpanderNames{"least-waste", "random", "most-pods",
                                                         "least-nodes", "priority"};

// A list, or names with commas between them as the real flag has.
std::vector<Expander> decode_expanders(const Field& field) {
  std::vector<Expander> expanders;
  for (const Field& item : field.is_text() ? std::vector{field} : field.items()) {
    for (std::string_view name : split(item.required().text(), ",")) {
      if (name.starts_with(' ')) name.remove_prefix(1);
      const auto found = std::ranges::find(kExpanderNames, name);
      if (found == kExpanderNames.end()) {
        item.fail(
            Reason("Autoscaler.UnknownExpander").with("name", name).with("known", kExpanderNames));
      }
      expanders.push_back(static_cast<Expander>(found - kExpanderNames.begin()));
    }
  }
  return expanders;
}

// As for the real flags, 0 is no limit.
std::int64_t as_total_limit(const Field& field, std::int64_t amount) {
  if (amount < 0) field.fail("Autoscaler.NegativeLimit");
  return amount == 0 ? INT64_MAX : amount;
}

}  // namespace

std::string_view name_of(Expander expander) {
  return kExpanderNames.at(static_cast<std::size_t>(expander));
}

AutoscalerSettings decode_autoscaler_settings(const Field& field) {
  field.only(
      "scanInterval expendablePodsPriorityCutoff expander balanceSimilarNodeGroups maxNodesTotal "
      "maxCoresTotal maxMemoryTotal scaleDownEnabled scaleDownUtilizationThreshold "
      "scaleDownUnneededTime scaleDownUnreadyTime scaleDownDelayAfterAdd "
      "ignoreDaemonSetsUtilization skipNodesWithSystemPods skipNodesWithLocalStorage");
  AutoscalerSettings settings;
  const auto read_flag = [&](const char* key, auto& value) {
    if (field[key]) value = field[key].flag();
  };
  const auto read_time = [&](const char* key, Millis& value) {
    constexpr Millis kLongest = kHour * 24 * 366;
    value = field[key].duration().value_or(value);
    if (value > kLongest) field[key].fail("Autoscaler.TimeTooLong");
  };
  read_time("scanInterval", settings.scan_interval);
  if (settings.scan_interval < kSecond) field["scanInterval"].fail("Autoscaler.ScanTooOften");
  settings.expendable_below =
      field["expendablePodsPriorityCutoff"].int32(settings.expendable_below);

  settings.expanders = decode_expanders(field["expander"]);
  read_flag("balanceSimilarNodeGroups", settings.balances_similar_groups);
  if (const Field nodes = field["maxNodesTotal"])
    settings.most_nodes = as_total_limit(nodes, nodes.integer());
  if (const Field cores = field["maxCoresTotal"])
    settings.most_milli_cpu = as_total_limit(cores, cores.quantity().millis());
  if (const Field memory = field["maxMemoryTotal"]) {
    settings.most_memory = as_total_limit(memory, memory.quantity().units());
    // The real flag counts gigabytes.
    if (settings.most_memory < 1 << 20) memory.fail("Autoscaler.MemoryWithoutUnit");
  }

  read_flag("scaleDownEnabled", settings.scales_down);
  if (const Field threshold = field["scaleDownUtilizationThreshold"]) {
    settings.threshold_per_mille = threshold.quantity().millis();
    if (settings.threshold_per_mille < 0 || settings.threshold_per_mille > 1000)
      threshold.fail("Autoscaler.ThresholdNotAShare");
  }
  read_time("scaleDownUnneededTime", settings.unneeded_time);
  read_time("scaleDownUnreadyTime", settings.unready_time);
  read_time("scaleDownDelayAfterAdd", settings.delay_after_add);
  read_flag("ignoreDaemonSetsUtilization", settings.ignores_daemon_sets);
  read_flag("skipNodesWithSystemPods", settings.skips_system_pods);
  read_flag("skipNodesWithLocalStorage", settings.skips_local_storage);
  return settings;
}

}  // namespace schedscope
