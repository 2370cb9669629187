// An engine holds one large run, which keeps no trace: a move is made again to get its records.

#include "manifest/render.h"
#include "wire/inspect_json.h"
#include "wire/operations.h"
#include "wire/overview_json.h"
#include "wire/report_json.h"
#include "wire/request.h"
#include "wire/trace_json.h"
#include "wire/view_json.h"

namespace schedscope {
namespace {

std::shared_ptr<History>& large_run_of(const Request& request) {
  std::shared_ptr<History>& run = request.session().large_run;
  if (!run) request["op"].fail(Reason("Request.NoLargeRun"));
  return run;
}

std::uint64_t move_asked(const Request& request) {
  const std::uint64_t last = large_run_of(request)->head().ticks();
  const auto move = static_cast<std::uint64_t>(request["move"].required().integer());
  if (move < 1 || move > last) request["move"].fail(Reason("Request.NoSuchMove"));
  return move;
}

const History::Position& position_asked(const Request& request) {
  History& run = *large_run_of(request);
  const std::uint64_t move = move_asked(request);
  return move == run.head().ticks() ? run.head() : run.seek(move);
}

void answer_large_load(const Request& request, JsonWriter& out) {
  const auto budget = static_cast<std::size_t>(request["checkpointBytes"].required().int32(0, 0));
  const auto scenario = request.scenario();
  request.session().large_run = std::make_shared<History>(scenario, budget);
  write_release(out, *scenario);
}

void answer_large_advance(const Request& request, JsonWriter& out) {
  std::shared_ptr<History>& kept = large_run_of(request);
  std::int32_t moves = request["moves"].required().int32(0, 1);
  // It is put back only at the end, since a world that has refused something must be dropped.
  const std::shared_ptr<History> run = std::exchange(kept, nullptr);
  Trace untraced;
  bool done = false;
  for (; moves > 0 && !done; --moves) done = !run->advance(untraced);
  out.object([&] {
    write_overview(out.key("overview"), run->head());
    out.field("done", done);
    write_warnings(out, run->head().world(), untraced);
    if (done) write_expectations(out, run->head().world());
    if (done) run->head().world().write_summary(out.key("summary"));
    out.key("checkpoints").object([&] {
      out.field("count", run->checkpoint_count());
      out.field("bytes", run->checkpoint_bytes());
    });
  });
  kept = run;
}

void answer_large_overview(const Request& request, JsonWriter& out) {
  write_overview(out, position_asked(request));
}

void answer_large_records(const Request& request, JsonWriter& out) {
  const Trace trace = large_run_of(request)->retrace(move_asked(request));
  write_trace(out, trace.records());
}

// Pods that have no node come first, since they are what people look for.
void answer_large_search(const Request& request, JsonWriter& out) {
  const World& world = position_asked(request).world();
  const std::string_view text = request["text"].text();
  const auto most = static_cast<std::size_t>(request["most"].required().int32(0, 0));
  std::vector<const Pod*> found;
  for (const auto& [key, pod] : world.objects().all(Pod::kKind)) {
    if (key.find(text) != std::string::npos) found.push_back(static_cast<const Pod*>(pod.get()));
  }
  std::vector<const Pod*> listed;
  for (const bool assigned : {false, true}) {
    for (std::size_t i = 0; i < found.size() && listed.size() < most; ++i) {
      if (found[i]->is_assigned() == assigned) listed.push_back(found[i]);
    }
  }
  out.object([&] {
    out.field("total", found.size());
    out.key("pods").objects(listed, [&](const Pod* pod) { write_pod_view(out, *pod, world); });
  });
}

void answer_large_inspect(const Request& request, JsonWriter& out) {
  const History::Position& position = position_asked(request);
  const World& world = position.world();
  const std::string_view key = request["key"].text();
  const ObjectRef object = world.objects().find(request["kind"].symbol(), key);
  out.object([&] {
    if (!object) return;
    out.key("manifest").raw(json_text(render(*object)));
    if (const NodeRef node = as<Node>(object))
      write_node_info(out.key("nodeInfo"), world, node->id);
    if (const PodRef pod = as<Pod>(object)) {
      out.key("pod").object([&] { write_pod_view(out, *pod, world); });
      write_pod_detail(out.key("detail"), world, key);
      out.field_if("attemptMove", position.last_attempt_of(pod->uid));
    }
  });
}

}  // namespace

Operations large_run_operations() {
  static constexpr Operation kOperations[] = {
      {"largeLoad", answer_large_load},         {"largeAdvance", answer_large_advance},
      {"largeOverview", answer_large_overview}, {"largeRecords", answer_large_records},
      {"largeSearch", answer_large_search},     {"largeInspect", answer_large_inspect},
  };
  return kOperations;
}

}  // namespace schedscope
