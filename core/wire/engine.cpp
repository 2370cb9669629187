#include "wire/engine.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "apiserver/meaning.h"
#include "base/tuning.h"
#include "controllers/registry.h"
#include "manifest/render.h"
#include "release/releases.h"
#include "sim/timeline.h"
#include "wire/diagnosis_json.h"
#include "wire/inspect_json.h"
#include "wire/large_run.h"
#include "wire/report_json.h"
#include "wire/trace_json.h"
#include "wire/view_json.h"

namespace schedscope {
namespace {

// An embed needs neither diagnosis nor the large-cluster view, and its engine leaves them out.
constexpr bool kHasEveryOperation = !kIsSmallBuild;

using Runs = std::map<std::string, std::shared_ptr<Timeline>, std::less<>>;

// One request, from its text to its result.
class Exchange {
 public:
  Exchange(std::string text, Runs& runs, std::shared_ptr<History>& large_run, Cases& cases,
           PluginHost* host, JsonWriter& out)
      : text_(std::make_shared<const std::string>(std::move(text))),
        runs_(runs),
        large_run_(large_run),
        cases_(cases),
        host_(host),
        out_(out) {
    for (const JsonMember& member : json_members(*text_)) {
      if (member.key == "scenario") {
        scenario_ = member.value;
      } else {
        arguments_[std::string(member.key)] = parse_json(member.value);
      }
    }
  }

  void answer() {
    const std::string_view op = request_["op"].required().text();
    if (op == "report") {
      report();
    } else if (op == "capabilities") {
      capabilities();
    } else if (op == "load") {
      load();
    } else if (op == "advance") {
      advance();
    } else if (op == "close") {
      runs_.erase(run_name());
      out_.raw("null");
    } else if (kHasEveryOperation && op.starts_with("large")) {
      answer_for_large_run(out_, request_, large_run_,
                           [&] { return decode_scenario(text_, scenario_, {}, host_); });
    } else if (kHasEveryOperation && request_["case"]) {
      const auto at_frame = [&]() -> const World& { return timeline().world_at(frame_asked()); };
      answer_for_case(out_, request_, cases_, {text_, scenario_, host_, at_frame});
    } else {
      look(op);
    }
  }

 private:
  void report() {
    const bool traced = request_["trace"].flag();
    World world(decode_scenario(text_, scenario_, {}, host_));
    Trace trace(traced);
    world.run_to_end(trace);
    write_report(out_, world, trace, traced);
  }

  void capabilities() {
    out_.object([&] {
      out_.key("releases").objects(known_releases(), [&](const Release& release) {
        out_.field("name", release.name);
        out_.key("featureGates").object([&] {
          for (const FeatureGate& gate : release.gates) {
            if (!gate.is_locked) out_.field(gate.name, gate.is_on);
          }
        });
        out_.key("lockedFeatureGates").object([&] {
          for (const FeatureGate& gate : release.gates) {
            if (gate.is_locked) out_.field(gate.name, gate.is_on);
          }
        });
      });
      out_.field("defaultRelease", default_release().name);
      out_.field("newestRelease", newest_recorded_release().name);
      out_.key("controllers").array(controller_names());
    });
  }

  void load() {
    const auto scenario = decode_scenario(text_, scenario_, {}, host_);
    runs_[run_name()] = std::make_shared<Timeline>(scenario);
    out_.object([&] {
      out_.key("release").object([&] {
        out_.field("name", scenario->release.name);
        out_.field("queueingHints", scenario->behaviour.queueing_hints);
      });
      write_profiles(out_.key("profiles"), *scenario);
    });
  }

  void advance() {
    Timeline& run = timeline();
    const std::size_t first = run.frames().size();
    const auto wanted = static_cast<std::size_t>(request_["frames"].required().int32(0, 0));
    bool done = false;
    try {
      while (!done && run.frames().size() - first < wanted) done = !run.advance();
    } catch (...) {
      runs_.erase(run_name());
      throw;
    }
    const auto most_verdicts =
        static_cast<std::size_t>(request_["mostVerdicts"].int32(INT32_MAX, 0));
    out_.object([&] {
      out_.key("frames").objects(std::views::iota(first, run.frames().size()),
                                 [&](std::size_t frame) {
                                   const auto records = run.records_of(frame);
                                   out_.field("time", records.front().time);
                                   out_.field("step", records.front().step);
                                   write_trace(out_.key("records"), records, most_verdicts);
                                 });
      out_.field("done", done);
      out_.field("time", run.head().now());
      write_warnings(out_, run.head(), run.trace());
      if (done) write_expectations(out_, run.head());
    });
  }

  void look(std::string_view op) {
    Timeline& run = timeline();
    const std::size_t frame = frame_asked();
    if (op == "events") {
      write_events(out_, std::span(run.trace().events()).first(run.frames()[frame].events_end));
      return;
    }
    if (op == "records") {
      write_trace(out_, run.records_of(frame));
      return;
    }
    if (op == "cut") {
      cut(run.world_to_cut_at(frame));
      return;
    }
    const World& world = run.world_at(frame);
    if (op == "view") {
      write_view(out_, world);
    } else if (op == "nodeInfo") {
      write_node_info(out_, world, request_["node"].symbol());
    } else if (op == "pod") {
      write_pod_detail(out_, world, request_["pod"].text());
    } else if (op == "objects") {
      list_objects(world.objects());
    } else {
      request_["op"].fail(cat("there is no operation ", quote(op)));
    }
  }

  void list_objects(const ObjectStore& store) {
    const Field ns = request_["namespace"];
    const Field name = request_["name"];
    std::vector<const Object*> found;
    for (const Symbol kind :
         request_["kind"] ? std::vector{request_["kind"].symbol()} : store.kinds()) {
      for (const auto& [key, object] : store.all(kind)) {
        if ((!ns || object->ns == ns.text()) && (!name || object->name() == name.text())) {
          found.push_back(object.get());
        }
      }
    }
    const auto form = request_["meaning"].flag() ? meaning_of : render;
    out_.array(found, [&](const Object* object) { out_.raw(json_text(form(*object))); });
  }

  void cut(const World& world) {
    const Millis time = std::max(world.now(), request_["time"].integer());
    const Millis wait = time - world.step_start();
    const bool ends_here_anyway =
        !world.scenario().steps[world.step()].wait && world.is_settled() && time == world.now();
    // By itself, a wait of 0 makes no move, and any other makes all those of its last instant.
    const auto due = world.next_due();
    const bool splits_instant = wait == 0 ? world.moves_at(time) > 0 : due && *due <= time;
    out_.object([&] {
      out_.field("steps", world.step());
      if (ends_here_anyway) return;
      out_.field("wait", format_duration(wait));
      if (splits_instant) out_.field("moves", world.moves_at(time));
    });
  }

  std::string run_name() const { return std::string(request_["run"].required().text()); }

  std::size_t frame_asked() const {
    const auto last = static_cast<std::int32_t>(timeline().frames().size()) - 1;
    return request_["frame"].required().int32(0, 0, last);
  }

  Timeline& timeline() const {
    const auto found = runs_.find(run_name());
    if (found == runs_.end()) request_["run"].fail("no run of this name is loaded");
    return *found->second;
  }

  std::shared_ptr<const std::string> text_;
  Runs& runs_;
  std::shared_ptr<History>& large_run_;
  Cases& cases_;
  PluginHost* host_;
  JsonWriter& out_;
  std::string_view scenario_;
  Json arguments_ = Json::object();
  Behaviour behaviour_ = behaviour_of(default_release());
  Warnings warnings_;
  Document document_{arguments_, behaviour_, warnings_};
  Field request_{document_};
};

std::string error_reply(std::string_view message, const FieldPath& path, bool internal) {
  JsonWriter out;
  out.object([&] {
    out.key("error").object([&] {
      out.field("message", message);
      out.key("path").array(path, [&](const auto& step) {
        std::visit([&](const auto& part) { out.value(part); }, step);
      });
      out.field_if("internal", internal);
    });
  });
  return out.take();
}

}  // namespace

std::string Engine::request(std::string json) {
  if (std::exchange(busy_, true)) {
    return error_reply("a plugin's code cannot call the engine that runs it", {}, false);
  }
  std::string reply = reply_to(std::move(json));
  busy_ = false;
  return reply;
}

std::string Engine::reply_to(std::string json) {
  try {
    JsonWriter out;
    out.object([&] {
      Exchange(std::move(json), runs_, large_run_, cases_, host_.get(), out.key("result")).answer();
    });
    return out.take();
  } catch (const InputError& refusal) {
    return error_reply(refusal.what(), refusal.path(), false);
  } catch (const std::bad_alloc&) {
    return error_reply("it ran out of memory", {}, true);
  } catch (const std::exception& fault) {
    return error_reply(cat("schedscope broke one of its own rules (", fault.what(),
                           "); please report this with the input"),
                       {}, true);
  }
}

}  // namespace schedscope
