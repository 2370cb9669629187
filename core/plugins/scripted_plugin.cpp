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

  Status pre_enqueue(Handle& handle, const Pod& pod) override {
    return answer(Point::PreEnqueue, handle, pod).status;
  }

  PreFilterResult pre_filter(Cycle& cycle) override {
    return {answer(Point::PreFilter, cycle.handle, cycle.pod).status};
  }

  bool filter(Cycle& cycle, NodeSpan, std::span<Verdict> verdicts) override {
    std::ranges::fill(verdicts,
                      Verdict(answer(Point::Filter, cycle.handle, cycle.pod).status.code));
    return true;
  }

  std::vector<std::string> reasons(const Cycle&, Verdict) const override {
    return script_.answers.at(Point::Filter).status.reasons;
  }

  Status reserve(Cycle& cycle, const Pod& pod) override {
    return answer(Point::Reserve, cycle.handle, pod).status;
  }

  TimedStatus permit(Cycle& cycle, const Pod& pod) override {
    return answer(Point::Permit, cycle.handle, pod);
  }

  TimedStatus pre_bind(Handle& handle, const Pod& pod, Millis) override {
    return answer(Point::PreBind, handle, pod);
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour&) override {
    if (!script_.events) return std::nullopt;
    std::vector<Subscription> list;
    for (const PluginScript::Event& event : *script_.events) {
      Subscription& subscription = list.emplace_back(Subscription{event.pattern});
      if (!event.hint) continue;
      const HintAnswer fixed = *event.hint;
      subscription.when = fixed == HintAnswer::QueueSkip ? "never" : "always";
      subscription.hint = [fixed](const Handle&, const Pod&, const Change&) {
        return Hint{fixed, fixed == HintAnswer::Error ? "the hint failed, which counts as Queue"
                                                      : "the scenario's script says so"};
      };
    }
    return list;
  }

 private:
  TimedStatus answer(Point point, const Handle& handle, const Pod& pod) const {
    const PluginScript::Answer& scripted = script_.answers.at(point);
    if (!script_.pods.matches(pod.labels) ||
        handle.objects.find(scripted.until_kind, scripted.until_key)) {
      return {};
    }
    return {scripted.status, scripted.timeout};
  }

  PluginScript script_;
};

}  // namespace

std::unique_ptr<Plugin> make_scripted_plugin(PluginScript script) {
  return std::make_unique<ScriptedPlugin>(std::move(script));
}

}  // namespace schedscope
