// A long trace is never whole in the engine. The run is played once for its outcome, so that a
// refusal comes before any record and each attempt knows how its binding ends, and then once more
// as its records are asked for.

#include "wire/operations.h"
#include "wire/report_json.h"
#include "wire/request.h"
#include "wire/trace_json.h"

namespace schedscope {
namespace {

// In records, verdicts and answers. A trace up to the first size comes with its report.
constexpr std::size_t kShortTrace = 30'000;
constexpr std::size_t kTracePart = 1'000;

// Plays whole ticks until the trace has grown by `size`. False if the run ends first.
bool play_part(World& world, Trace& trace, std::size_t size) {
  const std::size_t end = trace.records().size() + trace.cells() + size;
  while (trace.enabled() && trace.records().size() + trace.cells() < end) {
    if (!world.advance(trace)) return false;
  }
  return true;
}

}  // namespace

class Retelling {
 public:
  Retelling(const std::shared_ptr<const Scenario>& scenario, LastStages stages)
      : world_(scenario), stages_(std::move(stages)) {}

  void write_next_part(JsonWriter& out) {
    if (written_ == trace_.records().size()) play_on();
    // One tick can make many parts.
    const auto left = std::span(trace_.records()).subspan(written_);
    const auto part = left.first(std::min(left.size(), kTracePart));
    written_ += part.size();
    const bool done = !is_running_ && part.size() == left.size();
    out.object([&] {
      write_trace(out.key("records"), part, stages_);
      out.field("done", done);
      out.reason_list("warnings", done ? limit_warnings() : std::vector<Reason>());
    });
  }

 private:
  void play_on() {
    forget_records();
    is_running_ = is_running_ && play_part(world_, trace_, kTracePart);
  }

  void forget_records() {
    was_cut_ = was_cut_ || !trace_.enabled();
    trace_.clear();
    written_ = 0;
  }

  std::vector<Reason> limit_warnings() {
    forget_records();
    std::vector<Reason> warnings;
    if (was_cut_) warnings.push_back(Reason("Request.TraceCut"));
    if (auto limit = trace_.limit_warning()) warnings.push_back(std::move(*limit));
    return warnings;
  }

  World world_;
  LastStages stages_;
  Trace trace_{true};
  std::size_t written_ = 0;
  bool is_running_ = true;
  bool was_cut_ = false;
};

namespace {

void answer_traced_report(const Request& request, JsonWriter& out) {
  request.session().retelling = nullptr;
  const auto scenario = request.scenario();
  World world(scenario);
  Trace trace(true);
  if (!play_part(world, trace, kShortTrace)) {
    out.object([&] { write_report(out.key("report"), world, trace, true); });
    return;
  }
  trace.leave_out_detail();
  const bool wants_events = request["events"].flag();
  LastStages stages;
  EventTally events;
  const auto take_notes = [&] {
    note_stages(stages, trace.records());
    if (wants_events) events.add(trace.events());
    trace.clear();
  };
  for (take_notes(); play_part(world, trace, kTracePart);) take_notes();
  take_notes();
  out.object([&] {
    write_report(out.key("report"), world, Trace(), false);
    if (wants_events) events.write(out.key("events"));
  });
  request.session().retelling = std::make_shared<Retelling>(scenario, std::move(stages));
}

void answer_trace_part(const Request& request, JsonWriter& out) {
  const std::shared_ptr<Retelling> retelling = request.session().retelling;
  if (!retelling) request["op"].fail(Reason("Request.NoLargeRun"));
  retelling->write_next_part(out);
}

}  // namespace

Operations trace_operations() {
  static constexpr Operation kOperations[] = {
      {"tracedReport", answer_traced_report},
      {"tracePart", answer_trace_part},
  };
  return kOperations;
}

}  // namespace schedscope
