#include "wire/report_json.h"

#include "api/node_group.h"
#include "base/sort.h"
#include "wire/node_groups_json.h"
#include "wire/pod_groups_json.h"
#include "wire/trace_json.h"

namespace schedscope {
namespace {

void write_outcome(JsonWriter& out, const Pod& pod, const Scheduler& scheduler) {
  out.field_if("node", pod.node_name);
  // What the scheduler said, rather than a condition that may have come with the input.
  const QueuedPodInfo* info = pod.is_assigned() ? nullptr : scheduler.info_of(pod.uid);
  if (info) out.field_if("message", info->last_failure);
  if (pod.phase != PodPhase::Pending) out.field("phase", name_of(pod.phase));
  out.field_if("terminating", pod.is_terminating());
  out.field_if("nominatedNodeName", pod.nominated_node);
  if (pod.conditions.empty()) return;
  out.key("conditions").objects(pod.conditions, [&](const Condition& condition) {
    out.field("type", condition.type);
    out.field("status", condition.status);
    out.field_if("reason", condition.reason);
    out.field_if("message", condition.message);
  });
}

void write_family(JsonWriter& out, const MetricDefinition& definition,
                  const Metrics::Family& family) {
  using Shape = MetricDefinition::Shape;
  Metrics::Family sorted = family;
  sort_stably(sorted, [](const auto& a, const auto& b) {
    return std::ranges::lexicographical_compare(a.first, b.first, std::less<>());
  });
  out.key(definition.name).objects(sorted, [&](const auto& entry) {
    out.key("labels").object([&] {
      for (std::size_t i = 0; i < definition.labels.size() && !definition.labels.at(i).empty();
           ++i) {
        out.field(definition.labels.at(i), entry.first.at(i));
      }
    });
    const Metrics::Series& series = entry.second;
    if (definition.shape == Shape::Value) {
      out.field("value", series.sum);
      return;
    }
    out.field("count", series.count);
    out.key("sum").raw(cat(series.sum, definition.shape == Shape::Durations ? "e-3" : ""));
  });
}

void write_metrics(JsonWriter& out, const Scheduler& scheduler) {
  Metrics metrics = scheduler.state().metrics;
  scheduler.queue().add_gauges(metrics);
  out.key("metrics").object([&] {
    for (std::size_t i = 0; i < kMetricDefinitions.size(); ++i) {
      write_family(out, kMetricDefinitions.at(i), metrics.family(static_cast<Metric>(i)));
    }
  });
}

}  // namespace

void write_report(JsonWriter& out, const World& world, const Trace& trace, bool with_trace) {
  out.object([&] {
    write_release(out.key("release"), world.scenario());
    out.key("pods").object([&] {
      world.objects().each<Pod>([&](const Pod& pod) {
        out.key(pod.key).object([&] { write_outcome(out, pod, world.scheduler()); });
      });
    });
    write_group_outcomes(out, world);
    if (!world.objects().all(NodeGroup::kKind).empty())
      write_node_groups(out.key("nodeGroups"), world);
    world.write_summary(out.key("summary"));
    write_warnings(out, world, trace, figure_warnings(world));
    write_expectations(out, world);
    write_metrics(out, world.scheduler());
    if (!with_trace) return;
    write_events(out.key("events"), trace.events());
    write_trace(out.key("trace"), trace.records());
  });
}

void write_release(JsonWriter& out, const Release& release, const ReleaseChoice& choice) {
  const Release& usual = nearest_release(release.name);
  const auto is_switched = [&](const FeatureGate& gate) {
    return gate.is_on != find_gate(usual, gate.name)->is_on;
  };
  out.object([&] {
    out.field("name", release.name);
    out.field("source", choice.source);
    out.field_if("kubelet", choice.kubelet);
    out.field_if("unrecorded", !release.is_recorded);
    if (std::ranges::none_of(release.gates, is_switched)) return;
    out.key("featureGates").object([&] {
      for (const FeatureGate& gate : release.gates) {
        if (is_switched(gate)) out.field(gate.name, gate.is_on);
      }
    });
  });
}

void write_release(JsonWriter& out, const Scenario& scenario) {
  write_release(out, scenario.release, scenario.release_choice);
}

void write_expectations(JsonWriter& out, const World& world) {
  if (world.expectations().empty()) return;
  out.key("expectations").objects(world.expectations(), [&](const ExpectationResult& result) {
    out.field("step", result.step);
    out.field_if("index", result.position);
    out.field_if("refused", result.is_of_refusal);
    out.field("passed", result.difference.empty());
    out.reason_field("message", result.difference);
  });
}

std::vector<Reason> figure_warnings(const World& world) {
  if (!world.lacks_figure_pod()) return {};
  return {Reason("Scenario.NoFigurePod").with("name", world.scenario().figure_pod)};
}

void write_warnings(JsonWriter& out, const World& world, const Trace& trace,
                    std::span<const Reason> more) {
  std::vector<Reason> warnings = world.warnings().reasons();
  if (auto limit = trace.limit_warning()) warnings.push_back(std::move(*limit));
  for (const Reason& each : more) warnings.push_back(each);
  out.reason_list("warnings", warnings);
}

}  // namespace schedscope
