#include "sim/platform_schedulers.h"

#include <nlohmann/json.hpp>

namespace schedscope {
namespace {

constexpr std::string_view kPackingScheduler = "gke.io/optimize-utilization-scheduler";
constexpr std::string_view kPlatformSchedulers[] = {"gke.io/default-scheduler", kPackingScheduler,
                                                    "aks-system"};
constexpr std::string_view kPacking =
    R"([{"name":"NodeResourcesFit","args":{"scoringStrategy":{"type":"MostAllocated"}}}])";

// One pass over the text, which may be huge. It looks for the key's end, whose capital is rare.
std::vector<std::string_view> platform_schedulers_in(std::string_view json) {
  constexpr std::string_view kKey = "Name\"";
  std::vector<std::string_view> used;
  for (std::size_t at = json.find(kKey); at != json.npos; at = json.find(kKey, at + 1)) {
    if (!json.substr(0, at).ends_with("scheduler")) continue;
    const std::size_t start = json.find('"', at + kKey.size()) + 1;
    const std::string_view value = json.substr(start, json.find('"', start) - start);
    if (std::ranges::count(kPlatformSchedulers, value) > 0 && std::ranges::count(used, value) == 0)
      used.push_back(value);
  }
  return used;
}

}  // namespace

void add_platform_schedulers(Json& head, std::string_view scenario, Warnings& warnings) {
  const std::vector<std::string_view> used = platform_schedulers_in(scenario);
  if (used.empty()) return;
  require_full_engine();
  const Json& stated = json_at(head, {"scheduler"});
  if (!(stated.is_null() || stated.is_object()) || stated.contains("profiles")) return;
  Json& profiles = head["scheduler"]["profiles"];
  profiles.emplace_back()["schedulerName"] = kDefaultScheduler.view();
  for (const std::string_view name : used) {
    profiles.emplace_back()["schedulerName"] = name;
    if (name != kPackingScheduler) continue;
    profiles.back()["pluginConfig"] = parse_json(kPacking);
    warnings.add({}, Reason("Release.PackingScheduler").with("name", name));
  }
}

}  // namespace schedscope
