#include "sim/plugin_scripts.h"

#include "manifest/names.h"
#include "manifest/selectors.h"
#include "plugins/scripted_plugin.h"
#include "sim/steps.h"

namespace schedscope {
namespace {

PluginScript::Answer decode_answer(const Field& field, Point point, Symbol plugin) {
  field.only("status message timeout until");
  const auto code = static_cast<Code>(field["status"].required().choice(
      {"Success", "Error", "Unschedulable", "UnschedulableAndUnresolvable", "Wait", "Skip",
       "Pending"}));
  if ((code == Code::Wait && point != Point::Permit) ||
      (code == Code::Skip && point != Point::PreFilter)) {
    field["status"].fail(
        "only permit can answer Wait, and only preFilter Skip; use another status");
  }
  const std::string_view message = field["message"].text();
  PluginScript::Answer answer{
      {code, message.empty() ? cat(plugin, " said ", name_of(code)) : cat(message)}};
  if (code == Code::Wait) answer.timeout = *field["timeout"].required().duration();
  if (const Field until = field["until"].only("kind name namespace")) {
    const Target target = decode_target(until);
    answer.until_kind = target.kind;
    answer.until_key = key_of(target);
  }
  return answer;
}

PluginScript::Event decode_event(const Field& item) {
  const Field resource = item.only("resource actions hint")["resource"].required();
  if (!is_event_resource(resource.symbol())) {
    resource.fail(cat(quote(resource.text()), " is no event resource; use one of ",
                      join(wildcard_resources(), ", "),
                      ", or plural.version.group for a custom one, as in widgets.v1.example.com"));
  }
  PluginScript::Event event{{resource.symbol(), item["actions"] ? 0 : action::kAll}};
  for (const Field& name : item["actions"].items()) {
    const Actions actions = action_named(name.text());
    if (actions == 0) {
      name.fail(cat(quote(name.text()), " is no action; use All, Update, or one of ",
                    join(action_names(action::kUpdatePodOther - 1, item.behaviour()), ", ")));
    }
    event.pattern.actions |= actions;
  }
  if (item["hint"])
    event.hint = static_cast<HintAnswer>(item["hint"].choice({"QueueSkip", "Queue", "Error"}));
  return event;
}

}  // namespace

PluginKind decode_plugin_script(const Field& entry) {
  entry.only("name selector events preEnqueue preFilter filter reserve permit preBind");
  PluginScript script{decode_key(entry["name"]), entry["selector"]
                                                     ? decode_selector(entry["selector"])
                                                     : Selector(std::vector<Requirement>())};
  for (std::size_t i = 0; i < kPointNames.size(); ++i) {
    const auto point = static_cast<Point>(i);
    if (const Field answer = entry[kPointNames.at(i)]) {
      script.answers[point] = decode_answer(answer, point, script.name);
    }
  }
  if (entry["events"]) script.events.emplace();
  for (const Field& item : entry["events"].items()) script.events->push_back(decode_event(item));
  return {script.name, [script](const Field&) { return make_scripted_plugin(script); }};
}

}  // namespace schedscope
