#include "sim/summary_expectation.h"

#include <nlohmann/json.hpp>

#include "api/workloads.h"
#include "sim/world.h"

namespace schedscope {
namespace {

bool is_time_figure(std::string_view figure) {
  return has_word("duration nodeTime totalTime longestTime timeWithoutReady", figure);
}

SummaryCheck decode_figure(SummaryCheck check, const Field& field) {
  const auto bound = [&](const Field& value) -> std::optional<std::int64_t> {
    if (!value) return std::nullopt;
    return is_time_figure(check.figure) ? *value.duration() : value.int32(0, 0);
  };
  const bool is_range = field.required().json().is_object();
  if (is_range) field.only("min max");
  check.least = bound(is_range ? field["min"] : field);
  check.most = bound(is_range ? field["max"] : field);
  if (!check.least && !check.most) field.fail("Expect.NeedsNumber");
  if (check.most && check.least > check.most) field.fail("ExpectSummary.MinAboveMax");
  return check;
}

void add_figures(const Field& map, const SummaryCheck& place, std::vector<SummaryCheck>& checks) {
  if (map.entries().empty()) map.fail("ExpectSummary.Nothing");
  for (const auto& [figure, field] : map.entries())
    checks.push_back(decode_figure({place.group, place.workload, cat(figure)}, field));
}

std::string decode_workload_key(std::string_view key, const Field& place) {
  if (key == "*") return "*/*/*";
  const auto parts = split(key, "/");
  if (parts.size() < 2 || parts.size() > 3 || std::ranges::count(parts, "") > 0)
    place.fail("ExpectSummary.BadWorkload");
  return cat(parts.size() == 2 ? "default/" : "", key);
}

// A Job that is done, or a workload with no replicas, has no ready pod and lacks none.
bool is_chosen_by(std::string_view pattern, std::string_view key, const ObjectStore& objects) {
  if (pattern == key) return true;
  const auto wanted = split(pattern, "/");
  const auto parts = split(key, "/");
  const auto fits = [](std::string_view a, std::string_view b) { return a == "*" || a == b; };
  if (!std::ranges::equal(wanted, parts, fits)) return false;
  const Symbol kind(parts[1]);
  const Workload* workload = as_workload(objects.find(kind, cat(parts[0], '/', parts[2])).get());
  return (kind != Job::kKind || wanted[1] != "*") && (!workload || workload->replicas > 0);
}

bool is_within_bounds(std::int64_t value, const SummaryCheck& check) {
  return value >= check.least.value_or(value) && value <= check.most.value_or(value);
}

std::string spell_figure(std::optional<std::int64_t> value, const SummaryCheck& check) {
  if (!value) return {};
  return is_time_figure(check.figure) ? format_duration(*value) : cat(*value);
}

Reason describe_wanted_figure(const SummaryCheck& check) {
  return describe_bounds(spell_figure(check.least, check), spell_figure(check.most, check));
}

Reason workloads_difference(const SummaryCheck& check, const Json& workloads,
                            const ObjectStore& objects) {
  constexpr std::size_t kMostNamed = 10;
  bool is_any_chosen = false;
  std::vector<std::string_view> keys;
  std::vector<Reason> found;
  for (auto at = workloads.begin(); at != workloads.end(); ++at) {
    keys.emplace_back(at.key());
    if (!is_chosen_by(check.workload, at.key(), objects)) continue;
    is_any_chosen = true;
    const auto value = at->at(check.figure).get<std::int64_t>();
    if (is_within_bounds(value, check)) continue;
    found.push_back(Reason("ExpectSummary.WorkloadHas")
                        .with("workload", at.key())
                        .with("value", spell_figure(value, check)));
  }
  if (!is_any_chosen) {
    return Reason("ExpectSummary.NoSuchWorkload")
        .with("workload", check.workload)
        .with("suggestion", did_you_mean(check.workload, keys));
  }
  if (found.empty()) return {};
  if (const std::size_t all = found.size(); all > kMostNamed + 1) {
    found.resize(kMostNamed);
    found.push_back(Reason("ExpectSummary.MoreWorkloads").with("number", all - kMostNamed));
  }
  return Reason("ExpectSummary.WorkloadsDiffer")
      .with("figure", check.figure)
      .with("wanted", describe_wanted_figure(check))
      .with("found", found);
}

Reason figure_difference(const SummaryCheck& check, const Json& group) {
  const auto value = group.at(check.figure).get<std::int64_t>();
  if (is_within_bounds(value, check)) return {};
  return Reason("ExpectSummary.Differs")
      .with("figure", cat(check.group, check.group.empty() ? "" : ".", check.figure))
      .with("wanted", describe_wanted_figure(check))
      .with("value", spell_figure(value, check));
}

}  // namespace

std::vector<SummaryCheck> decode_summary_checks(const Field& field) {
  require_full_engine();
  field.only(
      "nodes mostNodes nodeTime duration utilisation meanUtilisation pending evictions workloads");
  std::vector<SummaryCheck> checks;
  for (const auto& [name, value] : field.entries()) {
    const std::string group(name);
    if (name == "workloads") {
      for (const auto& [key, figures] : value.entries()) {
        add_figures(figures.only("fewestReady fewestReadyInStep ready timeWithoutReady"),
                    {group, decode_workload_key(key, figures)}, checks);
      }
    } else if (name == "pending") {
      add_figures(value.only("pods most totalTime longestTime"), {group}, checks);
    } else if (name == "evictions") {
      add_figures(
          value.only(
              "total preemption eviction taint deviceTaint nodeGone nodePressure criticalPod"),
          {group}, checks);
    } else if (has_word("utilisation meanUtilisation", name)) {
      add_figures(value.only("cpu memory"), {group}, checks);
    } else {
      checks.push_back(decode_figure({.figure = group}, value));
    }
  }
  if (checks.empty()) field.fail("ExpectSummary.Nothing");
  return checks;
}

Reason difference_from(std::span<const SummaryCheck> checks, const World& world) {
  require_full_engine();
  JsonWriter out;
  world.write_summary(out);
  const Json summary = parse_json(out.take());
  std::vector<Reason> differences;
  for (const SummaryCheck& check : checks) {
    const Json& group = check.group.empty() ? summary : summary.at(check.group);
    Reason difference = check.workload.empty()
                            ? figure_difference(check, group)
                            : workloads_difference(check, group, world.objects());
    if (!difference.empty()) differences.push_back(std::move(difference));
  }
  if (differences.empty()) return {};
  return Reason("ExpectSummary.Differences").with("differences", differences);
}

}  // namespace schedscope
