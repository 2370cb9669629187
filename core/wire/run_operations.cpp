#include <ranges>

#include "apiserver/meaning.h"
#include "base/sort.h"
#include "evidence/evidence.h"
#include "manifest/render.h"
#include "release/plugin_args.h"
#include "release/release_table.h"
#include "release/releases.h"
#include "sim/controller_registry.h"
#include "wire/inspect_json.h"
#include "wire/node_groups_json.h"
#include "wire/operations.h"
#include "wire/report_json.h"
#include "wire/request.h"
#include "wire/trace_json.h"
#include "wire/view_json.h"

namespace schedscope {
namespace {

void answer_capabilities(const Request& /*request*/, JsonWriter& out) {
  std::vector<Release> releases(known_releases().begin(), known_releases().end());
  sort_stably(releases, is_newer_version, &Release::name);
  out.object([&] {
    out.key("releases").objects(releases, [&](const Release& release) {
      out.field("name", release.name);
      out.field_if("unrecorded", !release.is_recorded);
      out.key("featureGates").object([&] {
        for (const FeatureGate& gate : release.gates) {
          if (!gate.is_locked) out.field(gate.name, gate.is_on);
        }
      });
      out.key("lockedFeatureGates").object([&] {
        for (const FeatureGate& gate : release.gates) {
          if (gate.is_locked) out.field(gate.name, gate.is_on);
        }
      });
    });
    out.field("defaultRelease", default_release().name);
    out.field("newestRelease", newest_recorded_release().name);
    out.field("queueingHintsGate", kQueueingHintsGate);
    out.key("schedulerDefaults").object([&] {
      out.field("schedulerName", kDefaultScheduler);
      out.field("scoringStrategy", name_of(ScoringStrategy().type));
      out.field("podInitialBackoffSeconds", SchedulerConfig().initial_backoff / kSecond);
      out.field("podMaxBackoffSeconds", SchedulerConfig().max_backoff / kSecond);
    });
    out.key("controllers").array(controller_names());
    // No figure needs them.
    if (kParts.rare_kinds) write_instance_shapes(out.key("shapes"));
  });
}

void answer_catalogue(const Request& request, JsonWriter& out) {
  Catalogue::Entries translation;
  for (const auto& [code, sentence] : request["sentences"].entries())
    translation.emplace(code, sentence.text());
  request.session().catalogue = Catalogue(std::move(translation));
  out.raw("null");
}

void answer_report(const Request& request, JsonWriter& out) {
  const bool traced = request["trace"].flag();
  World world(request.scenario());
  Trace trace(traced);
  world.run_to_end(trace);
  write_report(out, world, trace, traced);
}

void answer_load(const Request& request, JsonWriter& out) {
  const auto scenario = request.scenario();
  request.session().runs[request.run_name()] = std::make_shared<Timeline>(scenario);
  out.object([&] {
    write_release(out.key("release"), *scenario);
    write_profiles(out.key("profiles"), *scenario);
  });
}

void answer_advance(const Request& request, JsonWriter& out) {
  Timeline& run = request.run();
  const std::size_t first = run.frames().size();
  const auto wanted = static_cast<std::size_t>(request["frames"].required().int32(0, 0));
  bool done = false;
  try {
    while (!done && run.frames().size() - first < wanted) done = !run.advance();
  } catch (...) {
    request.session().runs.erase(request.run_name());
    throw;
  }
  const auto most_verdicts = static_cast<std::size_t>(request["mostVerdicts"].int32(INT32_MAX, 0));
  out.object([&] {
    out.key("frames").objects(std::views::iota(first, run.frames().size()), [&](std::size_t frame) {
      const auto records = run.records_of(frame);
      out.field("time", records.front().time);
      out.field("step", records.front().step);
      write_trace(out.key("records"), records, most_verdicts);
    });
    out.field("done", done);
    out.field("time", run.head().now());
    write_warnings(out, run.head(), run.trace());
    if (!done) return;
    run.head().write_summary(out.key("summary"));
    write_expectations(out, run.head());
    out.reason_list("figureWarnings", figure_warnings(run.head()));
  });
}

void answer_records(const Request& request, JsonWriter& out) {
  write_trace(out, request.run().records_of(request.frame()));
}

void answer_events(const Request& request, JsonWriter& out) {
  const Timeline& run = request.run();
  write_events(out,
               std::span(run.trace().events()).first(run.frames()[request.frame()].events_end));
}

void answer_view(const Request& request, JsonWriter& out) { write_view(out, request.world()); }

void answer_summary(const Request& request, JsonWriter& out) { request.world().write_summary(out); }

void answer_node_info(const Request& request, JsonWriter& out) {
  write_node_info(out, request.world(), request["node"].symbol());
}

void answer_pod(const Request& request, JsonWriter& out) {
  write_pod_detail(out, request.world(), request["pod"].text());
}

void answer_evidence(const Request& request, JsonWriter& out) {
  const World& world = request["beforeAttempt"].flag() ? request.run().world_before(request.frame())
                                                       : request.world();
  write_evidence(out, world, request["pod"].text(), request.supposition());
}

void answer_node_groups(const Request& request, JsonWriter& out) {
  write_node_groups(out, request.world(), request["pod"].text());
}

void answer_objects(const Request& request, JsonWriter& out) {
  const auto form = request["meaning"].flag() ? meaning_of : render;
  out.array(request.objects(), [&](const Object* object) { out.raw(json_text(form(*object))); });
}

// How to end a scenario just after a frame, so that new steps can follow from there.
void answer_cut(const Request& request, JsonWriter& out) {
  const World& world = request.run().world_to_cut_at(request.frame());
  const Millis time = std::max(world.now(), request["time"].integer());
  const Millis wait = time - world.step_start();
  const bool ends_here_anyway =
      !world.scenario().steps[world.step()].wait && world.is_settled() && time == world.now();
  // By itself, a wait of 0 makes no move, and any other makes all those of its last instant.
  const auto due = world.next_due();
  const bool splits_instant = wait == 0 ? world.ticks_at(time) > 0 : due && *due <= time;
  out.object([&] {
    out.field("steps", world.step());
    if (ends_here_anyway) return;
    out.field("wait", format_duration(wait));
    if (splits_instant) out.field("moves", world.ticks_at(time));
  });
}

void answer_close(const Request& request, JsonWriter& out) {
  request.session().runs.erase(request.run_name());
  out.raw("null");
}

}  // namespace

Operations run_operations() {
  static constexpr Operation kOperations[] = {
      {"capabilities", answer_capabilities},
      {"catalogue", answer_catalogue},
      {"report", answer_report},
      {"load", answer_load},
      {"advance", answer_advance},
      {"records", answer_records},
      {"events", answer_events},
      {"view", answer_view},
      {"summary", answer_summary},
      {"nodeInfo", answer_node_info},
      {"pod", answer_pod},
      {"evidence", answer_evidence},
      {"nodeGroups", answer_node_groups},
      {"objects", answer_objects},
      {"cut", answer_cut},
      {"close", answer_close},
  };
  return kOperations;
}

}  // namespace schedscope
