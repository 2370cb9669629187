#include "plugins/scripted_plugin.h"

#include "framework/cycle.h"

namespace schedscope {
namespace {

class ScriptedPlugin : public Plugin {
 public:
  explicit ScriptedPlugin(PluginScript script)
      : Plugin(script.name.view(), {}), script_(std::move(script)) {
    for (const auto& [point, answer] : script_.answers) add_point(point);
  }

  Status pre_enqueue(Handle& handle, const Pod& pod) const override {
    return answer(Point::PreEnqueue, handle, pod).status;
  }

  PreFilterResult pre_filter(Cycle& cycle) const override {
    return {answer(Point::PreFilter, cycle.handle, cycle.pod).status};
  }

  Status filter(const Cycle& cycle, const NodeInfo&) const override {
    return answer(Point::Filter, cycle.handle, cycle.pod).status;
  }

  Status reserve(Cycle& cycle, const Pod& pod) const override {
    return answer(Point::Reserve, cycle.handle, pod).status;
  }

  TimedStatus permit(Cycle& cycle, const Pod& pod) const override {
    return answer(Point::Permit, cycle.handle, pod);
  }

  PreBindPreFlight pre_bind_pre_flight(Handle&, const Pod& pod) const override {
    return {.has_work = script_.pods.matches(pod.labels)};
  }

  TimedStatus pre_bind(Handle& handle, const Pod& pod, Millis) const override {
    return answer(Point::PreBind, handle, pod);
  }

  Events events_to_register(const Behaviour&) const override {
    if (!script_.events) return std::nullopt;
    std::vector<ClusterEventWithHint> events;
    for (const auto& [pattern, hint] : *script_.events) {
      ClusterEventWithHint& event = events.emplace_back(ClusterEventWithHint{pattern});
      if (!hint) continue;
      event.never_queues = hint == HintAnswer::QueueSkip;
      event.when = event.never_queues ? Reason("Hint.Never") : Reason("Hint.Always");
      event.hint = [fixed = *hint](const Handle&, const Pod&, const Change&) {
        return Hint{fixed, fixed == HintAnswer::Error ? Reason("ScriptedPlugin.HintFailed")
                                                      : Reason("ScriptedPlugin.ScriptSaysSo")};
      };
    }
    return events;
  }

 private:
  TimedStatus answer(Point point, const Handle& handle, const Pod& pod) const {
    const PluginScript::Answer& scripted = script_.answers.at(point);
    if (!script_.pods.matches(pod.labels) ||
        handle.objects.find(scripted.until_kind, scripted.until_key)) {
      return {};
    }
    return {scripted.status, scripted.timeout, Reason::verbatim(scripted.status.message())};
  }

  PluginScript script_;
};

}  // namespace

std::unique_ptr<Plugin> make_scripted_plugin(PluginScript script) {
  return std::make_unique<ScriptedPlugin>(std::move(script));
}

}  // namespace schedscope
