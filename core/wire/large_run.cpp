#include "wire/large_run.h"

#include <nlohmann/json.hpp>

#include "manifest/render.h"
#include "wire/inspect_json.h"
#include "wire/overview_json.h"
#include "wire/report_json.h"
#include "wire/trace_json.h"
#include "wire/view_json.h"

namespace schedscope {
namespace {

void advance_large_run(JsonWriter& out, History& run, std::int32_t moves) {
  Trace untraced;
  bool done = false;
  for (; moves > 0 && !done; --moves) done = !run.advance(untraced);
  out.object([&] {
    write_overview(out.key("overview"), run.head());
    out.field("done", done);
    write_warnings(out, run.head().world(), untraced);
    if (done) write_expectations(out, run.head().world());
    out.key("checkpoints").object([&] {
      out.field("count", run.checkpoint_count());
      out.field("bytes", run.checkpoint_bytes());
    });
  });
}

// Those that have no node come first, since they are what people look for.
void write_matching_pods(JsonWriter& out, const World& world, std::string_view text,
                         std::size_t most) {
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

void write_close_look(JsonWriter& out, const History::Moment& moment, Symbol kind,
                      std::string_view key) {
  const World& world = moment.world();
  const ObjectRef object = world.objects().find(kind, key);
  out.object([&] {
    if (!object) return;
    out.key("manifest").raw(json_text(render(*object)));
    if (const NodeRef node = as<Node>(object))
      write_node_info(out.key("nodeInfo"), world, node->id);
    if (const PodRef pod = as<Pod>(object)) {
      out.key("pod").object([&] { write_pod_view(out, *pod, world); });
      write_pod_detail(out.key("detail"), world, key);
      out.field_if("attemptMove", moment.last_attempt_of(pod->uid));
    }
  });
}

void look_at_large_run(JsonWriter& out, const Field& request, History& run) {
  const std::string_view op = request["op"].text();
  const auto move = static_cast<std::uint64_t>(request["move"].required().integer());
  if (move < 1 || move > run.head().moves()) request["move"].fail("the run has made no such move");
  if (op == "largeRecords") {
    const Trace trace = run.retrace(move);
    write_trace(out, trace.records());
    return;
  }
  const History::Moment& moment = move == run.head().moves() ? run.head() : run.seek(move);
  if (op == "largeOverview") {
    write_overview(out, moment);
  } else if (op == "largeSearch") {
    write_matching_pods(out, moment.world(), request["text"].text(),
                        static_cast<std::size_t>(request["most"].required().int32(0, 0)));
  } else if (op == "largeInspect") {
    write_close_look(out, moment, request["kind"].symbol(), request["key"].text());
  } else {
    request["op"].fail(cat("there is no operation ", quote(op)));
  }
}

}  // namespace

void answer_for_large_run(JsonWriter& out, const Field& request, std::shared_ptr<History>& run,
                          const std::function<std::shared_ptr<const Scenario>()>& decode) {
  const std::string_view op = request["op"].text();
  if (op == "largeLoad") {
    const auto budget = static_cast<std::size_t>(request["checkpointBytes"].required().int32(0, 0));
    run = std::make_shared<History>(decode(), budget);
    out.raw("null");
  } else if (!run) {
    request["op"].fail("no large run is loaded");
  } else if (op == "largeAdvance") {
    const std::int32_t moves = request["moves"].required().int32(0, 1);
    // A world that has refused something must be dropped.
    std::shared_ptr<History> running = std::move(run);
    advance_large_run(out, *running, moves);
    run = std::move(running);
  } else {
    look_at_large_run(out, request, *run);
  }
}

}  // namespace schedscope
